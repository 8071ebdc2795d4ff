"""The general solver against the referee, and its pruning against plain exhaustive search."""

from collections import Counter, deque
from functools import cache, partial
from itertools import pairwise
from operator import getitem
from random import Random

from random_games import random_rules

from kitgen.families.cards.model import Move, MoveKind
from kitgen.families.cards.rules.deal_numbers import numbered
from kitgen.families.cards.rules.effects import after
from kitgen.families.cards.rules.referee import legal_moves, objection, won
from kitgen.families.cards.solvers.general import solver
from kitgen.families.cards.solvers.general.encoding import encode
from kitgen.families.cards.solvers.general.greedy_search import greedy_search
from kitgen.families.cards.solvers.general.keys import decode_plays, shorten_key
from kitgen.families.cards.solvers.general.plays import list_plays
from kitgen.families.cards.solvers.general.safe_plays import find_safe_cards
from kitgen.families.cards.solvers.general.scores import (
    OPEN_WEIGHTS,
    SEARCH_WEIGHTS,
    score_play,
    tabulate_scores,
)
from kitgen.families.cards.solvers.general.search import a_star_search, best_first_search
from kitgen.families.cards.solvers.general.states import apply_play, is_won, state_key
from kitgen.library.load import load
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
        position, scores = numbered(rules, seed), tabulate_scores(rules, SEARCH_WEIGHTS)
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
                change = sum(map(getitem, scores, encode(rules, reached)))
                change -= sum(map(getitem, scores, state))
                assert score_play(game, scores, state, play) == change, seed
            stock = rules.stock and rules.stock.index
            on_the_table = [play for play in list_plays(game, state) if play[0] != stock]
            assert list_plays(game, state, draws=False) == on_the_table, seed
            if not rules.compulsory:
                onto_first = [play for play in list_plays(game, state) if play[1] == 0 and play[2]]
                assert set(onto_first) <= set(list_plays(game, state, onto=0)), seed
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
        staged = best_first_search(game, state, 10**6)
        exact = a_star_search(game, state, 10**6)
        outcome = solver.solve(rules, start, 10**7)
        verdict = Verdict.UNSOLVABLE if length is None else Verdict.SOLVED
        assert staged.verdict == exact.verdict == outcome.verdict == verdict, seed
        if length:
            assert len(exact.line) == length, seed
            played = decode_plays(game, start, staged.line)
            shortened = replay(rules, start, shorten_key(rules, played))
            assert length <= len(shortened) <= len(played.moves)
            replay(rules, start, outcome.key)
        met[verdict, bool(find_safe_cards(rules))] += 1
    assert len(met) == 4, met


def test_the_greedy_search_finds_true_wins_and_claims_no_loss():
    met = Counter()
    for seed in range(GAMES):
        rules = random_rules(seed)
        game, state = solver.encode_deal(rules, start := numbered(rules, 0))
        verdict, line, visited = greedy_search(game, state, 50, OPEN_WEIGHTS)
        if verdict is Verdict.SOLVED:
            replay(rules, start, decode_plays(game, start, line).moves)
        assert visited <= 50, seed
        met[verdict] += 1
    assert set(met) == {Verdict.SOLVED, Verdict.UNKNOWN}


def test_counting_the_tries_of_each_card_spares_the_greedy_search_many_states():
    rules = load("freecell").rules
    # Most deals need no such help, but six of these do.
    deals = [solver.encode_deal(rules, numbered(rules, n)) for n in range(500_081, 500_111)]

    def count_states(weights):
        return sum(greedy_search(game, state, 1000, weights).visited for game, state in deals)

    assert count_states(OPEN_WEIGHTS) < 0.6 * count_states(OPEN_WEIGHTS._replace(repeat=0))


def test_shortening_spares_the_moves_that_are_kept():
    rules = load("freecell").rules
    game, _ = solver.encode_deal(rules, start := numbered(rules, 7))
    # A card stops in a cell on its way to another column. Then a second card does.
    played = decode_plays(game, start, [(2, 8, 1, 0), (8, 7, 1, 0), (3, 8, 1, 0), (8, 6, 1, 0)])
    assert [len(shorten_key(rules, played, kept)) for kept in (0, 1, 3)] == [2, 3, 4]


def test_a_card_waits_on_the_waste_while_another_comes_and_goes():
    rules = random_rules(59)
    game, state = solver.encode_deal(rules, start := numbered(rules, 3))
    played = decode_plays(game, start, best_first_search(game, state, 400, SEARCH_WEIGHTS).line)
    from_waste = [move for move in shorten_key(rules, played) if move.source == rules.waste.index]
    three = next(move for move in from_waste if move.cards[0].name == "3H")
    assert rules.piles[three.target].index not in rules.goal.piles


def test_no_freecell_key_moves_a_card_twice_running():
    rules = load("freecell").rules
    for number in 12, 15, 16, 19:  # each passes a card from one cell to another, by a column
        key = solver.solve(rules, start := numbered(rules, number), 10**5).key
        assert replay(rules, start, key)
        assert all(move.cards != later.cards for move, later in pairwise(key)), number


def test_with_every_card_face_up_the_strategy_draws_before_it_takes_cards_back():
    rules = load("little-klondike").rules
    for number in range(2000, 2040):
        key = solver.quick_solve(rules, start := numbered(rules, number), 10**5).key
        steps = replay(rules, start, key) if key else ()
        for step in steps:
            is_all_up = step.before[rules.stock.index] and not any(step.before.face_down)
            assert not (is_all_up and step.move.source not in rules.goal.piles), number
