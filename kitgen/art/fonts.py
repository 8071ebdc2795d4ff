"""FiraGO: its files, its widths, and which text it can set with no shaping."""

import unicodedata
from functools import cache
from itertools import repeat
from typing import Any

import pymupdf_fonts

# Hebrew to Thai and beyond, and the presentation forms: letters that join, stack or run leftwards.
_SHAPED = (range(0x0590, 0x1E00), range(0xFB1D, 0xFF00))


@cache
def font_bytes(bold: bool) -> bytes:
    return bytes(pymupdf_fonts.myfont("figbo" if bold else "figo"))


def open_font(data: bytes) -> Any:
    """Open a font file, measured in thousandths of an em."""
    import uharfbuzz as hb  # `kitgen key` sets no type, so need not wait for this

    font = hb.Font(hb.Face(hb.Blob(data)))
    font.scale = (1000, 1000)
    return font


@cache
def load_fira(bold: bool) -> Any:
    return open_font(font_bytes(bold))


@cache
def measure_character(sign: str, bold: bool) -> int:
    """Give a width in thousandths of an em. A character that FiraGO lacks is a space."""
    font = load_fira(bold)
    glyph = font.get_nominal_glyph(ord(sign)) or font.get_nominal_glyph(ord(" "))
    return int(font.get_glyph_h_advance(glyph))


def plain_width(text: str, bold: bool) -> float:
    """Measure plain text, in ems."""
    return sum(map(measure_character, text, repeat(bold))) / 1000


@cache
def _is_plain(sign: str) -> bool:
    code = ord(sign)
    return (
        code <= 0xFFFF
        and not any(code in block for block in _SHAPED)
        and unicodedata.category(sign)[0] not in "MC"
        and all(load_fira(bold).get_nominal_glyph(code) for bold in (False, True))
    )


def is_plain(text: str) -> bool:
    return (text.isascii() and text.isprintable()) or all(map(_is_plain, text))
