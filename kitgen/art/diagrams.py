"""Whole positions, drawn with miniatures at a size that fits."""

from collections.abc import Callable, Container, Iterator, Sequence
from itertools import groupby
from math import ceil

from kitgen.activity.model import Cards, Deck, Game, Move, MoveKind, Pile
from kitgen.art.lettering import text, width_of
from kitgen.art.look import Look
from kitgen.art.miniatures import GAP, card_width, overlapped, small_card, small_pile
from kitgen.art.mirror import mirrored
from kitgen.art.picture import (
    POINT,
    Inset,
    Mark,
    Picture,
    Shape,
    line,
    stacked,
)
from kitgen.play.view import View
from kitgen.wording.names import pile_label

SMALLEST = 6.5  # points


def _label_size(look: Look, size: float) -> float:
    return look.size(max(SMALLEST, 0.8 * min(size, 14)))


def _labelled(
    look: Look, piles: Sequence[Pile], pictures: Sequence[Picture], size: float, spelt_out: bool
) -> Picture:
    """Set neighbouring piles of one kind under their name and their numbers."""
    em, small = size * POINT, _label_size(look, size)
    row = small * POINT * 1.25
    pitch = pictures[0].width + GAP * em
    kind = text(look, look.language.noun(piles[0].kind), 0, row / 2, small, look.quiet, align=0.5)
    width = max(pitch * len(piles), 0 if spelt_out else kind.width + small * POINT)
    left = (width - pitch * len(piles)) / 2
    marks: list[Mark] = []
    top = row if spelt_out or piles[0].rule.count == 1 else 2 * row
    beneath = top + (0.15 + look.tails) * em
    if not spelt_out:
        marks.append(kind._replace(x=kind.x + width / 2))
        for end in (
            (GAP * em / 2, width - GAP * em / 2)
            if len(piles) > 1 and width > kind.width + 6
            else ()
        ):
            near = width / 2 + (kind.width / 2 + 1) * (1 if end > width / 2 else -1)
            marks.append(Shape(line(end, row / 2, near, row / 2), None, look.rule, 0.15))
    for place, (pile, picture) in enumerate(zip(piles, pictures, strict=True)):
        x = left + (place + 0.5) * pitch
        if spelt_out or pile.rule.count > 1:
            words = pile_label(look.language, pile) if spelt_out else str(pile.number)
            marks.append(text(look, words, x, top - row / 2, small, look.quiet, align=0.5))
        marks.append(Inset(picture, x - picture.width / 2, beneath))
    return Picture(width, beneath + max(p.height for p in pictures), marks)


def _head(group: Picture) -> float:
    return min((mark.y for mark in group.marks if isinstance(mark, Inset)), default=0)


def position(look: Look, game: Game, view: View, size: float, room: float) -> Picture:
    return _table(look, game, view, size, room)[0]


def placed_position(
    look: Look, game: Game, view: View, size: float, room: float
) -> tuple[Picture, dict[int, Inset]]:
    """Draw the table, and say where each pile's picture stands in it."""
    table, indexes_of = _table(look, game, view, size, room)
    return table, {indexes_of[found.picture]: found for found in _found(table, indexes_of, 0, 0)}


