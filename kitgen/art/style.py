"""How a page is to look and read: its colours, its sizes of type and its language."""

from typing import Literal, NamedTuple

from kitgen.activity.look import ACCENTS, Look
from kitgen.art.picture import Colour
from kitgen.printing.options import LARGE_PRINT, PrintOptions
from kitgen.wording.language import Language

Tone = Literal["ink", "quiet", "accent", "rule", "yes", "no", "must"]

WHITE: Colour = (1, 1, 1)
BLACK: Colour = (0, 0, 0)
FINEST_LINE = 0.15  # millimetres: a copier may lose a finer one


class Style(NamedTuple):
    language: Language
    mono: bool = False
    least_type: float = 0  # points: no type is smaller
    font: str | None = None  # for letters that FiraGO lacks
    look: Look = Look()

    def size(self, points: float) -> float:
        return max(points, self.least_type)

    @property
    def large(self) -> bool:
        return self.least_type >= LARGE_PRINT

    @property
    def is_playful(self) -> bool:
        return self.look.mood == "playful"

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

    def line_weight(self, weight: float) -> float:
        """Thin a line that mono has made black, to spare toner. Large print needs it whole."""
        if self.mono and not self.large:
            return min(weight, max(FINEST_LINE, 0.6 * weight))
        return weight

    @property
    def ink(self) -> Colour:
        return BLACK if self.large else self.pen((0.10, 0.12, 0.16))

    @property
    def label(self) -> Colour:
        return BLACK if self.large else self.accent

    @property
    def accent(self) -> Colour:
        return self.pen(ACCENTS[self.look.accent])

    @property
    def quiet(self) -> Colour:
        return BLACK if self.large else (0.2, 0.2, 0.2) if self.mono else (0.33, 0.36, 0.42)

    @property
    def rule(self) -> Colour:
        return (0.45, 0.45, 0.45) if self.mono else (0.58, 0.63, 0.70)

    @property
    def panel(self) -> Colour:
        return self.tint(0.04)

    def tint(self, strength: float) -> Colour:
        """Give a fill of the accent, thinned with white."""
        red, green, blue = (round(1 - strength * (1 - c), 3) for c in ACCENTS[self.look.accent])
        return self.wash((red, green, blue))

    @property
    def gold(self) -> Colour:
        return self.wash((0.98, 0.76, 0.27))

    @property
    def yes(self) -> Colour:
        return self.pen((0.0, 0.42, 0.30))

    @property
    def no(self) -> Colour:
        return self.pen((0.72, 0.13, 0.10))

    @property
    def must(self) -> Colour:
        return self.pen((0.10, 0.25, 0.65))


def players_style(options: PrintOptions, language: Language, look: Look) -> Style:
    return Style(language, options.mono, options.least_type, options.font, look)
