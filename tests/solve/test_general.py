"""The general solver against the referee, and its pruning against plain exhaustive search."""

from collections import Counter, deque
from functools import cache, partial
from random import Random

from random_games import random_rules

from kitgen.families.cards.model import Move, MoveKind
from kitgen.families.cards.rules.deal_numbers import numbered
from kitgen.families.cards.rules.effects import after
from kitgen.families.cards.rules.referee import legal_moves, objection, won
from kitgen.families.cards.solvers.general import solver
from kitgen.families.cards.solvers.general.encoding import encode
from kitgen.families.cards.solvers.general.keys import decode_plays, shorten_key
from kitgen.families.cards.solvers.general.plays import list_plays
from kitgen.families.cards.solvers.general.safe_plays import find_safe_cards
from kitgen.families.cards.solvers.general.search import a_star_search, best_first_search
from kitgen.families.cards.solvers.general.states import apply_play, is_won, state_key
from kitgen.puzzle.deal import Verdict, replay

GAMES = 160
TOO_MANY = 400  # positions, for the plain search

random_rules = cache(random_rules)


def count_fewest_moves(rules, start):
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


def test_the_referee_lists_every_transfer_that_it_would_allow():
    for seed in range(GAMES):
        rules, chance = random_rules(seed), Random(seed)
        position = numbered(rules, seed)
        for _ in range(15):
            attempts = (
                Move(cards[-count:], source, target)
                for source, cards in enumerate(position)
                for count in range(1, len(cards) + 1)
                for target in range(len(position))
                if target != source and (count == 1 or not rules.piles[source].rule.hidden)
            )
            allowed = [move for move in attempts if not objection(rules, position, move)]
            moves = legal_moves(rules, position)
            assert [move for move in moves if move.kind is MoveKind.TRANSFER] == allowed, seed
            if not moves:
                break
            position = after(rules, position, chance.choice(moves))


def test_its_plays_are_the_referees_moves():
    for seed in range(GAMES):
        rules, chance = random_rules(seed), Random(seed)
        position = numbered(rules, seed)
        for _ in range(15):
            (game, state), moves = solver.encode_deal(rules, position), legal_moves(rules, position)
            assert is_won(game, state) == won(rules, position), seed
            key_of = partial(state_key, game)
            theirs = {key_of(encode(rules, after(rules, position, move))) for move in moves}
            single_moves = list_plays(game, state, shortcuts=False)
            ours = {key_of(apply_play(game, state, play)) for play in single_moves}
            assert ours <= theirs <= ours | {key_of(state)}, seed
            for play in list_plays(game, state):
                reached = position
                for move in decode_plays(game, position, [play]).moves:
                    assert not objection(rules, reached, move), seed
                    reached = after(rules, reached, move)
                assert encode(rules, reached) == apply_play(game, state, play), seed
            if not moves:
                break
            position = after(rules, position, chance.choice(moves))


def test_its_pruning_loses_no_win_and_its_shortest_keys_are_shortest():
    met = Counter()
    for seed in range(GAMES):
        rules = random_rules(seed)
        start = numbered(rules, 0)
        if (length := count_fewest_moves(rules, start)) == TOO_MANY:
            continue
        game, state = solver.encode_deal(rules, start)
        greedy = best_first_search(game, state, 10**6)
        exact = a_star_search(game, state, 10**6)
        outcome = solver.solve(rules, start, 10**7)
        verdict = Verdict.UNSOLVABLE if length is None else Verdict.SOLVED
        assert greedy.verdict == exact.verdict == outcome.verdict == verdict, seed
        if length:
            assert len(exact.line) == length, seed
            played = decode_plays(game, start, greedy.line)
            shortened = replay(rules, start, shorten_key(rules, played))
            assert length <= len(shortened) <= len(played.moves)
            replay(rules, start, outcome.key)
        met[verdict, bool(find_safe_cards(rules))] += 1
    assert len(met) == 4, met
