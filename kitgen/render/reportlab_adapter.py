"""Embed FiraGO so that a character's code is its Unicode number, the same in every PDF.

ReportLab cuts the font down. That needs attributes which it does not document, so no other module
imports it.
"""

import io
import zlib
from collections.abc import Set
from functools import cache
from typing import Any

from reportlab.pdfbase.ttfonts import TTFontFile

from kitgen.art.fonts import font_bytes, measure_character
from kitgen.render.pdf_objects import PdfObjects

FONT_NAMES = {False: "/Regular", True: "/Bold"}

_TO_UNICODE = """/CIDInit /ProcSet findresource begin 12 dict begin begincmap
/CIDSystemInfo <</Registry (Adobe) /Ordering (UCS) /Supplement 0>> def
/CMapName /Adobe-Identity-UCS def /CMapType 2 def
1 begincodespacerange <0000> <FFFF> endcodespacerange
{}
endcmap CMapName currentdict /CMap defineresource pop end end"""


@cache
def _load_face(bold: bool) -> Any:
    return TTFontFile(io.BytesIO(font_bytes(bold)))


def embed_font(objects: PdfObjects, characters: Set[str], bold: bool) -> int:
    """Embed these characters. One that FiraGO lacks is given the glyph of a space."""
    face, codes = _load_face(bold), sorted(map(ord, characters))
    drawn = [code if code in face.charToGlyph else ord(" ") for code in codes]
    name, subset = f"/KITGEN+{face.name.decode()}", face.makeSubset(drawn)
    file = objects.add_stream(zlib.compress(subset), f"/Length1 {len(subset)}")
    descriptor = objects.add(
        f"<</Type/FontDescriptor/FontName{name}/Ascent {face.ascent:g}/Descent {face.descent:g}"
        f"/CapHeight {face.capHeight:g}/ItalicAngle {face.italicAngle:g}/StemV {face.stemV}"
        f"/Flags {face.flags}/FontBBox[{' '.join(map(str, face.bbox))}]/FontFile2 {file} 0 R>>"
    )
    # ReportLab numbers a subset's glyphs in the order that it first meets them, after glyph 0.
    originals = [face.charToGlyph[code] for code in drawn]
    numbers = {glyph: number for number, glyph in enumerate(dict.fromkeys([0, *originals]))}
    glyph_map = bytearray(2 * (codes[-1] + 1))
    for code, glyph in zip(codes, originals, strict=True):
        glyph_map[2 * code : 2 * code + 2] = numbers[glyph].to_bytes(2)
    widths = " ".join(f"{code}[{measure_character(chr(code), bold)}]" for code in codes)
    glyphs = objects.add(
        f"<</Type/Font/Subtype/CIDFontType2/BaseFont{name}/FontDescriptor {descriptor} 0 R"
        "/CIDSystemInfo<</Registry(Adobe)/Ordering(Identity)/Supplement 0>>"
        f"/W {objects.add(f'[{widths}]')} 0 R"
        f"/CIDToGIDMap {objects.add_stream(zlib.compress(glyph_map))} 0 R>>"
    )
    meanings = "\n".join(f"1 beginbfchar <{code:04X}> <{code:04X}> endbfchar" for code in codes)
    to_unicode = objects.add_stream(zlib.compress(_TO_UNICODE.format(meanings).encode()))
    return objects.add(
        f"<</Type/Font/Subtype/Type0/BaseFont{name}/Encoding/Identity-H"
        f"/DescendantFonts[{glyphs} 0 R]/ToUnicode {to_unicode} 0 R>>"
    )
