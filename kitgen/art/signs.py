"""The shapes that mark cards and pieces, as outlines and as characters."""

from math import cos, pi, sin

_STAR = " L ".join(
    f"{50 + radius * sin(n * pi / 5):.1f} {55 - radius * cos(n * pi / 5):.1f}"
    for n, radius in enumerate([52, 23] * 5)
)
# Each in a square of 100.
SIGN_OUTLINES = {
    "circle": "M 50 5 C 75 5 95 25 95 50 C 95 75 75 95 50 95 C 25 95 5 75 5 50 C 5 25 25 5 50 5 Z",
    "triangle": "M 50 4 L 99 92 1 92 Z",
    "square": "M 10 10 L 90 10 90 90 10 90 Z",
    "star": f"M {_STAR} Z",
    "diamond": "M 50 0 C 61 18 74 35 89 50 C 74 65 61 82 50 100 C 39 82 26 65 11 50"
    " C 26 35 39 18 50 0 Z",
    "heart": "M 50 98 C 40 76 4 56 4 29 C 4 14 14 4 27 4 C 38 4 47 12 50 24 C 53 12 62 4 73 4"
    " C 86 4 96 14 96 29 C 96 56 60 76 50 98 Z",
    "spade": "M 50 0 C 61 21 94 38 94 61 C 94 74 85 82 74 82 C 65 82 58 77 54 70"
    " C 55 84 59 93 67 100 L 33 100 C 41 93 45 84 46 70 C 42 77 35 82 26 82 C 15 82 6 74 6 61"
    " C 6 38 39 21 50 0 Z",
    "club": "M 50 0 C 63 0 72 10 72 22 C 72 29 68 36 62 42 C 67 39 71 37 77 37 C 89 37 98 47 98 59"
    " C 98 72 89 82 76 82 C 66 82 58 76 54 67 C 54 82 58 93 67 100 L 33 100 C 42 93 46 82 46 67"
    " C 42 76 34 82 24 82 C 11 82 2 72 2 59 C 2 47 11 37 23 37 C 29 37 33 39 38 42"
    " C 32 36 28 29 28 22 C 28 10 37 0 50 0 Z",
}
SIGN_CHARACTERS = dict(zip(SIGN_OUTLINES, "●▲■★♦♥♠♣", strict=True))
