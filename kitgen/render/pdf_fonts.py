"""Embed FiraGO so that a character's code is its Unicode number, the same in every PDF."""

import zlib
from collections.abc import Set

from kitgen.render.pdf_objects import PdfObjects
from kitgen.render.reportlab_adapter import measure_character, subset_font

FONT_NAMES = {False: "/Regular", True: "/Bold"}

_TO_UNICODE = """/CIDInit /ProcSet findresource begin 12 dict begin begincmap
/CIDSystemInfo <</Registry (Adobe) /Ordering (UCS) /Supplement 0>> def
/CMapName /Adobe-Identity-UCS def /CMapType 2 def
1 begincodespacerange <0000> <FFFF> endcodespacerange
{}
endcmap CMapName currentdict /CMap defineresource pop end end"""


def embed_font(objects: PdfObjects, characters: Set[str], bold: bool) -> int:
    codes = sorted(map(ord, characters))
    subset = subset_font(codes, bold)
    name = f"/KITGEN+{subset.name}"
    file = objects.add_stream(zlib.compress(subset.data), f"/Length1 {len(subset.data)}")
    descriptor = objects.add(
        f"<</Type/FontDescriptor/FontName{name}{subset.metrics}/FontFile2 {file} 0 R>>"
    )
    glyph_map = bytearray(2 * (codes[-1] + 1))
    for code, glyph in zip(codes, subset.glyphs, strict=True):
        glyph_map[2 * code : 2 * code + 2] = glyph.to_bytes(2)
    widths = " ".join(f"{code}[{measure_character(code, bold):g}]" for code in codes)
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
