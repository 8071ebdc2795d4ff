"""A stack as text, from the bottom, and a move as how many are turned."""

import re

from kitgen.errors import bad_input
from kitgen.small_puzzles.reading import not_a_move
from kitgen.text import plain_text
from .model import FEWEST, MOST, Flip, Rules, Stack


def layout_text(rules: Rules, stack: Stack) -> str:
    return " ".join(map(str, stack))


def parse_layout(rules: Rules, text: str) -> Stack:
    words = plain_text(text).replace(",", " ").split()
    if not FEWEST <= len(words) <= MOST:
        raise bad_input("flips.count", count=len(words), least=FEWEST, most=MOST)
    sizes = [str(size) for size in range(1, len(words) + 1)]
    for place, word in enumerate(words):
        if word not in sizes or word in words[:place]:
            missing = next(size for size in sizes if size not in words)
            raise bad_input(
                "flips.wrong", place=place + 1, word=word, missing=missing, most=len(words)
            )
    return tuple(map(int, words))


def move_text(rules: Rules, flip: Flip) -> str:
    return f"flip {flip}"


def parse_move(rules: Rules, text: str) -> Flip:
    if found := re.fullmatch(
        r"(?:flip |turn |over |the |top )*([0-9]{1,2})\.?", plain_text(text).strip()
    ):
        return int(found[1])
    raise not_a_move(text, "flip 3")
