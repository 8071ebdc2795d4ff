"""Moves as pictures: an arrow from the card that moves to the card that it lands on."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from kitgen.art.lettering import SMALLEST, centred_lines, draw_to_fit, text_box
from kitgen.art.marks import CROSS, draw_arrow, draw_mark
from kitgen.art.paths import rect
from kitgen.art.picture import (
    POINT,
    Colour,
    Inset,
    Mark,
    Picture,
    Shape,
    set_side_by_side,
    stack_pictures,
)
from kitgen.art.style import WHITE, Style, Tone
from kitgen.printing.card_grid import split_into_rows
from kitgen.printing.paper import Box
from kitgen.puzzle.presentation import NO_LIMIT
from ..model import Card, Cards, Game, Move, MoveKind, Pile, Rules, View
from ..rules.building import Objection
from ..schema import MAX_REACH
from ..teaching.lesson import ShownMove
from .piece_art import art_for, make_scale
from .positions import (
    GAP,
    draw_and_locate_piles,
    draw_card_row,
    draw_overlapping,
    draw_pile,
    is_filled,
    list_shown_cards,
)
from .small_cards import (
    CORNER,
    STEP,
    Scale,
    draw_small_back,
    draw_small_card,
    find_card,
    route_arrow,
)

ARROW_ROOM = 2.0  # ems between the two piles
ARROW_DEPTH = 1.7  # ems, for an arrow beneath the piles
REFILL_ROOM = 1.1  # ems, between a card that comes and the place that it fills
FEW = 3  # piles that stand for a whole row, or cards for a whole waste
SHORT_ROW = 4  # piles, which are all drawn


class _End(NamedTuple):
    """One end of an arrow."""

    picture: Picture
    box: Box  # the part that the arrow touches
    is_hemmed_in: bool = False  # other cards lie between that part and the other end


def _point_at_whole(picture: Picture) -> _End:
    return _End(picture, picture.box)


def draw_move(
    style: Style,
    rules: Rules,
    shown: ShownMove,
    size: float,
    tone: Tone,
    names: tuple[str, str],
) -> Picture:
    """Draw just the piles of a move that is about to be tried, each under any name."""
    scale, move, view = make_scale(style, rules.deck, size), shown.move, shown.before
    colour = style.colour(tone)
    if move.kind is MoveKind.REMOVAL:
        return _draw_removal(scale, rules, shown, tone)
    if shown.objection is Objection.FACE_DOWN:
        return _outline_face_down(scale, rules, view, rules.piles[move.source])
    if shown.stays and view.piles[move.source]:
        return _outline_lifted(scale, rules, view, move).picture
    if shown.stays:  # a card is turned up where it lies
        back, face = draw_small_back(scale), draw_small_card(scale, move.cards[0])
        return _join_ends(scale, _point_at_whole(back), _point_at_whole(face), colour, ("", ""))
    if _goes_along_row(rules, move):
        return _draw_along_row(scale, rules, shown, colour, names[0] != names[1], tone == "no")
    source, target = _draw_source(scale, rules, shown), _draw_target(scale, rules, shown)
    return _join_ends(scale, source, target, colour, names, is_crossed=tone == "no")


def _join_ends(
    scale: Scale,
    source: _End,
    target: _End,
    colour: Colour,
    names: tuple[str, str],
    is_crossed: bool = False,
) -> Picture:
    """Set two pictures side by side under their names, with an arrow from one to the other."""
    style, em, left, right = scale.style, scale.em, source.picture, target.picture
    write = partial(centred_lines, style, room=9 * em, size=min(0.85 * scale.size, 18))
    left_name, right_name = (write(n, colour=style.quiet) if n else Picture(0, 0) for n in names)
    foot = max(left_name.height, right_name.height)
    top = foot + style.tails * em if foot else 0
    first, second = max(left.width, left_name.width), max(right.width, right_name.width)
    gap = max(em, ARROW_ROOM * em - (first + second - left.width - right.width) / 2)
    left_x, right_x = (first - left.width) / 2, first + gap + (second - right.width) / 2
    lifted, landing = source.box.moved(left_x, top), target.box.moved(right_x, top)
    bottom = top + max(left.height, right.height)
    marks: list[Mark] = [
        Inset(left_name, (first - left_name.width) / 2, foot - left_name.height),
        Inset(right_name, first + gap + (second - right_name.width) / 2, foot - right_name.height),
        Inset(left, left_x, top),
        Inset(right, right_x, top),
    ]
    if source.is_hemmed_in:
        marks += _draw_arrow_beneath(lifted, landing, bottom, colour, em, is_crossed)
        bottom += ARROW_DEPTH * em
    else:
        marks += _draw_arrow_across(lifted, landing, colour, em, is_crossed)
    return Picture(first + second + gap, bottom, marks)


def _draw_arrow_across(
    lifted: Box, landing: Box, colour: Colour, em: float, is_crossed: bool
) -> list[Mark]:
    start, tip = (lifted.right, lifted.centre[1]), (landing.left + 0.15 * em, landing.centre[1])
    bend = (tip[0] - start[0]) * 0.5
    curve = start, (start[0] + bend, start[1]), (tip[0] - bend * 1.3, tip[1]), tip
    marks = draw_arrow(curve, colour, em)
    if is_crossed:
        marks += _draw_cross(start[0] + 0.7 * bend, 0.55 * start[1] + 0.45 * tip[1], colour, em)
    return marks


def _draw_arrow_beneath(
    lifted: Box, landing: Box, foot: float, colour: Colour, em: float, is_crossed: bool
) -> list[Mark]:
    start, y, tip = route_arrow(lifted, landing, foot, em)
    marks = draw_arrow((start, (start[0], y), (tip[0], y), tip), colour, em)
    if is_crossed:
        marks += _draw_cross((start[0] + tip[0]) / 2, foot + 1.05 * em, colour, em)
    return marks


def _draw_cross(x: float, y: float, colour: Colour, em: float) -> list[Mark]:
    cross = draw_mark(CROSS, Box(x, y, x, y).grown(0.5 * em), colour)
    return [cross._replace(stroke=WHITE, weight=0.16 * em), cross]


def _goes_along_row(rules: Rules, move: Move) -> bool:
    """See if a move is between near piles whose order matters."""
    source, target = rules.piles[move.source], rules.piles[move.target]
    is_in_line = source.kind == target.kind and (source.rule.reach or source.rule.closes_gaps)
    is_near = abs(move.source - move.target) <= MAX_REACH
    return bool(is_in_line) and is_near and move.kind is MoveKind.TRANSFER


def _draw_along_row(
    scale: Scale, rules: Rules, shown: ShownMove, colour: Colour, numbered: bool, is_crossed: bool
) -> Picture:
    """Draw two piles in their order with those between, and the arrow beneath them."""
    style, em, move, view = scale.style, scale.em, shown.move, shown.before
    first, last = sorted((move.source, move.target))
    is_gap = rules.piles[first].number > 1 and not is_filled(view, move.target)
    if is_gap and is_filled(view, first - 1):  # a gap is seen as one only between two piles
        first -= 1
    marks, boxes, x = list[Mark](), {}, 0.0
    for pile in rules.piles[first : last + 1]:
        top = 0.0
        if numbered:
            number = centred_lines(style, str(pile.number), 9 * em, 0.85 * scale.size, style.quiet)
            marks.append(Inset(number, x + (scale.width - number.width) / 2, 0))
            top = number.height
        if pile.index == move.source:
            picture = _outline_lifted(scale, rules, view, move).picture
        else:
            picture = draw_pile(scale, rules, pile, view)
        marks.append(inset := Inset(picture, x, top))
        boxes[pile.index] = inset.box
        x += picture.width + 0.3 * em
    foot = max(box.bottom for box in boxes.values())
    lifted, landing = boxes[move.source], boxes[move.target]
    marks += _draw_arrow_beneath(lifted, landing, foot, colour, em, is_crossed)
    return Picture(x - 0.3 * em, foot + ARROW_DEPTH * em, marks, keeps_order=True)


def _draw_source(scale: Scale, rules: Rules, shown: ShownMove) -> _End:
    move = shown.move
    if move.kind in (MoveKind.TURN, MoveKind.ROW):
        return _point_at_whole(draw_small_back(scale))
    if move.kind is MoveKind.REDEAL:
        return _point_at_whole(_draw_fan(scale, move.cards[-FEW:]))
    if not rules.piles[move.source].rule.hidden:
        return _outline_lifted(scale, rules, shown.before, move)
    card = Inset(draw_small_card(scale, move.cards[0]), 0.75 * scale.em, 0)
    marks = [Inset(draw_small_back(scale), 0, 0), card]
    return _End(Picture(card.box.right, card.box.bottom, marks), card.box)


def _draw_target(scale: Scale, rules: Rules, shown: ShownMove) -> _End:
    """Draw where a move goes. What comes from the stock in bulk is shown as it will then lie."""
    move, view, target = shown.move, shown.before, rules.piles[shown.move.target]
    if move.kind is MoveKind.TURN:
        return _point_at_whole(_draw_fan(scale, move.cards))
    if move.kind is MoveKind.REDEAL:
        return _point_at_whole(draw_small_back(scale))
    if move.kind is MoveKind.ROW:
        piles, face_up = [], replace(view, face_down=(0,) * len(view.piles))
        row = rules.row if len(rules.row) <= SHORT_ROW else rules.row[:FEW]
        for place, pile in enumerate(row):
            dealt = () if shown.objection else move.cards[place : place + 1]
            if dealt:
                piles.append(_draw_fan(scale, view.piles[pile.index][-1:] + dealt))
            else:
                piles.append(draw_pile(scale, rules, pile, face_up))
        return _End(set_side_by_side(piles, 0.3 * scale.size * POINT), piles[0].box)
    art, cards = art_for(rules.deck), list_shown_cards(rules, target, view)
    # An arrow to the top of a sideways fan would cross its other cards.
    if cards and target.rule.spread != "fanned" and not art.is_seen_from_side:
        return _point_at_whole(draw_small_card(scale, cards[-1]))
    picture = draw_pile(scale, rules, target, view)
    return _End(picture, art.find_piece(scale, cards, max(0, len(cards) - 1), picture))


def _draw_fan(scale: Scale, cards: Cards) -> Picture:
    faces = [draw_small_card(scale, card, n < len(cards) - 1) for n, card in enumerate(cards)]
    marks = [Inset(face, 0, n * STEP * scale.size * POINT) for n, face in enumerate(faces)]
    return Picture(scale.width, marks[-1].box.bottom, marks)


def _draw_outline(scale: Scale, first: Box, last: Box) -> Shape:
    """Outline the pieces from the `first` that is lifted to the `last`."""
    box = first._replace(top=min(first.top, last.top), bottom=max(first.bottom, last.bottom))
    if first.top == last.top:  # they fan sideways
        box = box._replace(right=last.right)
    return Shape(rect(box, CORNER * scale.em), None, scale.style.ink, min(0.8, 0.17 * scale.em))


def _add_outline(scale: Scale, picture: Picture, first: Box, last: Box | None = None) -> _End:
    outline = _draw_outline(scale, first, last or first)
    return _End(Picture(picture.width, picture.height, [*picture.marks, outline]), first)


def _outline_lifted(scale: Scale, rules: Rules, view: View, move: Move) -> _End:
    """Draw the pile that a move lifts cards from, with those outlined."""
    pile = rules.piles[move.source]
    if pile.spot:
        is_covered = any(view.piles[n] for n in pile.covered_by)
        return _outline_overlap(scale, rules, view, pile, is_covered)
    held = list_shown_cards(rules, pile, view)
    if pile.rule.take == "pile" and not pile.rule.is_fanned and move.cards[-1:] == held[-1:]:
        held = view.piles[move.source][-FEW:]  # these stand for all that lie beneath
        move, picture = move._replace(cards=move.cards[-FEW:]), _draw_fan(scale, held)
    elif move.cards[0] in held:
        picture = draw_pile(scale, rules, pile, view)
    else:  # the card is one that the pile's usual picture leaves out
        held = view.piles[move.source]
        picture = _draw_fan(scale, held)
    depth = max(n for n, card in enumerate(held) if card == move.cards[0])
    first = art_for(rules.deck).find_piece(scale, held, depth, picture)
    last = art_for(rules.deck).find_piece(scale, held, depth + len(move.cards) - 1, picture)
    end = _add_outline(scale, picture, first, last)
    if last.right < picture.width and pile.rule.spread == "sideways":
        return end._replace(box=last, is_hemmed_in=True)
    return end._replace(box=last) if pile.rule.spread == "sideways" else end


def _outline_overlap(scale: Scale, rules: Rules, view: View, pile: Pile, is_covered: bool) -> _End:
    """Draw an overlapping place with those that touch it, unless the table is a whole deal's."""
    filled = [other for other in rules.kinds[pile.kind] if is_filled(view, other.index)]
    touching = [p for p in filled if pile.index in p.covered_by or p.index in pile.covered_by]
    piles = sorted([pile, *touching], key=lambda p: p.index) if len(filled) <= FEW else [pile]
    picture, places = draw_overlapping(scale, rules, piles, view)
    box = places[pile.index].box
    if is_covered:
        box = box._replace(bottom=box.top + 1.5 * scale.em)
    return _add_outline(scale, picture, box)


