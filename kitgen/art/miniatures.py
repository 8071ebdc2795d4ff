"""Cards, pegs and piles in miniature. Every length follows from the size of the lettering."""

from functools import lru_cache

from kitgen.activity.model import Card, Cards, Deck, Pile, Rules
from kitgen.art.courts import half_figure
from kitgen.art.lettering import text, unseen, width_of
from kitgen.art.look import WHITE, Look
from kitgen.art.picture import (
    POINT,
    Clip,
    Inset,
    Mark,
    Picture,
    Shape,
    centred,
    circle,
    line,
    rect,
)
from kitgen.art.pieces import disk_tint, pips
from kitgen.art.signs import sign, stripes, suit_colours
from kitgen.play.view import View
from kitgen.printing.paper import Box

# In ems.
CARD_WIDTH, CARD_HEIGHT, STEP, GAP = 2.55, 3.2, 1.3, 0.36
DISK_THICKNESS = 1.15
# How many signs would fit down a face, by the number that it shows.
_SIGNS_DOWN = {1: 1.25, 2: 2.15, 3: 3, 4: 2.2, 5: 2.9, 6: 3.1, 7: 3.7, 8: 3.7}


def card_name(look: Look, deck: Deck, card: Card, size: float) -> Picture:
    """Write a card in a line of text: its rank and sign, or its name."""
    return _card_name(look, deck, card, look.size(size))


@lru_cache(maxsize=1024)
def _card_name(look: Look, deck: Deck, card: Card, size: float) -> Picture:
    em, suit = size * POINT, deck.suit(card.suit)
    words = deck.rank_name(card.rank) if deck.ordinary else card.name
    name = text(look, words, 0, em / 2, size, suit_colours(look, suit)[1], bold=True)
    if deck.pieces == "disks":
        return Picture(name.width, em, [name])
    pip = sign(look, deck, suit, round(0.8 * em, 2), patterned=not deck.ordinary)
    marks: list[Mark] = [
        name._replace(runs_on=deck.ordinary),
        Inset(pip, name.width + 0.08 * em, 0.1 * em),
    ]
    marks += [unseen(card.suit, name)] if deck.ordinary else []
    return Picture(name.width + 0.88 * em, em, marks)


@lru_cache(maxsize=1024)
def card_width(look: Look, deck: Deck, size: float) -> float:
    em = size * POINT
    if deck.pieces == "disks":
        return _disk_width(deck.ranks, em)
    names = [deck.rank_name(card.rank) if deck.ordinary else card.name for card in deck.faces]
    return max(CARD_WIDTH * em, max(width_of(look, n, size, True) for n in names) + 1.3 * em)


def _disk_width(rank: int, em: float) -> float:
    return (1.0 + 0.85 * min(rank, 4) + 0.4 * max(0, rank - 4)) * em


@lru_cache(maxsize=1024)
def small_card(look: Look, deck: Deck, card: Card, size: float, covered: bool) -> Picture:
    """Draw a card as its cut-out looks: its name along the top, and a sign for each of its rank."""
    em, suit, width = size * POINT, deck.suit(card.suit), card_width(look, deck, size)
    _, ink, tint = suit_colours(look, suit)
    box, strip = Box(0, 0, width, CARD_HEIGHT * em), STEP * em
    outline = rect(box, 0.3 * em)
    marks: list[Mark] = [Shape(outline, WHITE)]
    if not deck.ordinary:
        band = Shape(rect(box._replace(bottom=strip)), tint, ink, 0.15)
        marks.append(Clip(outline, [band]))
    marks += [
        Shape(outline, None, look.quiet if deck.ordinary else ink, 0.2),
        centred(card_name(look, deck, card, size), width / 2, 0.68 * em),
    ]
    if not covered:
        field = Box(0.3 * em, strip + 0.12 * em, width - 0.3 * em, box.bottom - 0.2 * em)
        marks.append(
            Inset(_face(look, deck, card, field.width, field.height), field.left, field.top)
        )
    return Picture(box.right, box.bottom, marks)


@lru_cache(maxsize=1024)
def _face(look: Look, deck: Deck, card: Card, width: float, height: float) -> Picture:
    suit = deck.suit(card.suit)
    if deck.ordinary and card.rank > 10:
        figure = half_figure(look, deck, suit, card.rank, min(width, height * 1.2))
        return Picture(width, height, [centred(figure, width / 2, height / 2)])
    side = height / _SIGNS_DOWN.get(card.rank, 4.6)
    field = Box(0, 0, width, height)._replace(left=width * 0.1, right=width * 0.9)
    return Picture(width, height, pips(look, deck, card, field, side, patterned=True), shared=True)


