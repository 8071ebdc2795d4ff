"""Derive which cards can go to the foundations at once without spoiling any win."""

from collections.abc import Callable
from functools import partial
from operator import itemgetter
from typing import NamedTuple

from kitgen.puzzle.caching import cached_on_owner
from ...model import Pile, Rules
from ...rules.pile_roles import takes_anything
from .codes import Memo, Play, State
from .encoding import CodedRules, encode_rules
from .plays import Trail
from .states import apply_play


class SafeCards(NamedTuple):
    get_foundations: Callable[[State], State]
    targets: Memo[State, dict[int, int]]  # by the foundations: each safe card, and where it goes
    sources: tuple[Pile, ...]


@cached_on_owner
def find_safe_cards(rules: Rules) -> SafeCards | None:
    """Need every card to end on its own suit's foundation, and to be free to go there directly."""
    deck, game, stock, waste = rules.deck, encode_rules(rules), rules.stock, rules.waste
    homes = [pile for pile in rules.piles if pile.index not in rules.goal.piles]
    givers = set(rules.givers) & set(rules.goal.piles)
    if stock and waste:
        givers.discard(stock.index)
    feeders = {pile.refill for pile in rules.piles if pile.refill is not None}
    if not (
        rules.goal.kind == "empty"
        and deck.copies == 1
        and len(homes) == len(deck.suits) > 1
        and {home.suit for home in homes} in ({None}, {suit.id for suit in deck.suits})
        and all(_takes_a_suit_upwards(rules, home) and home.sources == givers for home in homes)
        and not (rules.removal or rules.row or rules.compulsory)
        and not any(pile.rule.runs_leave or pile.dealers for pile in rules.piles)
        and not any(
            p.rule.reach or p.rule.closes_gaps or p.rule.take == "pile" for p in rules.piles
        )
        # A pile that refills others must stay empty once it is.
        and not any(rules.piles[index].sources for index in feeders)
        and (game.turns_freely or not waste)
    ):
        return None
    # Taking a card from a pile that refills others changes what comes next. So does taking one
    # from the waste, unless every card of the talon can always be turned to.
    if stock and waste and (stock.rule.turn > 1 or stock.rule.redeals != "unlimited"):
        feeders.add(waste.index)
    sources = tuple(p for p in rules.piles if p.index in givers - feeders and not p.covered_by)
    get_foundations = itemgetter(*(home.index for home in homes))
    building_rules = [
        game.may_land[pile.index]
        for pile in rules.piles
        if pile.sources and pile not in homes and pile.capacity != 1 and not takes_anything(pile)
    ]
    landers = Memo[int, frozenset[int]](
        lambda code: frozenset(lander for may_land in building_rules for lander in may_land[code])
    )
    cards_come_back = any(home.index in rules.givers for home in homes)
    has_groups = any(pile.rule.take == "group" for pile in rules.piles)
    find_targets = partial(_find_safe_targets, game, homes, landers, cards_come_back, has_groups)
    return SafeCards(get_foundations, Memo(find_targets), sources)


def _takes_a_suit_upwards(rules: Rules, home: Pile) -> bool:
    build = home.rule.build
    if home.pinned or (home.deal and home.index != rules.sets_lowest):
        return False
    if build.wrap or home.capacity or home.rule.refill or home.rule.take != "top":
        return False
    return (build.rank, build.suit, home.step, home.first_rank) == ("up", "same", 1, 1)


def _find_safe_targets(
    game: CodedRules,
    homes: list[Pile],
    landers: Memo[int, frozenset[int]],  # by a card: those that could lie on it
    cards_come_back: bool,
    has_groups: bool,
    held: State,
) -> dict[int, int]:
    gone = set(b"".join(held))
    ready: dict[int, int] = {}  # each card that can go up, and the first foundation that takes it
    for home, cards in zip(homes, held, strict=True):
        for code in game.accepts[home.index][cards]:
            ready.setdefault(code, home.index)
    # A card under a group cannot simply go up when its time comes.
    can_be_home = gone if has_groups else gone | ready.keys()
    known: dict[int, bool] = {}

    def is_unneeded(code: int) -> bool:
        """See that no card could need this one to lie on."""
        if code not in known:
            if not landers[code] <= can_be_home:
                return False
            known[code] = False  # building that goes round in a circle proves nothing
            in_play = landers[code] if cards_come_back else landers[code] - gone
            if cards_come_back and game.ranks[code] > 1:
                in_play |= {code - 1}  # this card would bury it on the foundation
            known[code] = all(map(is_unneeded, sorted(in_play)))
        return known[code]

    return {code: ready[code] for code in sorted(ready) if is_unneeded(code)}


def find_safe_play(safe: SafeCards | None, state: State) -> Play | None:
    if safe and (targets := safe.targets[safe.get_foundations(state)]):
        for pile in safe.sources:
            cards = state[pile.index]
            if cards and cards[-1] in targets:
                brings_refill = pile.refill is not None and len(cards) == 1 and state[pile.refill]
                if not brings_refill:
                    return pile.index, targets[cards[-1]], 1, 0
    return None


def make_safe_plays(
    game: CodedRules, safe: SafeCards | None, state: State, trail: Trail
) -> tuple[State, Trail]:
    while safe and (play := find_safe_play(safe, state)):
        state, trail = apply_play(game, state, play), (play, trail)
    return state, trail
