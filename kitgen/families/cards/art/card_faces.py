"""Cards at true size: their fronts, their backs, and their places on a mat."""

from functools import lru_cache
from typing import NamedTuple

from kitgen.art.emblems import draw_medallion
from kitgen.art.lettering import (
    centred_bold,
    centred_lines,
    centred_text,
    measure_text,
    set_hidden_text,
    set_text,
    shrink_size,
)
from kitgen.art.marks import draw_pointer, draw_stripes
from kitgen.art.paths import circle, line, lines, rect
from kitgen.art.picture import (
    CAP_HEIGHT,
    POINT,
    Clip,
    Inset,
    Mark,
    Picture,
    Shape,
    centre_at,
    stack_pictures,
)
from kitgen.art.style import WHITE, Style
from kitgen.printing.paper import Box, Size
from ..model import Card, Deck, Pile, Rules
from ..wording.piles import place_words
from . import courts
from .suit_signs import draw_sign, is_dark, suit_colours

SMALL_CARD = Size(49, 66)  # the art is drawn for this, and scaled for others
MOST_DOTS = 4  # that tell one deck's cards from another's; more decks than this go unmarked


def _at_both_sides(*downs: float) -> list[tuple[float, float]]:
    return [(across, down) for down in downs for across in (-1, 1)]


def _in_the_middle(*downs: float) -> list[tuple[float, float]]:
    return [(0, down) for down in downs]


