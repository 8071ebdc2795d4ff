"""One two-sided sheet that shows a printer's scale, flip and offset."""

from functools import partial

from kitgen.art.lettering import set_text, text_box
from kitgen.art.marks import POINTER, draw_mark
from kitgen.art.paths import lines, rect
from kitgen.art.picture import Mark, Picture, Shape, turn_picture
from kitgen.art.style import Style
from kitgen.document.elements import Decoration, Figure, ItemList, Lettering, Paragraph
from kitgen.document.page_frame import SIDE, draw_ruler
from kitgen.document.sections import Document, Flow, Masthead, Placed
from kitgen.printing.card_grid import place_back
from kitgen.printing.options import FLIPS, MAX_OFFSET
from kitgen.printing.paper import Box, Size
from kitgen.wording.language import Language

GAUGE = 40  # half the width of the cross and its scales
APART = 24  # how far each scale lies from the centre


def calibration_sheet(paper: Size, language: Language) -> Document:
    style = Style(language, mono=True)
    x, y = paper.width / 2, paper.height / 2
    left = x + 46 if language.right_to_left else x - 76  # on the left of a mirrored page too
    window = Box(left, y - 55, left + 30, y - 25)
    sides = [_front(style, paper, window), _back(style, paper, window)]
    return Document(language.say("calibrate.title"), style, paper, sides)


def _front(style: Style, paper: Size, window: Box) -> Flow:
    say, x, y = style.language.say, paper.width / 2, paper.height / 2
    arms = lines([(0, GAUGE, 2 * GAUGE, GAUGE), (GAUGE, 0, GAUGE, 2 * GAUGE)])
    cross = Picture(2 * GAUGE, 2 * GAUGE, [Shape(arms, None, style.ink, 0.4)])
    triangle = Picture(18, 13, [draw_mark(POINTER, Box(0, 0, 18, 18), style.ink)])
    scale, scale_alt = draw_ruler(style, 100), say("calibrate.ruler", length=100)
    placed = [
        Placed(Figure(cross, say("calibrate.cross")), x - GAUGE, y - GAUGE),
        Placed(Figure(triangle, say("calibrate.triangle")), window.left + 6, window.top + 8.5),
        Placed(Figure(scale, scale_alt), x - 50, y + 85),
        Placed(Figure(turn_picture(scale, 1), scale_alt), paper.width - SIDE - 5, y - 50),
    ]
    steps = [say("calibrate.print"), say("calibrate.scale"), say("calibrate.light")]
    masthead = Masthead(say("calibrate.front"), say("calibrate.title"))
    return Flow(masthead, [ItemList(steps, 11, numbered=True)], masthead.kind, placed=placed)


def _back(style: Style, paper: Size, window: Box) -> Flow:
    say = style.language.say
    scales = Figure(_scales(style), say("calibrate.scales", most=MAX_OFFSET))
    placed = [Placed(scales, paper.width / 2 - GAUGE, paper.height / 2 - GAUGE)]
    for flip in FLIPS:
        box = place_back(window, paper, flip, (0, 0))
        outline = Picture(30, 30, [Shape(rect(Box(0, 0, 30, 30), 2), None, style.ink)])
        words = text_box(style, say("calibrate.window", flip=flip), 40, 10, align=0.5)
        placed += [
            Placed(Decoration(outline), box.left, box.top),
            Placed(Lettering(words), box.centre[0] - words.width / 2, box.bottom + 2),
        ]
    steps = [Paragraph(say("calibrate.read"), 11), Paragraph(say("calibrate.offset"), 11)]
    masthead = Masthead(say("calibrate.back"), say("calibrate.title"))
    return Flow(masthead, steps, masthead.kind, placed=placed)


def _scales(style: Style) -> Picture:
    """Number the scales so that the front's cross falls on the shift that the backs need."""
    ticks, edge = [], GAUGE - APART
    marks: list[Mark] = []
    for step in range(-MAX_OFFSET, MAX_OFFSET + 1):
        at, reach = GAUGE + step, 4 if step % 5 == 0 else 2
        ticks += [(at, edge, at, edge + reach), (edge, at, edge + reach, at)]
        if step % 5 == 0:
            number = partial(set_text, style, str(step), size=7.5, leftwards=False)
            marks += [number(at, edge - 2.2, align=0.5), number(edge - 1, at, align=1)]
    for name, x, y in ("calibrate.across", GAUGE, edge - 7), ("calibrate.down", edge, GAUGE + 15):
        marks.append(set_text(style, style.language.say(name), x, y, 10, bold=True, align=0.5))
    return Picture(2 * GAUGE, 2 * GAUGE, [Shape(lines(ticks), None, style.ink, 0.15), *marks])
