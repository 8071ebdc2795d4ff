"""Load FiraGO, and tell text that it can set directly from text that needs shaping."""

import io
import unicodedata
from functools import cache
from threading import Thread

import pymupdf_fonts
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from kitgen.errors import BadInput

# Hebrew to Thai and beyond, and the presentation forms: letters that join, stack or run leftwards.
_SHAPED = (range(0x0590, 0x1E00), range(0xFB1D, 0xFF00))


class NoGlyph(BadInput):
    """No font to hand can print some character."""


@cache
def _both_weights() -> dict[str, bytes]:
    unpacked: dict[str, bytes] = {}

    def unpack(name: str) -> None:
        unpacked[name] = bytes(pymupdf_fonts.myfont(name))

    # Unpacking lets other threads run, so two weights take little longer than one.
    other = Thread(target=unpack, args=["figbo"])
    other.start()
    unpack("figo")
    other.join()
    return unpacked


def font_bytes(bold: bool) -> bytes:
    return _both_weights()["figbo" if bold else "figo"]


@cache
def font(bold: bool) -> TTFont:
    name = "kitgen-bold" if bold else "kitgen"
    loaded = TTFont(name, io.BytesIO(font_bytes(bold)), asciiReadable=False)
    pdfmetrics.registerFont(loaded)
    return loaded


def load_fonts() -> None:
    _directly_set()


@cache
def _directly_set() -> frozenset[str]:
    codes = font(False).face.charToGlyph.keys() & font(True).face.charToGlyph.keys()
    return frozenset(
        chr(code)
        for code in codes
        if code <= 0xFFFF
        and not any(code in block for block in _SHAPED)
        and unicodedata.category(chr(code))[0] not in "MC"
    )


def is_plain(text: str) -> bool:
    return (text.isascii() and text.isprintable()) or _directly_set().issuperset(text)


def searchable(text: str) -> str:
    """Let FiraGO carry any text as an invisible layer, by lending it a blank for what it lacks."""
    _directly_set()  # taken before the loan, so a blank is never mistaken for a letter
    text = "".join(sign if ord(sign) <= 0xFFFF else "\ufffd" for sign in text)
    face = font(False).face
    for sign in text:
        face.charToGlyph.setdefault(ord(sign), face.charToGlyph[32])
        face.charWidths.setdefault(ord(sign), 1000)
    return text
