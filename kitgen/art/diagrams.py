"""Whole positions and single moves, drawn with miniatures at a size that fits."""

from collections.abc import Callable, Sequence
from itertools import groupby

from kitgen.activity.model import Game, Move, Pile, Rules
from kitgen.art.lettering import text, text_box, width_of
from kitgen.art.look import Look
from kitgen.art.miniatures import GAP, card_width, small_card, small_pile
from kitgen.art.picture import (
    POINT,
    Colour,
    Inset,
    Mark,
    Picture,
    Shape,
    line,
    path,
    stacked,
)
from kitgen.art.signs import CROSS, mark
from kitgen.play.lesson import ShownMove
from kitgen.play.view import View
from kitgen.printing.paper import Box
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
    width = max(pitch * len(piles), 0 if spelt_out else kind.width + 1)
    left = (width - pitch * len(piles)) / 2
    marks: list[Mark] = []
    top = row if spelt_out or piles[0].rule.count == 1 else 2 * row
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
        marks.append(Inset(picture, x - picture.width / 2, top + 0.15 * em))
    return Picture(width, top + 0.15 * em + max(p.height for p in pictures), marks)


def _head(group: Picture) -> float:
    return next((mark.y for mark in group.marks if isinstance(mark, Inset)), 0)


def position(
    look: Look,
    game: Game,
    view: View,
    size: float,
    room: float,
    *,
    move: Move | None = None,
    only_filled: bool = False,
) -> Picture:
    """Draw the table as the mat arranges it, outlining what `move` has just moved."""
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
    for row in (whole[n : n + most] for whole in rows for n in range(0, len(whole), most)):
        groups = []
        names = [pile_label(look.language, rules.piles[i]) for i in row if i is not None]
        spelt_out = all(
            width_of(look, name, small) < pitch - 0.55 * small * POINT for name in names
        )
        for kind, places in groupby(row, key=lambda i: i is not None and rules.piles[i].kind):
            indexes = list(places)
            piles = [rules.piles[index] for index in indexes if index is not None]
            moved = [len(move.cards) if move and move.target == p.index else 0 for p in piles]
            pictures = [
                small_pile(look, rules, p, view, size, n, unpack=True)
                for p, n in zip(piles, moved, strict=True)
            ]
            groups.append(
                _labelled(look, piles, pictures, size, spelt_out)
                if kind
                else Picture(pitch * len(indexes), 0)
            )
        drawn += _side_by_side(groups, room if size <= look.size(SMALLEST) else 1e6)
    return stacked(drawn, 0.3 * size * POINT)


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
        return position(look, game, view, points, room, move=move, only_filled=only_filled)

    return fitted(look, draw, size, room, height)


def one_move(
    look: Look, rules: Rules, shown: ShownMove, size: float, room: float, colour: Colour
) -> Picture:
    """Draw just the two piles of a move that is about to be tried, with an arrow between."""
    view, move = shown.before, shown.move

    def draw(points: float) -> Picture:
        em, sides = points * POINT, []
        for index, moved in (move.source, len(move.cards)), (move.target, 0):
            pile = rules.piles[index]
            picture = small_pile(look, rules, pile, view, points, moved, unpack=False)
            if moved and pile.rule.hidden and not shown.turned_too_soon(rules):
                picture = small_card(look, rules.deck, move.cards[0], points, False)
            name = text_box(
                look,
                pile_label(look.language, pile),
                room / 2 - 1,
                max(SMALLEST, 0.8 * points),
                look.quiet,
                align=0.5,
            )
            sides.append((name, picture))
        half = max(part.width for side in sides for part in side)
        top = max(name.height for name, _ in sides) + 0.2 * em
        gap = max(1, 2.6 * em - (half - sides[0][1].width))
        marks: list[Mark] = []
        for x, (name, picture) in zip((half / 2, 1.5 * half + gap), sides, strict=True):
            marks += [
                Inset(name, x - name.width / 2, 0),
                Inset(picture, x - picture.width / 2, top),
            ]
        arrow = "M -9 -1.3 L 2 -1.3 2 -5 9 0 2 5 2 1.3 -9 1.3 Z"
        x, y = half + gap / 2, top + 1.7 * em
        # A stock that may not be turned goes nowhere, so it gets a cross and no arrow.
        if shown.turned_too_soon(rules):
            marks.append(mark(CROSS, Box(x, y, x, y).grown(0.7 * em), colour))
        else:
            marks.append(Shape(path(arrow, x, y, em / 10), colour))
        return Picture(2 * half + gap, top + max(picture.height for _, picture in sides), marks)

    return fitted(look, draw, size, room)
