"""A position as a player may see it."""

from collections.abc import Iterator
from dataclasses import dataclass

from kitgen.families.cards.model import Cards, Piles, Position, Rules


@dataclass(frozen=True)
class View:
    """A position with its face-down cards, and the stock, reduced to counts."""

    piles: Piles  # the face-up cards
    face_down: tuple[int, ...]
    lowest: int = 1

    def __iter__(self) -> Iterator[Cards]:
        return iter(self.piles)


def view(rules: Rules, position: Position) -> View:
    down = position.face_down
    if rules.stock:
        stock = rules.stock.index
        down = (*down[:stock], len(position[stock]), *down[stock + 1 :])
    piles = tuple(cards[count:] for cards, count in zip(position, down, strict=True))
    return View(piles, down, position.lowest)
