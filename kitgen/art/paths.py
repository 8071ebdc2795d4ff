"""Outlines, as PDF writes them, each with the box that holds it. Lengths are millimetres."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from kitgen.printing.paper import Box

_ARC = 0.4477  # a quarter circle's control points lie this share of the radius from the corner


# A Box's four sides. A class has a few hundred thousand of these, and a bare tuple costs far less.
Edges = tuple[float, float, float, float]


class Path(NamedTuple):
    operators: str  # as PDF writes them
    box: Box


def enclose_boxes(boxes: Iterable[Edges]) -> Box:
    # Most pictures have two or three marks, for which this takes half as long as min and max.
    (left, top, right, bottom), *others = boxes
    for other_left, other_top, other_right, other_bottom in others:
        left = other_left if other_left < left else left
        top = other_top if other_top < top else top
        right = other_right if other_right > right else right
        bottom = other_bottom if other_bottom > bottom else bottom
    return Box(left, top, right, bottom)


@cache
def _parse_commands(drawing: str) -> list[tuple[str, list[float]]]:
    found = re.findall(r"([MLCZ])([^MLCZ]*)", drawing)
    return [(verb, [float(number) for number in numbers.split()]) for verb, numbers in found]


def path(drawing: str, x: float = 0, y: float = 0, scale: float = 1, mirror: int = 1) -> Path:
    """Read the absolute M, L, C and Z commands of SVG. An L may carry several points."""
    operators = []
    xs: list[float] = []
    ys: list[float] = []
    for verb, numbers in _parse_commands(drawing):
        across = [x + mirror * scale * number for number in numbers[::2]]
        down = [y + scale * number for number in numbers[1::2]]
        points = [f"{a:.3f} {b:.3f}" for a, b in zip(across, down, strict=True)]
        if verb == "L":
            operators += [f"{point} l" for point in points]
        else:
            operators += [*points, {"M": "m", "C": "c", "Z": "h"}[verb]]
        xs += across
        ys += down
    return Path(" ".join(operators), Box(min(xs), min(ys), max(xs), max(ys)))


def lines(segments: Iterable[tuple[float, float, float, float]]) -> Path:
    segments = list(segments)
    operators = " ".join(f"{a:.3f} {b:.3f} m {c:.3f} {d:.3f} l" for a, b, c, d in segments)
    boxes = (Box(min(a, c), min(b, d), max(a, c), max(b, d)) for a, b, c, d in segments)
    return Path(operators, enclose_boxes(boxes))


def line(x1: float, y1: float, x2: float, y2: float) -> Path:
    return lines([(x1, y1, x2, y2)])


@lru_cache(maxsize=1024)
def rect(box: Box, radius: float = 0) -> Path:
    left, top, right, bottom = box
    if not radius:
        return Path(f"{left:.3f} {top:.3f} {box.width:.3f} {box.height:.3f} re", box)
    r, k = radius, radius * _ARC
    steps = (
        (left + r, top, "m"),
        (right - r, top, "l"),
        (right - k, top, right, top + k, right, top + r, "c"),
        (right, bottom - r, "l"),
        (right, bottom - k, right - k, bottom, right - r, bottom, "c"),
        (left + r, bottom, "l"),
        (left + k, bottom, left, bottom - k, left, bottom - r, "c"),
        (left, top + r, "l"),
        (left, top + k, left + k, top, left + r, top, "c h"),
    )
    return Path(" ".join(p if isinstance(p, str) else f"{p:.3f}" for s in steps for p in s), box)


def circle(x: float, y: float, radius: float) -> Path:
    return rect(Box(x, y, x, y).grown(radius), radius)
