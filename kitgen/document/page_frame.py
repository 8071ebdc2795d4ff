"""What surrounds a page's content: its masthead and footer, or a ruler and a caption."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from kitgen.art.lettering import LEADING, measure_text, set_text, shrink_size, text_box
from kitgen.art.paths import line, lines, rect
from kitgen.art.picture import POINT, Inset, Mark, Picture, Shape, stack_pictures, turn_picture
from kitgen.art.style import WHITE, Style
from kitgen.document.elements import Decoration, Lettering
from kitgen.document.sections import FixedPage, Masthead, Placed
from kitgen.printing.paper import Box, Size
from kitgen.wording.captions import join_with_dots

SIDE = 14.0  # the margins of a page of text
TOP = 11.0
FOOT = 8.0
STRIP = 7.0  # the most that Letter can spare beside sixteen small cards


class Frame(NamedTuple):
    placed: list[Placed]
    body: Box  # what is left for the text


def text_width(paper: Size) -> float:
    return paper.width - 2 * SIDE


def frame_page(
    style: Style, paper: Size, masthead: Masthead, continued: bool = False, number: int = 1
) -> Frame:
    """Frame a section's page. After its first, the masthead is smaller, and only a reminder."""
    width = text_width(paper)
    corner = []
    if masthead.aside:
        corner.append(text_box(style, masthead.aside, width / 2, 9.5, style.quiet))
    if masthead.badge:
        corner.append(_draw_badge(style, masthead.badge, width * 0.4))
    has_words = bool(corner)
    if masthead.emblem and not (masthead.badge or continued):
        corner.append(masthead.emblem)
    end = stack_pictures(corner, 0.8, align=1) if corner else Picture(0, 0)
    room = width - end.width - 4
    kind = _draw_kind(style, masthead.kind, masthead.host, room)
    title = _draw_title(style, masthead.title, room, 14 if continued else 25)
    y = TOP + max(kind.height + title.height, end.height + 1) + 0.8
    footer = _draw_footer(style, masthead.foot, width, number)
    bottom = paper.height - FOOT - footer.height

    def as_block(picture: Picture, level: int = 0) -> Lettering | Decoration:
        return Decoration(picture) if continued else Lettering(picture, level)

    end_block = as_block(end) if has_words else Decoration(end)
    placed = [
        Placed(as_block(kind), SIDE, TOP),
        Placed(as_block(title, 1), SIDE, TOP + kind.height),
        Placed(end_block, SIDE + width - end.width, y - 1.8 - end.height),
        Placed(Decoration(_draw_underline(style, width)), SIDE, y - 0.6),
        Placed(as_block(footer) if masthead.foot else Decoration(footer), SIDE, bottom),
    ]
    if continued and masthead.reminder:
        placed.append(Placed(Decoration(masthead.reminder), SIDE, y + 1))
        y += masthead.reminder.height
    return Frame(placed, Box(SIDE, y + 3.2, SIDE + width, bottom))


def _draw_kind(style: Style, kind: str, host: bool, room: float) -> Picture:
    size = style.size(9.5)
    height = size * POINT * 1.6
    marks: list[Mark] = []
    x = 0.0
    if host:
        words, ink = style.language.say("sheet.host_only"), style.no if style.mono else WHITE
        warning = set_text(style, words, 2, height / 2, size, ink, bold=True)
        x = warning.width + 6
        marks += [Shape(rect(Box(0, 0, x - 2, height), 1), style.wash(style.no), style.no), warning]
    name = text_box(style, kind, room - x, size, style.quiet, bold=True)
    margin = (height - size * POINT * LEADING) / 2
    return Picture(x + name.width, name.height + 2 * margin, [*marks, Inset(name, x, margin)])


def _draw_title(style: Style, words: str, room: float, size: float) -> Picture:
    size = shrink_size(style, words, room, size, 14, bold=True)
    return text_box(style, words, room, size, style.accent, bold=True)


def _draw_badge(style: Style, words: str, room: float) -> Picture:
    words_in = text_box(style, words, room - 6, 13, style.accent, bold=True, align=0.5)
    box = Box(0, 0, words_in.width + 6, words_in.height + 2.4)
    outline = Shape(rect(box, 2), style.panel, style.accent, 0.35)
    return Picture(box.right, box.bottom, [outline, Inset(words_in, 3, 1.2)])


def _draw_underline(style: Style, width: float) -> Picture:
    marks = [Shape(line(0, 0.6, width, 0.6), None, style.accent, 0.3)]
    if not style.mono:
        marks.append(Shape(rect(Box(0, 0, 24, 1.2)), style.gold))
    return Picture(width, 1.2, marks)


@lru_cache(maxsize=16)
def _draw_footer(style: Style, words: str, width: float, number: int) -> Picture:
    page = text_box(style, style.language.say("sheet.page", number=number), width, 8, style.quiet)
    note = text_box(style, words, width - page.width - 6, 8, style.quiet)
    marks = [Inset(note, 0, 2), Inset(page, width - page.width, 2)]
    return Picture(width, note.height + 2, marks if number > 1 else marks[:1], shared=True)


def make_blank_back(style: Style, paper: Size, landscape: bool) -> FixedPage:
    size = paper.turned() if landscape else paper
    words = style.language.say("sheet.blank")
    note = set_text(style, words, size.width / 2, size.height / 2, 9, style.quiet, align=0.5)
    return FixedPage([Placed(Decoration(Picture(*size, [note])))], landscape=landscape)


def draw_ruler(style: Style, length: int) -> Picture:
    ticks = [
        (n, 4, n, 0.4 if n % 10 == 0 else 1.6 if n % 5 == 0 else 2.7) for n in range(length + 1)
    ]
    scale = Shape(lines([(0, 4, length, 4), *ticks]), None, style.ink, 0.15)
    words = set_text(style, style.language.say("sheet.ruler", length=length), length + 1.5, 2.4, 8)
    return Picture(words.x + words.width, 4.8, [scale, words])


def caption_strip(style: Style, strip: Box, parts: Sequence[str]) -> list[Placed]:
    """Set a caption and a ruler. The caption's first parts repeat other sheets, so may give way."""
    scale, length = draw_ruler(style, 50), max(strip.width, strip.height)
    room = length - scale.width - 6
    turns = 0 if strip.width > strip.height else 3
    captions = [join_with_dots(*parts[first:]) for first in range(len(parts))]
    words = next((c for c in captions if measure_text(style, c, 8) <= room), captions[-1])
    label = set_text(style, words, length - 1, 4, 8, style.quiet, align=1)
    caption = Picture(length, STRIP, [label])
    ruled = Picture(length, STRIP, [Inset(scale, 1, 1.6)])
    return [
        Placed(Lettering(turn_picture(caption, turns), heading_level=1), strip.left, strip.top),
        Placed(Decoration(turn_picture(ruled, turns)), strip.left, strip.top, ()),
    ]
