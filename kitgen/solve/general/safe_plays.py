"""Derive which cards can go to the foundations at once without spoiling any win."""

from collections.abc import Callable
from functools import partial
from operator import itemgetter
from typing import NamedTuple

from kitgen.activity.caching import cached_on_owner
from kitgen.activity.model import Pile, Rules
from kitgen.play.pile_roles import takes_anything
from kitgen.solve.general.encoding import CodedRules, Memo, State, coded
from kitgen.solve.general.plays import Play, played


class SafeCards(NamedTuple):
    foundations: Callable[[State], State]
    targets: Memo[State, dict[int, int]]  # by the foundations: each safe card, and where it goes
    sources: tuple[Pile, ...]


@cached_on_owner
def safe_cards(rules: Rules) -> SafeCards | None:
    """Need every card to end on its own suit's foundation, and to be free to go there directly."""
    deck, game = rules.deck, coded(rules)
    homes = [pile for pile in rules.piles if pile.index not in rules.goal.piles]
    givers = (
        rules.givers
        - {p.index for p in homes}
        - {rules.stock.index if rules.stock and rules.waste else -1}
    )
    if not (
        rules.goal.kind == "empty"
        and deck.copies == 1
        and len(homes) == len(deck.suits) > 1
        and {home.suit for home in homes} in ({None}, {suit.id for suit in deck.suits})
        and all(_takes_a_suit_upwards(rules, home) and home.sources == givers for home in homes)
        and not (rules.removal or rules.row or rules.compulsory)
        and not any(pile.rule.runs_leave or pile.dealers for pile in rules.piles)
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
    foundations = itemgetter(*(home.index for home in homes))
    return SafeCards(foundations, Memo(partial(_safe_targets, game, homes)), tuple(sources))


def _takes_a_suit_upwards(rules: Rules, home: Pile) -> bool:
    build = home.rule.build
    starts_bare = not home.pinned and (not home.deal or home.index == rules.sets_lowest)
    plain = not (build.wrap or home.capacity or home.rule.refill) and home.rule.take == "top"
    return (
        starts_bare
        and plain
        and (build.rank, build.suit, home.step, home.first_rank) == ("up", "same", 1, 1)
    )


def _safe_targets(game: CodedRules, homes: list[Pile], held: State) -> dict[int, int]:
    rules, gone = game.rules, set(b"".join(held))
    ready = {
        code: home.index
        for home, cards in reversed(list(zip(homes, held, strict=True)))
        for code in game.wanted[home.index][cards]
    }
    builders = [
        game.landing[pile.index]
        for pile in rules.piles
        if pile.sources and pile not in homes and pile.capacity != 1 and not takes_anything(pile)
    ]
    come_back = any(home.index in rules.givers for home in homes)
    # A card under a group cannot simply go up when its time comes.
    at_hand = gone if any(p.rule.take == "group" for p in rules.piles) else gone | ready.keys()
    known: dict[int, bool] = {}

    def is_idle(code: int) -> bool:
        """See that no card could need this one to lie on."""
        if code not in known:
            known[code] = False  # building that goes round in a circle proves nothing
            guests = {guest for landing in builders for guest in landing[code]}
            beneath = {code - 1} if come_back and game.ranks[code] > 1 else set()
            at_large = guests | beneath if come_back else guests - gone
            known[code] = guests <= at_hand and all(map(is_idle, sorted(at_large)))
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
