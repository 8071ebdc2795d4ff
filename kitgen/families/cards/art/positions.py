"""Piles and whole positions in miniature, at a size that fits."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from itertools import groupby
from math import ceil, inf
from typing import NamedTuple

from kitgen.art.lettering import (
    SMALLEST,
    centred_text,
    draw_to_fit,
    measure_text,
    set_text,
    text_box,
)
from kitgen.art.paths import line
from kitgen.art.picture import POINT, Inset, Mark, Picture, Shape, mirror_picture, stack_pictures
from kitgen.art.style import Style
from kitgen.printing.card_grid import split_into_rows
from kitgen.printing.options import LARGE_PRINT
from ..model import Cards, Deck, Game, Move, MoveKind, Pile, Rules, View
from ..rules.pile_roles import max_dealt_height, shows_only_its_top
from ..wording.piles import pile_label
from . import small_cards
from .piece_art import art_for, make_scale
from .small_cards import Scale, draw_small_card

# In ems.
GAP = 0.36  # between piles
OVERLAP_STEP = 1.55  # from one row of overlapping places to the next
TALLEST = 170  # millimetres


class _Group(NamedTuple):
    """Neighbouring piles of one kind."""

    picture: Picture
    label_height: float = 0


def list_shown_cards(rules: Rules, pile: Pile, view: View, moved: int = 0) -> Cards:
    cards = view.piles[pile.index]
    if not shows_only_its_top(rules, pile):
        return cards
    return cards[-1:] if pile.rule.take == "pile" else cards[-max(1, moved) :]


def draw_pile(scale: Scale, rules: Rules, pile: Pile, view: View, moved: int = 0) -> Picture:
    """Draw one pile, outlining its top `moved` pieces. Any stock is drawn as face-down cards."""
    draw = small_cards.draw_pile if pile.rule.hidden else art_for(rules.deck).draw_pile
    cards = list_shown_cards(rules, pile, view, moved)
    return draw(scale, pile, cards, view.face_down[pile.index], min(moved, len(cards)))


def draw_overlapping(
    scale: Scale, rules: Rules, piles: Sequence[Pile], view: View
) -> tuple[Picture, dict[int, Inset]]:
    """Draw places that overlap, and say where each stands."""
    em, spots = scale.em, {pile: pile.spot for pile in piles if pile.spot}
    half = (scale.width + GAP * em) / 2
    top = min(row for row, _ in spots.values())
    left = min(across for _, across in spots.values())
    places = {}
    for pile, (row, across) in spots.items():
        if view.piles[pile.index] and any(is_filled(view, n) for n in pile.covered_by):
            picture = draw_small_card(scale, view.piles[pile.index][0], is_covered=True)
        else:
            picture = draw_pile(scale, rules, pile, view)
        x, y = (across - left) * half + GAP * em / 2, (row - top) * OVERLAP_STEP * em
        places[pile.index] = Inset(picture, x, y)
    # Empty places are drawn first, so that none of them hides a card.
    marks = [places[index] for index in sorted(places, key=lambda index: is_filled(view, index))]
    width = max(inset.x for inset in marks) + 2 * half - GAP * em / 2
    return Picture(width, max(inset.y for inset in marks) + scale.card.height, marks), places


def is_filled(view: View, index: int) -> bool:
    return bool(view.piles[index] or view.face_down[index])


def draw_position(
    style: Style,
    game: Game,
    view: View,
    size: float,
    room: float,
    height: float = inf,
    *,
    move: Move | None = None,
    only_filled: bool = False,
) -> Picture:
    """Draw the table as large as fits, outlining what `move` has just moved."""
    moved = {}
    if move and move.kind is MoveKind.TRANSFER:
        moved[_find_landing(game.rules, view, move)] = len(move.cards)
    rules, piles = game.rules, [pile for pile in game.rules.piles if not pile.spot]

    def draw(style: Style, points: float) -> Picture:
        scale = make_scale(style, rules.deck, points)
        pictures = {p.index: draw_pile(scale, rules, p, view, moved.get(p.index, 0)) for p in piles}
        return _arrange_piles(scale, game, view, pictures, room, only_filled)

    while True:
        picture = draw_to_fit(style, partial(draw, style), size, room, height)
        is_too_large = picture.width > room or picture.height > max(height, TALLEST)
        if not is_too_large or style.least_type <= LARGE_PRINT:
            return picture
        # No page can hold the table at this size of type, so its lettering must give way.
        style = style._replace(least_type=style.least_type - 1)
        size = style.least_type


def draw_whole_pack(
    style: Style, rules: Rules, pile: Pile, view: View, size: float, room: float, height: float
) -> Picture:
    """Draw just the pile that holds every card, as a thick stack under its name."""

    def draw(points: float) -> Picture:
        scale = make_scale(style, rules.deck, points)
        name = text_box(
            style, pile_label(style.language, pile), room, _label_size(scale), style.quiet
        )
        stack = small_cards.draw_stack(scale, view.piles[pile.index])
        return stack_pictures([name, stack], 0.15 * scale.em, align=0.5)

    return draw_to_fit(style, draw, size, room, height)


def _find_landing(rules: Rules, view: View, move: Move) -> int:
    """Find the pile that now holds a move's cards. A gap may have closed before it."""
    has_shifted = view.piles[move.target][-len(move.cards) :] != move.cards
    target = rules.piles[move.target]
    return move.target - (has_shifted and target.rule.closes_gaps and target.number > 1)


