"""Check that what is about to be drawn will print properly."""

from collections.abc import Sequence
from operator import itemgetter

from kitgen.art.paths import Edges
from kitgen.art.picture import Label, Picture
from kitgen.art.style import Style
from kitgen.errors import BadInput
from kitgen.messages import message
from kitgen.printing.options import LARGE_PRINT
from kitgen.printing.paper import MARGIN, Box, Size

SPILL = 0.6  # how far a picture's ink may pass its own edge: half of its heaviest line
TOUCH = 0.05  # how far two labels may overlap and only touch


class Misprint(BadInput):
    """A page would come out wrong."""


def check_picture(picture: Picture, style: Style) -> None:
    """Refuse a picture whose ink overflows it, or whose words collide or are too small."""
    room = Box(-SPILL, -SPILL, picture.width + SPILL, picture.height + SPILL)
    if not room.holds(picture.ink):
        for box, label in picture.words:
            if not room.holds(Box(*box)):
                raise Misprint(message("misprint.words_overflow", words=label.text))
        raise Misprint(message("misprint.picture_overflows"))
    # A whole table that no page can hold at a larger size may come down to large print.
    least = min(style.least_type, LARGE_PRINT)
    for _, label in picture.words:
        if label.size < least:
            raise Misprint(message("misprint.too_small", words=label.text))
    _check_apart(picture.words)


def _check_apart(words: Sequence[tuple[Edges, Label]]) -> None:
    """Sweep from left to right, so that a label meets only those that start within its width."""
    words = sorted(words, key=itemgetter(0))
    for place, ((left, top, right, bottom), label) in enumerate(words, start=1):
        for (other_left, other_top, other_right, other_bottom), other in words[place:]:
            if other_left >= right - TOUCH:
                break
            if (
                left + TOUCH < other_right
                and top + TOUCH < other_bottom
                and other_top < bottom - TOUCH
            ):
                raise Misprint(message("misprint.collision", words=label.text, other=other.text))


def check_place(page: Size, taken: Sequence[Box], claims: Sequence[Box], ink: Box) -> None:
    """Refuse ink in the paper's margin, and a claim on a place that is taken."""
    if not Box(0, 0, *page).grown(0.001 - MARGIN).holds(ink):
        raise Misprint(message("misprint.in_margin", margin=MARGIN))
    for claim in claims:
        if any(map(claim.grown(-0.01).overlaps, taken)):
            raise Misprint(message("misprint.overlap", left=claim.left, top=claim.top))
