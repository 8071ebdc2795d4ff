"""Find which way a line of any script runs, and shape it into glyph outlines."""

import re
import unicodedata
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

import uharfbuzz as hb

from kitgen.art.fonts import load_fira, open_font
from kitgen.art.marks import Point
from kitgen.art.paths import path
from kitgen.art.picture import ShapedText
from kitgen.art.signs import SIGN_CHARACTERS, SIGN_OUTLINES
from kitgen.errors import BadInput, bad_input
from kitgen.messages import Message
from kitgen.storage.files import read_bytes

MAX_FONT = 200_000_000
_JOINERS = "\u200c\u200d"
_CJK = ("CJK", "HIRAGANA", "KATAKANA", "HANGUL", "BOPOMOFO", "IDEOGRAPHIC", "HALFWIDTH")

_CHINESE = {"zh-Hans": "gb2312", "zh-Hant": "big5"}


_SIGNS = {character: shape for shape, character in SIGN_CHARACTERS.items()}
SIGN_WIDTH = 860  # thousandths of an em


class NoGlyph(BadInput):
    """No font to hand can print some character."""


class _Run(NamedTuple):
    text: str
    level: int  # odd levels run right to left
    font: Any  # None for signs that kitgen draws itself


@lru_cache(maxsize=2)
def load_hosts_font(file: str) -> Any:
    font = open_font(read_bytes(Path(file), MAX_FONT))
    if not font.face.glyph_count:
        raise bad_input("font.not_a_font", field="font", file=file)
    return font


@cache
def _load_cjk_font() -> Any:
    try:
        from noto_cjk_sans_jp_regular import FONT_PATH
    except ImportError:
        return None
    return open_font(Path(FONT_PATH).read_bytes())


def _has_glyph(font: Any, sign: str) -> bool:
    glyph = font and font.get_nominal_glyph(ord(sign))
    # A colour emoji font has the glyph, but no outline to print.
    return bool(glyph) and (sign.isspace() or bool(_trace_glyph(font, glyph)))


def _choose_font(sign: str, text: str, bold: bool, extra: str | None) -> Any:
    for font in load_fira(bold), extra and load_hosts_font(extra):
        if _has_glyph(font, sign):
            return font
    if sign in _SIGNS:
        return None
    if _has_glyph(_load_cjk_font(), sign):
        return _load_cjk_font()
    name = unicodedata.name(sign, "")
    code = "font.needs_cjk" if name.startswith(_CJK) and not _load_cjk_font() else "font.no_glyph"
    facts = {"text": text, "sign": sign, "code": ord(sign), "name": name.lower()}
    raise NoGlyph(Message(code, facts, field="font"))


def guess_han_language(text: str) -> str:
    """Guess whose forms of the Han characters a name wants, which its characters cannot say."""
    names = [unicodedata.name(sign, "") for sign in text]
    han = "".join(sign for sign, name in zip(text, names, strict=True) if name.startswith("CJK"))
    if any(name.startswith("HANGUL") for name in names):
        return "ko"
    chinese = next((code for code, held in _CHINESE.items() if _can_encode(held, han)), None)
    is_marked = any(name.startswith(("HIRAGANA", "KATAKANA", "CJK COMPAT")) for name in names)
    # Where both could write it, a Chinese name is short and has no space.
    is_short = len(han) <= 3 and han in text
    could_be_chinese = not is_marked and (is_short or not _can_encode("cp932", han))
    return chinese if chinese and could_be_chinese else "ja"


def _can_encode(encoding: str, text: str) -> bool:
    return text.encode(encoding, "ignore").decode(encoding) == text


def _split_runs(text: str, bold: bool, extra: str | None, leftwards: bool) -> list[_Run]:
    """Split text wherever its direction, font or script changes, and order it left to right."""
    font, script, tagged = load_fira(bold), "", []
    for sign, level in zip(text, find_levels(text, leftwards), strict=True):
        name, category = unicodedata.name(sign, ""), unicodedata.category(sign)
        unseen = sign in _JOINERS or name.startswith("VARIATION SELECTOR")
        if not (unseen or (category[0] == "M" and _has_glyph(font, sign))):
            font = _choose_font(sign, text, bold, extra)
        if category[0] == "L":
            script = name.partition(" ")[0]
        tagged.append((sign, (level, font, script)))
    runs = [
        _Run("".join(sign for sign, _ in signs), level, font)
        for (level, font, _), signs in groupby(tagged, key=lambda pair: pair[1])
    ]
    for depth in range(max((run.level for run in runs), default=0), 0, -1):
        reordered: list[_Run] = []
        for is_deep, group in groupby(runs, key=lambda run: run.level >= depth):
            stretch = list(group)
            reordered += reversed(stretch) if is_deep else stretch
        runs = reordered
    return runs


