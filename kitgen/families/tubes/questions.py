"""The mistakes that people make with tubes."""

from collections.abc import Iterator
from itertools import permutations

from kitgen.puzzle.question import Misplay, Questioning, Slip
from kitgen.wording.language import Language
from .model import Move, Rules, Tubes, measure_height
from .rules import after


def list_slips(rules: Rules, tubes: Tubes) -> Iterator[Slip]:
    for source, target in permutations(range(len(tubes)), 2):
        if tubes[source] and tubes[target]:
            is_full = len(tubes[target]) == measure_height(tubes)
            if is_full != (tubes[source][-1] != tubes[target][-1]):
                move = Move(source, target)
                yield Slip(move, after(rules, tubes, move), "any_room" if is_full else "any_suit")


def list_misplays(rules: Rules, tubes: Tubes, move: Move) -> Iterator[Misplay]:
    if len(tubes[move.source]) > 1:
        yield Misplay(after(rules, after(rules, tubes, move), move), "moves_all")


def write_move(language: Language, rules: Rules, move: Move) -> str:
    return language.say("ask.from_to", source=move.source + 1, target=move.target + 1)


QUESTIONING = Questioning(list_slips, list_misplays, write_move=write_move)
