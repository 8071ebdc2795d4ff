"""Moves as pictures: an arrow from the card that moves to the card that it lands on."""

from dataclasses import replace

from kitgen.art.arrows import draw_arrow
from kitgen.art.fitting import draw_to_fit
from kitgen.art.lettering import text_box
from kitgen.art.picture import POINT, Colour, Inset, Mark, Picture, Shape, rect
from kitgen.art.style import Style
from kitgen.families.cards.art import diagrams
from kitgen.families.cards.art.miniatures import (
    STEP,
    face_down_card,
    overlapped,
    piece_box,
    shown_cards,
    small_card,
    small_pile,
)
from kitgen.families.cards.model import Cards, Game, Lifted, MoveKind, Pile, Rules
from kitgen.families.cards.rules.building import Objection
from kitgen.families.cards.rules.view import View
from kitgen.families.cards.teaching.lesson import ShownMove
from kitgen.printing.paper import Box

ARROW_ROOM = 2.0  # ems between the two piles
FEW = 3  # piles that stand for a whole row, or cards for a whole waste


def move_picture(
    style: Style,
    rules: Rules,
    shown: ShownMove,
    size: float,
    colour: Colour,
    names: tuple[str, str],
) -> Picture:
    """Draw just the piles of a move that is about to be tried, each under any name."""
    size, move, view = style.size(size), shown.move, shown.before
    if move.kind is MoveKind.REMOVAL:
        return _removal(style, rules, shown, size)
    if shown.objection is Objection.FACE_DOWN:
        return _face_down_picked(style, rules, view, move.source, size)
    if shown.stays and view.piles[move.source]:
        return _lifted(style, rules, view, move.lifted[0], size)[0]
    if shown.stays:
        left = face_down_card(style, rules.deck, size, "")
        right = small_card(style, rules.deck, move.cards[0], size, False)
        return _joined(style, (left, left.box), (right, right.box), size, colour, ("", ""))
    return _joined(
        style,
        _giver(style, rules, shown, size),
        _taker(style, rules, shown, size),
        size,
        colour,
        names,
    )


def _joined(
    style: Style,
    giver: tuple[Picture, Box],
    taker: tuple[Picture, Box],
    size: float,
    colour: Colour,
    names: tuple[str, str],
) -> Picture:
    """Set two pictures side by side, with an arrow from the box in one to the box in the other."""
    (left, lifted), (right, landing), em = giver, taker, size * POINT
    labels = [
        text_box(style, n, 9 * em, min(0.85 * size, 18), style.quiet, align=0.5)
        if n
        else Picture(0, 0)
        for n in names
    ]
    foot = max(label.height for label in labels)
    top = foot and foot + style.tails * em
    widths = [
        max(label.width, pile.width) for label, pile in zip(labels, (left, right), strict=True)
    ]
    gap = max(em, ARROW_ROOM * em - (sum(widths) - left.width - right.width) / 2)
    x, x2 = (widths[0] - left.width) / 2, widths[0] + gap + (widths[1] - right.width) / 2
    start = x + lifted.right, top + lifted.centre[1]
    tip = x2 + landing.left + 0.15 * em, top + landing.centre[1]
    bend = (tip[0] - start[0]) * 0.5
    marks: list[Mark] = [
        Inset(labels[0], (widths[0] - labels[0].width) / 2, foot - labels[0].height),
        Inset(
            labels[1], widths[0] + gap + (widths[1] - labels[1].width) / 2, foot - labels[1].height
        ),
        Inset(left, x, top),
        Inset(right, x2, top),
        *draw_arrow(
            (start, (start[0] + bend, start[1]), (tip[0] - bend * 1.3, tip[1]), tip), colour, em
        ),
    ]
    return Picture(sum(widths) + gap, top + max(left.height, right.height), marks)


def _giver(style: Style, rules: Rules, shown: ShownMove, size: float) -> tuple[Picture, Box]:
    deck, move, em = rules.deck, shown.move, size * POINT
    back = face_down_card(style, deck, size, "")
    if move.kind in (MoveKind.TURN, MoveKind.ROW):
        return back, back.box
    if move.kind is MoveKind.REDEAL:
        return (fan := _fan(style, rules, move.cards[-FEW:], size)), fan.box
    if not rules.piles[move.source].rule.hidden:
        return _lifted(style, rules, shown.before, move.lifted[0], size)
    card, shift = small_card(style, deck, move.cards[0], size, False), 0.75 * em
    marks = [Inset(back, 0, 0), Inset(card, shift, 0)]
    return Picture(card.width + shift, card.height, marks), card.box.moved(shift, 0)


