"""A booklet's cover: its title, the emblems of its games, and whose it is."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise, product
from math import ceil, pi, sin

from kitgen.activity.level import LEVELS, Level
from kitgen.activity.look import Look
from kitgen.art.emblems import DIAMOND, PARTY_COLOURS, STAR, draw_flourish, draw_medallion
from kitgen.art.lettering import centred_lines
from kitgen.art.paths import line, path, rect
from kitgen.art.picture import (
    Inset,
    Mark,
    Picture,
    Shape,
    centre_at,
    set_side_by_side,
    stack_pictures,
)
from kitgen.art.style import Style
from kitgen.document.elements import Decoration, Figure, Lettering, draw_at_width
from kitgen.document.sections import FixedPage, Placed
from kitgen.printing.card_grid import split_into_rows
from kitgen.printing.paper import Box, Size
from kitgen.puzzle.game import Game
from kitgen.wording.captions import join_with_dots

EDGE = 9
TITLE_SIZES = (60, 52, 44, 38, 32, 26, 20, 16, 12)
MOST_EMBLEMS = 6
# Where a playful cover has its stars: across and down its emblems' space, and how large.
_STARS = (
    (0.08, 0.14, 9),
    (0.92, 0.1, 12),
    (0.05, 0.6, 6),
    (0.95, 0.52, 7),
    (0.12, 0.92, 11),
    (0.89, 0.9, 8),
)


def cover_page(
    style: Style, paper: Size, title: str, games: Sequence[Game], held: Sequence[Level], count: str
) -> FixedPage:
    """Draw a cover. `held` has the levels of what is inside, and `count` says how much that is."""
    say, unit = style.language.say, paper.width / 210
    border, room = Box(0, 0, *paper).grown(-EDGE), paper.width - 2 * EDGE - 20 * unit
    write = partial(centred_lines, style, room=room)
    names = (write(title, size=size * unit, colour=style.accent, bold=True) for size in TITLE_SIZES)
    name = next((each for each in names if each.height < paper.height / 5), None)
    name = name or write(title, size=0, colour=style.accent, bold=True)
    levels = [say(f"level.{level}") for level in LEVELS if level in held]
    span = say("booklet.range", first=levels[0], last=levels[-1]) if levels[1:] else levels[0]
    under = write(join_with_dots(count, span), size=18 * unit)
    inside = write(say("booklet.games", games=[game.title for game in games]), size=15 * unit)
    if inside.height > paper.height / 8:
        inside = write(say("booklet.game_count", count=len(games)), size=15 * unit)
    owner = _draw_name_plate(style, room)
    top, foot = EDGE + 30 * unit, border.bottom - 10 * unit - owner.height
    art_top = top + name.height + under.height + 8 * unit
    art = draw_emblems(
        style, [game.look for game in games], Size(room, foot - inside.height - 12 * unit - art_top)
    )

    def centre(block: Lettering | Figure, y: float) -> Placed:
        return Placed(block, (paper.width - draw_at_width(block.drawing, room).width) / 2, y)

    return FixedPage(
        [
            Placed(Decoration(Picture(*paper, draw_border(style, border, unit))), claims=()),
            centre(Lettering(name, heading_level=1), top),
            centre(Lettering(under), top + name.height + 2 * unit),
            centre(Figure(art, say("booklet.cover")), art_top),
            centre(Lettering(inside), foot - inside.height - 7 * unit),
            centre(Lettering(owner), foot),
        ]
    )


def draw_border(style: Style, box: Box, unit: float) -> list[Mark]:
    """Hang bunting on a child's cover, and rule an adult's twice, with diamonds at the corners."""
    if not style.is_playful:
        inner = box.grown(-2.2)
        corners = product((inner.left + 5, inner.right - 5), (inner.top + 4, inner.bottom - 4))
        diamonds = [Shape(path(DIAMOND, x, y, 1.8), style.gold, style.accent) for x, y in corners]
        flourish = draw_flourish(style, round(box.width / 2))
        frames = (
            Shape(rect(box), None, style.accent, 0.8),
            Shape(rect(inner), None, style.accent, 0.2),
        )
        return [*frames, *diamonds, centre_at(flourish, box.centre[0], box.top + 20 * unit)]
    marks: list[Mark] = [Shape(rect(box, 9 * unit), None, style.accent, 1.2 * unit)]
    flags = 10
    xs = [box.left + box.width * n / flags for n in range(flags + 1)]
    ys = [box.top + (8 + 4.5 * sin(2 * pi * n / flags) ** 2) * unit for n in range(flags + 1)]
    for place, ((x, y), (next_x, next_y)) in enumerate(pairwise(zip(xs, ys, strict=True))):
        tip = (x + next_x) / 2 - (next_y - y) * 0.7, (y + next_y) / 2 + 14 * unit
        flag = path(f"M {x:f} {y:f} L {next_x:f} {next_y:f} {tip[0]:f} {tip[1]:f} Z")
        marks.append(Shape(flag, style.wash(PARTY_COLOURS[place % 4]), style.accent, 0.35))
    return marks


def draw_emblems(style: Style, looks: Sequence[Look], room: Size) -> Picture:
    """Fill the room with the games' medallions, as large as they can be."""
    styles = list(dict.fromkeys(style._replace(look=look) for look in looks))[:MOST_EMBLEMS]
    rows = split_into_rows(styles, ceil(len(styles) / 2) if len(styles) > 2 else 2)
    side = round(
        min(0.72 * room.width, 0.8 * room.width / len(rows[0]), room.height / len(rows)) - 3
    )
    drawn = [set_side_by_side([draw_medallion(own, side) for own in row], 3) for row in rows]
    marks: list[Mark] = [centre_at(stack_pictures(drawn, 0, 0.5), room.width / 2, room.height / 2)]
    for place, (across, down, most) in enumerate(_STARS if style.is_playful else ()):
        size = min(most * room.width / 172, room.height / 8)
        star = path(STAR, across * room.width - size / 2, down * room.height - size / 2, size / 100)
        marks.insert(0, Shape(star, style.wash(PARTY_COLOURS[place % 4]), style.accent, 0.3))
    return Picture(*room, marks)


def _draw_name_plate(style: Style, width: float) -> Picture:
    words = centred_lines(style, style.language.say("booklet.owner"), width - 8, 13, style.label)
    box = Box(0, 0, width, words.height + 17)
    plate = Shape(rect(box, 5 if style.is_playful else 1), None, style.accent, 0.35)
    rule = Shape(line(10, box.bottom - 4.5, width - 10, box.bottom - 4.5), None, style.rule)
    return Picture(width, box.bottom, [plate, Inset(words, (width - words.width) / 2, 2), rule])
