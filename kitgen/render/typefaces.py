"""FiraGO as ReportLab embeds it."""

import io
from functools import cache

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from kitgen.art.fonts import font_bytes


@cache
def typeface(bold: bool) -> TTFont:
    name = "kitgen-bold" if bold else "kitgen"
    loaded = TTFont(name, io.BytesIO(font_bytes(bold)), asciiReadable=False)
    pdfmetrics.registerFont(loaded)
    return loaded


def searchable(text: str) -> str:
    """Let FiraGO carry any text as an invisible layer, by lending it a blank for what it lacks."""
    text = "".join(sign if ord(sign) <= 0xFFFF else "\ufffd" for sign in text)
    face = typeface(False).face
    for sign in text:
        face.charToGlyph.setdefault(ord(sign), face.charToGlyph[32])
        face.charWidths.setdefault(ord(sign), face.charWidths[32])
    return text
