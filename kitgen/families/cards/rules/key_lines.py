"""Take a key's turns of the stock together, as it is printed."""

from collections.abc import Sequence

from kitgen.families.cards.model import Card, MoveKind
from kitgen.puzzle.deal import Step


def merge_stock_turns(steps: Sequence[Step]) -> list[Step]:
    """Take turns of the stock together, up to a redeal or a card that is used, and renumber."""
    lines: list[Step] = []
    shown = set[Card]()
    for step in steps:
        goes_on = lines and lines[-1].move.kind is MoveKind.TURN
        # "Until this card shows" would stop too soon at its twin.
        is_clear = step.move.kind is MoveKind.REDEAL or (
            step.move.kind is MoveKind.TURN and step.move.cards[-1] not in shown
        )
        if goes_on and is_clear:
            lines[-1] = step._replace(number=len(lines), before=lines[-1].before)
        else:
            lines.append(step._replace(number=len(lines) + 1))
            shown.clear()
        shown.add(step.move.cards[-1])
    return lines


def only_looks(line: Step) -> bool:
    """See if a line goes right round the stock, and changes nothing."""
    return line.move.kind is MoveKind.REDEAL and line.before == line.after
