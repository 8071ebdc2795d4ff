"""Cards, pegs and piles in miniature. Every length follows from the size of the lettering."""

from collections.abc import Sequence
from functools import lru_cache

from kitgen.art.lettering import measure_text, set_hidden_text, set_text
from kitgen.art.picture import (
    POINT,
    Clip,
    Inset,
    Mark,
    Picture,
    Shape,
    centre_at,
    circle,
    line,
    rect,
)
from kitgen.art.style import WHITE, Style
from kitgen.families.cards.art.beads import bead
from kitgen.families.cards.art.courts import half_figure
from kitgen.families.cards.art.pieces import disk_tint, pips
from kitgen.families.cards.art.signs import sign, stripes, suit_colours
from kitgen.families.cards.model import Card, Cards, Deck, Pile, Rules
from kitgen.families.cards.rules.pile_roles import shows_only_its_top
from kitgen.families.cards.rules.view import View
from kitgen.printing.paper import Box

# In ems.
CARD_WIDTH, CARD_HEIGHT, STEP, GAP = 2.55, 3.2, 1.3, 0.36
OVERLAP_STEP = 1.55  # from one row of overlapping places to the next
DOWN_STEP = 0.42  # what shows of a face-down card in a fan
DISK_THICKNESS, BEAD_WIDTH = 1.15, 1.8
# How many signs would fit down a face, by the number that it shows.
_SIGNS_DOWN = {1: 1.25, 2: 2.15, 3: 3, 4: 2.2, 5: 2.9, 6: 3.1, 7: 3.7, 8: 3.7}


def card_name(style: Style, deck: Deck, card: Card, size: float) -> Picture:
    """Write a card in a line of text: its rank and sign, or its name."""
    return _card_name(style, deck, card, style.size(size))


@lru_cache(maxsize=1024)
def _card_name(style: Style, deck: Deck, card: Card, size: float) -> Picture:
    em, suit = size * POINT, deck.suit(card.suit)
    words = deck.rank_name(card.rank) if deck.ordinary else card.name
    name = set_text(style, words, 0, em / 2, size, suit_colours(style, suit)[1], bold=True)
    if deck.on_pegs:
        return Picture(name.width, em, [name])
    pip = sign(style, deck, suit, round(0.8 * em, 2), patterned=not deck.ordinary)
    marks: list[Mark] = [
        name._replace(runs_on=deck.ordinary),
        Inset(pip, name.width + 0.08 * em, 0.1 * em),
    ]
    marks += [set_hidden_text(card.suit, name)] if deck.ordinary else []
    return Picture(name.width + 0.88 * em, em, marks, keeps_order=True)


@lru_cache(maxsize=1024)
def card_width(style: Style, deck: Deck, size: float) -> float:
    em = size * POINT
    if deck.on_pegs:
        return _disk_width(deck.ranks if deck.pieces == "disks" else 3, em)
    names = [deck.rank_name(card.rank) if deck.ordinary else card.name for card in deck.faces]
    return max(CARD_WIDTH * em, max(measure_text(style, n, size, True) for n in names) + 1.3 * em)


def _disk_width(rank: int, em: float) -> float:
    return (1.0 + 0.85 * min(rank, 4) + 0.4 * max(0, rank - 4)) * em


@lru_cache(maxsize=1024)
def small_card(style: Style, deck: Deck, card: Card, size: float, covered: bool) -> Picture:
    """Draw a card as its cut-out looks: its name along the top, and a sign for each of its rank."""
    em, suit, width = size * POINT, deck.suit(card.suit), card_width(style, deck, size)
    _, ink, tint = suit_colours(style, suit)
    box, strip = Box(0, 0, width, CARD_HEIGHT * em), STEP * em
    outline = rect(box, 0.3 * em)
    marks: list[Mark] = [Shape(outline, WHITE)]
    if not deck.ordinary:
        band = Shape(rect(box._replace(bottom=strip)), tint, ink, 0.15)
        marks.append(Clip(outline, [band]))
    marks += [
        Shape(outline, None, style.quiet if deck.ordinary else ink, 0.2),
        centre_at(card_name(style, deck, card, size), width / 2, 0.68 * em),
    ]
    if not covered:
        field = Box(0.3 * em, strip + 0.12 * em, width - 0.3 * em, box.bottom - 0.2 * em)
        marks.append(
            Inset(_face(style, deck, card, field.width, field.height), field.left, field.top)
        )
    return Picture(box.right, box.bottom, marks, shared=True, keeps_order=True)


