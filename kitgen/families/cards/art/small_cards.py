"""Cards in miniature. Every length follows from the size of the lettering."""

from functools import lru_cache
from typing import NamedTuple

from kitgen.art.lettering import centred_bold, measure_text, set_hidden_text, set_text
from kitgen.art.marks import Point, draw_stripes
from kitgen.art.paths import circle, rect
from kitgen.art.picture import POINT, Clip, Inset, Mark, Picture, Shape, centre_at
from kitgen.art.style import WHITE, Style
from kitgen.printing.paper import Box
from ..model import Card, Cards, Deck, Pile
from .card_faces import draw_pips, printed_name
from .courts import draw_half_figure
from .suit_signs import draw_sign, suit_colours

# In ems.
CARD_WIDTH, CARD_HEIGHT, CORNER = 2.55, 3.2, 0.3
PLAIN_HEIGHT = 2.0  # where a card has only its name
STEP, DOWN_STEP = 1.3, 0.42  # what a fan shows of a face-up card, and of a face-down one
STACK_EDGES = 5  # that stand for all the cards beneath the top one
PIPS_FROM = 10  # millimetres: on a smaller face, an ordinary card's pips would be a smudge
# How many signs would fit down a face, by the number that it shows.
_SIGNS_DOWN = {1: 1.25, 2: 2.15, 3: 3, 4: 2.2, 5: 2.9, 6: 3.1, 7: 3.7, 8: 3.7}


class Scale(NamedTuple):
    """A deck in miniature, at one size."""

    style: Style
    deck: Deck
    size: float  # of the lettering, in points
    width: float  # of a pile

    @property
    def em(self) -> float:
        return self.size * POINT

    @property
    def card(self) -> Box:
        return Box(
            0, 0, self.width, (PLAIN_HEIGHT if is_plain(self.style) else CARD_HEIGHT) * self.em
        )


def is_plain(style: Style) -> bool:
    """See if a card is to show only its name. Lettering that may not shrink needs the room."""
    return style.least_type > 0


def measure_card(style: Style, deck: Deck, size: float) -> float:
    em = size * POINT
    widest = max(measure_text(style, printed_name(deck, card), size, True) for card in deck.faces)
    return widest + 1.15 * em if is_plain(style) else max(CARD_WIDTH * em, widest + 1.3 * em)


@lru_cache(maxsize=1024)
def draw_card_name(style: Style, deck: Deck, card: Card, size: float) -> Picture:
    """Write a card's name for a line of text, with the sign of its suit if it has one."""
    em, (_, ink, _) = style.size(size) * POINT, suit_colours(style, deck, card.suit)
    name = set_text(style, printed_name(deck, card), 0, em / 2, size, ink, bold=True)
    if not card.suit:
        return Picture(name.width, em, [name])
    sign = draw_sign(style, deck, card.suit, round(0.8 * em, 2), patterned=not deck.ordinary)
    marks: list[Mark] = [name._replace(runs_on=deck.ordinary)]
    marks.append(Inset(sign, name.width + 0.08 * em, 0.1 * em))
    if deck.ordinary:
        marks.append(set_hidden_text(card.suit, name))
    return Picture(name.width + 0.88 * em, em, marks, keeps_order=True)


@lru_cache(maxsize=1024)
def draw_small_card(scale: Scale, card: Card, is_covered: bool = False) -> Picture:
    """Draw a card as its cut-out looks: its name along the top, and a sign for each of its rank."""
    (style, deck, size, width), em, box = scale, scale.em, scale.card
    _, ink, tint = suit_colours(style, deck, card.suit)
    outline = rect(box, CORNER * em)
    marks: list[Mark] = [Shape(outline, WHITE)]
    if not deck.ordinary:
        marks.append(Clip(outline, [Shape(rect(box._replace(bottom=STEP * em)), tint, ink, 0.15)]))
    marks.append(Shape(outline, None, style.quiet if deck.ordinary else ink, max(0.2, em / 30)))
    marks.append(centre_at(draw_card_name(style, deck, card, size), width / 2, 0.68 * em))
    if not (is_covered or is_plain(style)):
        field = Box(0.3 * em, STEP * em + 0.12 * em, width - 0.3 * em, box.bottom - 0.2 * em)
        face = _draw_face(style, deck, card, field.width, field.height)
        marks.append(Inset(face, field.left, field.top))
    return Picture(width, box.bottom, marks, shared=True, keeps_order=True)


