"""What surrounds a page's content: its masthead and footer, or a ruler and a caption."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from kitgen.art.emblems import draw_flourish, draw_medallion
from kitgen.art.lettering import LEADING, measure_text, set_text, shrink_size, text_box
from kitgen.art.paths import lines, rect
from kitgen.art.picture import POINT, Inset, Mark, Picture, Shape, stack_pictures, turn_picture
from kitgen.art.style import WHITE, Style
from kitgen.document.elements import Decoration, Lettering
from kitgen.document.sections import FixedPage, Masthead, Placed
from kitgen.printing.paper import Box, Size
from kitgen.wording.captions import join_with_dots

SIDE = 14.0  # the margins of a page of text
TOP = 11.0
FOOT = 8.0
NARROW_PAGE = 160  # millimetres: a page under this has less margin and a smaller title


class Frame(NamedTuple):
    placed: list[Placed]
    body: Box  # what is left for the text
    footer: Placed
    footer_going_on: Placed


def text_width(paper: Size) -> float:
    return paper.width - 2 * side_margin(paper)


def side_margin(paper: Size) -> float:
    return SIDE if paper.width > NARROW_PAGE else 10


def strip_depth(least_type: float) -> float:
    """Give the room for a caption. Letter can spare only 7 mm beside sixteen small cards."""
    return max(7, 1.15 * least_type * POINT)


def frame_page(
    style: Style, paper: Size, masthead: Masthead, continued: bool = False, number: int = 1
) -> Frame:
    """Frame a section's page. After its first, the masthead is smaller, and only a reminder."""
    width, side, is_narrow = text_width(paper), side_margin(paper), paper.width <= NARROW_PAGE
    top = 8 if is_narrow else TOP
    corner = []
    if masthead.aside:
        corner.append(text_box(style, masthead.aside, width * 0.4, 9.5, style.quiet, align=1))
    if masthead.badge:
        corner.append(_draw_badge(style, masthead.badge, width * 0.4))
    end = stack_pictures(corner, 0.8, align=1) if corner else Picture(0, 0)
    medallion = draw_medallion(style, 12 if continued else 16 if is_narrow else 20)
    left = medallion.width + 3
    room = width - left - end.width - 3
    kind = _draw_kind(style, masthead.kind, masthead.host, room)
    size = 14 if continued else 20 if is_narrow else max(26, 1.2 * style.least_type)
    title = _draw_title(style, masthead.title, room, size)
    y = top + max(kind.height + title.height, end.height + 1, medallion.height - 3.5)
    footer = _draw_footer(style, masthead.foot, width, number)
    going_on = _draw_footer(style, masthead.goes_on, width, number, True)
    bottom = paper.height - FOOT - max(footer.height, going_on.height)

    def as_block(picture: Picture, level: int = 0) -> Lettering | Decoration:
        return Decoration(picture) if continued else Lettering(picture, level)

    placed = [
        Placed(Decoration(medallion), side, y + 1.8 - medallion.height),
        Placed(as_block(kind), side + left, y - title.height - kind.height),
        Placed(as_block(title, 1), side + left, y - title.height),
        Placed(
            as_block(end) if corner else Decoration(end),
            side + width - end.width,
            y - 1 - end.height,
        ),
        Placed(Decoration(draw_flourish(style, width - left)), side + left, y),
    ]
    y += 1
    if continued and masthead.reminder:
        placed.append(Placed(Decoration(masthead.reminder), side, y + 1))
        y += masthead.reminder.height
    last = Placed(Lettering(footer) if masthead.foot else Decoration(footer), side, bottom)
    earlier = Placed(Decoration(going_on if masthead.goes_on else footer), side, bottom)
    return Frame(placed, Box(side, y + 3, side + width, bottom), last, earlier)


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
    outline = Shape(rect(box, 3.8 if style.is_playful else 1), style.panel, style.accent, 0.35)
    return Picture(box.right, box.bottom, [outline, Inset(words_in, 3, 1.2)])


@lru_cache(maxsize=16)
def _draw_footer(
    style: Style, words: str, width: float, number: int, is_pointer: bool = False
) -> Picture:
    """Set a note and the page's number. A note that points to the next page stands out."""
    count = str(number) if style.large else style.language.say("sheet.page", number=number)
    page = text_box(style, count, width, 8, style.quiet)
    size, colour = (11, style.label) if is_pointer else (8, style.quiet)
    note = text_box(
        style, words, width - page.width - 6, size if words else 8, colour, bold=is_pointer
    )
    marks: list[Mark] = [Inset(note, 0, 1.5)] if words else []
    if number > 1:
        marks.append(Inset(page, width - page.width, 1.5))
    return Picture(width, note.height + 1.5 if marks else 0, marks, shared=True)


def make_blank_back(style: Style, paper: Size, landscape: bool) -> FixedPage:
    size = paper.turned() if landscape else paper
    words = style.language.say("sheet.blank")
    note = set_text(style, words, size.width / 2, size.height / 2, 9, style.quiet, align=0.5)
    return FixedPage([Placed(Decoration(Picture(*size, [note])))], landscape=landscape)


@lru_cache(maxsize=16)  # every sheet of cut-outs has one
def draw_ruler(style: Style, length: int) -> Picture:
    ticks = [
        (n, 4, n, 0.4 if n % 10 == 0 else 1.6 if n % 5 == 0 else 2.7) for n in range(length + 1)
    ]
    scale = Shape(lines([(0, 4, length, 4), *ticks]), None, style.ink, 0.15)
    words = set_text(style, style.language.say("sheet.ruler", length=length), length + 1.5, 2.4, 8)
    height, ruler = max(4.8, 0.8 * style.least_type * POINT), Picture(length, 4.8, [scale, words])
    return Picture(words.x + words.width, height, [Inset(ruler, 0, (height - 4.8) / 2)])


def caption_strip(style: Style, strip: Box, parts: Sequence[str]) -> list[Placed]:
    """Set a caption and a ruler. The caption's first parts repeat other sheets, so may give way."""
    scale, (depth, length) = draw_ruler(style, 50), sorted((strip.width, strip.height))
    room = length - scale.width - 6
    turns = 0 if strip.width > strip.height else 3
    captions = [join_with_dots(*parts[first:]) for first in range(len(parts))]
    numbers = "/".join(re.findall("[0-9]+", parts[-1]))  # all that there is room for in huge type
    words = next((c for c in captions if measure_text(style, c, 8) <= room), numbers)
    label = set_text(style, words, length - 1, depth / 2 + 0.3, 8, style.quiet, align=1)
    caption = Picture(length, depth, [label])
    ruled = Picture(length, depth, [Inset(scale, 1, (depth - scale.height) / 2 + 0.3)])
    return [
        Placed(Lettering(turn_picture(caption, turns), heading_level=1), strip.left, strip.top),
        Placed(Decoration(turn_picture(ruled, turns)), strip.left, strip.top, ()),
    ]
