"""What every sheet has: its heading, its footer, or a ruler and a caption."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from kitgen.geometry.paper import Box
from kitgen.render.lettering import block, shrunk, text, width_of
from kitgen.render.look import WHITE, Look
from kitgen.render.picture import POINT, Mark, Picture, Put, Shape, line, lines, rect, stacked
from kitgen.wording.phrases import label

STRIP = 7.0  # the most that Letter can spare beside sixteen small cards


@dataclass(frozen=True)
class Heading:
    kind: str  # such as "Record sheet"
    title: str
    foot: str = ""
    badge: str = ""  # boxed, at the right
    aside: str = ""  # above the badge
    host: bool = False
    emblem: Picture | None = None  # in place of a badge


def _kicker(look: Look, heading: Heading) -> Picture:
    size = look.size(9.5)
    height = size * POINT * 1.6
    marks: list[Mark] = []
    x = 0.0
    if heading.host:
        words, ink = label("sheet.host_only"), look.no if look.mono else WHITE
        warning = text(look, words, 2, height / 2, size, ink, bold=True)
        x = warning.width + 6
        marks += [Shape(rect(Box(0, 0, x - 2, height), 1), look.wash(look.no), look.no), warning]
    kind = text(look, heading.kind, x, height / 2, size, look.quiet, bold=True)
    return Picture(x + kind.width, height, [*marks, kind])


def _badge(look: Look, words: str, room: float) -> Picture:
    words_in = block(look, words, room - 6, 13, look.accent, bold=True, align=0.5)
    box = Box(0, 0, words_in.width + 6, words_in.height + 2.4)
    frame = Shape(rect(box, 2), look.panel, look.accent, 0.35)
    return Picture(box.right, box.bottom, [frame, Put(words_in, 3, 1.2)])


def masthead(look: Look, heading: Heading, width: float, continued: bool) -> Picture:
    corner = [block(look, heading.aside, width / 2, 9.5, look.quiet)] if heading.aside else []
    if heading.badge:
        corner.append(_badge(look, heading.badge, width * 0.4))
    elif heading.emblem and not continued:
        corner.append(heading.emblem)
    right = stacked(corner, 0.8, align=1) if corner else Picture(0, 0)
    room = width - right.width - 4
    size = shrunk(look, heading.title, room, 14 if continued else 25, 14, bold=True)
    title = block(look, heading.title, room, size, look.accent, bold=True)
    left = stacked([_kicker(look, heading), title])
    y = max(left.height, right.height + 1) + 0.8
    marks: list[Mark] = [
        Put(left, 0, 0),
        Put(right, width - right.width, y - 1.8 - right.height),
        Shape(line(0, y, width, y), None, look.accent, 0.3),
    ]
    if not look.mono:
        marks.append(Shape(rect(Box(0, y - 0.6, 24, y + 0.6)), look.gold))
    return Picture(width, y + 3.2, marks)


@lru_cache(maxsize=16)
def footer(look: Look, words: str, width: float, number: int) -> Picture:
    page = block(look, label("sheet.page", number=number), width, 8, look.quiet)
    note = block(look, words, width - page.width - 6, 8, look.quiet)
    marks = [Put(note, 0, 2), Put(page, width - page.width, 2)]
    return Picture(width, note.height + 2, marks if number > 1 else marks[:1], shared=True)


def ruler(look: Look, length: int) -> Picture:
    ticks = [
        (n, 4, n, 0.4 if n % 10 == 0 else 1.6 if n % 5 == 0 else 2.7) for n in range(length + 1)
    ]
    scale = Shape(lines([(0, 4, length, 4), *ticks]), None, look.ink, 0.15)
    words = text(look, label("sheet.ruler", length=length), length + 1.5, 2.4, 8)
    return Picture(words.x + words.width, 4.8, [scale, words])


def caption_strip(look: Look, length: float, parts: Sequence[str]) -> Picture:
    """Set a ruler and a caption. Its first parts repeat other sheets, so they may give way."""
    scale = ruler(look, 50)
    room = length - scale.width - 6
    captions = [" · ".join(parts[first:]) for first in range(len(parts))]
    words = next((c for c in captions if width_of(look, c, 8) <= room), captions[-1])
    caption = text(look, words, length - 1, 4, 8, look.quiet, align=1)
    return Picture(length, STRIP, [Put(scale, 1, 1.6), caption])
