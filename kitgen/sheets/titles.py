"""The titles that several sheets share, and words in each language that is read at one table."""

from collections.abc import Callable, Mapping, Sequence

from kitgen.art.lettering import SMALLEST, text_box
from kitgen.art.picture import Colour, Inset, Picture
from kitgen.art.style import Style
from kitgen.document.elements import Lettering
from kitgen.document.sections import Masthead
from kitgen.printing.options import LARGE_PRINT
from kitgen.printing.paper import PAPERS, Size
from kitgen.printing.plan import Table
from kitgen.puzzle.game import NO_OLDEST, Game
from kitgen.puzzle.sheet import ForHost
from kitgen.wording.captions import join_with_dots, range_words, round_words
from kitgen.wording.language import Language


def round_masthead(kit: ForHost) -> Masthead:
    """Head one of the host's lists for a whole round."""
    aside = round_words(kit.language, kit.part.tables[0])
    return Masthead(kit.sheet_name, kit.game.title, aside=aside, host=True)


def padded_head(style: Style, words: str, room: float) -> Picture:
    box = text_box(style, words, room - 2, 10, style.label, bold=True, align=0.5)
    return Picture(box.width, box.height + 3, [Inset(box, 0, 1.5)])


def age_words(language: Language, game: Game) -> str:
    if not game.ages:
        return ""
    if game.ages[1] >= NO_OLDEST:
        return language.say("sheet.ages_from", youngest=game.ages[0])
    return language.say("sheet.ages", range=range_words(game.ages))


def game_facts(language: Language, game: Game) -> str:
    say, players, minutes = language.say, range_words(game.players), range_words(game.minutes)
    return join_with_dots(
        age_words(language, game),
        players and say("sheet.players", range=players, count=game.players[-1]),
        minutes and say("sheet.minutes", range=minutes),
        game.skill,
    )


Styles = Sequence[Style]  # alike but for their language; the first is the page's own


def styles_at(table: Table, page: Style, languages: Mapping[str, Language]) -> tuple[Style, ...]:
    others = sorted(set(table.readers) - {page.language.code})
    return page, *(page._replace(language=languages[code]) for code in others)


def in_each(styles: Styles, say: Callable[[Language], str]) -> dict[str, Style]:
    """Give some words in each language, but only once where two languages agree."""
    said: dict[str, Style] = {}
    for style in styles:
        said.setdefault(say(style.language), style)
    return said


def label_in_each(styles: Styles, name: str, **facts: object) -> str:
    return " / ".join(in_each(styles, lambda language: language.say(name, **facts)))


def runs_against(page: Style, own: Style) -> bool:
    return own.language.right_to_left != page.language.right_to_left


def marked(block: Lettering, page: Style, own: Style) -> Lettering:
    """Tell a screen reader of words that are not in the page's language."""
    return block if own is page else block._replace(language=own.language.code)


def sentence(
    page: Style, own: Style, words: str, room: float, size: float, colour: Colour | None = None
) -> Lettering:
    """Set words to start at the side where their own language does."""
    is_turned = runs_against(page, own)
    box = text_box(own, words, room, size, colour, align=int(is_turned))
    return marked(Lettering(box, align="end" if is_turned else "start"), page, own)


def can_frame(style: Style, paper: Size) -> bool:
    """See if a puzzle surely fits a page, as one in a frame must."""
    return style.size(12) <= LARGE_PRINT * paper.height / PAPERS["letter"].height


def keep_legible(style: Style) -> Style:
    """Give the style for a small picture whose numbers must be read."""
    return style._replace(least_type=max(style.least_type, SMALLEST))
