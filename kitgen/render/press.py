"""A ReportLab canvas that draws pictures, and proves each one before it does."""

import io
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import islice

from reportlab import rl_config
from reportlab.pdfgen.canvas import Canvas

from kitgen.errors import KitgenError, quoted
from kitgen.render.fonts import font
from kitgen.render.look import LARGE_PRINT, Look
from kitgen.render.picture import POINT, Clip, Colour, Label, Mark, Picture, Put, Shape
from kitgen.wording.phrases import LANGUAGE

SPILL = 0.6  # how far a picture's ink may pass its own edge: half of its heaviest line


class Misprint(KitgenError):
    """A page would come out wrong."""


def prove(picture: Picture, look: Look) -> None:
    """Refuse a picture whose ink overflows it, or whose words collide or are too small."""
    words = sorted(picture.words, key=lambda word: word[0].top)
    room = picture.box.grown(SPILL)
    for place, (box, label) in enumerate(words):
        if not room.holds(box):
            raise Misprint(f"{quoted(label.text)} overflows its place")
        if look.large and label.size < LARGE_PRINT:
            raise Misprint(f"{quoted(label.text)} is too small for large print")
        core = box.grown(-0.05)
        for other_box, other in islice(words, place + 1, None):
            if other_box.top >= box.bottom:
                break
            if core.overlaps(other_box):
                raise Misprint(f"{quoted(label.text)} runs into {quoted(other.text)}")
    if not room.holds(picture.ink):
        raise Misprint("a picture overflows its place")


@cache
def _colour(colour: Colour, verb: str) -> str:
    return f"{colour[0]:g} {colour[1]:g} {colour[2]:g} {verb}"


class Press(Canvas):
    def __init__(self, title: str, look: Look) -> None:
        rl_config.useA85 = 0  # a tenth smaller, and faster
        super().__init__(
            io.BytesIO(),
            invariant=1,
            pageCompression=1,
            lang=LANGUAGE,
            # Left unset, this would bring in a Helvetica that is not embedded.
            initialFontName=font(False).fontName,  # type: ignore[arg-type]
        )
        self.setTitle(title)
        self.setAuthor("")
        self.setSubject("")
        self.setCreator("kitgen")
        self.setViewerPreference("PrintScaling", "None")
        self.setViewerPreference("DisplayDocTitle", "true")
        self.look = look
        self._forms: dict[Picture, str] = {}
        self._words = lru_cache(maxsize=4096)(self._set_words)

    def paint(self, put: Put, height: float) -> None:
        """Draw a picture in a space whose top is `height` points above the origin."""
        if put.picture not in self._forms:
            prove(put.picture, self.look)
        self.addLiteral(f"q {1 / POINT:.6f} 0 0 {-1 / POINT:.6f} 0 {height:.3f} cm 1 j")
        self._put(put)
        self.addLiteral("Q")

    def pdf(self) -> bytes:
        data: bytes = Canvas.getpdfdata(self)
        return data

    def _marks(self, marks: Sequence[Mark]) -> None:
        for mark in marks:
            if isinstance(mark, Shape):
                self._shape(mark)
            elif isinstance(mark, Label):
                self._label(mark)
            elif isinstance(mark, Clip):
                self.addLiteral(f"q {mark.path.operators} W n")
                self._marks(mark.marks)
                self.addLiteral("Q")
            else:
                self._put(mark)

    def _put(self, put: Put) -> None:
        picture = put.picture
        self.addLiteral("q {} {} {} {} {:.3f} {:.3f} cm".format(*put.matrix))
        if not picture.shared:
            self._marks(picture.marks)
        else:
            if picture not in self._forms:
                self._forms[picture] = f"p{len(self._forms)}"
                # A form clips to its box, so the box is the ink and a little more for accents.
                self.beginForm(self._forms[picture], *map(round, picture.ink.grown(3)))
                self._marks(picture.marks)
                self.endForm()
            self.doForm(self._forms[picture])
        self.addLiteral("Q")

    def _shape(self, shape: Shape) -> None:
        style = [_colour(shape.fill, "rg")] if shape.fill else []
        if shape.stroke:
            dashes = "[1.6 1.2] 0 d" if shape.dashed else "[] 0 d"
            style += [_colour(shape.stroke, "RG"), f"{shape.weight:.3f} w", dashes]
        verb = "S" if not shape.fill else "B" if shape.stroke else "f"
        self.addLiteral(f"{' '.join(style)} {shape.path.operators} {verb}")

    def _label(self, label: Label) -> None:
        paint = _colour(label.colour, "rg") if label.colour else ""
        drawn, squeeze = "", 1.0
        if label.outline is not None:
            unit = label.size * POINT / 1000
            drawn = f"q {unit:.6f} 0 0 {-unit:.6f} 0 0 cm {label.outline} Q"
            squeeze = label.width / max(
                0.01, font(False).stringWidth(label.text, label.size) * POINT
            )
        seen = bool(label.colour and not drawn)
        words = self._words(label.text, label.size, label.bold and not drawn, squeeze, seen)
        self.addLiteral(f"q 1 0 0 1 {label.x:.3f} {label.y:.3f} cm {paint} {drawn} {words} Q")

    def _set_words(self, words: str, size: float, bold: bool, squeeze: float, seen: bool) -> str:
        line = self.beginText()
        line.setFont(font(bold).fontName, size)
        # A shade over true size, so that rounding never reads as under large print's floor.
        line.setTextTransform(0.3528 * squeeze, 0, 0, -0.3528, 0, 0)
        if not seen:
            line.setTextRenderMode(3)
        line.textOut(words)
        return line.getCode()
