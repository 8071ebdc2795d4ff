"""The titles that several sheets share."""

from functools import partial

from kitgen.activity.model import Game
from kitgen.art.lettering import text_box
from kitgen.art.look import Look
from kitgen.art.picture import Inset, Picture
from kitgen.document.blocks import Cell, Lettering
from kitgen.document.sections import Masthead
from kitgen.printing.plan import Seat
from kitgen.wording.captions import round_words


def round_masthead(look: Look, game: Game, kind: str, seat: Seat) -> Masthead:
    """Head one of the host's lists for the whole round that a seat is in."""
    return Masthead(kind, game.title, aside=round_words(look.language, seat), host=True)


def column_head(look: Look, words: str) -> Cell:
    """Head a column of a table that is for writing in."""
    return [Lettering(partial(padded_head, look, words), align="centre")]


def padded_head(look: Look, words: str, room: float) -> Picture:
    box = text_box(look, words, room - 2, 10, look.label, bold=True, align=0.5)
    return Picture(box.width, box.height + 3, [Inset(box, 0, 1.5)])


def sheet_title(look: Look, game: Game, kind: str) -> str:
    return look.language.say("sheet.title", game=game.title, sheet=kind)