def draw_and_locate_piles(
    scale: Scale, game: Game, view: View, room: float
) -> tuple[Picture, dict[int, Inset]]:
    """Draw the table, and say where each pile's picture stands in it."""
    # Piles that look alike may share a picture, so each gets a copy to be known by.
    pictures = {p.index: replace(draw_pile(scale, game.rules, p, view)) for p in game.rules.piles}
    table = _arrange_piles(scale, game, view, pictures, room, only_filled=False)
    found = {inset.picture: inset for inset in _walk_insets(table, 0, 0)}
    return table, {index: found[own] for index, own in pictures.items() if own in found}


def _walk_insets(picture: Picture, x: float, y: float) -> Iterator[Inset]:
    for mark in picture.marks:
        if isinstance(mark, Inset):
            yield Inset(mark.picture, x + mark.x, y + mark.y)
            yield from _walk_insets(mark.picture, x + mark.x, y + mark.y)


def _arrange_piles(
    scale: Scale,
    game: Game,
    view: View,
    pictures: Mapping[int, Picture],
    room: float,
    only_filled: bool,
) -> Picture:
    """Arrange the piles' pictures as the mat does."""
    rules, pitch = game.rules, _measure_pitch(scale)
    # A row wraps only as a last resort, when even the smallest lettering is too wide.
    may_wrap = scale.size <= scale.style.size(SMALLEST)
    rows: list[Sequence[Pile | None]] = []
    for indexes in _list_filled_rows(game, view) if only_filled else game.mat:
        if _is_closed_up(rules, view, indexes):
            continue
        whole = [None if n is None else rules.piles[n] for n in indexes]
        if may_wrap and not any(pile and pile.spot for pile in whole):
            rows += split_into_rows(whole, max(1, int(room // pitch)))
        elif whole:
            rows.append(whole)
    sideways = [pile for pile in rules.piles if pile.rule.spread == "sideways"]
    lane = max((pictures[pile.index].width for pile in sideways), default=0)
    drawn = []
    for row in rows:
        named = [pile for pile in row if pile and not pile.spot and pile not in sideways]
        groups, in_full = [], _do_names_fit(scale, named)
        for _, neighbours in groupby(row, key=lambda pile: pile and pile.kind):
            alike = list(neighbours)
            piles = [pile for pile in alike if pile]
            if not piles:
                groups.append(_Group(Picture(pitch * len(alike), 0)))
            elif piles[0].spot:
                groups.append(_Group(draw_overlapping(scale, rules, piles, view)[0]))
            elif piles[0] in sideways:
                groups += [_label_lane(scale, pile, pictures[pile.index], lane) for pile in piles]
            else:
                groups.append(_label_piles(scale, piles, pictures, in_full))
        drawn += _wrap_groups(groups, room if may_wrap else inf)
    return stack_pictures(drawn, 0.3 * scale.size * POINT)


def _list_filled_rows(game: Game, view: View) -> Sequence[tuple[int | None, ...]]:
    """Leave out the empty piles. If that leaves one in each row, set those side by side."""
    rows = [tuple(n for n in row if n is not None and view.piles[n]) for row in game.mat]
    return [sum(rows, ())] if max(map(len, rows)) == 1 else rows


def _is_closed_up(rules: Rules, view: View, row: Sequence[int | None]) -> bool:
    """See if a row of the mat has only places that closing gaps has left behind."""
    piles = [rules.piles[index] for index in row if index is not None]
    return all(p.rule.closes_gaps and p.number > 1 and not is_filled(view, p.index) for p in piles)


def _label_lane(scale: Scale, pile: Pile, picture: Picture, width: float) -> _Group:
    """Set a pile that fans sideways under its name. All get one `width`, so that they line up."""
    style, size, gap = scale.style, _label_size(scale), GAP * scale.em
    row = size * POINT * 1.25
    name = set_text(style, pile_label(style.language, pile), gap, row / 2, size, style.quiet)
    top = row + (0.15 + style.tails) * scale.em
    marks: list[Mark] = [name, Inset(picture, gap, top)]
    return _Group(Picture(max(width, name.width) + 2 * gap, top + picture.height, marks), top)


def _measure_pitch(scale: Scale) -> float:
    return scale.width + GAP * scale.size * POINT


def _label_size(scale: Scale) -> float:
    return scale.style.size(max(SMALLEST, 0.8 * min(scale.size, 14), 0.45 * scale.size))


def _do_names_fit(scale: Scale, piles: Sequence[Pile]) -> bool:
    style, size = scale.style, _label_size(scale)
    room = _measure_pitch(scale) - 0.55 * size * POINT
    return all(measure_text(style, pile_label(style.language, pile), size) < room for pile in piles)


def _label_piles(
    scale: Scale, piles: Sequence[Pile], pictures: Mapping[int, Picture], in_full: bool
) -> _Group:
    """Set piles under their full names, or else under their kind and their numbers."""
    pitch, language = _measure_pitch(scale), scale.style.language
    if in_full:
        labels = _draw_labels(scale, "", tuple(pile_label(language, pile) for pile in piles))
    else:
        numbers = tuple(str(pile.number) if pile.rule.count > 1 else "" for pile in piles)
        labels = _draw_labels(scale, language.noun(piles[0].kind), numbers)
    left = (labels.width - pitch * len(piles)) / 2
    marks = [Inset(labels, 0, 0)]
    for place, pile in enumerate(piles):
        x = left + (place + 0.5) * pitch - scale.width / 2
        marks.append(Inset(pictures[pile.index], x, labels.height))
    height = labels.height + max(pictures[pile.index].height for pile in piles)
    return _Group(Picture(labels.width, height, marks), labels.height)


@lru_cache(maxsize=256)  # every position of a class has the same
def _draw_labels(scale: Scale, kind: str, names: tuple[str, ...]) -> Picture:
    """Write a name for each pile, and over them all their kind. Either may be empty."""
    style, em, size = scale.style, scale.em, _label_size(scale)
    pitch, row = _measure_pitch(scale), size * POINT * 1.25
    width, bottom = pitch * len(names), row if any(names) else 0
    marks: list[Mark] = []
    if kind:
        title = centred_text(style, kind, 0, row / 2, size, style.quiet)
        width, bottom = max(width, title.width + size * POINT), bottom + row
        marks.append(title._replace(x=title.x + width / 2))
        if len(names) > 1 and width > title.width + 6:
            near, far = title.width / 2 + 1, (width - GAP * em) / 2
            for side in -1, 1:
                rule = line(width / 2 + side * far, row / 2, width / 2 + side * near, row / 2)
                marks.append(Shape(rule, None, style.rule, 0.15))
    left = (width - pitch * len(names)) / 2
    for place, name in enumerate(names):
        if name:
            x = left + (place + 0.5) * pitch
            marks.append(centred_text(style, name, x, bottom - row / 2, size, style.quiet))
    return Picture(width, bottom + (0.15 + style.tails) * em, marks)


def _wrap_groups(groups: Sequence[_Group], room: float) -> list[Picture]:
    """Set groups side by side with their piles level, on as many lines as they need."""
    tallest = max(group.label_height for group in groups)
    rows: list[list[Inset]] = [[]]
    x = 0.0
    for picture, label_height in groups:
        if x and x + picture.width > room:
            rows.append([])
            x = 0
        rows[-1].append(Inset(picture, x, tallest - label_height))
        x += picture.width
    return [Picture(row[-1].box.right, max(inset.box.bottom for inset in row), row) for row in rows]


def draw_card_row(style: Style, deck: Deck, cards: Cards, size: float, room: float) -> Picture:
    """Draw cards side by side in reading order, over as many rows as they need."""

    def draw(points: float) -> Picture:
        scale = make_scale(style, deck, points)
        pitch, tall = scale.width + 0.15 * points * POINT, scale.card.height + 1
        most = len(cards) if points > style.size(SMALLEST) else max(1, int(room // pitch))
        across = ceil(len(cards) / ceil(len(cards) / most))  # the rows are about equal
        marks = [
            Inset(draw_small_card(scale, card), n % across * pitch, n // across * tall)
            for n, card in enumerate(cards)
        ]
        row = Picture(across * pitch, marks[-1].box.bottom, marks)
        return mirror_picture(row) if style.language.right_to_left else row

    return draw_to_fit(style, draw, size, room)


def largest_start(game: Game) -> View:
    """Make up a start in which every pile is as deep as a deal can make it."""
    rules = game.rules
    down = tuple(1 if pile.rule.hidden else pile.face_down for pile in rules.piles)
    depths = (0 if p.rule.hidden else max_dealt_height(rules, p) - p.face_down for p in rules.piles)
    return View(tuple(rules.deck.cards[:depth] for depth in depths), down)
