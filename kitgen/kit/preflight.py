"""Find what cannot be printed before any long work starts: a size, or a character."""

from collections.abc import Iterable

from kitgen.art.fonts import is_plain
from kitgen.art.shaping import NoGlyph, load_hosts_font, shape_text
from kitgen.messages import Message
from kitgen.printing.options import PrintOptions
from kitgen.progress import Progress
from kitgen.puzzle.game import Game
from kitgen.wording.language import Language


def check_fit(game: Game, options: PrintOptions, language: Language) -> None:
    """Refuse a font that is none, and pieces that do not fit the paper."""
    if options.font:
        load_hosts_font(options.font)
    game.family.materials.check_fit(game, options, language)


def unprintable(texts: Iterable[str], font: str | None, progress: Progress) -> dict[str, Message]:
    """Give each text that has a character with no glyph, and what to do about it."""
    faults = {}
    for words in texts:
        progress.poll()
        try:
            if not is_plain(words):
                shape_text(words, True, font)
        except NoGlyph as error:
            faults[words] = error.problem
    return faults
