"""Whole positions, drawn with miniatures at a size that fits."""

from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import groupby
from math import ceil
from typing import NamedTuple

from kitgen.art.fitting import SMALLEST, draw_to_fit
from kitgen.art.lettering import measure_text, set_text
from kitgen.art.mirror import mirror_picture
from kitgen.art.picture import (
    POINT,
    Inset,
    Mark,
    Picture,
    Shape,
    line,
    stack_pictures,
)
from kitgen.art.style import Style
from kitgen.families.cards.art.miniatures import GAP, card_width, overlapped, small_card, small_pile
from kitgen.families.cards.model import Cards, Deck, Game, Move, MoveKind, Pile
from kitgen.families.cards.rules.pile_heights import max_dealt_height
from kitgen.families.cards.rules.view import View
from kitgen.families.cards.wording.names import pile_label


def _label_size(style: Style, size: float) -> float:
    return style.size(max(SMALLEST, 0.8 * min(size, 14)))


class _Group(NamedTuple):
    picture: Picture
    head: float = 0  # the height of its labels


def _labelled(
    style: Style, piles: Sequence[Pile], pictures: Sequence[Picture], size: float, spelt_out: bool
) -> _Group:
    """Set neighbouring piles of one kind under their name and their numbers."""
    pitch, language = pictures[0].width + GAP * size * POINT, style.language
    if spelt_out:
        kind, names = "", [pile_label(language, pile) for pile in piles]
    else:
        kind = language.noun(piles[0].kind)
        names = [str(pile.number) if pile.rule.count > 1 else "" for pile in piles]
    labels = _labels(style, kind, tuple(names), pitch, size)
    left = (labels.width - pitch * len(piles)) / 2
    marks = [Inset(labels, 0, 0)] + [
        Inset(picture, left + (place + 0.5) * pitch - picture.width / 2, labels.height)
        for place, picture in enumerate(pictures)
    ]
    height = labels.height + max(picture.height for picture in pictures)
    return _Group(Picture(labels.width, height, marks), labels.height)


@lru_cache(maxsize=256)
def _labels(style: Style, kind: str, names: tuple[str, ...], pitch: float, size: float) -> Picture:
    """Write a name for each pile, and over them all their kind. Either may be empty."""
    em, small = size * POINT, _label_size(style, size)
    row, width = small * POINT * 1.25, pitch * len(names)
    marks: list[Mark] = []
    if kind:
        title = set_text(style, kind, 0, row / 2, small, style.quiet, align=0.5)
        width = max(width, title.width + small * POINT)
        marks.append(title._replace(x=title.x + width / 2))
        if len(names) > 1 and width > title.width + 6:
            for side in -1, 1:
                near, far = title.width / 2 + 1, (width - GAP * em) / 2
                rule = line(width / 2 + side * far, row / 2, width / 2 + side * near, row / 2)
                marks.append(Shape(rule, None, style.rule, 0.15))
    left, bottom = (width - pitch * len(names)) / 2, row * (bool(kind) + any(names))
    marks += [
        set_text(
            style,
            name,
            left + (place + 0.5) * pitch,
            bottom - row / 2,
            small,
            style.quiet,
            align=0.5,
        )
        for place, name in enumerate(names)
        if name
    ]
    return Picture(width, bottom + (0.15 + style.tails) * em, marks)


def position(
    style: Style,
    game: Game,
    view: View,
    size: float,
    room: float,
    move: Move | None = None,
    only_filled: bool = False,
) -> Picture:
    """Draw the table, outlining what `move` has just moved."""
    moved = {move.target: len(move.cards)} if move and move.kind is MoveKind.TRANSFER else {}

    def draw(pile: Pile) -> Picture:
        return small_pile(style, game.rules, pile, view, style.size(size), moved.get(pile.index, 0))

    return _table(style, game, view, size, room, draw, only_filled)


def placed_position(
    style: Style, game: Game, view: View, size: float, room: float
) -> tuple[Picture, dict[int, Inset]]:
    """Draw the table, and say where each pile's picture stands in it."""
    indexes: dict[Picture, int] = {}

    def draw(pile: Pile) -> Picture:
        # Piles that look alike share a picture, so each gets a copy to be known by.
        picture = replace(small_pile(style, game.rules, pile, view, style.size(size)))
        indexes[picture] = pile.index
        return picture

    table = _table(style, game, view, size, room, draw)
    return table, {indexes[found.picture]: found for found in _found(table, indexes, 0, 0)}