def _table(
    look: Look,
    game: Game,
    view: View,
    size: float,
    room: float,
    move: Move | None = None,
    only_filled: bool = False,
) -> tuple[Picture, dict[Picture, int]]:
    """Draw the piles as the mat arranges them, outlining what `move` has just moved."""
    indexes_of: dict[Picture, int] = {}
    rules, size = game.rules, look.size(size)
    pitch = card_width(look, rules.deck, size) + GAP * size * POINT
    rows: Sequence[Sequence[int | None]] = game.mat
    if only_filled:
        rows = [
            kept for row in rows if (kept := [i for i in row if i is not None and view.piles[i]])
        ]
    # A row folds only as a last resort, when even the smallest lettering is too wide.
    most = max(1, int(room // pitch)) if size <= look.size(SMALLEST) else len(rules.piles) * 2
    drawn, small = [], _label_size(look, size)
    for row in (part for whole in rows for part in _folded(game, whole, most)):
        groups = []
        apart = [rules.piles[i] for i in row if i is not None and not rules.piles[i].spot]
        names = [pile_label(look.language, pile) for pile in apart]
        spelt_out = all(
            width_of(look, name, small) < pitch - 0.55 * small * POINT for name in names
        )
        for kind, alike in groupby(row, key=lambda i: i is not None and rules.piles[i].kind):
            indexes = list(alike)
            piles = [rules.piles[index] for index in indexes if index is not None]
            if piles and piles[0].spot:
                groups.append(overlapped(look, rules, piles, view, size)[0])
                continue
            landed = move.target if move and move.kind is MoveKind.TRANSFER else None
            moved = [len(move.cards) if move and landed == p.index else 0 for p in piles]
            pictures = [
                small_pile(look, rules, p, view, size, n) for p, n in zip(piles, moved, strict=True)
            ]
            indexes_of |= {picture: p.index for picture, p in zip(pictures, piles, strict=True)}
            groups.append(
                _labelled(look, piles, pictures, size, spelt_out)
                if kind
                else Picture(pitch * len(indexes), 0)
            )
        drawn += _side_by_side(groups, room if size <= look.size(SMALLEST) else 1e6)
    return stacked(drawn, 0.3 * size * POINT), indexes_of


def _folded(game: Game, row: Sequence[int | None], most: int) -> list[Sequence[int | None]]:
    overlaps = any(index is not None and game.rules.piles[index].spot for index in row)
    return [row] if overlaps else [row[n : n + most] for n in range(0, len(row), most)]


def _found(within: Picture, wanted: Container[Picture], x: float, y: float) -> Iterator[Inset]:
    for inset in (mark for mark in within.marks if isinstance(mark, Inset)):
        if inset.picture in wanted:
            yield Inset(inset.picture, x + inset.x, y + inset.y)
        else:
            yield from _found(inset.picture, wanted, x + inset.x, y + inset.y)


def _side_by_side(groups: Sequence[Picture], room: float) -> list[Picture]:
    head = max(map(_head, groups))
    rows: list[list[Inset]] = [[]]
    x = 0.0
    for group in groups:
        if x and x + group.width > room:
            rows.append([])
            x = 0
        rows[-1].append(Inset(group, x, head - _head(group)))
        x += group.width
    return [
        Picture(row[-1].x + row[-1].picture.width, max(p.y + p.picture.height for p in row), row)
        for row in rows
    ]


def fitted(
    look: Look, draw: Callable[[float], Picture], size: float, width: float, height: float = 1e6
) -> Picture:
    """Draw at the largest lettering, up to `size`, that fits. Sizes step so that cards recur."""
    least, size = look.size(SMALLEST), round(2 * size) / 2
    while True:
        picture = draw(size := max(size, least))
        excess = max(picture.width / width, picture.height / height)
        if excess <= 1 or size == least:
            return picture
        size = min(size - 0.5, int(2 * size / excess) / 2)


def fitted_position(
    look: Look,
    game: Game,
    view: View,
    size: float,
    room: float,
    height: float = 1e6,
    *,
    move: Move | None = None,
    only_filled: bool = False,
) -> Picture:
    def draw(points: float) -> Picture:
        return _table(look, game, view, points, room, move, only_filled)[0]

    return fitted(look, draw, size, room, height)


def in_a_row(look: Look, deck: Deck, faces: Cards, size: float, room: float) -> Picture:
    """Draw cards side by side in reading order, over as many rows as they need."""

    def draw(points: float) -> Picture:
        cards = [small_card(look, deck, card, points, False) for card in faces]
        pitch = cards[0].width + 0.15 * points * POINT
        most = len(cards) if points > look.size(SMALLEST) else max(1, int(room // pitch))
        rows = ceil(len(cards) / most)
        across = ceil(len(cards) / rows)
        tall = cards[0].height + 1
        marks = [
            Inset(card, n % across * pitch, n // across * tall) for n, card in enumerate(cards)
        ]
        row = Picture(across * pitch, marks[-1].y + cards[0].height, marks)
        return mirrored(row) if look.language.right_to_left else row

    return fitted(look, draw, size, room)
