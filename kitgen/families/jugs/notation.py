"""Jugs and moves as text, such as 0/5 0/3 = 4, and A-B."""

import re

from kitgen.errors import bad_input
from kitgen.small_puzzles.reading import not_a_move, read_pair
from kitgen.text import plain_text
from .model import DRAIN, LARGEST, NAMES, TAP, Jugs, Pour, Rules


def layout_text(rules: Rules, jugs: Jugs) -> str:
    each = (f"{held}/{size}" for held, size in zip(jugs.held, jugs.sizes, strict=True))
    return f"{' '.join(each)} = {jugs.wanted}"


def parse_layout(rules: Rules, text: str) -> Jugs:
    listed, _, wanted = (part.strip() for part in plain_text(text).partition("="))
    words = re.sub(r"\s*/\s*", "/", listed).replace(",", " ").split()
    if not re.fullmatch("[0-9]{1,6}", wanted):
        raise bad_input("jugs.no_amount")
    if not 2 <= len(words) <= len(NAMES):
        raise bad_input("jugs.count", count=len(words))
    pairs = []
    for name, word in zip(NAMES, words, strict=False):
        if not (found := re.fullmatch("([0-9]{1,6})/([0-9]{1,6})", word)):
            raise bad_input("jugs.unreadable", name=name, word=word)
        held, size = map(int, found.groups())
        if not 1 <= size <= LARGEST:
            raise bad_input("jugs.size", name=name, size=size, most=LARGEST)
        if held > size:
            raise bad_input("jugs.overfull", name=name, held=held, size=size)
        pairs.append((held, size))
    if not int(wanted):
        raise bad_input("jugs.no_amount")
    amounts, sizes = zip(*pairs, strict=True)
    return Jugs(amounts, sizes, int(wanted))


def move_text(rules: Rules, move: Pour) -> str:
    if move.source == TAP:
        return f"fill {NAMES[move.target]}"
    if move.target == DRAIN:
        return f"empty {NAMES[move.source]}"
    return f"{NAMES[move.source]}-{NAMES[move.target]}"


def parse_move(rules: Rules, text: str) -> Pour:
    words = re.sub(r"\b(?:jug|pour)\b|\.$", "", plain_text(text).strip())
    index = NAMES.lower().index
    if found := re.fullmatch(r"(fill|f|empty|e)\s*([abc])", words.strip()):
        return Pour(TAP, index(found[2])) if found[1][0] == "f" else Pour(index(found[2]), DRAIN)
    if (pair := read_pair(words.replace("into", "to"), "[abc]")) and pair[0] != pair[1]:
        return Pour(*map(index, pair))
    raise not_a_move(text, "fill A; A-B; empty B")
