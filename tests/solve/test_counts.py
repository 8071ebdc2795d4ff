"""The games' counted facts, found again by exhaustive search."""

import json
from collections import Counter
from functools import cache
from random import Random

import pytest
from pages import COLUMNS, SILENT, TOWER

from kitgen.families.cards.model import as_dealt
from kitgen.families.cards.notation import move_text, parse_layout
from kitgen.families.cards.rules.deal_numbers import arrangements, numbered
from kitgen.families.cards.rules.effects import after
from kitgen.families.cards.rules.referee import legal_moves, won
from kitgen.families.cards.rules.symmetry import canonical_form
from kitgen.library.load import load, restore
from kitgen.puzzle.deal import Verdict
from kitgen.solve.levels import grade
from kitgen.solve.prove import prove_name_or_number
from kitgen.solve.solvers import solve

GAME = load(COLUMNS)
RULES = GAME.rules


def in_order(piles):
    return as_dealt(RULES, tuple(sorted(piles)))


@cache
def successors(position):
    return [in_order(after(RULES, position, move)) for move in legal_moves(RULES, position)]


@cache
def solvable(position):
    return solve(RULES, position, SILENT).verdict is Verdict.SOLVED


def reaches_a_dead_end(start):
    seen, waiting = {start}, [start]
    while waiting:
        position = waiting.pop()
        if not solvable(position):
            return True
        if not won(RULES, position):
            waiting += set(successors(position)) - seen
            seen.update(successors(position))
    return False


def test_classic_has_its_printed_key_three_shortest_solutions_and_no_dead_end():
    deal = prove_name_or_number(GAME, "classic", SILENT)
    assert [move_text(RULES, move) for move in deal.key] == [
        "B1 from column 4 to column 3",
        "A2 B1 from column 3 to column 1",
        "B2 A1 from column 4 to column 2",
    ]
    assert deal.outcome.shortest and deal.level == "easy"
    lines, wins = [deal.start], []
    for _ in range(3):
        lines = [reached for position in lines for reached in successors(position)]
        wins.append(sum(won(RULES, position) for position in lines))
    assert wins == [0, 0, 3]
    assert not reaches_a_dead_end(deal.start)


def test_every_arrangement_of_the_columns_game():
    starts = {in_order(numbered(RULES, number)) for number in range(arrangements(RULES))}
    assert len(starts) == 58_800 and all(all(start) for start in starts)
    # Swapping the suits changes nothing, so one of each pair is solved and counted for both.
    puzzles, weights = {}, Counter()
    for start in starts:
        puzzles[likeness := canonical_form(RULES, start)] = start
        weights[likeness] += 1
    lengths, levels, dead_ends = Counter(), Counter(), 0
    for likeness, start in puzzles.items():
        outcome = solve(RULES, start, SILENT)
        assert outcome.shortest or outcome.verdict is Verdict.UNSOLVABLE
        if outcome.key:
            lengths[len(outcome.key)] += weights[likeness]
            levels[grade(GAME, start, outcome.key, SILENT)] += 1
            dead_ends += weights[likeness] * reaches_a_dead_end(start)
    assert lengths == {2: 15, 3: 180, 4: 1120, 5: 4374, 6: 10382, 7: 12918, 8: 5162}
    assert (lengths.total(), dead_ends, levels["easy"]) == (34_151, 728, 656)


def test_the_tower_has_26_starts_and_13_puzzles():
    rules = load(TOWER).rules
    starts = {numbered(rules, number) for number in range(100)}
    assert len(starts) == 26 and not any(won(rules, start) for start in starts)
    assert len({canonical_form(rules, start) for start in starts}) == 13


@pytest.mark.parametrize("disks", range(2, 7))
def test_a_tower_takes_two_to_the_n_less_one_moves(disks):
    source = json.loads(load(TOWER).source) | {"deals": [], "example": None}
    rules = restore("tower", source | {"deck": {"pieces": "disks", "ranks": disks}}).rules
    outcome = solve(rules, parse_layout(rules, " ".join(map(str, range(disks, 0, -1)))), SILENT)
    assert (len(outcome.key), outcome.shortest) == (2**disks - 1, True)


def test_about_three_in_four_even_deals_of_four_suits_can_be_solved():
    rules, chance = load("four-suit-columns").rules, Random(1)
    packs = [chance.sample(rules.deck.cards, 12) for _ in range(600)]
    solved = [
        solve(rules, as_dealt(rules, tuple(tuple(pack[n::5]) for n in range(5))), SILENT).key
        for pack in packs
    ]
    assert 0.68 < sum(map(bool, solved)) / 600 < 0.80


def test_the_beads_36_positions_lie_at_their_known_distances():
    rules = load("bead-towers").rules
    starts = {numbered(rules, number) for number in range(arrangements(rules))}
    lengths = Counter(len(solve(rules, start, SILENT).key) for start in starts)
    assert [lengths[moves] for moves in range(9)] == [1, 2, 3, 6, 5, 4, 7, 5, 3]