def _taker(style: Style, rules: Rules, shown: ShownMove, size: float) -> tuple[Picture, Box]:
    """Draw where a move goes. What comes from the stock in bulk is shown as it will then lie."""
    move, view, target = shown.move, shown.before, rules.piles[shown.move.target]
    if move.kind is MoveKind.TURN:
        return (fan := _fan(style, rules, move.cards, size)), fan.box
    if move.kind is MoveKind.REDEAL:
        return (back := face_down_card(style, rules.deck, size, "")), back.box
    if move.kind is MoveKind.ROW:
        piles = []
        for pile, card in zip(rules.row[:FEW], move.cards, strict=False):
            top = view.piles[pile.index][-1:]
            dealt = _fan(style, rules, (*top, card), size) if top and not shown.objection else None
            piles.append(
                dealt
                or small_pile(
                    style, rules, pile, replace(view, face_down=(0,) * len(view.piles)), size
                )
            )
        return _side_by_side(piles, 0.3 * size * POINT), piles[0].box
    cards = shown_cards(rules, target, view)
    if target.rule.spread == "stacked" and not rules.deck.on_pegs and cards:
        cards, picture = cards[-1:], small_card(style, rules.deck, cards[-1], size, False)
    else:
        picture = small_pile(style, rules, target, view, size)
    return picture, piece_box(style, rules.deck, cards, max(0, len(cards) - 1), size, picture)


def _fan(style: Style, rules: Rules, cards: Cards, size: float) -> Picture:
    marks = [
        Inset(
            small_card(style, rules.deck, card, size, n < len(cards) - 1),
            0,
            n * STEP * size * POINT,
        )
        for n, card in enumerate(cards)
    ]
    return Picture(marks[0].picture.width, marks[-1].y + marks[-1].picture.height, marks)


def _side_by_side(pictures: list[Picture], gap: float, middle: bool = False) -> Picture:
    marks, x, height = [], 0.0, max(picture.height for picture in pictures)
    for picture in pictures:
        marks.append(Inset(picture, x, (height - picture.height) / 2 * middle))
        x += picture.width + gap
    return Picture(x - gap, height, marks)


def _lifted(
    style: Style, rules: Rules, view: View, lifted: Lifted, size: float
) -> tuple[Picture, Box]:
    """Draw the pile that cards are lifted from, with those outlined, and say where the first is."""
    deck, (cards, source), em = rules.deck, lifted, size * POINT
    pile, held = rules.piles[source], view.piles[source]
    if pile.spot:
        picture, places = overlapped(style, rules, _near(rules, view, pile), view, size)
        boxes = [places[source].box]
        if any(view.piles[n] for n in pile.covered_by):
            boxes = [boxes[0]._replace(bottom=boxes[0].top + 1.5 * em)]
    else:
        if cards[0] in (seen := shown_cards(rules, pile, view)):
            held, picture = seen, small_pile(style, rules, pile, view, size)
        else:
            picture = _fan(style, rules, held, size)
        first = len(held) - 1 - held[::-1].index(cards[0])
        boxes = [
            piece_box(style, deck, held, first + n, size, picture) for n in (0, len(cards) - 1)
        ]
    whole = Box(
        boxes[0].left, min(b.top for b in boxes), boxes[0].right, max(b.bottom for b in boxes)
    )
    return _outlined(style, picture, whole, em), boxes[0]


def _near(rules: Rules, view: View, pile: Pile) -> list[Pile]:
    """Give an overlapping place with those that touch it, unless the table is a whole deal's."""
    filled = [p for p in rules.kinds[pile.kind] if view.piles[p.index] or view.face_down[p.index]]
    touching = [p for p in filled if pile.index in p.covered_by or p.index in pile.covered_by]
    return sorted([pile, *touching], key=lambda p: p.index) if len(filled) <= FEW else [pile]