def _outline_face_down(scale: Scale, rules: Rules, view: View, pile: Pile) -> Picture:
    """Outline what shows of a face-down card, under the card that covers it."""
    if pile.spot:
        return _outline_overlap(scale, rules, view, pile, is_covered=True).picture
    cover = Inset(_draw_fan(scale, view.piles[pile.index]), 0, STEP * scale.em)
    picture = Picture(scale.width, cover.box.bottom, [Inset(draw_small_back(scale), 0, 0), cover])
    return _add_outline(scale, picture, scale.card._replace(bottom=cover.y)).picture


def _draw_removal(scale: Scale, rules: Rules, shown: ShownMove, tone: Tone) -> Picture:
    """Draw cards that leave the table: as a run, a set or a sum, or beside what beats them."""
    style, move, em = scale.style, shown.move, scale.em
    if len(move.cards) > 1:
        room = 120 if style.large else NO_LIMIT
        return draw_card_row(style, rules.deck, move.cards, scale.size * 0.72, room)

    def write(words: str) -> Picture:
        return text_box(style, words, 9 * em, scale.size * 1.2, bold=True)

    first, *others = (draw_small_card(scale, lifted.cards[0]) for lifted in move.lifted)
    assert rules.removal
    if shown.objection is Objection.NOT_A_SET or rules.removal.is_in_a_set(move.cards[0].rank):
        return set_side_by_side([first, *others], 0.3 * em)
    if rules.removal.total:
        parts = [first]
        for other in others:
            parts += [write("+"), other]
        total = sum(lifted.cards[0].rank for lifted in move.lifted)
        return set_side_by_side([*parts, write("="), write(str(total))], 0.3 * em, align=0.5)
    tops = {n: held[-1] for n in rules.removal.sources if (held := shown.before.piles[n])}
    # They keep their order on the table, and the highest of its suit is never left out.
    suit, lowest, ranks = move.cards[0].suit, shown.before.lowest, rules.deck.ranks
    rivals = sorted(
        tops.keys() - {move.source},
        key=lambda n: (tops[n].suit != suit, -((tops[n].rank - lowest) % ranks), n),
    )
    pictures = {n: draw_small_card(scale, tops[n]) for n in rivals[:FEW]}
    pictures[move.source] = _add_taking(scale, first, first.box, tone)
    return set_side_by_side([pictures[n] for n in sorted(pictures)], 0.4 * em)


