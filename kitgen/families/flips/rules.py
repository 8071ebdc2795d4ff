"""Turning over the top of a stack, and the starts that numbers deal."""

from functools import partial
from itertools import permutations

from kitgen.puzzle.game import Form
from kitgen.small_puzzles.pool import Pool, choose_starts, measure_distances
from kitgen.small_puzzles.solving import list_neighbours
from .model import Flip, Rules, Stack
from .notation import layout_text


def legal_moves(rules: Rules, stack: Stack) -> range:
    return range(2, len(stack) + 1)


def objection(rules: Rules, stack: Stack, flip: Flip) -> str | None:
    return "too_few" if flip < 2 else "no_piece" if flip > len(stack) else None


def after(rules: Rules, stack: Stack, flip: Flip) -> Stack:
    return stack[:-flip] + stack[-flip:][::-1]


def won(rules: Rules, stack: Stack) -> bool:
    return stack == tuple(range(len(stack), 0, -1))


def canonical_form(rules: Rules, stack: Stack) -> Form:
    return stack


def make_pool(rules: Rules) -> Pool:
    starts = [stack for height in rules.heights for stack in permutations(range(1, height + 1))]
    distances = measure_distances(starts, partial(list_neighbours, rules), partial(won, rules))
    chosen = choose_starts(starts, distances, rules.lengths, partial(layout_text, rules))
    return Pool(chosen, distances)
