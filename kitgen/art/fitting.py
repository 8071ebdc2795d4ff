"""Draw a diagram as large as its room allows."""

from collections.abc import Callable

from kitgen.art.picture import Picture
from kitgen.art.style import Style

SMALLEST = 6.5  # points


def draw_to_fit(
    style: Style, draw: Callable[[float], Picture], size: float, width: float, height: float = 1e6
) -> Picture:
    """Draw at the largest lettering, up to `size`, that fits. Sizes step so that cards recur."""
    least = style.size(SMALLEST)
    size = max(least, round(2 * size) / 2)
    while True:
        picture = draw(size)
        excess = max(picture.width / width, picture.height / height)
        if excess <= 1 or size == least:
            return picture
        size = max(least, min(size - 0.5, int(2 * size / excess) / 2))
