"""One two-sided sheet that shows a printer's scale, flip and offset."""

from kitgen.geometry.grid import behind
from kitgen.geometry.paper import Box, Size
from kitgen.options import FLIPS, MAX_OFFSET
from kitgen.render.art.signs import POINTER, mark
from kitgen.render.document import SIDE, Document, Pdf
from kitgen.render.furniture import Heading, ruler
from kitgen.render.lettering import block, text
from kitgen.render.look import Look
from kitgen.render.picture import Mark, Picture, Put, Shape, centred, lines, rect
from kitgen.render.prose import para
from kitgen.wording.phrases import label

GAUGE = 40  # half the width of the cross and its scales
APART = 24  # how far each scale lies from the centre


def calibration_pdf(paper: Size) -> Pdf:
    look, title = Look(mono=True), label("calibrate.title")
    document = Document("calibration.pdf", title, look, paper)
    x, y = paper.width / 2, paper.height / 2
    window = Box(x - 76, y - 55, x - 46, y - 25)
    document.sheet(Heading(label("calibrate.front"), title), label("calibrate.front"))
    steps = [label(f"calibrate.{step}") for step in ("print", "scale", "light")]
    document.flow(para(look, step, 11, bullet=str(n)) for n, step in enumerate(steps, start=1))
    arms = lines([(0, GAUGE, 2 * GAUGE, GAUGE), (GAUGE, 0, GAUGE, 2 * GAUGE)])
    cross = Picture(2 * GAUGE, 2 * GAUGE, [Shape(arms, None, look.ink, 0.4)])
    document.put("the cross", centred(cross, x, y))
    triangle = Picture(18, 13, [mark(POINTER, Box(0, 0, 18, 18), look.ink)])
    document.put("the triangle", centred(triangle, *window.centre))
    document.put("a ruler", Put(ruler(look, 100), x - 50, y + 85))
    document.put("a ruler", Put(ruler(look, 100), paper.width - SIDE - 5, y - 50, 1))

    document.sheet(Heading(label("calibrate.back"), title), label("calibrate.back"))
    document.flow(para(look, label(f"calibrate.{step}"), 11) for step in ("read", "offset"))
    document.put("the scales", centred(_scales(look), x, y))
    for flip in FLIPS:
        box = behind(window, paper, flip, (0, 0))
        frame = Picture(box.width, box.height, [Shape(rect(Box(0, 0, 30, 30), 2), None, look.ink)])
        document.put("a window", Put(frame, box.left, box.top))
        words = block(look, label(f"calibrate.{flip}"), 40, 10, align=0.5)
        document.put(
            "a window's words", centred(words, box.centre[0], box.bottom + 2 + words.height / 2)
        )
    return document.finish()


def _scales(look: Look) -> Picture:
    """Number the scales so that the front's cross falls on the shift that the backs need."""
    ticks = []
    marks: list[Mark] = []
    for step in range(-MAX_OFFSET, MAX_OFFSET + 1):
        at, reach, edge = GAUGE + step, 4 if step % 5 == 0 else 2, GAUGE - APART
        ticks += [(at, edge, at, edge + reach), (edge, at, edge + reach, at)]
        if step % 5 == 0:
            marks.append(text(look, str(step), at, edge - 2.2, 7.5, align=0.5))
            marks.append(text(look, str(step), edge - 1, at, 7.5, align=1))
    marks.append(
        text(look, label("calibrate.across"), GAUGE, GAUGE - APART - 7, 10, bold=True, align=0.5)
    )
    marks.append(
        text(look, label("calibrate.down"), GAUGE - APART, GAUGE + 15, 10, bold=True, align=0.5)
    )
    return Picture(2 * GAUGE, 2 * GAUGE, [Shape(lines(ticks), None, look.ink, 0.15), *marks])
