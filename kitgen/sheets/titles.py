"""The titles that several sheets share."""

from functools import partial

from kitgen.art.lettering import text_box
from kitgen.art.picture import Inset, Picture
from kitgen.art.style import Style
from kitgen.document.blocks import Cell, Lettering
from kitgen.document.sections import Masthead
from kitgen.puzzle.game import Game
from kitgen.puzzle.sheet import ForHost
from kitgen.wording.captions import join_with_dots, range_words, round_words
from kitgen.wording.language import Language


def round_masthead(kit: ForHost) -> Masthead:
    """Head one of the host's lists for a whole round."""
    aside = round_words(kit.language, kit.part.tables[0])
    return Masthead(kit.sheet_name, kit.game.title, aside=aside, host=True)


def column_head(style: Style, words: str) -> Cell:
    """Head a column of a table that is for writing in."""
    return [Lettering(partial(padded_head, style, words), align="centre")]


def padded_head(style: Style, words: str, room: float) -> Picture:
    box = text_box(style, words, room - 2, 10, style.label, bold=True, align=0.5)
    return Picture(box.width, box.height + 3, [Inset(box, 0, 1.5)])


def game_facts(language: Language, game: Game) -> str:
    say, players, minutes = language.say, range_words(game.players), range_words(game.minutes)
    return join_with_dots(
        players and say("sheet.players", range=players, count=game.players[-1]),
        minutes and say("sheet.minutes", range=minutes),
        game.skill,
    )
