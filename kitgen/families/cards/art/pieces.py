"""Cards and disks at true size: fronts and backs."""

from functools import lru_cache

from kitgen.art.lettering import measure_text, set_hidden_text, set_text, shrink_size
from kitgen.art.picture import (
    CAP_HEIGHT,
    POINT,
    Clip,
    Colour,
    Inset,
    Mark,
    Picture,
    Shape,
    centre_at,
    circle,
    line,
    lines,
    path,
    rect,
)
from kitgen.art.style import WHITE, Style
from kitgen.families.cards.art import courts
from kitgen.families.cards.art.beads import bead
from kitgen.families.cards.art.signs import is_dark, sign, stripes, suit_colours
from kitgen.families.cards.model import Card, Deck
from kitgen.families.cards.sheets.fans import MOST_DOTS, fan_step
from kitgen.printing.paper import Box, Size

DRIFT = 2.0  # how far a back's pattern runs past its card


def _sides(*downs: float) -> list[tuple[float, float]]:
    return [(across, down) for down in downs for across in (-1, 1)]


def _middle(*downs: float) -> list[tuple[float, float]]:
    return [(0, down) for down in downs]


_FOUR_DEEP = _sides(-1, -1 / 3, 1 / 3, 1)
PIPS = {
    1: _middle(0),
    2: _middle(-1, 1),
    3: _middle(-1, 0, 1),
    4: _sides(-1, 1),
    5: _sides(-1, 1) + _middle(0),
    6: _sides(-1, 0, 1),
    7: _sides(-1, 0, 1) + _middle(-0.5),
    8: _sides(-1, 0, 1) + _middle(-0.5, 0.5),
    9: _FOUR_DEEP + _middle(0),
    10: _FOUR_DEEP + _middle(-2 / 3, 2 / 3),
    11: _FOUR_DEEP + _middle(-2 / 3, 0, 2 / 3),
    12: _FOUR_DEEP + _middle(-1, -1 / 3, 1 / 3, 1),
    13: _sides(-1, -0.5, 0, 0.5, 1) + _middle(-0.75, 0, 0.75),
    # Beyond that, in columns of five, as a child counts them.
    **{n: [(k // 5 * 2 / 3 - 1, k % 5 / 2 - 1) for k in range(n)] for n in range(14, 21)},
}


def piece_size(deck: Deck, card: Size) -> Size:
    across = min(max(card), 1.25 * min(card)) if deck.pieces == "disks" else 0.8 * min(card)
    return Size(across, across) if deck.on_pegs else card


def front(style: Style, deck: Deck, card: Card, size: Size, copy: int, set_number: int) -> Picture:
    """Draw a piece of one deck, counted from 0, and of one numbered set, or 0 for no set."""
    if deck.pieces == "beads":
        return _bead(style, card, size, set_number)
    if deck.pieces == "disks":
        return _disk(style, deck, card, size, set_number)
    face = _face(style, deck, card, size, copy)
    if not set_number:
        return face
    return Picture(
        *size, [Inset(face, 0, 0), Inset(_set_mark(style, deck, size, set_number), 0, 0)]
    )


@lru_cache(maxsize=1024)
def _face(style: Style, deck: Deck, card: Card, size: Size, copy: int) -> Picture:
    """Draw a card, with the dots that say which deck it is from."""
    face = (
        _ordinary(style, deck, card, size) if deck.ordinary else _lettered(style, deck, card, size)
    )
    if not 1 < deck.copies <= MOST_DOTS:
        return face
    marks: list[Mark] = [Inset(face, 0, 0)]
    unit = _unit(size)
    for dot in range(copy + 1):
        x, y = (5.6 * unit, size.height / 2 + (dot - copy / 2) * 2.2 * unit)
        spots = circle(x, y, 0.7 * unit), circle(size.width - x, y, 0.7 * unit)
        marks += [Shape(spot, style.quiet) for spot in spots]
    return Picture(*size, marks, shared=True)


@lru_cache(maxsize=16)
def _set_mark(style: Style, deck: Deck, size: Size, set_number: int) -> Picture:
    unit = _unit(size)
    y = size.height - (3.6 if deck.ordinary else 6.6) * unit - 0.8 * style.large
    x, align = (size.width / 2, 0.5) if deck.ordinary else (4.6 * unit, 0)
    words = set_text(style, _set_words(set_number), x, y, 7 * unit, style.quiet, align=align)
    return Picture(*size, [words])


def _unit(size: Size) -> float:
    """Scale the art, which is drawn for the small card."""
    return min(size.width / 49, size.height / 66)


def _set_words(number: int) -> str:
    """Mark a piece with its set, in no language, so that any table can use it."""
    return f"#{number}"


def pips(
    style: Style, deck: Deck, card: Card, field: Box, size: float, patterned: bool = False
) -> list[Mark]:
    pip = sign(style, deck, deck.suit(card.suit), round(size, 2), patterned)
    x, y = field.centre
    across, down = (field.width - size) / 2, (field.height - size) / 2
    return [
        centre_at(pip, x + a * across, y + b * down, 2 if b > 0 and deck.ordinary else 0)
        for a, b in PIPS[card.rank]
    ]


@lru_cache(maxsize=1024)
def _ordinary(style: Style, deck: Deck, card: Card, size: Size) -> Picture:
    suit, unit = deck.suit(card.suit), _unit(size)
    _, ink, tint = suit_colours(style, suit)
    rank, strip = deck.rank_name(card.rank), fan_step(size)
    points = style.size(
        min(19 * unit * (1.1 if style.large else 1), (strip - 5) / CAP_HEIGHT / POINT)
    )
    cap = points * POINT * CAP_HEIGHT
    edge, small = min(3.5, 2.8 * unit), min(4.6 * unit, strip - 4)
    x = max(5.8 * unit, 1.6 + measure_text(style, rank, points, True) / 2)
    index = set_text(style, rank, x, edge + cap / 2, points, ink, bold=True, align=0.5)
    pip = sign(style, deck, suit, round(small, 2))
    corner: list[Mark] = [index, centre_at(pip, x, edge + cap + 1.1 * unit + small / 2)]
    if edge + cap + 1.1 * unit + small > strip:
        # A fan would hide the sign under the rank, so the other corner repeats it.
        corner.append(centre_at(pip, size.width - 5.8 * unit, edge + small / 2))
    marks: list[Mark] = [
        *corner,
        set_hidden_text(card.suit, index),
        Inset(Picture(*size, corner), 0, 0, 2),
    ]
    side = max(11 * unit, 2.6 + measure_text(style, "10", points, True))
    foot = 8.5 if style.large else 0  # room for the set's number
    field = Box(side, max(foot, 7 * unit), size.width - side, size.height - max(foot, 7 * unit))
    x, y = field.centre
    if card.rank > 10:
        width = min(field.width, field.height * courts.WIDTH / courts.HEIGHT / 2)
        half = courts.half_figure(style, deck, suit, card.rank, round(width, 2))
        marks.append(Shape(rect(field, 1.5 * unit), tint, ink, 0.25))
        marks += [Inset(half, x - width / 2, y - half.height), Inset(half, x - width / 2, y, 2)]
    elif card.rank == 1:
        ring = circle(x, y, min(field.width, field.height) * 0.55)
        marks += [
            Shape(ring, tint, ink, 0.25),
            *pips(style, deck, card, field, ring.box.width * 0.62),
        ]
    else:
        pip_size = min(field.width * (0.37 if card.rank < 9 else 0.34), field.height / 5)
        marks += pips(style, deck, card, field.grown(-0.3), pip_size)
    return Picture(*size, marks, shared=True)


@lru_cache(maxsize=1024)
def _lettered(style: Style, deck: Deck, card: Card, size: Size) -> Picture:
    suit, unit, strip = deck.suit(card.suit), _unit(size), fan_step(size)
    _, ink, tint = suit_colours(style, suit)
    edge = min(2.2, 2.2 * unit)
    frame = Box(0, 0, *size).grown(-edge)
    outline, band = rect(frame, 3 * unit), rect(frame._replace(bottom=strip))
    middle, tall = (edge + strip) / 2, strip - edge
    points = shrink_size(
        style, card.name, size.width / 2, tall * 0.62 / CAP_HEIGHT / POINT, 8, True
    )
    small = sign(style, deck, suit, round(tall * 0.7, 2))
    marks: list[Mark] = [
        Clip(outline, [Shape(band, tint)]),
        Shape(line(edge, strip, frame.right, strip), None, ink, 0.25),
        Shape(outline, None, ink, 0.35 if style.mono else 0.6),
        set_text(style, card.name, edge + 2.6 * unit, middle, points, ink, bold=True),
        Inset(small, frame.right - 2.6 * unit - small.width, middle - small.height / 2),
    ]
    if is_dark(deck, suit):
        # A second line tells the two families apart when the page has no colour.
        under = rect(Box(edge, strip, frame.right, strip + 1.8 * unit))
        marks += [stripes(under, ink, 1.3, 0.25), Shape(under, None, ink, 0.25)]
    low = max(10 * unit, 7 if style.large else 0)
    field = Box(
        9.5 * unit, strip + 5.5 * unit, size.width - 9.5 * unit, size.height - low - 2 * unit
    )
    across, down = (1, 1.3) if card.rank == 1 else (2.3, 2.4) if card.rank in (2, 4) else (2.9, 3.3)
    across, down = (3.4, 5.2) if card.rank > 6 else (across, down)
    across = 4.5 if card.rank > 13 else across
    pip_size = min(field.width / across, field.height / down, 23 * unit)
    marks += pips(style, deck, card, field, pip_size)
    foot = set_text(
        style, card.name, 4.6 * unit, 6.6 * unit + 0.8 * style.large, 12 * unit, ink, bold=True
    )
    marks.append(Inset(Picture(*size, [foot]), 0, 0, 2))
    return Picture(*size, marks, shared=True)


def disk_radius(deck: Deck, rank: int, size: Size) -> float:
    if deck.pieces == "beads":
        return size.width / 2
    smallest = max(0.42 * size.width, 18)
    return (smallest + (size.width - smallest) * (rank - 1) / (deck.ranks - 1)) / 2


def disk_tint(style: Style, rank: int) -> Colour:
    tints = (0.99, 0.80, 0.36), (0.93, 0.96, 0.99), (0.58, 0.76, 0.93)
    return style.wash(tints[(rank - 1) % len(tints)])


def _bead(style: Style, card: Card, size: Size, set_number: int) -> Picture:
    radius = size.width / 2
    marks: list[Mark] = [Inset(bead(style, card.rank, radius, style.size(1.3 * radius), 0.3), 0, 0)]
    if set_number:
        words, y = _set_words(set_number), 1.37 * radius
        marks.append(set_text(style, words, radius, y, 7, style.quiet, align=0.5))
    return Picture(*size, marks)


def _disk(style: Style, deck: Deck, card: Card, size: Size, set_number: int) -> Picture:
    radius, x = disk_radius(deck, card.rank, size), size.width / 2
    rim = disk_radius(deck, 2, size) - disk_radius(deck, 1, size)
    marks: list[Mark] = [
        Shape(circle(x, x, radius - 0.15), disk_tint(style, card.rank), style.ink, 0.3)
    ]
    inner = radius - rim if card.rank > 1 else radius
    if card.rank > 1:
        marks.append(Shape(circle(x, x, inner), WHITE, style.rule, 0.2))
    points, lift = style.size(min(60, inner * 2.6)), 0.26 * inner if set_number else 0
    marks.append(
        set_text(style, card.name, x, x - lift, points, style.accent, bold=True, align=0.5)
    )
    if set_number:
        words = _set_words(set_number)
        marks.append(set_text(style, words, x, x + 0.52 * inner, 7, style.quiet, align=0.5))
    rim_points = style.size(min(24, rim * 2))
    if card.rank > 1 and rim > max(3.5, rim_points * POINT):
        # The rim shows from under the next disk, so it carries the number too.
        for y in x - radius + rim / 2, x + radius - rim / 2:
            marks.append(set_text(style, card.name, x, y, rim_points, bold=True, align=0.5))
    return Picture(*size, marks)


@lru_cache(maxsize=1024)
def back(style: Style, size: Size, spread: float) -> Picture:
    """Draw a lattice with no border, running `spread` past the card so that drift does not show.

    It repeats exactly from card to card, so no back can be told from another.
    """
    across, down = max(2, round(size.width / 8)), max(2, round(size.height / 11))
    wide, tall = size.width / across, size.height / down
    area = Box(0, 0, *size).grown(spread)
    top, bottom = -2 * tall, size.height + 2 * tall
    run = (down + 4) * wide
    starts = [n * wide for n in range(-down - 6, across + 3)]
    lattice = [(x, y1, x + run, y2) for x in starts for y1, y2 in ((top, bottom), (bottom, top))]
    pen = style.rule if style.mono else (0.36, 0.55, 0.78)
    pattern = [
        Shape(rect(area), style.panel),
        Shape(lines(lattice), None, pen, 0.15 if style.mono else 0.3),
    ]
    x, y = area.centre
    radius = min(size) * 0.17
    rose = "M 0 -10 L 2.4 -2.4 10 0 2.4 2.4 0 10 -2.4 2.4 -10 0 -2.4 -2.4 Z"
    marks: list[Mark] = [
        Clip(rect(area), pattern),
        Shape(circle(x, y, radius), WHITE, style.accent, 0.35),
        Shape(path(rose, x, y, radius / 12.5), style.gold, style.accent, 0.25),
    ]
    return Picture(*size, marks, shared=True)