def face_down_card(look: Look, deck: Deck, size: float, count: str) -> Picture:
    em = size * POINT
    box = Box(0, 0, card_width(look, deck, size), CARD_HEIGHT * em)
    (x, y), outline = box.centre, rect(box, 0.3 * em)
    marks: list[Mark] = [Shape(outline, look.panel), stripes(outline, look.rule, 0.45 * em, 0.2)]
    marks.append(Shape(outline, None, look.accent, 0.3))
    if count:
        marks += [
            Shape(circle(x, y, 0.95 * em), WHITE),
            text(look, count, x, y, size, bold=True, align=0.5),
        ]
    return Picture(box.right, box.bottom, marks)


def piece_box(look: Look, deck: Deck, cards: Cards, depth: int, size: float, pile: Picture) -> Box:
    """Find what shows of one piece in a pile's picture, or where the first would lie."""
    em = size * POINT
    if deck.pieces == "disks":
        half = _disk_width(cards[depth].rank, em) / 2 - 0.15 * em if cards else 0.2 * em
        y = (deck.ranks + 0.5 - depth - 1) * DISK_THICKNESS * em
        return Box(pile.width / 2 - half, y, pile.width / 2 + half, y + DISK_THICKNESS * em)
    top = depth * STEP * em
    covered = top + (CARD_HEIGHT + STEP - 0.1) * em < pile.height
    return Box(0, top, pile.width, top + (STEP if covered else CARD_HEIGHT) * em)


def peg(look: Look, deck: Deck, disks: Cards, size: float, moved: int) -> Picture:
    em, width = size * POINT, card_width(look, deck, size)
    thick, x = DISK_THICKNESS * em, width / 2
    floor = (deck.ranks + 0.5) * thick
    marks: list[Mark] = [
        Shape(rect(Box(x - 0.14 * em, 0, x + 0.14 * em, floor), 0.1 * em), WHITE, look.quiet, 0.2),
        Shape(line(0, floor, width, floor), None, look.ink, 0.5),
    ]
    for height, disk in enumerate(disks):
        half, y = _disk_width(disk.rank, em) / 2 - 0.15 * em, floor - (height + 1) * thick
        weight = 0.75 if height >= len(disks) - moved else 0.2
        bar = rect(Box(x - half, y, x + half, y + thick), 0.45 * em)
        marks.append(Shape(bar, disk_tint(look, disk.rank), look.ink, weight))
        marks.append(text(look, disk.name, x, y + thick / 2, size, bold=True, align=0.5))
    return Picture(width, floor + 0.3, marks)


def small_pile(
    look: Look, rules: Rules, pile: Pile, view: View, size: float, moved: int, unpack: bool
) -> Picture:
    """Draw one pile, outlining its top `moved` cards. `unpack` fans what a stack would hide."""
    deck, em, cards = rules.deck, size * POINT, view.piles[pile.index]
    if deck.pieces == "disks" and not pile.rule.hidden:
        return peg(look, deck, cards, size, moved)
    box = Box(0, 0, card_width(look, deck, size), CARD_HEIGHT * em)
    (x, y), outline = box.centre, rect(box, 0.3 * em)
    marks: list[Mark] = []
    if pile.rule.hidden and view.face_down:
        return face_down_card(look, deck, size, str(view.face_down))
    if not cards:
        marks.append(Shape(outline, None, look.rule, 0.2, dashed=True))
        if pile.suit:
            marks.append(centred(sign(look, deck, deck.suit(pile.suit), round(0.9 * em, 2)), x, y))
    fanned = pile.rule.spread == "fanned"
    if not (fanned or (unpack and pile.index in rules.givers)):
        cards = cards[-max(1, moved) :]
    for depth, card in enumerate(cards):
        marks.append(
            Inset(small_card(look, deck, card, size, depth < len(cards) - 1), 0, depth * STEP * em)
        )
    height = box.bottom + STEP * em * max(0, len(cards) - 1)
    if moved and cards:
        lifted = Box(0, (len(cards) - moved) * STEP * em, box.right, height)
        marks.append(Shape(rect(lifted, 0.3 * em), None, look.ink, min(0.9, 0.2 * em)))
    return Picture(box.right, height, marks)


@lru_cache(maxsize=1024)
def emblem(look: Look, deck: Deck) -> Picture:
    """Draw a few of the game's own pieces, to head its pages."""
    size = look.size(11)
    if deck.pieces == "disks":
        few = Deck("disks", min(3, deck.ranks), deck.suits, 1, ordinary=False)
        return peg(look, few, few.faces[::-1], size, 0)
    suits = [deck.suits[n % len(deck.suits)] for n in (0, 1, -1 if deck.ordinary else 2)]
    cards = [deck.card(max(1, deck.ranks - n), suit) for n, suit in enumerate(suits)]
    pictures = [small_card(look, deck, card, size, False) for card in cards]
    pitch = pictures[0].width + 1
    marks = [Inset(picture, n * pitch, 0) for n, picture in enumerate(pictures)]
    return Picture(3 * pitch - 1, pictures[0].height, marks)