@lru_cache(maxsize=2048)
def shape_text(text: str, bold: bool, extra: str | None, leftwards: bool = False) -> ShapedText:
    # Direction marks and soft hyphens come along with pasted text, and print as nothing.
    text = "".join(s for s in text if s in _JOINERS or unicodedata.category(s) != "Cf")
    x, parts, visual = 0, [], ""
    for run in _split_runs(text, bold, extra, leftwards) if text else ():
        if run.font is None:
            for sign in run.text:
                parts.append(_trace_sign(sign, x))
                x += SIGN_WIDTH
            visual += run.text
            continue
        buffer = hb.Buffer()
        buffer.add_str(run.text)
        buffer.direction = "rtl" if run.level % 2 else "ltr"
        # Told nothing, HarfBuzz would ask the machine's locale.
        is_han = unicodedata.name(run.text[0], "").startswith("CJK")
        buffer.language = guess_han_language(text) if is_han else "und"
        buffer.guess_segment_properties()
        hb.shape(run.font, buffer)
        for glyph, place in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
            if drawn := _trace_glyph(run.font, glyph.codepoint):
                parts.append(f"q 1 0 0 1 {x + place.x_offset} {place.y_offset} cm {drawn} f Q")
            x += place.x_advance
        visual += run.text[::-1] if run.level % 2 else run.text
    return ShapedText(" ".join(parts), x / 1000, visual)


def _trace_sign(sign: str, x: int) -> str:
    """Draw a sign as tall as a capital. A red one is left open, since type has one colour."""
    paint = "9 w S" if sign in "♦♥" else "f"
    return f"q 7.4 0 0 -7.4 {x + 60} 715 cm {path(SIGN_OUTLINES[_SIGNS[sign]]).operators} {paint} Q"


class _Pen:
    """Take HarfBuzz's drawing calls, which have the names that font tools use."""

    def __init__(self) -> None:
        self.operators: list[str] = []
        self.at: Point = (0, 0)

    def _add(self, verb: str, *points: Point) -> None:
        self.operators += [*(f"{x:.0f} {y:.0f}" for x, y in points), verb]
        self.at = points[-1]

    def moveTo(self, point: Point) -> None:
        self._add("m", point)

    def lineTo(self, point: Point) -> None:
        self._add("l", point)

    def curveTo(self, *points: Point) -> None:
        self._add("c", *points)

    def qCurveTo(self, control: Point, end: Point) -> None:
        near = [((x + 2 * control[0]) / 3, (y + 2 * control[1]) / 3) for x, y in (self.at, end)]
        self._add("c", *near, end)

    def closePath(self) -> None:
        self.operators.append("h")


@lru_cache(maxsize=4096)
def _trace_glyph(font: Any, glyph: int) -> str:
    pen = _Pen()
    font.draw_glyph_with_pen(glyph, pen)
    return " ".join(pen.operators)


_KNOWN = {"L", "R", "AL", "EN", "ES", "ET", "AN", "CS", "NSM", "WS", "ON"}
_CLOSES = dict(zip("([{", ")]}", strict=True))
_FLAG = re.compile(r'--(?=[a-z])|"')


def runs_leftwards(text: str, by_default: bool) -> bool:
    """Find a whole paragraph's direction. On a right-to-left page, only Latin text is otherwise."""
    if text.isascii() and not by_default:
        return False
    strong = [kind for kind in map(unicodedata.bidirectional, text) if kind in ("L", "R", "AL")]
    if not strong:
        return by_default
    return any(kind != "L" for kind in strong) if by_default else strong[0] != "L"


def find_levels(text: str, leftwards: bool) -> list[int]:
    """Give each character's level. Odd ones run right to left."""
    from bidi import algorithm as bidi  # most kits have no text to shape

    # python-bidi drops joiners and refuses unclassed signs, so those get stand-ins.
    stand_ins = "".join(s if unicodedata.bidirectional(s) in _KNOWN else "\u0300" for s in text)
    # A typed command stays whole, and a list of card names follows the sentence that it is in.
    stand_ins = _FLAG.sub(lambda found: "a" * len(found[0]), stand_ins).replace("،", "ء")
    stand_ins = stand_ins.translate(dict.fromkeys(map(ord, _SIGNS), "a"))  # "K♠" is one word
    storage = bidi.get_empty_storage()
    storage["base_level"], storage["base_dir"] = (1, "R") if leftwards else (0, "L")
    bidi.get_embedding_levels(stand_ins, storage)
    bidi.explicit_embed_and_overrides(storage, False)
    bidi.resolve_weak_types(storage, False)
    kinds = [sign["type"] for sign in storage["chars"]]
    for sign, kind in zip(storage["chars"], _pair_brackets(text, kinds, leftwards), strict=True):
        sign["type"] = kind
    bidi.resolve_neutral_types(storage, False)
    bidi.resolve_implicit_levels(storage, False)
    return [sign["level"] for sign in storage["chars"]]


def _pair_brackets(text: str, kinds: list[str], leftwards: bool) -> list[str]:
    """Give both brackets of a pair one direction, which python-bidi leaves out (rule N0)."""
    own = "R" if leftwards else "L"
    opened: list[int] = []
    pairs = []
    for place, sign in enumerate(text):
        if sign in _CLOSES:
            opened.append(place)
        elif opened and sign == _CLOSES[text[opened[-1]]]:
            pairs.append((opened.pop(), place))

    def list_directions(some: list[str]) -> list[str]:
        return ["L" if kind == "L" else "R" for kind in some if kind in ("L", "R", "EN", "AN")]

    for first, last in sorted(pairs):
        if inside := list_directions(kinds[first + 1 : last]):
            before = [own, *list_directions(kinds[:first])][-1]
            kinds[first] = kinds[last] = own if own in inside else before
    return kinds
