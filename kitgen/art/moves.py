"""Moves as pictures: an arrow from the card that moves to the card that it lands on."""

from math import hypot

from kitgen.activity.model import Game, Pile, Rules
from kitgen.art import diagrams
from kitgen.art.lettering import text_box
from kitgen.art.look import WHITE, Look
from kitgen.art.miniatures import face_down_card, piece_box, small_card, small_pile
from kitgen.art.picture import POINT, Colour, Inset, Mark, Picture, Shape, path, rect
from kitgen.play.lesson import ShownMove
from kitgen.printing.paper import Box

Point = tuple[float, float]
ARROW_ROOM = 2.0  # ems between the two piles


def arrow(points: tuple[Point, Point, Point, Point], colour: Colour, em: float) -> list[Mark]:
    """Draw an arrow along a curve, on a white edge that keeps it clear of what it crosses."""
    start, first, second, tip = points
    dx, dy = tip[0] - second[0], tip[1] - second[1]
    scale = 0.62 * em / hypot(dx, dy)
    dx, dy = dx * scale, dy * scale
    x, y = tip[0] - dx, tip[1] - dy
    shaft = path(
        "M {} {} C {} {} {} {} {} {}".format(*(f"{n:f}" for n in (*start, *first, *second, x, y)))
    )
    head = path(
        "M {:f} {:f} L {:f} {:f} {:f} {:f} Z".format(
            *tip, x + dy * 0.55, y - dx * 0.55, x - dy * 0.55, y + dx * 0.55
        )
    )
    return [
        Shape(shaft, None, WHITE, 0.3 * em),
        Shape(head, WHITE, WHITE, 0.12 * em),
        Shape(shaft, None, colour, 0.17 * em),
        Shape(head, colour),
    ]


def two_piles(
    look: Look, rules: Rules, shown: ShownMove, size: float, colour: Colour, names: tuple[str, str]
) -> Picture:
    """Draw just the two piles of a move that is about to be tried, each under any name."""
    size = look.size(size)
    em, target, view = size * POINT, shown.move.target, shown.before
    left, lifted = _source(look, rules, shown, size)
    right = small_pile(look, rules, rules.piles[target], view, size, 0, unpack=False)
    depth = (
        max(0, len(view.piles[target]) - 1)
        if rules.piles[target].rule.spread == "fanned" or rules.deck.pieces == "disks"
        else 0
    )
    landing = piece_box(look, rules.deck, view.piles[target], depth, size, right)
    labels = [
        text_box(look, n, 9 * em, min(0.85 * size, 18), look.quiet, align=0.5)
        if n
        else Picture(0, 0)
        for n in names
    ]
    top = max(label.height for label in labels)
    widths = [
        max(label.width, pile.width) for label, pile in zip(labels, (left, right), strict=True)
    ]
    gap = max(em, ARROW_ROOM * em - (sum(widths) - left.width - right.width) / 2)
    x, x2 = (widths[0] - left.width) / 2, widths[0] + gap + (widths[1] - right.width) / 2
    start = x + lifted.right, top + lifted.centre[1]
    tip = x2 + landing.left + 0.15 * em, top + landing.centre[1]
    bend = (tip[0] - start[0]) * 0.5
    marks: list[Mark] = [
        Inset(labels[0], (widths[0] - labels[0].width) / 2, top - labels[0].height),
        Inset(
            labels[1], widths[0] + gap + (widths[1] - labels[1].width) / 2, top - labels[1].height
        ),
        Inset(left, x, top),
        Inset(right, x2, top),
        *arrow(
            (start, (start[0] + bend, start[1]), (tip[0] - bend * 1.3, tip[1]), tip), colour, em
        ),
    ]
    return Picture(sum(widths) + gap, top + max(left.height, right.height), marks)


def _source(look: Look, rules: Rules, shown: ShownMove, size: float) -> tuple[Picture, Box]:
    """Draw the pile that a move starts from with what is lifted outlined, and say where that is."""
    deck, (cards, source, _), em = rules.deck, shown.move, size * POINT
    pile, held = rules.piles[source], shown.before.piles[source]
    if pile.rule.hidden:
        card, shift = small_card(look, deck, cards[0], size, False), 0.75 * em
        marks = [Inset(face_down_card(look, deck, size, ""), 0, 0), Inset(card, shift, 0)]
        return Picture(card.width + shift, card.height, marks), card.box.moved(shift, 0)
    picture = small_pile(look, rules, pile, shown.before, size, 0, unpack=True)
    if not _is_spread(rules, pile):
        held = held[-1:]
    first = len(held) - 1 - held[::-1].index(cards[0])
    boxes = [piece_box(look, deck, held, first + n, size, picture) for n in (0, len(cards) - 1)]
    whole = Box(
        boxes[0].left, min(b.top for b in boxes), boxes[0].right, max(b.bottom for b in boxes)
    )
    outline = Shape(rect(whole, 0.3 * em), None, look.ink, min(0.8, 0.17 * em))
    return Picture(picture.width, picture.height, [*picture.marks, outline]), boxes[0]


def _is_spread(rules: Rules, pile: Pile) -> bool:
    return (
        pile.rule.spread == "fanned" or pile.index in rules.givers or rules.deck.pieces == "disks"
    )


def move_on_table(
    look: Look, game: Game, shown: ShownMove, size: float, room: float, height: float = 1e6
) -> Picture:
    """Draw a table of one row as it is before a move, with the move's arrow."""
    rules, (cards, source, target), piles = game.rules, shown.move, shown.before.piles

    def draw(points: float) -> Picture:
        table, places = diagrams.placed_position(look, game, shown.before, points, room)
        em, disks = look.size(points) * POINT, rules.deck.pieces == "disks"

        def box(index: int, depth: int) -> Box:
            place = places[index]
            found = piece_box(
                look, rules.deck, piles[index], depth, look.size(points), place.picture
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
            Shape(rect(whole, 0.3 * em), None, look.ink, min(0.8, 0.17 * em)),
            *arrow((start, (start[0], y), (tip[0], y), tip), look.accent, em),
        ]
        ink = Picture(table.width, table.height, marks).ink
        lift = max(0, -ink.top)
        return Picture(
            table.width,
            max(table.height, ink.bottom) + lift,
            [Inset(Picture(table.width, table.height, marks), 0, lift)],
        )

    return diagrams.fitted(look, draw, size, room, height)
