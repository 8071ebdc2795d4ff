"""The two banks as text, such as A W boat3 / G C, and a move as those who cross."""

import re

from kitgen.errors import bad_input
from kitgen.small_puzzles.reading import not_a_move, split_rows
from kitgen.text import plain_text
from .model import (
    MOST_SEATS,
    MOST_TRAVELLERS,
    Party,
    River,
    Rules,
    is_safe,
    list_travellers,
    make_party,
)


def list_marks(rules: Rules, party: Party) -> list[str]:
    return [rules.kinds[kind].mark for kind in list_travellers(party)]


def layout_text(rules: Rules, river: River) -> str:
    banks = [list_marks(rules, river.near), list_marks(rules, river.far)]
    banks[river.is_boat_far].append(f"boat{river.seats}")
    return " / ".join(" ".join(bank) or "-" for bank in banks)


def parse_layout(rules: Rules, text: str) -> River:
    banks = split_rows(re.sub(r"boat\s+(?=[0-9])", "boat", plain_text(text)))
    banks = [[word for word in bank if word != "-"] for bank in banks]
    if len(banks) == 1:
        banks.append([])
    boats = [
        (side, word) for side, bank in enumerate(banks) for word in bank if word.startswith("boat")
    ]
    if len(banks) > 2 or len(boats) != 1 or not re.fullmatch("boat[0-9]{1,3}", boats[0][1]):
        raise bad_input(
            "river.shape", like=f"{' '.join(kind.mark for kind in rules.kinds)} boat3 / -"
        )
    side, boat = boats[0]
    banks[side].remove(boat)
    if not 1 <= (seats := int(boat.removeprefix("boat"))) <= MOST_SEATS:
        raise bad_input("river.seats", count=seats, most=MOST_SEATS)
    if not 1 <= (count := sum(map(len, banks))) <= MOST_TRAVELLERS:
        raise bad_input("river.crowd", count=count, most=MOST_TRAVELLERS)
    marks, parties = [kind.mark.lower() for kind in rules.kinds], []
    for name, bank in zip(("first", "second"), banks, strict=True):
        if unknown := [word for word in bank if word not in marks]:
            raise bad_input(
                "river.unknown", bank=name, word=unknown[0], known=[m.upper() for m in marks]
            )
        parties.append(make_party(rules, *map(marks.index, bank)))
        if not is_safe(rules, parties[-1]):
            raise bad_input("river.unsafe", bank=name)
    return River(parties[0], parties[1], seats, bool(side))


def move_text(rules: Rules, party: Party) -> str:
    return "+".join(list_marks(rules, party))


def parse_move(rules: Rules, text: str) -> Party:
    marks = [kind.mark.lower() for kind in rules.kinds]
    letters = re.sub(r"\band\b|[\s+&.→←]", "", plain_text(text))
    has_several = "+" in text and re.search(r"\w\s+\w", text)  # as "A+G A" has
    if has_several or not 0 < len(letters) <= MOST_TRAVELLERS or not set(letters) <= set(marks):
        raise not_a_move(text, "+".join(marks[:2]).upper())
    return make_party(rules, *map(marks.index, letters))
