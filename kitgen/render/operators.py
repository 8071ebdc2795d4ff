"""Turn pictures and prose into PDF operators. A picture that recurs is turned only once."""

import re
import zlib
from collections.abc import Mapping, Sequence, Set
from functools import cache, lru_cache
from hashlib import sha256
from typing import Literal, NamedTuple

from kitgen.art.fonts import measure_character
from kitgen.art.lettering import LEADING
from kitgen.art.picture import POINT, Colour, Inset, Label, Mark, Picture, Shape
from kitgen.art.style import Style
from kitgen.printing.paper import Size
from kitgen.render.reportlab_adapter import FONT_NAMES

# A figure is drawn whole. Lettering is drawn in two, as its lines are no part of the text.
Layer = Literal["shapes", "words", "whole"]

PICTURE_CACHE_SIZE = 4096  # about as many as recur in a class's keys
COMPRESSION = 3  # under half the time of zlib's usual level, for pages a sixth larger
_UNMOVED = (1, 0, 0, 1, 0, 0)
_FORM_DRAWN = re.compile(r"/(X\w+) Do")  # text is written in hex, so cannot match this


class ProseLine(NamedTuple):
    runs: list[tuple[str, bool]]  # pieces of text, and whether each is bold
    excess: float  # points by which it is too long, and which its spaces must give up


class Content(NamedTuple):
    """What a page or a form draws. A form is a picture that a PDF stores once, for any page."""

    stream: bytes  # its operators, compressed
    boxes: str  # the entries that give its size, as PDF writes them
    forms: tuple[str, ...]  # the names of the forms that it draws


class Page(NamedTuple):
    content: Content
    owners: Sequence[int]  # for each marked piece of the content, its tag's place in the section
    bookmarks: Sequence[str]


class LaidOutSection(NamedTuple):
    pages: Sequence[Page]
    tags: str  # a template, from tags.write_template
    has_blank_back: bool = False  # as the last of its pages


class LaidOutDocument(NamedTuple):
    style: Style
    paper: Size
    sections: Sequence[LaidOutSection]
    forms: Mapping[str, Content]  # by name
    characters: Mapping[bool, Set[str]]  # that are set in bold (True), and that are not


def pack_content(operators: str, boxes: str) -> Content:
    forms = tuple(sorted(set(_FORM_DRAWN.findall(operators))))
    return Content(zlib.compress(operators.encode(), COMPRESSION), boxes, forms)


