"""The mistakes that people make with jugs."""

from collections.abc import Iterator

from kitgen.puzzle.question import Misplay, Questioning
from kitgen.wording.language import Language
from .model import DRAIN, LARGEST_DEALT, NAMES, TAP, Jugs, Pour, Rules
from .rules import find_invariant
from .wording import short_move


def list_misplays(rules: Rules, jugs: Jugs, move: Pour) -> Iterator[Misplay]:
    source, target = move
    if TAP in move:
        return

    def leave(in_source: int, in_target: int) -> Jugs:
        amounts = {source: in_source, target: min(in_target, jugs.sizes[target])}
        return jugs._replace(held=tuple(amounts.get(n, held) for n, held in enumerate(jugs.held)))

    had, total = jugs.held[source], jugs.held[source] + jugs.held[target]
    yield Misplay(leave(0, total), "spills")
    yield Misplay(leave(had, total), "keeps_water")
    if jugs.held[target] <= jugs.sizes[source] and had <= jugs.sizes[target]:
        yield Misplay(leave(jugs.held[target], had), "swaps")


def list_suspects(rules: Rules, jugs: Jugs) -> Iterator[Jugs]:
    """Round the sizes and amounts to multiples of a number that the wanted amount is not."""
    for divisor in 2, 3:
        sizes = tuple(-(-size // divisor) * divisor for size in jugs.sizes)
        held = tuple(-(-amount // divisor) * divisor for amount in jugs.held)
        if jugs.wanted % divisor and len(set(sizes)) == len(sizes) and max(sizes) <= LARGEST_DEALT:
            yield Jugs(held, sizes, jugs.wanted)


def write_move(language: Language, rules: Rules, move: Pour) -> str:
    if TAP in move or DRAIN in move:
        return short_move(language, rules, move)
    return language.say("ask.pour", source=NAMES[move.source], target=NAMES[move.target])


QUESTIONING = Questioning(
    list_misplays=list_misplays,
    list_suspects=list_suspects,
    find_invariant=find_invariant,
    write_move=write_move,
)