def _draw_face(style: Style, deck: Deck, card: Card, width: float, height: float) -> Picture:
    if deck.ordinary and card.rank > 10:
        figure = draw_half_figure(style, deck, card, min(width, height * 1.2))
        return Picture(width, height, [centre_at(figure, width / 2, height / 2)])
    if deck.ordinary and height < PIPS_FROM:
        sign = draw_sign(style, deck, card.suit, round(0.7 * height, 2))
        return Picture(width, height, [centre_at(sign, width / 2, height / 2)])
    side = height / _SIGNS_DOWN.get(card.rank, 4.6 if card.rank < 14 else 5.2)
    field = Box(width * 0.1, 0, width * 0.9, height)
    return Picture(width, height, draw_pips(style, deck, card, field, side, patterned=True))


@lru_cache(maxsize=256)
def draw_small_back(scale: Scale, count: int = 0) -> Picture:
    """Draw a face-down card, or a stack of them with their `count`."""
    style, em, box = scale.style, scale.em, scale.card
    outline = rect(box, CORNER * em)
    marks: list[Mark] = [Shape(outline, style.panel)]
    marks.append(draw_stripes(outline, style.rule, 0.45 * em, 0.2))
    marks.append(Shape(outline, None, style.accent, 0.3))
    if count:
        marks.append(Shape(circle(*box.centre, 0.95 * em), WHITE))
        marks.append(centred_bold(style, str(count), *box.centre, scale.size))
    return Picture(box.right, box.bottom, marks)


def draw_stack(scale: Scale, cards: Cards) -> Picture:
    """Draw a squared-up pile: its top card, the edges of those beneath, and how many there are."""
    style, em, shift = scale.style, scale.em, 0.16 * scale.em
    edges = [scale.card.moved(n * shift, n * shift) for n in range(STACK_EDGES, 0, -1)]
    marks: list[Mark] = [Shape(rect(edge, CORNER * em), WHITE, style.quiet, 0.2) for edge in edges]
    marks.append(Inset(draw_small_card(scale, cards[-1]), 0, 0))
    x, y = edges[0].right + 0.75 * em, edges[0].centre[1]
    marks.append(Shape(circle(x, y, 0.95 * em), WHITE, style.quiet, 0.2))
    marks.append(centred_bold(style, str(len(cards)), x, y, scale.size))
    return Picture(x + 0.95 * em, edges[0].bottom, marks)


def draw_pile(scale: Scale, pile: Pile, cards: Cards, down: int, moved: int) -> Picture:
    """Draw `cards` on `down` face-down ones, outlining the top `moved`."""
    style, em, box = scale.style, scale.em, scale.card
    if cards and pile.rule.spread == "sideways":
        return _draw_cards_sideways(scale, cards, down, moved)
    if cards:
        return _draw_cards(scale, cards, down, moved, is_stacked=pile.rule.spread != "fanned")
    if down:
        return draw_small_back(scale, 0 if pile.spot else down)
    fill = WHITE if pile.spot else None  # an overlapping place hides the one beneath
    marks: list[Mark] = [Shape(rect(box, CORNER * em), fill, style.rule, 0.2, dashed=True)]
    if pile.suit:
        sign = draw_sign(style, scale.deck, pile.suit, round(0.9 * em, 2))
        marks.append(centre_at(sign, *box.centre))
    return Picture(box.right, box.bottom, marks)


