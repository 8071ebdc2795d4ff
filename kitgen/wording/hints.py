"""Three hints for a deal, from gentle to telling."""

from collections.abc import Sequence

from kitgen.activity.model import Rules
from kitgen.play.replay import Step
from kitgen.play.rules import legal_moves
from kitgen.wording.names import card_words, cards_words, move_words, pile_words
from kitgen.wording.phrases import label

SHORT_KEY = 16


def hints(rules: Rules, steps: Sequence[Step]) -> tuple[str, str, str]:
    parked = [step for step in steps if _parks(rules, step)]
    if len(parked) > 1:
        return _parking_hints(rules, parked)
    # A long game may open with forced moves, which need no hint.
    first = 0
    if len(steps) > SHORT_KEY:
        first = next((n for n, s in enumerate(steps) if len(legal_moves(rules, s.before)) > 1), 0)
    move, deck = steps[first].move, rules.deck
    told = first + 4 if len(steps) > SHORT_KEY else max(2, len(steps) // 2) if len(steps) > 2 else 1
    opening = label(
        "hint.opening", moves=[move_words(rules, s.move) for s in steps[: min(told, 6)]]
    )
    cards = cards_words(deck, move.cards)
    # Where only one pile can move, naming it is no hint, so point to the move that it leads to.
    aim = max((step.move for step in steps), key=lambda later: later.cards[0].rank)
    if (
        not first
        and aim != move
        and len({option.source for option in legal_moves(rules, steps[first].before)}) == 1
    ):
        source, target = (pile_words(rules.piles[index]) for index in (aim.source, aim.target))
        return (
            label("hint.aim", cards=cards_words(deck, aim.cards), source=source, target=target),
            label("hint.first", cards=cards, target=pile_words(rules.piles[move.target])),
            opening,
        )
    return (
        label("hint.look", pile=pile_words(rules.piles[move.source]), later=first),
        label("hint.lift", cards=cards, later=first),
        opening,
    )


def _parks(rules: Rules, step: Step) -> bool:
    """See if a move lays a stock card on a pile that it must leave again."""
    source, target = step.move.source, step.move.target
    waits = target in rules.givers and source in rules.piles[target].sources
    return rules.piles[source].rule.hidden and waits


def _parking_hints(rules: Rules, parked: Sequence[Step]) -> tuple[str, str, str]:
    places = [
        (card_words(rules.deck, step.move.cards[0]), pile_words(rules.piles[step.move.target]))
        for step in parked[:4]
    ]
    return (
        label("hint.ponder", card=places[0][0]),
        label("hint.park", card=places[0][0], pile=places[0][1]),
        label("hint.parking", places=places),
    )
