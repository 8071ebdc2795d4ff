"""A place on a mat for a pile of cards: its outline, and what it takes."""

from typing import NamedTuple

from kitgen.art.picture import (
    POINT,
    Inset,
    Mark,
    Picture,
    Shape,
    centre_at,
    line,
    lines,
    rect,
    stack_pictures,
)
from kitgen.art.style import Style
from kitgen.families.cards.art.card_faces import fan_step
from kitgen.families.cards.art.layout import centred_lines, centred_text, draw_pointer
from kitgen.families.cards.art.suit_signs import draw_sign
from kitgen.families.cards.model import Pile, Rules
from kitgen.families.cards.wording.piles import place_words
from kitgen.printing.paper import Box, Size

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
    marks: list[Mark] = [Shape(outline, style.panel, style.accent, 0.35 if style.mono else 0.5)]
    if place.starts_here:
        legend = _draw_legend(style, rules, place.pile, place.slot.grown(-2.5))
        marks.append(centre_at(legend, *place.slot.centre))
    if place.pile.rule.spread == "fanned" and place.starts_here:
        marks += _draw_notches(style, place)
    if place.pile.rule.spread == "fanned" and place.ends_here:
        marks += _point_to_free_end(style, place)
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
