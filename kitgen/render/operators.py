"""Turn pictures into PDF operators. A picture that recurs is turned only once."""

from collections.abc import Sequence
from enum import Enum, auto
from functools import cache, lru_cache
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from kitgen.art.picture import POINT, Clip, Colour, Inset, Label, Mark, Picture, Shape
from kitgen.render.typefaces import searchable, typeface


class Layer(Enum):
    """A figure is drawn whole. Lettering is drawn in two, as its lines are no part of the text."""

    SHAPES = auto()
    WORDS = auto()
    WHOLE = auto()


class Operators(NamedTuple):
    code: str
    forms: tuple[str, ...] = ()  # those that the code uses


@cache
def colour_operator(colour: Colour, stroking: bool = False) -> str:
    # Grey written as red, green and blue makes a colour printer spend colour toner on it.
    grey = colour[0] == colour[1] == colour[2]
    code = f"{colour[0]:g} g" if grey else "{:g} {:g} {:g} rg".format(*colour)
    return code.upper() if stroking else code


@lru_cache(maxsize=4096)  # lists and grids use the same few places again and again
def _placing(*matrix: float) -> str:
    a, b, c, d, x, y = matrix
    return f"{a:g} {b:g} {c:g} {d:g} {x:z.3f} {y:z.3f} cm"  # z, as the cache takes -0 for 0


class PictureEncoder:
    """Belongs to one PDF, since forms and the codes of letters do."""

    def __init__(self, canvas: Any) -> None:
        self._canvas = canvas
        self._known: dict[Layer, WeakKeyDictionary[Picture, Operators]] = {
            layer: WeakKeyDictionary() for layer in Layer
        }
        # By what they draw. Which pictures are one object depends on what was cached before.
        self._forms: dict[str, Operators] = {}
        self._lines: dict[tuple[str, float, bool, float, bool], str] = {}

    def inset(self, inset: Inset, layer: Layer) -> Operators:
        code, forms = self.picture(inset.picture, layer)
        if not code:
            return Operators("")
        return Operators(f"q {_placing(*inset.matrix)} {code} Q", forms)

    def picture(self, picture: Picture, layer: Layer) -> Operators:
        known = self._known[layer]
        if (operators := known.get(picture)) is None:
            operators = self._marks(picture.marks, layer)
            if picture.shared and operators.code and layer is not Layer.WORDS:
                operators = self._form(picture, operators)
            known[picture] = operators
        return operators

    def _form(self, picture: Picture, operators: Operators) -> Operators:
        if operators.code not in self._forms:
            name, canvas = f"p{len(self._forms)}", self._canvas
            # A form clips to its box, so the box is the ink and a little more for accents.
            canvas.beginForm(name, *map(round, picture.ink.grown(3)))
            canvas.add(operators)
            canvas.endForm()
            self._forms[operators.code] = Operators(f"/FormXob.{name} Do", (name,))
        return self._forms[operators.code]

    def _marks(self, marks: Sequence[Mark], layer: Layer) -> Operators:
        code, forms = list[str](), list[str]()
        for mark in marks:
            if isinstance(mark, Shape):
                code.append("" if layer is Layer.WORDS else _shape(mark))
            elif isinstance(mark, Label):
                code.append("" if layer is Layer.SHAPES else self._label(mark, layer))
            else:
                inner = (
                    self._clip(mark, layer) if isinstance(mark, Clip) else self.inset(mark, layer)
                )
                code.append(inner.code)
                forms += inner.forms
        return Operators("\n".join(filter(None, code)), tuple(dict.fromkeys(forms)))

    def _clip(self, clip: Clip, layer: Layer) -> Operators:
        code, forms = self._marks(clip.marks, layer)
        return Operators(code and f"q {clip.path.operators} W n {code} Q", forms)

    def _label(self, label: Label, layer: Layer) -> str:
        paint = colour_operator(label.colour) if label.colour else ""
        words, drawn, squeeze = label.text, "", 1.0
        if label.shaped:
            words, unit = searchable(label.shaped.visual), label.size * POINT / 1000
            drawn = f"q {unit:.6f} 0 0 {-unit:.6f} 0 0 cm {label.shaped.outline} Q"
            natural = typeface(False).stringWidth(words, label.size) * POINT
            squeeze = label.width / max(0.01, natural)
        # Read aloud, one line would run into the next.
        words += " " * (layer is Layer.WORDS and not label.runs_on)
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