def _add_taking(scale: Scale, pile: Picture, card: Box, tone: Tone) -> Picture:
    """Outline a pile's top card, with an arrow that takes it off the table and a word for that."""
    style, em, colour = scale.style, scale.em, scale.style.colour(tone)
    x, y = card.centre[0], card.bottom + ARROW_DEPTH * em
    start = x, card.bottom
    marks: list[Mark] = [Inset(pile, 0, 0), _draw_outline(scale, card, card)]
    marks += draw_arrow((start, start, start, (x, y)), colour, em)
    if tone == "no":
        marks += _draw_cross(x, card.bottom + 0.58 * em, colour, em)
    word = centred_lines(
        style, style.language.say("short.away"), 9 * em, min(0.85 * scale.size, 18)
    )
    label = Inset(word, x - word.width / 2, y)
    whole = Picture(pile.width, label.box.bottom, [*marks, label])
    spare = max(0, (word.width - card.width) / 2)  # in large type, the word is the wider
    return Picture(whole.width + 2 * spare, whole.height, [Inset(whole, spare, 0)])


def _add_refill(scale: Scale, pile: Picture, card: Card) -> Picture:
    """Set the card that will fill a pile's place above it, with an arrow down to it."""
    x, top = pile.width / 2, scale.card.height + REFILL_ROOM * scale.em
    start = x, scale.card.height
    arrow = draw_arrow((start, start, start, (x, top)), scale.style.accent, scale.em)
    marks: list[Mark] = [
        Inset(draw_small_card(scale, card), x - scale.width / 2, 0),
        Inset(pile, 0, top),
        *arrow,
    ]
    return Picture(pile.width, top + pile.height, marks)


