"""One pile's place on a mat: its outline, its name, and what it takes."""

from kitgen.art.lettering import set_text, shrink_size, text_box
from kitgen.art.marks import POINTER, draw_mark
from kitgen.art.picture import (
    POINT,
    Inset,
    Mark,
    Picture,
    Shape,
    centre_at,
    circle,
    line,
    lines,
    rect,
    stack_pictures,
)
from kitgen.art.style import Style
from kitgen.families.cards.art.pieces import disk_radius
from kitgen.families.cards.art.signs import sign
from kitgen.families.cards.model import Pile, Rules
from kitgen.families.cards.sheets.fans import fan_step
from kitgen.families.cards.wording.names import pile_label, place_words
from kitgen.printing.paper import Box, Size

PAD = 1.5  # round a card in its place
HEAD = 10.0  # for a pile's name


def place_picture(
    style: Style,
    rules: Rules,
    pile: Pile,
    piece: Size,
    room: Size,
    part: tuple[float, float],
    name_room: float,
) -> Picture:
    """Draw a place of this width and length, or the `part` of a long lane that one sheet holds."""
    (width, end), (start, stop) = room, part
    x, first = width / 2, not start
    bottom = min(end, stop) - start - 0.3
    lane = Box(x - piece.width / 2, HEAD if first else 0.3, x + piece.width / 2, max(0.6, bottom))
    spare = min(0.8, (width - piece.width) / 2 - 0.7)
    lane = lane._replace(left=lane.left - spare, right=lane.right + spare)
    marks: list[Mark] = []
    if rules.deck.pieces == "disks":
        marks += _rings(style, rules, pile, piece, x)
    elif rules.deck.pieces == "beads":
        marks += _peg(style, rules, pile, piece, lane)
    else:
        radius = min(3, lane.height / 2)
        marks.append(
            Shape(rect(lane, radius), style.panel, style.accent, 0.35 if style.mono else 0.5)
        )
        slot = Box(x - piece.width / 2, HEAD + PAD, x + piece.width / 2, HEAD + PAD + piece.height)
        if first:
            marks.append(centre_at(_legend(style, rules, pile, slot.grown(-2.5)), *slot.centre))
        if pile.rule.spread == "fanned":
            marks += _fan(style, lane, slot if first else None, piece, last=end <= stop)
    if first:
        name = pile_label(style.language, pile)
        size = shrink_size(style, name, name_room, 15, 10, True)
        marks.append(set_text(style, name, x, HEAD - 4.2, size, style.label, bold=True, align=0.5))
    return Picture(width, max(HEAD, lane.bottom + 0.3), marks)


def _peg(style: Style, rules: Rules, pile: Pile, piece: Size, lane: Box) -> list[Mark]:
    """Draw a peg lying flat, with a ring for each bead that it holds."""
    x, floor = lane.centre[0], lane.bottom - 1
    rings = min(pile.capacity or rules.deck.ranks, int(lane.height // piece.height))
    marks: list[Mark] = [
        Shape(
            rect(Box(x - 1.5, floor - rings * piece.height, x + 1.5, floor), 1),
            style.gold,
            style.accent,
        ),
        Shape(line(lane.left, floor, lane.right, floor), None, style.accent, 0.8),
    ]
    centres = (floor - (n + 0.5) * piece.height for n in range(rings))
    return marks + [
        Shape(circle(x, y, piece.width / 2 - 0.3), None, style.rule, 0.3, dashed=True)
        for y in centres
    ]


def _rings(style: Style, rules: Rules, pile: Pile, piece: Size, x: float) -> list[Mark]:
    y, deck = HEAD + PAD + piece.height / 2, rules.deck
    marks: list[Mark] = [Shape(circle(x, y, piece.width / 2 + 0.8), style.panel, style.accent, 0.5)]
    for rank in range(1, deck.ranks):
        ring = circle(x, y, disk_radius(deck, rank, piece))
        marks.append(Shape(ring, None, style.rule, 0.2, dashed=True))
    home = rules.goal.kind == "all_on" and pile.index in rules.goal.piles
    if home:
        marks.append(
            set_text(
                style,
                style.language.say("rules.goal"),
                x,
                y,
                11,
                style.accent,
                bold=True,
                align=0.5,
            )
        )
    return marks if home else [*marks, Shape(circle(x, y, 1.6), style.gold, style.accent)]


def _legend(style: Style, rules: Rules, pile: Pile, slot: Box) -> Picture:
    """Say what a place takes: its suit, its first card, and which way it builds."""
    words, points = place_words(style.language, rules, pile), 10.5 * min(1.5, slot.width / 44)
    parts = [text_box(style, words, slot.width, points, style.quiet, align=0.5)] if words else []
    if pile.rule.count > 1 and not (parts or pile.suit):
        parts = [text_box(style, str(pile.number), slot.width, slot.width, style.rule, align=0.5)]
    if pile.suit:
        tall = slot.height - sum(part.height + 2 for part in parts)
        size = round(max(4, min(slot.width * 0.4, tall)), 1)
        parts.insert(0, sign(style, rules.deck, rules.deck.suit(pile.suit), size))
    while len(parts) > 1 and stack_pictures(parts, 2).height > slot.height:
        parts.pop()  # the rules sheet says it too
    fits = parts and parts[0].height <= slot.height
    return stack_pictures(parts, 2, align=0.5) if fits else Picture(0, 0)


def _fan(style: Style, lane: Box, slot: Box | None, piece: Size, last: bool) -> list[Mark]:
    """Mark where each card of a fan starts, and point to the free end."""
    marks: list[Mark] = []
    x, step = lane.centre[0], fan_step(piece)
    words_at = lane.bottom - 2 - style.size(10) * POINT / 2
    if slot:
        count = round((lane.height - piece.height - 2 * PAD) / step)
        notches = [
            (edge, slot.top + n * step, edge + inward, slot.top + n * step)
            for n in range(1, count + 1)
            for edge, inward in ((lane.left, 2), (lane.right, -2))
        ]
        marks += [Shape(lines(notches), None, style.rule, 0.25)] if notches else []
    if last and lane.height > 18 + (slot.height if slot else 0):
        tip = words_at - 4.5
        tail = slot.bottom if slot else lane.top + 3
        arrow = Picture(5, 3.5, [draw_mark(POINTER, Box(0, 0, 5, 5), style.rule)])
        marks += [Shape(line(x, tail, x, tip - 3), None, style.rule, 0.4, dashed=True)]
        marks.append(Inset(arrow, x - 2.5, tip - 3.5, 2))
    label = set_text(
        style, style.language.say("mat.free_end"), x, words_at, 10, style.quiet, align=0.5
    )
    if last and lane.height > 8 and label.width < lane.width:
        marks.append(label)
    return marks
