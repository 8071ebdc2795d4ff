"""What may land on what, and what counts as a run."""

from enum import StrEnum
from itertools import pairwise

from ..model import Card, Cards, Pile, Position, Rules


class Objection(StrEnum):
    """Why a move is refused. The nearer that it comes to being legal, the earlier its objection."""

    COMPULSORY = "compulsory"
    WRONG_TOTAL = "wrong_total"
    NOT_A_SET = "not_a_set"
    NOT_BEATEN = "not_beaten"
    GAP = "gap"
    NO_REDEAL = "no_redeal"
    STOCK_NOT_EMPTY = "stock_not_empty"
    WRONG_SUIT = "wrong_suit"
    CANNOT_START = "cannot_start"
    WRONG_RANK = "wrong_rank"
    FULL = "full"
    NOT_A_RUN = "not_a_run"
    ONE_AT_A_TIME = "one_at_a_time"
    PART_OF_A_PILE = "part_of_a_pile"
    OUT_OF_REACH = "out_of_reach"
    NO_ROUTE = "no_route"
    COVERED = "covered"
    FACE_DOWN = "face_down"
    NOT_ON_TOP = "not_on_top"


def renumber_ranks(rules: Rules, position: Position, cards: Cards) -> Cards:
    """Give cards with each rank as its place in the order, which need not start from 1."""
    if position.lowest == 1:
        return cards
    return tuple(c._replace(rank=(c.rank - position.lowest) % rules.deck.ranks + 1) for c in cards)


def ranks_fit(rules: Rules, pile: Pile, below: Card, card: Card) -> bool:
    build, step = pile.rule.build, pile.step
    rise = card.rank - below.rank
    if build.rank == "same":
        return not rise or (build.either and card.suit == below.suit)
    if build.rank == "up":
        return rise == step or (build.wrap and rise == step - rules.deck.ranks)
    if build.rank == "down":
        return rise == -step or (build.wrap and rise == rules.deck.ranks - step)
    if build.rank == "adjacent":
        return abs(rise) == step or (build.wrap and abs(rise) == rules.deck.ranks - step)
    return build.rank == "any" or (build.rank == "lower" and rise < 0)


def suits_fit(pile: Pile, below: Card, card: Card) -> bool:
    if pile.rule.build.suit == "same":
        return card.suit == below.suit or pile.rule.build.either  # then ranks_fit has judged both
    return pile.rule.build.suit == "any" or card.colour != below.colour


def build_objection(rules: Rules, pile: Pile, below: Card, card: Card) -> Objection | None:
    """Apply the pile's build rule to a card and the one beneath it."""
    if not ranks_fit(rules, pile, below, card):
        return Objection.WRONG_RANK
    return None if suits_fit(pile, below, card) else Objection.WRONG_SUIT


def landing_objection(rules: Rules, pile: Pile, top: Card | None, card: Card) -> Objection | None:
    """Say whether a card may land on a pile with this top card, or on an empty one."""
    if pile.suit and card.suit != pile.suit:
        return Objection.WRONG_SUIT
    if top:
        return build_objection(rules, pile, top, card)
    if pile.rule.empty == "none" or pile.first_rank not in (None, card.rank):
        return Objection.CANNOT_START
    return None


def is_run(rules: Rules, pile: Pile, cards: Cards) -> bool:
    return not any(build_objection(rules, pile, below, card) for below, card in pairwise(cards))


def is_suited_run(rules: Rules, pile: Pile, cards: Cards) -> bool:
    return len({card.suit for card in cards}) == 1 and is_run(rules, pile, cards)


def can_lift(rules: Rules, pile: Pile, cards: Cards) -> bool:
    """See if several face-up cards may leave a pile in one move."""
    if pile.rule.take == "pile":
        return True
    if pile.rule.take == "suited run":
        return is_suited_run(rules, pile, cards)
    return pile.rule.take == "group" or (pile.rule.take == "run" and is_run(rules, pile, cards))
