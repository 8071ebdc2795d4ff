"""One pile's place on a mat: its outline, its name, and what it takes."""

from kitgen.activity.model import Pile, Rules
from kitgen.art.lettering import shrunk, text, text_box
from kitgen.art.look import Look
from kitgen.art.picture import (
    POINT,
    Inset,
    Mark,
    Picture,
    Shape,
    centred,
    circle,
    line,
    lines,
    rect,
    stacked,
)
from kitgen.art.pieces import disk_radius
from kitgen.art.signs import POINTER, mark, sign
from kitgen.printing.fans import fan_step
from kitgen.printing.paper import Box, Size
from kitgen.wording.captions import place_words
from kitgen.wording.names import pile_label

PAD = 1.5  # round a card in its place
HEAD = 10.0  # for a pile's name


def place_picture(
    look: Look,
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
        marks += _rings(look, rules, pile, piece, x)
    elif rules.deck.pieces == "beads":
        marks += _peg(look, rules, pile, piece, lane)
    else:
        radius = min(3, lane.height / 2)
        marks.append(Shape(rect(lane, radius), look.panel, look.accent, 0.35 if look.mono else 0.5))
        slot = Box(x - piece.width / 2, HEAD + PAD, x + piece.width / 2, HEAD + PAD + piece.height)
        if first:
            marks.append(centred(_legend(look, rules, pile, slot.grown(-2.5)), *slot.centre))
        if pile.rule.spread == "fanned":
            marks += _fan(look, lane, slot if first else None, piece, last=end <= stop)
    if first:
        name = pile_label(look.language, pile)
        size = shrunk(look, name, name_room, 15, 10, True)
        marks.append(text(look, name, x, HEAD - 4.2, size, look.label, bold=True, align=0.5))
    return Picture(width, max(HEAD, lane.bottom + 0.3), marks)


def _peg(look: Look, rules: Rules, pile: Pile, piece: Size, lane: Box) -> list[Mark]:
    """Draw a peg lying flat, with a ring for each bead that it holds."""
    x, floor = lane.centre[0], lane.bottom - 1
    rings = min(pile.capacity or rules.deck.ranks, int(lane.height // piece.height))
    marks: list[Mark] = [
        Shape(
            rect(Box(x - 1.5, floor - rings * piece.height, x + 1.5, floor), 1),
            look.gold,
            look.accent,
        ),
        Shape(line(lane.left, floor, lane.right, floor), None, look.accent, 0.8),
    ]
    centres = (floor - (n + 0.5) * piece.height for n in range(rings))
    return marks + [
        Shape(circle(x, y, piece.width / 2 - 0.3), None, look.rule, 0.3, dashed=True)
        for y in centres
    ]


def _rings(look: Look, rules: Rules, pile: Pile, piece: Size, x: float) -> list[Mark]:
    y, deck = HEAD + PAD + piece.height / 2, rules.deck
    marks: list[Mark] = [Shape(circle(x, y, piece.width / 2 + 0.8), look.panel, look.accent, 0.5)]
    for rank in range(1, deck.ranks):
        ring = circle(x, y, disk_radius(deck, rank, piece))
        marks.append(Shape(ring, None, look.rule, 0.2, dashed=True))
    home = rules.goal.kind == "all_on" and pile.index in rules.goal.piles
    if home:
        marks.append(
            text(look, look.language.say("rules.goal"), x, y, 11, look.accent, bold=True, align=0.5)
        )
    return marks if home else [*marks, Shape(circle(x, y, 1.6), look.gold, look.accent)]


def _legend(look: Look, rules: Rules, pile: Pile, slot: Box) -> Picture:
    """Say what a place takes: its suit, its first card, and which way it builds."""
    words, points = place_words(look.language, rules, pile), 10.5 * min(1.5, slot.width / 44)
    parts = [text_box(look, words, slot.width, points, look.quiet, align=0.5)] if words else []
    if pile.rule.count > 1 and not (parts or pile.suit):
        parts = [text_box(look, str(pile.number), slot.width, slot.width, look.rule, align=0.5)]
    if pile.suit:
        tall = slot.height - sum(part.height + 2 for part in parts)
        size = round(max(4, min(slot.width * 0.4, tall)), 1)
        parts.insert(0, sign(look, rules.deck, rules.deck.suit(pile.suit), size))
    while len(parts) > 1 and stacked(parts, 2).height > slot.height:
        parts.pop()  # the rules sheet says it too
    fits = parts and parts[0].height <= slot.height
    return stacked(parts, 2, align=0.5) if fits else Picture(0, 0)


def _fan(look: Look, lane: Box, slot: Box | None, piece: Size, last: bool) -> list[Mark]:
    """Mark where each card of a fan starts, and point to the free end."""
    marks: list[Mark] = []
    x, step = lane.centre[0], fan_step(piece)
    words_at = lane.bottom - 2 - look.size(10) * POINT / 2
    if slot:
        count = round((lane.height - piece.height - 2 * PAD) / step)
        notches = [
            (edge, slot.top + n * step, edge + inward, slot.top + n * step)
            for n in range(1, count + 1)
            for edge, inward in ((lane.left, 2), (lane.right, -2))
        ]
        marks += [Shape(lines(notches), None, look.rule, 0.25)] if notches else []
    if last and lane.height > 18 + (slot.height if slot else 0):
        tip = words_at - 4.5
        tail = slot.bottom if slot else lane.top + 3
        arrow = Picture(5, 3.5, [mark(POINTER, Box(0, 0, 5, 5), look.rule)])
        marks += [Shape(line(x, tail, x, tip - 3), None, look.rule, 0.4, dashed=True)]
        marks.append(Inset(arrow, x - 2.5, tip - 3.5, 2))
    label = text(look, look.language.say("mat.free_end"), x, words_at, 10, look.quiet, align=0.5)
    if last and lane.height > 8 and label.width < lane.width:
        marks.append(label)
    return marks