def draw_removal_among_piles(
    style: Style, game: Game, shown: ShownMove, size: float, room: float, height: float
) -> Picture:
    """Draw every pile that cards can be taken from, with those that go and those that come."""
    rules, view = game.rules, shown.before
    assert rules.removal
    rows = [[n for n in row if n is not None and n in rules.removal.sources] for row in game.mat]
    taken = sorted(lifted.source for lifted in shown.move.lifted)
    emptied = [n for n in taken if len(view.piles[n]) + view.face_down[n] == 1]
    refilled = [n for n in emptied if rules.piles[n].refill is not None]
    refills = dict(zip(refilled, shown.by_itself.refills, strict=False))

    def draw_row(scale: Scale, row: Sequence[int]) -> Picture:
        above = scale.card.height + REFILL_ROOM * scale.em if refills.keys() & set(row) else 0
        marks, x = list[Inset](), 0.0
        for index in row:
            picture = draw_pile(scale, rules, rules.piles[index], view)
            if index in taken:
                card = find_card(scale, view.piles[index][-1:], 0, picture)
                picture = _add_taking(scale, picture, card, "accent")
            if index in refills:
                picture = _add_refill(scale, picture, refills[index])
            marks.append(Inset(picture, x, 0 if index in refills else above))
            x += picture.width + GAP * scale.em
        return Picture(marks[-1].box.right, max(inset.box.bottom for inset in marks), marks)

    def draw(points: float) -> Picture:
        scale, most = make_scale(style, rules.deck, points), len(rules.piles)
        if points <= style.size(SMALLEST):  # a row wraps only as a last resort
            widest = max(draw_row(scale, [n]).width for row in rows for n in row)
            most = max(1, int(room // (widest + GAP * scale.em)))
        parts = (part for row in rows if row for part in split_into_rows(row, most))
        return stack_pictures([draw_row(scale, part) for part in parts], GAP * scale.em)

    return draw_to_fit(style, draw, size, room, height)


def draw_move_on_table(
    style: Style, game: Game, shown: ShownMove, size: float, room: float, height: float
) -> Picture:
    """Draw a table of one row as it is before a move, with the move's arrow."""
    art, (cards, source, target, *_) = art_for(game.rules.deck), shown.move

    def draw(points: float) -> Picture:
        scale = make_scale(style, game.rules.deck, points)
        table, places = draw_and_locate_piles(scale, game, shown.before, room)

        def find(index: int, from_top: int) -> Box:
            held, place = shown.before.piles[index], places[index]
            box = art.find_piece(scale, held, max(0, len(held) - from_top), place.picture)
            return box.moved(place.x, place.y)

        outline = _draw_outline(scale, find(source, len(cards)), find(source, 1))
        passed = [n for n in places if min(source, target) <= n <= max(source, target)]
        foot = max(places[n].box.bottom for n in passed)
        start, y, tip = art.route_arrow(outline.path.box, find(target, 1), foot, scale.em)
        curve = draw_arrow((start, (start[0], y), (tip[0], y), tip), style.accent, scale.em)
        whole = Picture(table.width, table.height, [Inset(table, 0, 0), outline, *curve])
        # The arrow may rise above the table, or dip below it.
        above, bottom = max(0, -whole.ink.top), max(table.height, whole.ink.bottom)
        return Picture(table.width, bottom + above, [Inset(whole, 0, above)])

    return draw_to_fit(style, draw, size, room, height)
