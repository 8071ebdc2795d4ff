"""Refuse a typed position that the game could never be in."""

from kitgen.errors import BadInput
from kitgen.families.cards.model import Pile, Position, Rules
from kitgen.families.cards.notation import pile_order
from kitgen.families.cards.rules.building import landing_objection, renumber_ranks
from kitgen.families.cards.rules.pile_roles import gets_unchecked_cards
from kitgen.messages import Message, message


def check_start(rules: Rules, start: Position) -> None:
    for pile in rules.piles:
        if cause := _explain_impossible_pile(rules, start, pile):
            raise BadInput(message("start.impossible", cause=cause, order=pile_order(rules)))


def _explain_impossible_pile(rules: Rules, start: Position, pile: Pile) -> Message | None:
    cards = start[pile.index]
    if pile.capacity and len(cards) > pile.capacity:
        return message("start.overfull", pile=pile.name, most=pile.capacity)
    if not cards and pile.refill is not None and start[pile.refill]:
        return message("start.not_refilled", pile=pile.name, stock=rules.piles[pile.refill].name)
    if not cards and pile.pinned and pile.index not in rules.givers:
        return message("start.not_pinned", pile=pile.name, card=pile.pinned[0].name)
    if not cards and pile.index == rules.sets_lowest:
        return message("start.no_lowest", pile=pile.name)
    if pile.spot and len(cards) > 1:
        return message("start.overfull", pile=pile.name, most=1)
    is_built = pile.deal in (0, "legal") or pile.index == rules.sets_lowest
    if is_built and not (gets_unchecked_cards(rules, pile) or pile.pinned or pile.rule.hidden):
        ordered = renumber_ranks(rules, start, cards)
        for below, card in zip((None, *ordered), ordered, strict=False):
            if landing_objection(rules, pile, below, card):
                code = "start.cannot_lie" if below else "start.cannot_start"
                return message(code, card=card.name, below=below and below.name, pile=pile.name)
    return None
