"""All that kitgen asks of ReportLab: to break prose into lines, and to cut a font down to embed it.

Both answers are read from attributes that ReportLab does not document, so no other module uses it.
"""

import io
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple

from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.platypus.paragraph import Paragraph, cleanBlockQuotedText

from kitgen.art.fonts import font_bytes

_REGULAR, _BOLD = "kitgen", "kitgen-bold"
_SPACE = ord(" ")


class ProseLine(NamedTuple):
    runs: list[tuple[str, bool]]  # pieces of text, and whether each is bold
    excess: float  # points by which it is too long, and which its spaces must give up


class FontSubset(NamedTuple):
    name: str
    metrics: str  # entries for a PDF's font descriptor
    data: bytes  # a TrueType file
    glyphs: list[int]  # in that file, for each character that was asked for


@cache
def _load_face(bold: bool) -> Any:
    font = TTFont(_BOLD if bold else _REGULAR, io.BytesIO(font_bytes(bold)))
    pdfmetrics.registerFont(font)
    return font.face


@cache
def _make_style(size: float, bold: bool) -> tuple[ParagraphStyle, Any]:
    """Give a style, and a piece of text in it to copy. That is faster than parsing markup."""
    _load_face(bold)
    style = ParagraphStyle("kitgen", fontName=_BOLD if bold else _REGULAR, fontSize=size)
    return style, Paragraph("sample", style).frags[0]


@lru_cache(maxsize=256)  # every deal's page has the same headings and help
def break_lines(lead: str, text: str, size: float, bold: bool, width: float) -> list[ProseLine]:
    """Break a paragraph that may open with a bold `lead`. The size and width are in points."""
    style, sample = _make_style(size, bold)
    text, pieces = cleanBlockQuotedText(text), []
    if lead:
        pieces.append(_make_style(size, True)[1].clone(text=cleanBlockQuotedText(lead)))
    if text:
        pieces.append(sample.clone(text=f" {text}" if lead else text))
    broken: Any = Paragraph("", style, frags=pieces).breakLines([width, width])
    lines = []
    for line in broken.lines:
        if broken.kind == 0:  # the whole paragraph is in one font
            spare, words = line
            runs = [(" ".join(words), broken.fontName == _BOLD)]
        else:
            spare = line.extraSpace
            runs = [(run.text, run.fontName == _BOLD) for run in line.words]
        lines.append(ProseLine(runs, max(0, -spare)))
    return lines


def measure_character(code: int, bold: bool) -> float:
    """Give a character's width in thousandths of an em. One that FiraGO lacks is a space."""
    widths: dict[int, float] = _load_face(bold).charWidths
    return widths.get(code, widths[_SPACE])


def subset_font(codes: Sequence[int], bold: bool) -> FontSubset:
    """Cut FiraGO down to some characters. One that it lacks is given the glyph of a space."""
    face = _load_face(bold)
    codes = [code if code in face.charToGlyph else _SPACE for code in codes]
    originals = [face.charToGlyph[code] for code in codes]
    # ReportLab numbers a subset's glyphs in the order that it first meets them, after glyph 0.
    numbers = {glyph: number for number, glyph in enumerate(dict.fromkeys([0, *originals]))}
    metrics = (
        f"/Ascent {face.ascent:g}/Descent {face.descent:g}/CapHeight {face.capHeight:g}"
        f"/ItalicAngle {face.italicAngle:g}/StemV {face.stemV}/Flags {face.flags}"
        "/FontBBox[{:g} {:g} {:g} {:g}]".format(*face.bbox)
    )
    glyphs = [numbers[glyph] for glyph in originals]
    return FontSubset(face.name.decode(), metrics, face.makeSubset(codes), glyphs)
