"""Words in each language that is read at one table, for the sheets that its players share."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from kitgen.art.lettering import text_box
from kitgen.art.picture import Colour
from kitgen.art.style import Style
from kitgen.document.blocks import Lettering
from kitgen.printing.plan import Table
from kitgen.wording.language import Language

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
    return block if own is page else replace(block, language=own.language.code)


def sentence(
    page: Style, own: Style, words: str, room: float, size: float, colour: Colour | None = None
) -> Lettering:
    """Set words to start at the side where their own language does."""
    is_turned = runs_against(page, own)
    box = text_box(own, words, room, size, colour, align=int(is_turned))
    return marked(Lettering(box, align="end" if is_turned else "start"), page, own)
