"""The titles that several sheets share."""

from kitgen.activity.model import Game
from kitgen.art.look import Look
from kitgen.document.sections import Masthead
from kitgen.printing.plan import Seat
from kitgen.wording.captions import round_words


def round_masthead(look: Look, game: Game, kind: str, seat: Seat) -> Masthead:
    """Head one of the host's lists for the whole round that a seat is in."""
    return Masthead(kind, game.title, aside=round_words(look.language, seat), host=True)


def sheet_title(look: Look, game: Game, kind: str) -> str:
    return look.language.say("sheet.title", game=game.title, sheet=kind)
