"""The mistakes that people make in turning a stack."""

from collections.abc import Iterator

from kitgen.puzzle.question import Misplay, Questioning
from kitgen.wording.language import Language
from .model import Flip, Rules, Stack


def list_misplays(rules: Rules, stack: Stack, flip: Flip) -> Iterator[Misplay]:
    yield Misplay(stack[:flip][::-1] + stack[flip:], "from_bottom")
    yield Misplay(stack[-flip:] + stack[:-flip], "keeps_order")


def write_move(language: Language, rules: Rules, flip: Flip) -> str:
    return language.say("flip.move", number=flip).rstrip(".")


QUESTIONING = Questioning(list_misplays=list_misplays, write_move=write_move)