def _outlined(style: Style, picture: Picture, box: Box, em: float) -> Picture:
    outline = Shape(rect(box, 0.3 * em), None, style.ink, min(0.8, 0.17 * em))
    return Picture(picture.width, picture.height, [*picture.marks, outline])


def _face_down_picked(style: Style, rules: Rules, view: View, source: int, size: float) -> Picture:
    """Outline what shows of a face-down card, under the card that covers it."""
    pile, em = rules.piles[source], size * POINT
    if pile.spot:
        picture, places = overlapped(style, rules, _near(rules, view, pile), view, size)
        box = places[source].box
        return _outlined(style, picture, box._replace(bottom=box.top + 1.5 * em), em)
    back = face_down_card(style, rules.deck, size, "")
    cover = Inset(_fan(style, rules, view.piles[source], size), 0, STEP * em)
    picture = Picture(back.width, cover.box.bottom, [Inset(back, 0, 0), cover])
    return _outlined(style, picture, back.box._replace(bottom=cover.y), em)


def _removal(style: Style, rules: Rules, shown: ShownMove, size: float) -> Picture:
    """Draw cards that leave the table: as a sum, beside what beats them, or as a whole run."""
    deck, move, em = rules.deck, shown.move, size * POINT
    if len(move.cards) > 1:
        return diagrams.in_a_row(
            style, deck, move.cards, size * 0.72, 1e6 if not style.large else 170
        )

    def sign(words: str) -> Picture:
        return text_box(style, words, 9 * em, size * 1.2, bold=True)

    cards = [small_card(style, deck, lifted.cards[0], size, False) for lifted in move.lifted]
    assert rules.removal
    if rules.removal.total:
        total = sum(lifted.cards[0].rank for lifted in move.lifted)
        addends = [part for card in cards for part in (sign("+"), card)][1:]
        return _side_by_side([*addends, sign("="), sign(str(total))], 0.3 * em, middle=True)
    others = [shown.before.piles[n] for n in sorted(rules.removal.sources) if n != move.source]
    rivals = [small_card(style, deck, held[-1], size, False) for held in others if held]
    taken = _outlined(style, cards[0], cards[0].box, em)
    return _side_by_side([taken, *rivals[:FEW]], 0.4 * em)


def move_on_table(
    style: Style, game: Game, shown: ShownMove, size: float, room: float, height: float = 1e6
) -> Picture:
    """Draw a table of one row as it is before a move, with the move's arrow."""
    rules, (cards, source, target, *_), piles = game.rules, shown.move, shown.before.piles

    def draw(points: float) -> Picture:
        table, places = diagrams.placed_position(style, game, shown.before, points, room)
        em, disks = style.size(points) * POINT, rules.deck.on_pegs

        def box(index: int, depth: int) -> Box:
            place = places[index]
            found = piece_box(
                style, rules.deck, piles[index], depth, style.size(points), place.picture
            )
            return found.moved(place.x, place.y)

        first, last = (
            box(source, len(piles[source]) - len(cards)),
            box(source, len(piles[source]) - 1),
        )
        landing = box(target, max(0, len(piles[target]) - 1))
        whole = Box(
            first.left, min(first.top, last.top), first.right, max(first.bottom, last.bottom)
        )
        way = 1 if landing.left > first.left else -1
        if disks:
            y = min(whole.top, landing.top) - 2 * em
            start, tip = (
                (whole.centre[0] + way * 0.5 * em, whole.top),
                (landing.centre[0] - way * 0.45 * em, landing.top),
            )
        else:
            between = (n for n in places if min(source, target) <= n <= max(source, target))
            y = max(places[n].y + places[n].picture.height for n in between) + 1.5 * em
            start, tip = (
                (whole.centre[0], whole.bottom),
                (landing.centre[0], landing.bottom - 0.1 * em),
            )
        marks: list[Mark] = [
            Inset(table, 0, 0),
            Shape(rect(whole, 0.3 * em), None, style.ink, min(0.8, 0.17 * em)),
            *draw_arrow((start, (start[0], y), (tip[0], y), tip), style.accent, em),
        ]
        ink = Picture(table.width, table.height, marks).ink
        lift = max(0, -ink.top)
        return Picture(
            table.width,
            max(table.height, ink.bottom) + lift,
            [Inset(Picture(table.width, table.height, marks), 0, lift)],
        )

    return draw_to_fit(style, draw, size, room, height)
