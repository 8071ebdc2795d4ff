"""Derive which cards can go to the foundations at once without spoiling any win."""

from collections.abc import Callable
from functools import partial
from operator import itemgetter
from typing import NamedTuple

from kitgen.families.cards.model import Pile, Rules
from kitgen.families.cards.rules.pile_roles import takes_anything
from kitgen.families.cards.solvers.general.effects import played
from kitgen.families.cards.solvers.general.encoding import CodedRules, Memo, State, coded
from kitgen.families.cards.solvers.general.plays import Play
from kitgen.puzzle.caching import cached_on_owner


class SafeCards(NamedTuple):
    foundations: Callable[[State], State]
    targets: Memo[State, dict[int, int]]  # by the foundations: each safe card, and where it goes
    sources: tuple[Pile, ...]


@cached_on_owner
def safe_cards(rules: Rules) -> SafeCards | None:
    """Need every card to end on its own suit's foundation, and to be free to go there directly."""
    deck, game = rules.deck, coded(rules)
    finals = [pile for pile in rules.piles if pile.index not in rules.goal.piles]
    givers = (
        rules.givers
        - {p.index for p in finals}
        - {rules.stock.index if rules.stock and rules.waste else -1}
    )
    if not (
        rules.goal.kind == "empty"
        and deck.copies == 1
        and len(finals) == len(deck.suits) > 1
        and {final.suit for final in finals} in ({None}, {suit.id for suit in deck.suits})
        and all(_takes_a_suit_upwards(rules, final) and final.sources == givers for final in finals)
        and not (rules.removal or rules.row or rules.compulsory)
        and not any(pile.rule.runs_leave or pile.dealers for pile in rules.piles)
        # A pile that refills others must stay empty once it is.
        and not any(rules.piles[p.refill].sources for p in rules.piles if p.refill is not None)
        and not (rules.waste and any(p.refill == rules.waste.index for p in rules.piles))
    ):
        return None
    # Taking a card from a pile that refills others, or that is turned through, changes what comes.
    feeders = {pile.refill for pile in rules.piles}
    if rules.stock and rules.waste:
        rule = rules.stock.rule
        is_one_ring = game.turns_at_will and rule.turn == 1 and rule.redeals == "unlimited"
        feeders |= set() if is_one_ring else {rules.waste.index}
    if rules.stock and rules.waste and not game.turns_at_will:
        return None
    sources = (p for p in rules.piles if p.index in givers - feeders and not p.covered_by)
    foundations = itemgetter(*(final.index for final in finals))
    return SafeCards(foundations, Memo(partial(_safe_targets, game, finals)), tuple(sources))


def _takes_a_suit_upwards(rules: Rules, final: Pile) -> bool:
    build = final.rule.build
    starts_bare = not final.pinned and (not final.deal or final.index == rules.sets_lowest)
    plain = not (build.wrap or final.capacity or final.rule.refill) and final.rule.take == "top"
    return (
        starts_bare
        and plain
        and (build.rank, build.suit, final.step, final.first_rank) == ("up", "same", 1, 1)
    )


def _safe_targets(game: CodedRules, finals: list[Pile], held: State) -> dict[int, int]:
    rules, gone = game.rules, set(b"".join(held))
    ready = {
        code: final.index
        for final, cards in reversed(list(zip(finals, held, strict=True)))
        for code in game.wanted[final.index][cards]
    }
    builders = [
        game.landing[pile.index]
        for pile in rules.piles
        if pile.sources and pile not in finals and pile.capacity != 1 and not takes_anything(pile)
    ]
    come_back = any(final.index in rules.givers for final in finals)
    # A card under a group cannot simply go up when its time comes.
    at_hand = gone if any(p.rule.take == "group" for p in rules.piles) else gone | ready.keys()
    known: dict[int, bool] = {}

    def is_idle(code: int) -> bool:
        """See that no card could need this one to lie on."""
        if code not in known:
            known[code] = False  # building that goes round in a circle proves nothing
            landers = {lander for landing in builders for lander in landing[code]}
            beneath = {code - 1} if come_back and game.ranks[code] > 1 else set()
            at_large = landers | beneath if come_back else landers - gone
            known[code] = landers <= at_hand and all(map(is_idle, sorted(at_large)))
        return known[code]

    return {code: ready[code] for code in sorted(ready) if is_idle(code)}


def safe_play(safe: SafeCards, state: State) -> Play | None:
    if targets := safe.targets[safe.foundations(state)]:
        for pile in safe.sources:
            cards = state[pile.index]
            if (
                cards
                and cards[-1] in targets
                and (pile.refill is None or len(cards) > 1 or not state[pile.refill])
            ):
                return pile.index, targets[cards[-1]], 1, 0
    return None


def after_safe_plays(
    game: CodedRules, safe: SafeCards | None, state: State, line: list[Play]
) -> State:
    """Make every safe play, adding each to the line."""
    while safe and (play := safe_play(safe, state)):
        line.append(play)
        state = played(game, state, play)
    return state
