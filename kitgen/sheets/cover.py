"""A booklet's cover: the host's title, some of the pieces, and whose it is."""

from collections.abc import Sequence
from functools import partial

from kitgen.art.lettering import text, text_box
from kitgen.art.mirror import mirrored
from kitgen.art.picture import Inset, Mark, Picture, Shape, line, rect
from kitgen.art.style import WHITE, Style
from kitgen.document.blocks import Decoration, Figure, Lettering
from kitgen.document.sections import Document, FixedPage, Placed
from kitgen.families.cards.art.miniatures import peg
from kitgen.families.cards.art.pieces import front
from kitgen.families.cards.model import Game
from kitgen.printing.paper import Box, Size

EDGE = 12
CARD = Size(49, 66)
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
    ground = [
        Shape(rect(Box(0, 0, width, paper.height - 2 * EDGE), 6), style.panel, style.accent, 0.6)
    ]
    ground += [Shape(rect(band, 6), style.wash(style.accent), style.accent, 0.6)]
    under = text_box(
        style, subtitle, room, 18, ink if style.mono else style.gold, bold=True, align=0.5
    )
    top = EDGE + (band.height - name.height - under.height - 4) / 2
    art = _pieces(style, games)
    owner = text(style, say("booklet.owner"), 0, 5, 14, style.quiet)
    signing = Picture(
        room, 10, [owner, Shape(line(owner.width + 3, 7.5, room, 7.5), None, style.quiet)]
    )
    signing = mirrored(signing) if style.language.right_to_left else signing
    foot = paper.height - EDGE - 24
    inside = _contents(style, games, room, foot - EDGE - band.height - art.height - 14)
    middle = (EDGE + band.height + foot - inside.height - 8) / 2

    def across(block: Lettering | Figure, picture: Picture, y: float) -> Placed:
        return Placed(block, (paper.width - picture.width) / 2, y)

    placed = [
        Placed(Decoration(Picture(width, paper.height - 2 * EDGE, ground)), EDGE, EDGE, ()),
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


def _pieces(style: Style, games: Sequence[Game]) -> Picture:
    """Lay out three of the first game's cards in an arch, or build its tower."""
    deck = next(
        (g.rules.deck for g in games if g.rules.deck.pieces == "cards"), games[0].rules.deck
    )
    if deck.on_pegs:
        return peg(style, deck, deck.faces[::-1], min(60, 200 / (deck.ranks + 0.5)), 0)
    marks: list[Mark] = []
    for place, rise in enumerate((12, 0, 12)):
        card = deck.card(max(1, deck.ranks - place), deck.suits[place % len(deck.suits)])
        edge = Shape(rect(Box(0, 0, *CARD), 3.5), WHITE, style.quiet, 0.3)
        face = Picture(*CARD, [edge, Inset(front(style, deck, card, CARD, 0, 0), 0, 0)])
        marks.append(Inset(face, place * (CARD.width + 5), rise))
    return Picture(3 * CARD.width + 10, CARD.height + 12, marks)
