"""The general solver against the referee, and its pruning against plain exhaustive search."""

from collections import Counter, deque
from dataclasses import replace
from random import Random

import pytest
from pages import SILENT
from random_games import random_rules

from kitgen.families.cards.rules.deal_numbers import numbered
from kitgen.families.cards.rules.effects import after
from kitgen.families.cards.rules.referee import legal_moves, won
from kitgen.families.cards.solvers.general import solver
from kitgen.families.cards.solvers.general.effects import played
from kitgen.families.cards.solvers.general.encoding import coded, encode
from kitgen.families.cards.solvers.general.plays import plays
from kitgen.families.cards.solvers.general.referee_moves import as_moves
from kitgen.families.cards.solvers.general.safe_plays import safe_cards
from kitgen.families.cards.solvers.general.search import any_line, shortest_line
from kitgen.families.cards.solvers.general.states import is_won, state_key
from kitgen.families.cards.solvers.general.tidy_keys import tidied
from kitgen.puzzle.deal import Verdict
from kitgen.puzzle.replay import replay

BATCHES, GAMES = 2, 80
TOO_MANY = 400  # positions, for the plain search


def goal_of(rules, start):
    return encode(rules, replace(start, piles=rules.goal.position)) if rules.goal.position else ()


def fewest(rules, start):
    """Search by the referee alone: the length of a shortest key, None for no key, or too many."""
    depths, waiting = {start: 0}, deque([start])
    while waiting and len(depths) < TOO_MANY:
        if won(rules, position := waiting.popleft()):
            return depths[position]
        for move in legal_moves(rules, position):
            if (reached := after(rules, position, move)) not in depths:
                depths[reached] = depths[position] + 1
                waiting.append(reached)
    return TOO_MANY if waiting else None


@pytest.mark.parametrize("batch", range(BATCHES))
def test_its_plays_are_the_referees_moves(batch):
    for seed in range(batch * GAMES, (batch + 1) * GAMES):
        rules, chance = random_rules(seed), Random(seed)
        game, position = coded(rules), numbered(rules, seed)
        for _ in range(15):
            state, moves = encode(rules, position), legal_moves(rules, position)
            assert is_won(game, state, goal_of(rules, position)) == won(rules, position), seed
            theirs = {
                state_key(game, encode(rules, after(rules, position, m)), False) for m in moves
            }
            ours = {
                state_key(game, played(game, state, p), False) for p in plays(game, state, False)
            }
            assert ours <= theirs <= ours | {state_key(game, state, False)}, seed
            for play in plays(game, state):
                reached = position
                for move in as_moves(game, position, [play]):
                    assert move in legal_moves(rules, reached), seed
                    reached = after(rules, reached, move)
                assert encode(rules, reached) == played(game, state, play), seed
            if moves:
                position = after(rules, position, chance.choice(moves))


@pytest.mark.parametrize("batch", range(BATCHES))
def test_its_pruning_loses_no_win_and_its_shortest_keys_are_shortest(batch):
    met = Counter()
    for seed in range(batch * GAMES, (batch + 1) * GAMES):
        rules = random_rules(seed)
        for number in range(3):
            start = numbered(rules, number)
            if (length := fewest(rules, start)) == TOO_MANY:
                continue
            asked = coded(rules), encode(rules, start), goal_of(rules, start), 10**6, SILENT
            greedy, exact = any_line(*asked), shortest_line(*asked)
            verdict = Verdict.UNSOLVABLE if length is None else Verdict.SOLVED
            assert greedy.verdict == exact.verdict == verdict, seed
            assert solver.solve(rules, start, 10**7, SILENT).verdict == verdict, seed
            if length:
                assert len(exact.line) == length, seed
                key = as_moves(coded(rules), start, greedy.line)
                assert length <= len(replay(rules, start, tidied(rules, start, key))) <= len(key)
                replay(rules, start, solver.solve(rules, start, 10**7, SILENT).key)
            met[verdict, bool(safe_cards(rules))] += 1
    assert len(met) == 4, met