def _table(
    style: Style,
    game: Game,
    view: View,
    size: float,
    room: float,
    draw: Callable[[Pile], Picture],
    only_filled: bool = False,
) -> Picture:
    """Arrange the piles as the mat does."""
    rules, size = game.rules, style.size(size)
    pitch = card_width(style, rules.deck, size) + GAP * size * POINT
    rows: Sequence[Sequence[int | None]] = game.mat
    if only_filled:
        rows = [
            kept for row in rows if (kept := [i for i in row if i is not None and view.piles[i]])
        ]
    # A row folds only as a last resort, when even the smallest lettering is too wide.
    most = max(1, int(room // pitch)) if size <= style.size(SMALLEST) else len(rules.piles) * 2
    drawn, small = [], _label_size(style, size)
    for row in (part for whole in rows for part in _folded(game, whole, most)):
        groups = []
        apart = [rules.piles[i] for i in row if i is not None and not rules.piles[i].spot]
        names = [pile_label(style.language, pile) for pile in apart]
        spelt_out = all(
            measure_text(style, name, small) < pitch - 0.55 * small * POINT for name in names
        )
        for kind, alike in groupby(row, key=lambda i: i is not None and rules.piles[i].kind):
            indexes = list(alike)
            piles = [rules.piles[index] for index in indexes if index is not None]
            if not kind:
                groups.append(_Group(Picture(pitch * len(indexes), 0)))
            elif piles[0].spot:
                groups.append(_Group(overlapped(style, rules, piles, view, size)[0]))
            else:
                groups.append(_labelled(style, piles, [*map(draw, piles)], size, spelt_out))
        drawn += _side_by_side(groups, room if size <= style.size(SMALLEST) else 1e6)
    return stack_pictures(drawn, 0.3 * size * POINT)


def _folded(game: Game, row: Sequence[int | None], most: int) -> list[Sequence[int | None]]:
    overlaps = any(index is not None and game.rules.piles[index].spot for index in row)
    return [row] if overlaps else [row[n : n + most] for n in range(0, len(row), most)]


def _found(within: Picture, wanted: Container[Picture], x: float, y: float) -> Iterator[Inset]:
    for inset in (mark for mark in within.marks if isinstance(mark, Inset)):
        if inset.picture in wanted:
            yield Inset(inset.picture, x + inset.x, y + inset.y)
        else:
            yield from _found(inset.picture, wanted, x + inset.x, y + inset.y)


def _side_by_side(groups: Sequence[_Group], room: float) -> list[Picture]:
    head = max(group.head for group in groups)
    rows: list[list[Inset]] = [[]]
    x = 0.0
    for group, own_head in groups:
        if x and x + group.width > room:
            rows.append([])
            x = 0
        rows[-1].append(Inset(group, x, head - own_head))
        x += group.width
    return [
        Picture(row[-1].x + row[-1].picture.width, max(p.y + p.picture.height for p in row), row)
        for row in rows
    ]


def fitted_position(
    style: Style,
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
        return position(style, game, view, points, room, move, only_filled)

    return draw_to_fit(style, draw, size, room, height)


def in_a_row(style: Style, deck: Deck, faces: Cards, size: float, room: float) -> Picture:
    """Draw cards side by side in reading order, over as many rows as they need."""

    def draw(points: float) -> Picture:
        cards = [small_card(style, deck, card, points, False) for card in faces]
        pitch = cards[0].width + 0.15 * points * POINT
        most = len(cards) if points > style.size(SMALLEST) else max(1, int(room // pitch))
        rows = ceil(len(cards) / most)
        across = ceil(len(cards) / rows)
        tall = cards[0].height + 1
        marks = [
            Inset(card, n % across * pitch, n // across * tall) for n, card in enumerate(cards)
        ]
        row = Picture(across * pitch, marks[-1].y + cards[0].height, marks)
        return mirror_picture(row) if style.language.right_to_left else row

    return draw_to_fit(style, draw, size, room)


def largest_start(game: Game) -> View:
    """Make up a start in which every pile is as deep as a deal can make it."""
    rules = game.rules
    down = tuple(1 if pile.rule.hidden else pile.face_down for pile in rules.piles)
    depths = (0 if p.rule.hidden else max_dealt_height(rules, p) - p.face_down for p in rules.piles)
    return View(tuple(rules.deck.cards[:depth] for depth in depths), down)
