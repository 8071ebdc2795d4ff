"""Tubes as text, each from the bottom, and a move as two tubes' numbers."""

from collections import Counter

from kitgen.errors import bad_input
from kitgen.small_puzzles.reading import not_a_move, read_pair, split_rows
from .model import COLOURS, MOST_TUBES, TALLEST, Move, Rules, Tubes


def layout_text(rules: Rules, tubes: Tubes) -> str:
    return " / ".join(" ".join(tube) or "-" for tube in tubes)


def parse_layout(rules: Rules, text: str) -> Tubes:
    rows = ["".join(words).upper() for words in split_rows(text)]
    tubes = tuple("" if row in ("-", ".") else row for row in rows)
    if not 3 <= len(tubes) <= MOST_TUBES:
        raise bad_input("tubes.count", count=len(tubes), most=MOST_TUBES)
    for number, tube in enumerate(tubes, start=1):
        if unknown := [mark for mark in tube if mark not in COLOURS]:
            raise bad_input("tubes.unknown", number=number, mark=unknown[0], known=list(COLOURS))
    counts = Counter("".join(tubes))
    height = Counter(counts.values()).most_common(1)[0][0] if counts else 0
    if odd := [colour for colour in sorted(counts) if counts[colour] != height]:
        raise bad_input("tubes.uneven", colour=odd[0], count=counts[odd[0]], usual=height)
    if not 2 <= height <= TALLEST or len(counts) < 2:
        raise bad_input("tubes.height", most=TALLEST)
    for number, tube in enumerate(tubes, start=1):
        if len(tube) > height:
            raise bad_input("tubes.overfull", number=number, count=len(tube), height=height)
    return tubes


def move_text(rules: Rules, move: Move) -> str:
    return f"{move.source + 1}-{move.target + 1}"


def parse_move(rules: Rules, text: str) -> Move:
    if pair := read_pair(text, "[0-9]"):
        return Move(*(int(number) - 1 for number in pair))
    raise not_a_move(text, "1-3")
