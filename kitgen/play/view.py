"""A position as a player may see it."""

from dataclasses import dataclass

from kitgen.activity.model import Cards, Position, Rules


@dataclass(frozen=True)
class View:
    """A position with the hidden pile reduced to a count."""

    piles: tuple[Cards, ...]
    face_down: int


def view(rules: Rules, position: Position) -> View:
    if not rules.stock:
        return View(position, 0)
    stock = rules.stock.index
    return View((*position[:stock], (), *position[stock + 1 :]), len(position[stock]))