_FOUR_DEEP = _at_both_sides(-1, -1 / 3, 1 / 3, 1)
# Where each rank has its signs, from -1 to 1 across the face and down it.
PIPS = {
    1: _in_the_middle(0),
    2: _in_the_middle(-1, 1),
    3: _in_the_middle(-1, 0, 1),
    4: _at_both_sides(-1, 1),
    5: _at_both_sides(-1, 1) + _in_the_middle(0),
    6: _at_both_sides(-1, 0, 1),
    7: _at_both_sides(-1, 0, 1) + _in_the_middle(-0.5),
    8: _at_both_sides(-1, 0, 1) + _in_the_middle(-0.5, 0.5),
    9: _FOUR_DEEP + _in_the_middle(0),
    10: _FOUR_DEEP + _in_the_middle(-2 / 3, 2 / 3),
    11: _FOUR_DEEP + _in_the_middle(-2 / 3, 0, 2 / 3),
    12: _FOUR_DEEP + _in_the_middle(-1, -1 / 3, 1 / 3, 1),
    13: _at_both_sides(-1, -0.5, 0, 0.5, 1) + _in_the_middle(-0.75, 0, 0.75),
    # Beyond that, in columns of five, as a child counts them.
    **{n: [(k // 5 * 2 / 3 - 1, k % 5 / 2 - 1) for k in range(n)] for n in range(14, 21)},
}
# How many of its signs would fit across a lettered card and down it, by its rank.
_SIGNS_FIT = {1: (1, 1.3), 2: (2.3, 2.4), 4: (2.3, 2.4)} | dict.fromkeys((3, 5, 6), (2.9, 3.3))


class Piece(NamedTuple):
    card: Card
    copy: int = 0  # which of the decks, from 0
    set_number: int = 0  # 0 outside a class

    @property
    def set_mark(self) -> str:
        """Name its set in no language, so that any table can use it."""
        return f"#{self.set_number}"


def fan_step(card: Size) -> float:
    """Give the strip of each card that a fan leaves showing, where its rank and suit must be."""
    return min(max(0.21 * card.height, 9.5), 14)


def sideways_step(deck: Deck, card: Size) -> float:
    """Give the same strip for a sideways fan. A lettered card's name is wider than an index."""
    return min(max(0.26 * card.width, 11), 16) if deck.ordinary else 0.45 * card.width


def _scale_of(size: Size) -> float:
    return min(size.width / SMALL_CARD.width, size.height / SMALL_CARD.height)


def draw_front(style: Style, deck: Deck, piece: Piece, size: Size) -> Picture:
    face = _draw_face(style, deck, piece.card, size, piece.copy)
    if not piece.set_number:
        return face
    number = _draw_set_mark(style, deck, size, piece.set_mark)
    return Picture(*size, [Inset(face, 0, 0), Inset(number, 0, 0)])


@lru_cache(maxsize=16)
def _draw_set_mark(style: Style, deck: Deck, size: Size, words: str) -> Picture:
    unit = _scale_of(size)
    x, rise, align = (size.width / 2, 3.6, 0.5) if deck.ordinary else (4.6 * unit, 6.6, 0)
    if measure_text(style, words, 7 * unit) > size.width / 3:  # it would meet the corner's rank
        x, align = 4.6 * unit, 0
    y = size.height - rise * unit - (0.8 if style.large else 0)
    return Picture(*size, [set_text(style, words, x, y, 7 * unit, style.quiet, align=align)])


@lru_cache(maxsize=1024)
def _draw_face(style: Style, deck: Deck, card: Card, size: Size, copy: int) -> Picture:
    """Draw a card, with the dots that say which deck it is from. All of a class's sets share it."""
    draw, unit = _draw_ordinary if deck.ordinary else _draw_lettered, _scale_of(size)
    marks = draw(style, deck, card, size)
    if 1 < deck.copies <= MOST_DOTS:
        for dot in range(copy + 1):
            y = size.height / 2 + (dot - copy / 2) * 2.2 * unit
            for x in 5.6 * unit, size.width - 5.6 * unit:
                marks.append(Shape(circle(x, y, 0.7 * unit), style.quiet))
    return Picture(*size, marks, shared=True)


def draw_pips(
    style: Style, deck: Deck, card: Card, field: Box, size: float, patterned: bool = False
) -> list[Mark]:
    """Draw a sign for each of a card's rank. An ordinary card has its lower ones upside down."""
    pip = draw_sign(style, deck, card.suit, round(size, 2), patterned)
    x, y = field.centre
    across, down = (field.width - size) / 2, (field.height - size) / 2
    return [
        centre_at(pip, x + a * across, y + b * down, 2 if b > 0 and deck.ordinary else 0)
        for a, b in PIPS[card.rank]
    ]


def _draw_ordinary(style: Style, deck: Deck, card: Card, size: Size) -> list[Mark]:
    unit, strip, rank = _scale_of(size), fan_step(size), deck.rank_name(card.rank)
    _, ink, tint = suit_colours(style, deck, card.suit)
    wanted = 19 * unit * (1.1 if style.large else 1)
    points = style.size(min(wanted, (strip - 5) / CAP_HEIGHT / POINT))
    cap = points * POINT * CAP_HEIGHT
    edge, small = min(3.5, 2.8 * unit), min(4.6 * unit, strip - 4)
    x = max(5.8 * unit, 1.6 + measure_text(style, rank, points, True) / 2)
    index = centred_bold(style, rank, x, edge + cap / 2, points, ink)
    pip = draw_sign(style, deck, card.suit, round(small, 2))
    corner: list[Mark] = [index, centre_at(pip, x, edge + cap + 1.1 * unit + small / 2)]
    if edge + cap + 1.1 * unit + small > strip:
        # A fan would hide the sign under the rank, so the other corner repeats it.
        corner.append(centre_at(pip, size.width - 5.8 * unit, edge + small / 2))
    marks = [*corner, set_hidden_text(card.suit, index), Inset(Picture(*size, corner), 0, 0, 2)]

    side = max(11 * unit, 2.6 + measure_text(style, "10", points, True))
    end = max(7 * unit, 8.5 if style.large else 0)  # room for the set's number
    field = Box(side, end, size.width - side, size.height - end)
    x, y = field.centre
    if card.rank > 10:
        width = min(field.width, field.height * courts.WIDTH / courts.HEIGHT / 2)
        half = courts.draw_half_figure(style, deck, card, round(width, 2))
        marks.append(Shape(rect(field, 1.5 * unit), tint, ink, 0.25))
        marks += [Inset(half, x - width / 2, y - half.height), Inset(half, x - width / 2, y, 2)]
    elif card.rank == 1:
        ring = circle(x, y, min(field.width, field.height) * 0.55)
        marks.append(Shape(ring, tint, ink, 0.25))
        marks += draw_pips(style, deck, card, field, ring.box.width * 0.62)
    else:
        pip_size = min(field.width * (0.37 if card.rank < 9 else 0.34), field.height / 5)
        marks += draw_pips(style, deck, card, field.grown(-0.3), pip_size)
    return marks


def _draw_lettered(style: Style, deck: Deck, card: Card, size: Size) -> list[Mark]:
    unit, strip, title = _scale_of(size), fan_step(size), printed_name(deck, card)
    _, ink, tint = suit_colours(style, deck, card.suit)
    edge = min(2.2, 2.2 * unit)
    frame = Box(0, 0, *size).grown(-edge)
    outline, band = rect(frame, 3 * unit), rect(frame._replace(bottom=strip))
    middle, tall = (edge + strip) / 2, strip - edge
    largest = tall * 0.62 / CAP_HEIGHT / POINT
    points = shrink_size(style, title, size.width / 2, largest, 8, bold=True)
    small = draw_sign(style, deck, card.suit, round(tall * 0.7, 2))
    marks: list[Mark] = [
        Clip(outline, [Shape(band, tint)]),
        Shape(line(edge, strip, frame.right, strip), None, ink, 0.25),
        Shape(outline, None, ink, 0.6),
        set_text(style, title, edge + 2.6 * unit, middle, points, ink, bold=True),
        Inset(small, frame.right - 2.6 * unit - small.width, middle - small.height / 2),
    ]
    if is_dark(deck, card.suit):
        # A second line tells the two colours apart on a page that has none.
        under = rect(Box(edge, strip, frame.right, strip + 1.8 * unit))
        marks += [draw_stripes(under, ink, 1.3, 0.25), Shape(under, None, ink, 0.25)]

    foot = max(10 * unit, 7 if style.large else 0) + 2 * unit
    field = Box(9.5 * unit, strip + 5.5 * unit, size.width - 9.5 * unit, size.height - foot)
    across, down = _SIGNS_FIT.get(card.rank, (3.4 if card.rank < 14 else 4.5, 5.2))
    pip_size = min(field.width / across, field.height / down, 23 * unit)
    marks += draw_pips(style, deck, card, field, pip_size)
    y = 6.6 * unit + (0.8 if style.large else 0)
    name = set_text(style, title, 4.6 * unit, y, 12 * unit, ink, bold=True)
    return [*marks, Inset(Picture(*size, [name]), 0, 0, 2)]


@lru_cache(maxsize=8)
def draw_back(style: Style, size: Size, spread: float) -> Picture:
    """Draw a lattice with no border, running `spread` past the card so that drift does not show.

    It repeats exactly from card to card, so no back can be told from another.
    """
    across, down = max(2, round(size.width / 12)), max(2, round(size.height / 16))
    wide, tall = size.width / across, size.height / down
    area = Box(0, 0, *size).grown(spread)
    top, bottom = -2 * tall, size.height + 2 * tall
    run = (down + 4) * wide
    starts = [n * wide for n in range(-down - 6, across + 3)]
    lattice = [(x, y1, x + run, y2) for x in starts for y1, y2 in ((top, bottom), (bottom, top))]
    pen = style.rule if style.mono else style.tint(0.5)
    pattern = [
        Shape(rect(area), style.panel),
        Shape(lines(lattice), None, pen, 0.25),
    ]
    x, y = area.centre
    radius = min(size) * 0.25
    marks: list[Mark] = [
        Clip(rect(area), pattern),
        Shape(circle(x, y, radius), WHITE),
        centre_at(draw_medallion(style, round(2 * radius, 1)), x, y),
    ]
    return Picture(*size, marks, shared=True)


PAD = 1.5  # round a piece in its place


class Place(NamedTuple):
    """As much of a pile's place as one sheet holds. A long lane may run over several."""

    pile: Pile
    piece: Size
    lane: Box  # its outline
    slot: Box  # where its first piece lies
    starts_here: bool
    ends_here: bool


def measure_pile(rules: Rules, pile: Pile, card: Size, count: int) -> float:
    covered = max(0, count - 1) if pile.rule.spread == "fanned" else 0
    return card.height + fan_step(card) * covered


def draw_place(style: Style, rules: Rules, place: Place) -> list[Mark]:
    outline = rect(place.lane, min(3, place.lane.height / 2))
    marks: list[Mark] = [Shape(outline, None, style.accent, 0.5)]
    if place.starts_here:
        legend = _draw_legend(style, rules, place.pile, place.slot.grown(-2.5))
        marks.append(centre_at(legend, *place.slot.centre))
    if place.pile.rule.spread == "fanned" and place.starts_here:
        marks += _draw_notches(style, place)
    if place.pile.rule.spread == "fanned" and place.ends_here:
        marks += _point_to_free_end(style, place)
    if place.pile.rule.spread == "sideways":
        marks += _mark_sideways_lane(style, rules.deck, place)
    return marks


def _mark_sideways_lane(style: Style, deck: Deck, place: Place) -> list[Mark]:
    """Mark where each card starts, and point to the free end."""
    lane, slot, step = place.lane, place.slot, sideways_step(deck, place.piece)
    marks, notches, y = list[Mark](), [], lane.centre[1]
    for n in range(round((lane.right - slot.right) / step)):
        x = slot.left + (n + 1) * step
        notches += [(x, lane.top, x, lane.top + 2), (x, lane.bottom, x, lane.bottom - 2)]
    if notches:
        marks.append(Shape(lines(notches), None, style.rule, 0.25))
    words, end = style.language.say("mat.free_end"), lane.right - 3
    label = set_text(
        style, words, end, y + 4 + style.size(10) * POINT / 2, 10, style.quiet, align=1
    )
    if end - slot.right > max(10, label.width):
        marks.append(Shape(line(slot.right, y, end - 3, y), None, style.rule, 0.4, dashed=True))
        marks += [centre_at(draw_pointer(style.rule), end - 2, y, 1), label]
    return marks


def _draw_legend(style: Style, rules: Rules, pile: Pile, slot: Box) -> Picture:
    """Say what a place takes: its suit, its first card, and which way it builds."""
    parts = []
    if words := place_words(style.language, rules, pile):
        points = 10.5 * min(1.5, slot.width / 44)
        parts.append(centred_lines(style, words, slot.width, points, style.quiet))
    elif pile.rule.count > 1 and not pile.suit:
        parts.append(centred_lines(style, str(pile.number), slot.width, slot.width, style.rule))
    if pile.suit:
        tall = slot.height - sum(part.height + 2 for part in parts)
        size = round(max(4, min(slot.width * 0.4, tall)), 1)
        parts.insert(0, draw_sign(style, rules.deck, pile.suit, size))
    while parts and stack_pictures(parts, 2).height > slot.height:
        parts.pop()  # the rules sheet says it too
    return stack_pictures(parts, 2, align=0.5) if parts else Picture(0, 0)


def _draw_notches(style: Style, place: Place) -> list[Mark]:
    """Mark where each card of a fan starts."""
    lane, step, notches = place.lane, fan_step(place.piece), []
    for n in range(round((lane.height - place.piece.height - 2 * PAD) / step)):
        y = place.slot.top + (n + 1) * step
        notches += [(lane.left, y, lane.left + 2, y), (lane.right, y, lane.right - 2, y)]
    return [Shape(lines(notches), None, style.rule, 0.25)] if notches else []


def _point_to_free_end(style: Style, place: Place) -> list[Mark]:
    lane, marks = place.lane, list[Mark]()
    x, y = lane.centre[0], lane.bottom - 2 - style.size(10) * POINT / 2
    if lane.height > 18 + (place.slot.height if place.starts_here else 0):
        tail = place.slot.bottom if place.starts_here else lane.top + 3
        marks.append(Shape(line(x, tail, x, y - 7.5), None, style.rule, 0.4, dashed=True))
        marks.append(Inset(draw_pointer(style.rule), x - 2.5, y - 8, 2))
    label = centred_text(style, style.language.say("mat.free_end"), x, y, 10, style.quiet)
    if lane.height > 8 and label.width < lane.width:
        marks.append(label)
    return marks


def printed_name(deck: Deck, card: Card) -> str:
    return card.name if deck.shows_letters else deck.rank_name(card.rank)