class Encoder:
    """Belongs to one document, and collects the forms and characters that this uses."""

    def __init__(self, style: Style) -> None:
        self.style = style
        self.forms: dict[str, Content] = {}
        self.characters: dict[bool, set[str]] = {False: set(), True: set()}
        self._encode_picture = lru_cache(maxsize=PICTURE_CACHE_SIZE)(self._encode_new_picture)
        self._encode_label = lru_cache(maxsize=PICTURE_CACHE_SIZE)(self._encode_new_label)

    def encode_inset(self, inset: Inset, layer: Layer) -> str:
        code = self._encode_picture(inset.picture, layer)
        # Each shape sets all its own colours and lines, so only a move needs q and Q round it.
        if not code or (matrix := inset.matrix) == _UNMOVED:
            return code
        a, b, c, d, x, y = matrix
        if a == d == 1:  # as nearly all are, and whole numbers are slow to format
            return f"q 1 0 0 1 {x:z.3f} {y:z.3f} cm {code} Q"
        return f"q {a} {b} {c} {d} {x:z.3f} {y:z.3f} cm {code} Q"

    def encode_prose(self, lines: Sequence[ProseLine], size: float, colour: Colour) -> str:
        """Set lines above the origin, in points."""
        leading = size * LEADING
        code = [f"{_format_colour(colour)} BT 0 {len(lines) * leading - size:.7g} Td"]
        for runs, excess in lines:
            texts = [text.replace("\xa0", " ") for text, _ in runs]
            spaces = "".join(texts).count(" ")
            shrink = 1000 * excess / spaces / size if spaces else 0
            # A line has lost its last space, and read aloud would run into the next.
            texts[-1] += " "
            for text, (_, bold) in zip(texts, runs, strict=True):
                code.append(self._encode_text(text, size, bold, shrink))
            code.append(f"0 {-leading:.7g} Td")
        return " ".join([*code, "ET"])

    def _encode_new_picture(self, picture: Picture, layer: Layer) -> str:
        code = self._encode_marks(picture.marks, layer)
        if not (picture.shared and code and layer != "words"):
            return code
        # Named for what it draws, a form has one name in every document.
        name = "X" + sha256(code.encode()).hexdigest()[:16]
        if name not in self.forms:
            # A form clips to its box, so the box is the ink and a little more for accents.
            box = "/BBox[{} {} {} {}]".format(*map(round, picture.ink.grown(3)))
            self.forms[name] = pack_content(code, box)
        return f"/{name} Do"

    def _encode_marks(self, marks: Sequence[Mark], layer: Layer) -> str:
        code = []
        for mark in marks:
            if isinstance(mark, Inset):
                code.append(self.encode_inset(mark, layer))
            elif isinstance(mark, Shape):
                code.append("" if layer == "words" else _encode_shape(self.style, mark))
            elif isinstance(mark, Label):
                code.append("" if layer == "shapes" else self._encode_label(mark, layer))
            elif clipped := self._encode_marks(mark.marks, layer):
                code.append(f"q {mark.path.operators} W n {clipped} Q")
        return "\n".join(filter(None, code))

    def _encode_new_label(self, label: Label, layer: Layer) -> str:
        """Set a label. A shaped one is drawn as outlines, under text that can be found unseen."""
        text, outline, squeeze = label.text, "", 1.0
        if label.shaped:
            # The font's codes are of two bytes.
            text = "".join(c if ord(c) <= 0xFFFF else "\ufffd" for c in label.shaped.visual)
            unit = label.size * POINT / 1000
            outline = f"q {unit:.6f} 0 0 {-unit:.6f} 0 0 cm {label.shaped.outline} Q"
            natural_width = unit * sum(measure_character(c, False) for c in text)
            squeeze = label.width / max(0.01, natural_width)
        if layer == "words" and not label.runs_on:
            text += " "  # or read aloud, one line would run into the next
        paint = _format_colour(label.colour) if label.colour else ""
        mode = "" if paint and not outline else "3 Tr "
        shown = self._encode_text(text.replace("\xa0", " "), label.size, label.bold and not outline)
        # A shade over true size, so that rounding never reads as under large print's floor.
        line = f"BT {0.3528 * squeeze:.6g} 0 0 -0.3528 0 0 Tm {mode}{shown} ET"
        return f"q 1 0 0 1 {label.x:.3f} {label.y:.3f} cm {paint} {outline} {line} Q"

    def _encode_text(self, text: str, size: float, bold: bool, shrink: float = 0) -> str:
        """Show text, with each space narrower by `shrink` thousandths of an em."""
        if not text:
            return ""
        self.characters[bold].update(text)
        font = f"{FONT_NAMES[bold]} {size:g} Tf"
        if not shrink:
            return f"{font} <{text.encode('utf-16-be').hex()}> Tj"
        words = (word.encode("utf-16-be").hex() for word in text.split(" "))
        return f"{font} [<{f'0020> {shrink:.4f} <'.join(words)}>] TJ"


def _encode_shape(style: Style, shape: Shape) -> str:
    fill = _format_colour(shape.fill) if shape.fill else ""
    if not shape.stroke:
        return f"{fill} {shape.path.operators} {'f' if fill else 'S'}"
    dashes = "[1.6 1.2]" if shape.dashed else "[]"
    weight = style.line_weight(shape.weight)
    stroke = f"{_format_colour(shape.stroke).upper()} {weight:.3f} w {dashes} 0 d"
    return f"{fill} {stroke} {shape.path.operators} {'B' if fill else 'S'}"


@cache
def _format_colour(colour: Colour) -> str:
    """Give the operator that sets the fill. In capitals, it sets the stroke."""
    red, green, blue = colour
    # Grey written as red, green and blue makes a colour printer spend colour toner on it.
    return f"{red:g} g" if red == green == blue else f"{red:g} {green:g} {blue:g} rg"
