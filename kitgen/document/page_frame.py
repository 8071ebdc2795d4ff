"""What surrounds a page's content: its masthead and footer, or a ruler and a caption."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from kitgen.art.lettering import LEADING, shrunk, text, text_box, width_of
from kitgen.art.look import WHITE, Look
from kitgen.art.picture import (
    POINT,
    Inset,
    Mark,
    Picture,
    Shape,
    line,
    lines,
    rect,
    stacked,
    turned,
)
from kitgen.document.blocks import Decoration, Lettering
from kitgen.document.sections import FixedPage, Masthead, Placed
from kitgen.printing.paper import Box, Size
from kitgen.wording.captions import dotted

SIDE = 14.0  # the margins of a page of text
TOP = 11.0
FOOT = 8.0
STRIP = 7.0  # the most that Letter can spare beside sixteen small cards


class Frame(NamedTuple):
    placed: list[Placed]
    body: Box  # what is left for the text


def text_width(paper: Size) -> float:
    return paper.width - 2 * SIDE


def frame(
    look: Look, paper: Size, masthead: Masthead, continued: bool = False, number: int = 1
) -> Frame:
    """Frame a section's page. After its first, the masthead is smaller, and only a reminder."""
    width = text_width(paper)
    corner = [text_box(look, masthead.aside, width / 2, 9.5, look.quiet)] if masthead.aside else []
    if masthead.badge:
        corner.append(_badge(look, masthead.badge, width * 0.4))
    has_words = bool(corner)
    if masthead.emblem and not (masthead.badge or continued):
        corner.append(masthead.emblem)
    end = stacked(corner, 0.8, align=1) if corner else Picture(0, 0)
    room = width - end.width - 4
    kicker = _kicker(look, masthead.kind, masthead.host, room)
    title = _title(look, masthead.title, room, 14 if continued else 25)
    y = TOP + max(kicker.height + title.height, end.height + 1) + 0.8
    footer = _footer(look, masthead.foot, width, number)
    bottom = paper.height - FOOT - footer.height

    def words(picture: Picture, level: int = 0) -> Lettering | Decoration:
        return Decoration(picture) if continued else Lettering(picture, level)

    placed = [
        Placed(words(kicker), SIDE, TOP),
        Placed(words(title, 1), SIDE, TOP + kicker.height),
        Placed(
            words(end) if has_words else Decoration(end),
            SIDE + width - end.width,
            y - 1.8 - end.height,
        ),
        Placed(Decoration(_underline(look, width)), SIDE, y - 0.6),
        Placed(words(footer) if masthead.foot else Decoration(footer), SIDE, bottom),
    ]
    if continued and masthead.reminder:
        placed.append(Placed(Decoration(masthead.reminder), SIDE, y + 1))
        y += masthead.reminder.height
    return Frame(placed, Box(SIDE, y + 3.2, SIDE + width, bottom))


@lru_cache(maxsize=16)
def _kicker(look: Look, kind: str, host: bool, room: float) -> Picture:
    size = look.size(9.5)
    height = size * POINT * 1.6
    marks: list[Mark] = []
    x = 0.0
    if host:
        words, ink = look.language.say("sheet.host_only"), look.no if look.mono else WHITE
        warning = text(look, words, 2, height / 2, size, ink, bold=True)
        x = warning.width + 6
        marks += [Shape(rect(Box(0, 0, x - 2, height), 1), look.wash(look.no), look.no), warning]
    name = text_box(look, kind, room - x, size, look.quiet, bold=True)
    margin = (height - size * POINT * LEADING) / 2
    return Picture(x + name.width, name.height + 2 * margin, [*marks, Inset(name, x, margin)])


@lru_cache(maxsize=16)
def _title(look: Look, words: str, room: float, size: float) -> Picture:
    size = shrunk(look, words, room, size, 14, bold=True)
    return text_box(look, words, room, size, look.accent, bold=True)


def _badge(look: Look, words: str, room: float) -> Picture:
    words_in = text_box(look, words, room - 6, 13, look.accent, bold=True, align=0.5)
    box = Box(0, 0, words_in.width + 6, words_in.height + 2.4)
    outline = Shape(rect(box, 2), look.panel, look.accent, 0.35)
    return Picture(box.right, box.bottom, [outline, Inset(words_in, 3, 1.2)])


@lru_cache(maxsize=16)
def _underline(look: Look, width: float) -> Picture:
    marks = [Shape(line(0, 0.6, width, 0.6), None, look.accent, 0.3)]
    marks += [] if look.mono else [Shape(rect(Box(0, 0, 24, 1.2)), look.gold)]
    return Picture(width, 1.2, marks)


@lru_cache(maxsize=16)
def _footer(look: Look, words: str, width: float, number: int) -> Picture:
    page = text_box(look, look.language.say("sheet.page", number=number), width, 8, look.quiet)
    note = text_box(look, words, width - page.width - 6, 8, look.quiet)
    marks = [Inset(note, 0, 2), Inset(page, width - page.width, 2)]
    return Picture(width, note.height + 2, marks if number > 1 else marks[:1], shared=True)


def blank_back(look: Look, paper: Size, landscape: bool) -> FixedPage:
    size = paper.turned() if landscape else paper
    words = look.language.say("sheet.blank")
    note = text(look, words, size.width / 2, size.height / 2, 9, look.quiet, align=0.5)
    return FixedPage([Placed(Decoration(Picture(*size, [note])))], landscape=landscape)


@lru_cache(maxsize=16)
def ruler(look: Look, length: int) -> Picture:
    ticks = [
        (n, 4, n, 0.4 if n % 10 == 0 else 1.6 if n % 5 == 0 else 2.7) for n in range(length + 1)
    ]
    scale = Shape(lines([(0, 4, length, 4), *ticks]), None, look.ink, 0.15)
    words = text(look, look.language.say("sheet.ruler", length=length), length + 1.5, 2.4, 8)
    return Picture(words.x + words.width, 4.8, [scale, words])


def caption_strip(look: Look, strip: Box, parts: Sequence[str]) -> list[Placed]:
    """Set a caption and a ruler. The caption's first parts repeat other sheets, so may give way."""
    scale, length = ruler(look, 50), max(strip.width, strip.height)
    room, turns = length - scale.width - 6, 0 if strip.width > strip.height else 3
    captions = [dotted(*parts[first:]) for first in range(len(parts))]
    words = next((c for c in captions if width_of(look, c, 8) <= room), captions[-1])
    caption = Picture(length, STRIP, [text(look, words, length - 1, 4, 8, look.quiet, align=1)])
    ruled = Picture(length, STRIP, [Inset(scale, 1, 1.6)])
    return [
        Placed(Lettering(turned(caption, turns), heading_level=1), strip.left, strip.top),
        Placed(Decoration(turned(ruled, turns)), strip.left, strip.top, ()),
    ]