def _face(style: Style, deck: Deck, card: Card, width: float, height: float) -> Picture:
    suit = deck.suit(card.suit)
    if deck.ordinary and card.rank > 10:
        figure = half_figure(style, deck, suit, card.rank, min(width, height * 1.2))
        return Picture(width, height, [centre_at(figure, width / 2, height / 2)])
    side = height / _SIGNS_DOWN.get(card.rank, 4.6 if card.rank < 14 else 5.2)
    field = Box(0, 0, width, height)._replace(left=width * 0.1, right=width * 0.9)
    return Picture(width, height, pips(style, deck, card, field, side, patterned=True))


@lru_cache(maxsize=256)
def face_down_card(style: Style, deck: Deck, size: float, count: str) -> Picture:
    em = size * POINT
    box = Box(0, 0, card_width(style, deck, size), CARD_HEIGHT * em)
    (x, y), outline = box.centre, rect(box, 0.3 * em)
    marks: list[Mark] = [Shape(outline, style.panel), stripes(outline, style.rule, 0.45 * em, 0.2)]
    marks.append(Shape(outline, None, style.accent, 0.3))
    if count:
        marks += [
            Shape(circle(x, y, 0.95 * em), WHITE),
            set_text(style, count, x, y, size, bold=True, align=0.5),
        ]
    return Picture(box.right, box.bottom, marks)


def piece_box(
    style: Style, deck: Deck, cards: Cards, depth: int, size: float, pile: Picture
) -> Box:
    """Find what shows of one piece in a pile's picture, or where the first would lie."""
    em = size * POINT
    if deck.on_pegs:
        thick, width = _piece_on_peg(deck, cards[depth].rank if cards else 1, em)
        half, y = width / 2 if cards else 0.2 * em, (deck.ranks + 0.5 - depth - 1) * thick
        return Box(pile.width / 2 - half, y, pile.width / 2 + half, y + thick)
    # Face-down cards lie above these in the picture, so it is measured from its foot.
    on_it = max(0, len(cards) - 1 - depth)
    top = pile.height - (CARD_HEIGHT + on_it * STEP) * em
    return Box(0, top, pile.width, top + (STEP if on_it else CARD_HEIGHT) * em)


def _piece_on_peg(deck: Deck, rank: int, em: float) -> tuple[float, float]:
    """Give a disk's or a bead's thickness and width."""
    if deck.pieces == "beads":
        return BEAD_WIDTH * em, BEAD_WIDTH * em
    return DISK_THICKNESS * em, _disk_width(rank, em) - 0.3 * em


def peg(
    style: Style, deck: Deck, pieces: Cards, size: float, moved: int, capacity: int | None = None
) -> Picture:
    """Draw a peg, as tall as what it can hold."""
    em, width = size * POINT, card_width(style, deck, size)
    thick, x = _piece_on_peg(deck, 1, em)[0], width / 2
    floor = (deck.ranks + 0.5) * thick
    tip = max(0, floor - (capacity + 0.2) * thick) if capacity else 0
    marks: list[Mark] = [
        Shape(
            rect(Box(x - 0.14 * em, tip, x + 0.14 * em, floor), 0.1 * em), WHITE, style.quiet, 0.2
        ),
        Shape(line(0, floor, width, floor), None, style.ink, 0.5),
    ]
    for height, piece in enumerate(pieces):
        half, y = _piece_on_peg(deck, piece.rank, em)[1] / 2, floor - (height + 1) * thick
        weight = 0.75 if height >= len(pieces) - moved else 0.2
        if deck.pieces == "beads":
            marks.append(Inset(bead(style, piece.rank, half, size, weight), x - half, y))
            continue
        bar = rect(Box(x - half, y, x + half, y + thick), 0.45 * em)
        marks.append(Shape(bar, disk_tint(style, piece.rank), style.ink, weight))
        marks.append(set_text(style, piece.name, x, y + thick / 2, size, bold=True, align=0.5))
    return Picture(width, floor + 0.3, marks)


def shown_cards(rules: Rules, pile: Pile, view: View, moved: int = 0) -> Cards:
    cards = view.piles[pile.index]
    return cards[-max(1, moved) :] if shows_only_its_top(rules, pile) else cards