def _draw_cards(scale: Scale, cards: Cards, down: int, moved: int, is_stacked: bool) -> Picture:
    """Fan cards downwards. Stacked face-down ones show as one card, with their number."""
    em, marks = scale.em, list[Mark]()
    if down and is_stacked:
        marks.append(Inset(draw_small_back(scale, down), 0, 0))
        top = scale.card.height - (0 if is_plain(scale.style) else 0.6 * em)
    else:
        marks += [Inset(draw_small_back(scale), 0, n * DOWN_STEP * em) for n in range(down)]
        top = down * DOWN_STEP * em
    for depth, card in enumerate(cards):
        face = draw_small_card(scale, card, depth < len(cards) - 1)
        marks.append(Inset(face, 0, top + depth * STEP * em))
    height = top + scale.card.height + STEP * em * (len(cards) - 1)
    if moved:
        lifted = Box(0, top + (len(cards) - moved) * STEP * em, scale.width, height)
        marks.append(Shape(rect(lifted, CORNER * em), None, scale.style.ink, min(0.9, 0.2 * em)))
    return Picture(scale.width, height, marks)


@lru_cache(maxsize=64)
def _measure_side_strip(scale: Scale) -> float:
    """Give what a sideways fan shows of a face-up card."""
    style, deck, size, _ = scale
    widest = max(measure_text(style, printed_name(deck, card), size, True) for card in deck.faces)
    return max(widest, 0.8 * scale.em) + 0.4 * scale.em


@lru_cache(maxsize=1024)
def _draw_card_edge(scale: Scale, card: Card) -> Picture:
    """Draw a card that is covered from the right, with its name above its sign."""
    (style, deck, size, width), em, box = scale, scale.em, scale.card
    _, ink, tint = suit_colours(style, deck, card.suit)
    x, outline = _measure_side_strip(scale) / 2, rect(box, CORNER * em)
    name = set_text(style, printed_name(deck, card), x, 0.62 * em, size, ink, bold=True, align=0.5)
    sign = draw_sign(style, deck, card.suit, round(0.7 * em, 2), patterned=not deck.ordinary)
    fill, edge = (WHITE, style.quiet) if deck.ordinary else (tint, ink)
    marks: list[Mark] = [Shape(outline, fill, edge, max(0.2, em / 30))]
    marks += [name._replace(runs_on=deck.ordinary), centre_at(sign, x, 1.5 * em)]
    if deck.ordinary:
        marks.append(set_hidden_text(card.suit, name))
    return Picture(width, box.bottom, marks, shared=True, keeps_order=True)


def _draw_cards_sideways(scale: Scale, cards: Cards, down: int, moved: int) -> Picture:
    em, strip = scale.em, _measure_side_strip(scale)
    marks: list[Mark] = [Inset(draw_small_back(scale), n * DOWN_STEP * em, 0) for n in range(down)]
    lefts = [down * DOWN_STEP * em + depth * strip for depth in range(len(cards))]
    for card, left in zip(cards[:-1], lefts, strict=False):
        marks.append(Inset(_draw_card_edge(scale, card), left, 0))
    marks.append(Inset(draw_small_card(scale, cards[-1]), lefts[-1], 0))
    whole = scale.card._replace(right=lefts[-1] + scale.width)
    if moved:
        lifted = rect(whole._replace(left=lefts[-moved]), CORNER * em)
        marks.append(Shape(lifted, None, scale.style.ink, min(0.9, 0.2 * em)))
    return Picture(whole.right, whole.bottom, marks, keeps_order=True)


def find_card(scale: Scale, cards: Cards, depth: int, pile: Picture) -> Box:
    """Find what shows of one card in a pile's picture, or where the first would lie."""
    # Face-down cards lie above these in the picture, so it is measured from its foot.
    on_it = max(0, len(cards) - 1 - depth)
    if pile.width > scale.width:  # it fans sideways
        strip = _measure_side_strip(scale)
        left = pile.width - scale.width - on_it * strip
        return Box(left, 0, left + strip if on_it else pile.width, pile.height)
    top = pile.height - scale.card.height - on_it * STEP * scale.em
    return Box(0, top, pile.width, top + STEP * scale.em if on_it else pile.height)


def route_arrow(lifted: Box, landing: Box, foot: float, em: float) -> tuple[Point, float, Point]:
    """Give an arrow's start, the level that it bends towards, and its tip: under the piles."""
    start = lifted.centre[0], lifted.bottom
    tip = landing.centre[0], landing.bottom - 0.1 * em
    return start, foot + 1.5 * em, tip
