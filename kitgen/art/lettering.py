"""Measure, wrap and place text inside pictures, in any script."""

import unicodedata
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial

from kitgen.art.fonts import is_plain, plain_width
from kitgen.art.picture import CAP_HEIGHT, POINT, Colour, Inset, Label, Mark, Picture
from kitgen.art.shaping import runs_leftwards, shape_text
from kitgen.art.style import Style

LEADING = 1.3
SMALLEST = 6.5  # points


def set_text(
    style: Style,
    words: str,
    x: float,
    y: float,
    size: float,
    colour: Colour | None = None,
    *,
    bold: bool = False,
    align: float = 0,
    leftwards: bool | None = None,
) -> Label:
    """Set one line whose capitals are centred on `y`. `align` is 0 left, 0.5 centre, 1 right.

    A line of a longer text is told whether that runs `leftwards`.
    """
    if leftwards is None:
        leftwards = runs_leftwards(words, style.language.right_to_left)
    is_simple = is_plain(words) and (not leftwards or words.isalnum() or words[:1] == "#")
    shaped = None if is_simple else shape_text(words, bold, style.font, leftwards)
    size = style.size(size)
    width = (shaped.width if shaped else plain_width(words, bold)) * size * POINT
    baseline = y + CAP_HEIGHT * size * POINT / 2
    return Label(words, x - align * width, baseline, width, size, bold, colour or style.ink, shaped)


def set_hidden_text(words: str, after: Label) -> Label:
    """Add words for a screen reader or a search, such as the letter of a drawn symbol."""
    return Label(words, after.x + after.width, after.y, 0, after.size, after.bold, None)


@lru_cache(maxsize=4096)
def measure_text(style: Style, words: str, size: float, bold: bool = False) -> float:
    return set_text(style, words, 0, 0, size, bold=bold).width


def shrink_size(
    style: Style, words: str, room: float, size: float, least: float, bold: bool
) -> float:
    """Give the size, down to `least`, at which one line fits the room."""
    size = style.size(size)
    needed = max(0.01, measure_text(style, words, size, bold))
    return style.size(max(least, min(size, size * (room - 0.01) / needed)))


def wrap_text(style: Style, words: str, room: float, size: float, bold: bool = False) -> list[str]:
    if measure_text(style, words, size, bold) <= room:
        return [words]
    rows = [""]
    for word in _split_words(style, words, room, size, bold):
        whole = measure_text(style, word, size, bold) <= room
        for place, piece in enumerate([word] if whole else _split_letters(word)):
            gap = " " if rows[-1] and place == 0 else ""
            longer = rows[-1] + gap + piece
            if not rows[-1] or measure_text(style, longer, size, bold) <= room:
                rows[-1] = longer
            else:
                rows.append(piece)
    return rows


def _split_words(style: Style, words: str, room: float, size: float, bold: bool) -> Iterator[str]:
    """Keep together what the language does not break, such as "column 4", if a line holds it."""
    for joined in style.language.protect_spaces(" ".join(words.split())).split(" "):
        spaced = " ".join(joined.split())
        if measure_text(style, spaced, size, bold) <= room:
            yield spaced
        else:
            yield from spaced.split()


def _split_letters(word: str) -> list[str]:
    """Split a word into letters, each with its accents and joiners."""
    letters: list[str] = []
    for sign in word:
        if letters and unicodedata.category(sign)[0] in "MC":
            letters[-1] += sign
        else:
            letters.append(sign)
    return letters


def text_box(
    style: Style,
    words: str,
    room: float,
    size: float,
    colour: Colour | None = None,
    *,
    bold: bool = False,
    align: float = 0,
) -> Picture:
    """Wrap text into a picture as wide as its longest line."""
    rows = wrap_text(style, words, room, size, bold)
    width = max(measure_text(style, row, size, bold) for row in rows)
    pitch = style.size(size) * POINT * LEADING
    leftwards = runs_leftwards(words, style.language.right_to_left)
    if leftwards != style.language.right_to_left:  # the page is mirrored, or not, against this text
        align = 1 - align
    set_row = partial(set_text, style, bold=bold, align=align, leftwards=leftwards)
    x = align * width
    labels = [set_row(row, x, (n + 0.5) * pitch, size, colour) for n, row in enumerate(rows)]
    return Picture(width, pitch * len(rows), labels)


def set_names(style: Style, people: Sequence[str], room: float, size: float, bold: bool) -> Picture:
    """Run names on in rows. Each is set alone, so a right-to-left name cannot reorder the rest."""
    marks: list[Mark] = []
    gap = style.size(size) * POINT * 1.2
    x = y = bottom = 0.0
    for name in people:
        fitted = shrink_size(style, name, room, size, 0.75 * size, bold)
        picture = text_box(style, name, room, fitted, bold=bold)
        if x and x + picture.width > room:
            x, y = 0, bottom
        if x:
            marks.append(set_text(style, "·", x - gap / 2, y + picture.height / 2, size, align=0.5))
        marks.append(Inset(picture, x, y))
        x, bottom = x + picture.width + gap, max(bottom, y + picture.height)
    return Picture(room, bottom, marks)


def draw_to_fit(
    style: Style, draw: Callable[[float], Picture], size: float, width: float, height: float = 1e6
) -> Picture:
    """Draw at the largest lettering, up to `size`, that fits. Sizes step so that cards recur."""
    least = style.size(SMALLEST)
    size = max(least, round(2 * size) / 2)
    while True:
        picture = draw(size)
        excess = max(picture.width / width, picture.height / height)
        if excess <= 1 or size == least:
            return picture
        size = max(least, min(size - 0.5, int(2 * size / excess) / 2))


centred_text = partial(set_text, align=0.5)


centred_bold = partial(set_text, align=0.5, bold=True)


centred_lines = partial(text_box, align=0.5)
