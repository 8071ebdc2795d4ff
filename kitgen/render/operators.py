"""Turn pictures into PDF operators. A picture that recurs is turned only once."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any, Literal

from kitgen.art.picture import POINT, Colour, Inset, Label, Mark, Picture, Shape
from kitgen.render.typefaces import searchable, typeface

# A figure is drawn whole. Lettering is drawn in two, as its lines are no part of the text.
Layer = Literal["shapes", "words", "whole"]

PICTURE_CACHE_SIZE = 4096  # about as many as recur in a class's keys
_UNMOVED = (1, 0, 0, 1, 0, 0)
_FORM_DRAWN = re.compile(r"/FormXob\.(\w+) Do")


@cache
def colour_operator(colour: Colour, stroking: bool = False) -> str:
    # Grey written as red, green and blue makes a colour printer spend colour toner on it.
    grey = colour[0] == colour[1] == colour[2]
    code = f"{colour[0]:g} g" if grey else "{:g} {:g} {:g} rg".format(*colour)
    return code.upper() if stroking else code


@lru_cache(maxsize=4096)  # lists and grids use the same few places again and again
def _placing(matrix: tuple[float, ...]) -> str:
    a, b, c, d, x, y = matrix
    return f"{a:g} {b:g} {c:g} {d:g} {x:z.3f} {y:z.3f} cm"  # z, as the cache takes -0 for 0


def forms_used(operators: str) -> list[str]:
    """Name the forms that a picture's operators draw. Words are in hex, so cannot pose as one."""
    return _FORM_DRAWN.findall(operators)


class PictureEncoder:
    """Belongs to one PDF, since forms and the codes of letters do."""

    def __init__(self, canvas: Any) -> None:
        self._canvas = canvas
        self._picture = lru_cache(maxsize=PICTURE_CACHE_SIZE)(self._new_picture)
        # By what they draw. Which pictures are one object depends on what was cached before.
        self._forms: dict[str, str] = {}
        self._lines: dict[tuple[str, float, bool, float, bool], str] = {}

    def inset(self, inset: Inset, layer: Layer) -> str:
        code, matrix = self._picture(inset.picture, layer), inset.matrix
        # Each shape sets all its own colours and lines, so only a move needs q and Q round it.
        return f"q {_placing(matrix)} {code} Q" if code and matrix != _UNMOVED else code

    def close(self) -> None:
        """Let go of the canvas and the cache, which hold this in turn, so all are freed at once."""
        del self._canvas, self._picture

    def _new_picture(self, picture: Picture, layer: Layer) -> str:
        code = self._marks(picture.marks, layer)
        return self._form(picture, code) if picture.shared and code and layer != "words" else code

    def _form(self, picture: Picture, code: str) -> str:
        if code not in self._forms:
            self._forms[code] = name = f"p{len(self._forms)}"
            # A form clips to its box, so the box is the ink and a little more for accents.
            self._canvas.form(name, picture.ink.grown(3), code)
        return f"/FormXob.{self._forms[code]} Do"

    def _marks(self, marks: Sequence[Mark], layer: Layer) -> str:
        code = []
        for mark in marks:
            if isinstance(mark, Inset):
                code.append(self.inset(mark, layer))
            elif isinstance(mark, Shape):
                code.append("" if layer == "words" else _shape(mark))
            elif isinstance(mark, Label):
                code.append("" if layer == "shapes" else self._label(mark, layer))
            elif clipped := self._marks(mark.marks, layer):
                code.append(f"q {mark.path.operators} W n {clipped} Q")
        return "\n".join(filter(None, code))

    def _label(self, label: Label, layer: Layer) -> str:
        paint = colour_operator(label.colour) if label.colour else ""
        words, drawn, squeeze = label.text, "", 1.0
        if label.shaped:
            words, unit = searchable(label.shaped.visual), label.size * POINT / 1000
            drawn = f"q {unit:.6f} 0 0 {-unit:.6f} 0 0 cm {label.shaped.outline} Q"
            natural = typeface(False).stringWidth(words, label.size) * POINT
            squeeze = label.width / max(0.01, natural)
        # Read aloud, one line would run into the next.
        words += " " * (layer == "words" and not label.runs_on)
        line = words, label.size, label.bold and not drawn, squeeze, bool(paint and not drawn)
        if line not in self._lines:
            self._lines[line] = self._line(*line)
        return f"q 1 0 0 1 {label.x:.3f} {label.y:.3f} cm {paint} {drawn} {self._lines[line]} Q"

    def _line(self, words: str, size: float, bold: bool, squeeze: float, seen: bool) -> str:
        font, document = typeface(bold), self._canvas._doc
        shown = " ".join(
            f"{font.getSubsetInternalName(subset, document)} {size:g} Tf <{codes.hex()}> Tj"
            for subset, codes in font.splitString(words, document)
        )
        # A shade over true size, so that rounding never reads as under large print's floor.
        return f"BT {0.3528 * squeeze:.6g} 0 0 -0.3528 0 0 Tm {'' if seen else '3 Tr '}{shown} ET"


def _shape(shape: Shape) -> str:
    style = [colour_operator(shape.fill)] if shape.fill else []
    if shape.stroke:
        dashes = "[1.6 1.2] 0 d" if shape.dashed else "[] 0 d"
        style += [colour_operator(shape.stroke, stroking=True), f"{shape.weight:.3f} w", dashes]
    verb = "S" if not shape.fill else "B" if shape.stroke else "f"
    return f"{' '.join(style)} {shape.path.operators} {verb}"
