"""The games' counted facts, found again by exhaustive search."""

import json
from collections import Counter
from functools import cache
from random import Random

import pytest
from pages import COLUMNS, TOWER

from kitgen.families.cards.model import as_dealt
from kitgen.families.cards.notation import move_text, parse_layout
from kitgen.families.cards.rules.deal_numbers import arrangements, numbered
from kitgen.families.cards.rules.referee import won
from kitgen.families.cards.rules.symmetry import canonical_form
from kitgen.families.cards.solvers.general.encoding import encode, encode_rules
from kitgen.families.cards.solvers.general.plays import list_plays
from kitgen.families.cards.solvers.general.states import apply_play, is_won
from kitgen.library.load import load, restore
from kitgen.puzzle.deal import Verdict
from kitgen.solve.prove import prove_name_or_number
from kitgen.solve.solvers import solve

GAME = load(COLUMNS)
RULES = GAME.rules
CODED = encode_rules(RULES)


def sort_columns(state):
    return (*sorted(state[:-1]), state[-1])


@cache
def successors(state):
    """List where each move leads. Another test holds these plays against the referee's moves."""
    plays = list_plays(CODED, state, shortcuts=False)
    return [sort_columns(apply_play(CODED, state, play)) for play in plays]


def search_backwards(starts):
    """Give each state's fewest moves to a win, and the states that can reach a lost one."""
    predecessors, waiting, wins = {state: [] for state in starts}, list(starts), []
    for state in waiting:
        if is_won(CODED, state):
            wins.append(state)
            continue
        for reached in successors(state):
            if reached not in predecessors:
                waiting.append(reached)
            predecessors.setdefault(reached, []).append(state)

    def measure_distances(ends):
        distances = dict.fromkeys(ends, 0)
        for state in ends:
            for earlier in predecessors[state]:
                if earlier not in distances:
                    distances[earlier] = distances[state] + 1
                    ends.append(earlier)
        return distances

    fewest = measure_distances(wins)
    return fewest, measure_distances([state for state in waiting if state not in fewest])


def test_classic_has_its_printed_key_three_shortest_solutions_and_no_dead_end():
    deal = prove_name_or_number(GAME, "classic")
    assert [move_text(RULES, move) for move in deal.key] == [
        "B1 from column 4 to column 3",
        "A2 B1 from column 3 to column 1",
        "B2 A1 from column 4 to column 2",
    ]
    assert deal.outcome.shortest and deal.level == "easy"
    start = sort_columns(encode(RULES, deal.start))
    lines, wins = [start], []
    for _ in range(3):
        lines = [reached for state in lines for reached in successors(state)]
        wins.append(sum(is_won(CODED, state) for state in lines))
    assert wins == [0, 0, 3]
    _, can_be_lost = search_backwards([start])
    assert not can_be_lost


def test_every_arrangement_of_the_columns_game():
    dealt = (numbered(RULES, number) for number in range(arrangements(RULES)))
    starts = {sort_columns(encode(RULES, start)): start for start in dealt}
    assert len(starts) == 58_800 and all(all(start) for start in starts.values())
    fewest, can_be_lost = search_backwards(starts)
    lengths = {state: fewest[state] for state in starts if fewest.get(state)}
    counts = Counter(lengths.values())
    assert counts == {2: 15, 3: 180, 4: 1120, 5: 4374, 6: 10382, 7: 12918, 8: 5162}
    assert (len(lengths), len(lengths.keys() & can_be_lost)) == (34_151, 728)
    low, high = GAME.levels.band("easy")
    easy = [starts[state] for state, length in lengths.items() if low <= length <= high]
    assert len({canonical_form(RULES, start) for start in easy}) == 656
    for state, start in list(starts.items())[::60]:
        outcome = solve(RULES, start)
        assert outcome.shortest or outcome.verdict is Verdict.UNSOLVABLE
        assert len(outcome.key) == fewest.get(state, 0)


def test_the_tower_has_26_starts_and_13_puzzles():
    rules = load(TOWER).rules
    starts = {numbered(rules, number) for number in range(100)}
    assert len(starts) == 26 and not any(won(rules, start) for start in starts)
    assert len({canonical_form(rules, start) for start in starts}) == 13


@pytest.mark.parametrize("disks", range(2, 7))
def test_a_tower_takes_two_to_the_n_less_one_moves(disks):
    source = json.loads(load(TOWER).source) | {"deals": [], "example": None}
    rules = restore("tower", source | {"deck": {"pieces": "disks", "ranks": disks}}).rules
    outcome = solve(rules, parse_layout(rules, " ".join(map(str, range(disks, 0, -1)))))
    assert (len(outcome.key), outcome.shortest) == (2**disks - 1, True)


def test_about_three_in_four_even_deals_of_four_suits_can_be_solved():
    rules, chance = load("four-suit-columns").rules, Random(1)
    packs = [chance.sample(rules.deck.cards, 12) for _ in range(600)]
    solved = [
        solve(rules, as_dealt(rules, tuple(tuple(pack[n::5]) for n in range(5)))).key
        for pack in packs
    ]
    assert 0.68 < sum(map(bool, solved)) / 600 < 0.80


def test_the_beads_36_positions_lie_at_their_known_distances():
    rules = load("bead-towers").rules
    starts = {numbered(rules, number) for number in range(arrangements(rules))}
    lengths = Counter(len(solve(rules, start).key) for start in starts)
    assert [lengths[moves] for moves in range(9)] == [1, 2, 3, 6, 5, 4, 7, 5, 3]
