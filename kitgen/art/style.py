"""How a page is to look and read: its colours, its sizes of type and its language."""

from typing import Literal, NamedTuple

from kitgen.art.picture import Colour
from kitgen.printing.options import PrintOptions
from kitgen.wording.language import Language

Tone = Literal["ink", "quiet", "accent", "rule", "yes", "no"]

LARGE_PRINT = 16  # points: the least that counts as large print
WHITE: Colour = (1, 1, 1)
BLACK: Colour = (0, 0, 0)


class Style(NamedTuple):
    language: Language
    mono: bool = False
    large: bool = False
    font: str | None = None  # for letters that FiraGO lacks

    def size(self, points: float) -> float:
        return max(points, LARGE_PRINT) if self.large else points

    @property
    def tails(self) -> float:
        """Give the room, in ems, that this script's letters need beneath a line of Latin ones."""
        return float(self.language.grammar.get("tails", 0))

    def colour(self, tone: Tone) -> Colour:
        found: Colour = getattr(self, tone)
        return found

    def wash(self, colour: Colour) -> Colour:
        """Give a fill that mono leaves as bare paper."""
        return WHITE if self.mono else colour

    def pen(self, colour: Colour) -> Colour:
        """Give a line colour that mono makes black."""
        return BLACK if self.mono else colour

    @property
    def ink(self) -> Colour:
        return BLACK if self.large else self.pen((0.10, 0.12, 0.16))

    @property
    def label(self) -> Colour:
        return BLACK if self.large else self.accent

    @property
    def accent(self) -> Colour:
        return self.pen((0.05, 0.26, 0.50))

    @property
    def quiet(self) -> Colour:
        return BLACK if self.large else (0.2, 0.2, 0.2) if self.mono else (0.33, 0.36, 0.42)

    @property
    def rule(self) -> Colour:
        return (0.45, 0.45, 0.45) if self.mono else (0.58, 0.63, 0.70)

    @property
    def panel(self) -> Colour:
        return self.wash((0.945, 0.962, 0.985))

    @property
    def gold(self) -> Colour:
        return self.wash((0.98, 0.76, 0.27))

    @property
    def yes(self) -> Colour:
        return self.pen((0.0, 0.42, 0.30))

    @property
    def no(self) -> Colour:
        return self.pen((0.72, 0.13, 0.10))


def players_style(options: PrintOptions, language: Language) -> Style:
    return Style(language, options.mono, options.large_print, options.font)
