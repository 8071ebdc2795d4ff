"""Check that what is about to be drawn will print properly."""

from collections.abc import Sequence
from itertools import islice

from kitgen.art.look import LARGE_PRINT, Look
from kitgen.art.picture import Picture
from kitgen.errors import BadInput
from kitgen.messages import message
from kitgen.printing.paper import MARGIN, Box, Size

SPILL = 0.6  # how far a picture's ink may pass its own edge: half of its heaviest line


class Misprint(BadInput):
    """A page would come out wrong."""


def check_picture(picture: Picture, look: Look) -> None:
    """Refuse a picture whose ink overflows it, or whose words collide or are too small."""
    words = sorted(picture.words, key=lambda word: word[0].top)
    room = picture.box.grown(SPILL)
    for place, (box, label) in enumerate(words):
        if not room.holds(box):
            raise Misprint(message("misprint.words_overflow", words=label.text))
        if look.large and label.size < LARGE_PRINT:
            raise Misprint(message("misprint.too_small", words=label.text))
        core = box.grown(-0.05)
        for other_box, other in islice(words, place + 1, None):
            if other_box.top >= box.bottom:
                break
            if core.overlaps(other_box):
                raise Misprint(message("misprint.collision", words=label.text, other=other.text))
    if not room.holds(picture.ink):
        raise Misprint(message("misprint.picture_overflows"))


def check_place(page: Size, taken: Sequence[Box], claims: Sequence[Box], ink: Box) -> None:
    """Refuse ink in the paper's margin, and a claim on a place that is taken."""
    if not Box(0, 0, *page).grown(0.001 - MARGIN).holds(ink):
        raise Misprint(message("misprint.in_margin", margin=MARGIN))
    for claim in claims:
        if any(map(claim.grown(-0.01).overlaps, taken)):
            raise Misprint(message("misprint.overlap", left=claim.left, top=claim.top))