def small_pile(
    style: Style, rules: Rules, pile: Pile, view: View, size: float, moved: int = 0
) -> Picture:
    """Draw one pile, outlining its top `moved` cards."""
    deck, down = rules.deck, view.face_down[pile.index]
    cards = shown_cards(rules, pile, view, moved)
    if deck.on_pegs and not pile.rule.hidden:
        return peg(style, deck, cards, size, moved, pile.capacity)
    if down and not cards:
        return face_down_card(style, deck, size, "" if pile.spot else str(down))
    if not cards:
        return _empty_place(style, deck, pile.suit, size, bool(pile.spot))
    return _spread(style, deck, cards, down, size, moved, pile.rule.spread == "fanned")


@lru_cache(maxsize=256)
def _empty_place(style: Style, deck: Deck, suit: str | None, size: float, opaque: bool) -> Picture:
    em = size * POINT
    box = Box(0, 0, card_width(style, deck, size), CARD_HEIGHT * em)
    outline = Shape(rect(box, 0.3 * em), WHITE if opaque else None, style.rule, 0.2, dashed=True)
    marks: list[Mark] = [outline]
    if suit:
        marks.append(centre_at(sign(style, deck, deck.suit(suit), round(0.9 * em, 2)), *box.centre))
    return Picture(box.right, box.bottom, marks)


@lru_cache(maxsize=1024)
def _spread(
    style: Style, deck: Deck, cards: Cards, down: int, size: float, moved: int, fanned: bool
) -> Picture:
    em, width = size * POINT, card_width(style, deck, size)
    # A fan shows each face-down card's edge. A stack shows one, with their number.
    top, marks = 0.0, list[Mark]()
    if fanned:
        marks += [
            Inset(face_down_card(style, deck, size, ""), 0, n * DOWN_STEP * em) for n in range(down)
        ]
        top = down * DOWN_STEP * em
    elif down:
        marks.append(Inset(face_down_card(style, deck, size, str(down)), 0, 0))
        top = (CARD_HEIGHT - 0.6) * em
    for depth, card in enumerate(cards):
        face = small_card(style, deck, card, size, depth < len(cards) - 1)
        marks.append(Inset(face, 0, top + depth * STEP * em))
    height = top + CARD_HEIGHT * em + STEP * em * (len(cards) - 1)
    if moved:
        lifted = Box(0, top + (len(cards) - moved) * STEP * em, width, height)
        marks.append(Shape(rect(lifted, 0.3 * em), None, style.ink, min(0.9, 0.2 * em)))
    return Picture(width, height, marks)


def overlapped(
    style: Style, rules: Rules, piles: Sequence[Pile], view: View, size: float
) -> tuple[Picture, dict[int, Inset]]:
    """Draw places that overlap, and say where each stands."""
    em, spots = size * POINT, {pile: pile.spot for pile in piles if pile.spot}
    half = (card_width(style, rules.deck, size) + GAP * em) / 2
    top, left = (min(spot[axis] for spot in spots.values()) for axis in (0, 1))
    places, behind = {}, []
    for pile, (row, across) in spots.items():
        cards, picture = view.piles[pile.index], small_pile(style, rules, pile, view, size)
        if cards and any(view.piles[n] or view.face_down[n] for n in pile.covered_by):
            picture = small_card(style, rules.deck, cards[0], size, True)
        inset = Inset(
            picture, (across - left) * half + GAP * em / 2, (row - top) * OVERLAP_STEP * em
        )
        places[pile.index] = inset
        behind += [] if cards or view.face_down[pile.index] else [inset]
    marks = [*behind, *(inset for inset in places.values() if inset not in behind)]
    width = max(inset.x for inset in marks) + 2 * half - GAP * em / 2
    return Picture(width, max(inset.y for inset in marks) + CARD_HEIGHT * em, marks), places


@lru_cache(maxsize=1024)
def emblem(style: Style, deck: Deck) -> Picture:
    """Draw a few of the game's own pieces, to head its pages."""
    size = style.size(11)
    if deck.on_pegs:
        few = Deck(
            deck.pieces,
            min(3 if deck.pieces == "disks" else 2, deck.ranks),
            deck.suits,
            1,
            ordinary=False,
        )
        return peg(
            style, few, few.faces[::-1], size if deck.pieces == "disks" else style.size(8), 0
        )
    suits = [deck.suits[n % len(deck.suits)] for n in (0, 1, -1 if deck.ordinary else 2)]
    cards = [deck.card(max(1, deck.ranks - n), suit) for n, suit in enumerate(suits)]
    pictures = [small_card(style, deck, card, size, False) for card in cards]
    pitch = pictures[0].width + 1
    marks = [Inset(picture, n * pitch, 0) for n, picture in enumerate(pictures)]
    return Picture(3 * pitch - 1, pictures[0].height, marks)
