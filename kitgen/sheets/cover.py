"""A booklet's cover: the host's title, some of the pieces, and whose it is."""

from collections.abc import Sequence
from functools import partial

from kitgen.art.lettering import set_text, text_box
from kitgen.art.paths import line, rect
from kitgen.art.picture import Picture, Shape, mirror_picture
from kitgen.art.style import WHITE, Style
from kitgen.document.elements import Decoration, Figure, Lettering
from kitgen.document.sections import Document, FixedPage, Placed
from kitgen.printing.paper import Box, Size
from kitgen.puzzle.game import Game

EDGE = 12
TITLE_SIZES = (48, 40, 32, 26, 20, 16)
AROUND_TITLE = 32  # millimetres of its band, with the subtitle


def cover_sheet(
    style: Style, paper: Size, title: str, subtitle: str, games: Sequence[Game]
) -> Document:
    say, width = style.language.say, paper.width - 2 * EDGE
    room, usual_band, ink = width - 24, 0.33 * paper.height, style.ink if style.mono else WHITE
    for size in TITLE_SIZES:
        name = text_box(style, title, room, size, ink, bold=True, align=0.5)
        if name.height < usual_band - AROUND_TITLE:
            break
    band = Box(0, 0, width, max(usual_band, name.height + AROUND_TITLE))
    page = Box(0, 0, width, paper.height - 2 * EDGE)
    fills = {page: style.panel, band: style.wash(style.accent)}
    ground = [Shape(rect(box, 6), fill, style.accent, 0.6) for box, fill in fills.items()]
    gold = ink if style.mono else style.gold
    under = text_box(style, subtitle, room, 18, gold, bold=True, align=0.5)
    top = EDGE + (band.height - name.height - under.height - 4) / 2
    family = games[0].family
    art = family.pictures.cover_picture(style, [game for game in games if game.family is family])
    owner = set_text(style, say("booklet.owner"), 0, 5, 14, style.quiet)
    rule = Shape(line(owner.width + 3, 7.5, room, 7.5), None, style.quiet)
    signing = Picture(room, 10, [owner, rule])
    signing = mirror_picture(signing) if style.language.right_to_left else signing
    foot = paper.height - EDGE - 24
    inside = _contents(style, games, room, foot - EDGE - band.height - art.height - 14)
    middle = (EDGE + band.height + foot - inside.height - 8) / 2

    def across(block: Lettering | Figure, picture: Picture, y: float) -> Placed:
        return Placed(block, (paper.width - picture.width) / 2, y)

    placed = [
        Placed(Decoration(Picture(width, page.height, ground)), EDGE, EDGE, ()),
        across(Lettering(name, heading_level=1), name, top),
        across(Lettering(under), under, top + name.height + 4),
        across(Figure(art, say("booklet.cover")), art, middle - art.height / 2),
        across(Lettering(inside), inside, foot - inside.height - 6),
        across(Lettering(signing), signing, foot),
    ]
    return Document(title, style, paper, [FixedPage(placed)])


def _contents(style: Style, games: Sequence[Game], width: float, height: float) -> Picture:
    """Name the games, or where there is no room for them all, count them."""
    say = style.language.say
    write = partial(text_box, style, room=width, size=14, colour=style.quiet, align=0.5)
    named = write(say("booklet.games", games=[game.title for game in games]))
    return named if named.height <= height else write(say("booklet.game_count", count=len(games)))
