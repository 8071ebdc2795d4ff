import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from pages import CARD_GAMES, TOWER

from kitgen.errors import BadInput
from kitgen.families.cards.rules.deal_numbers import numbered
from kitgen.families.cards.rules.symmetry import canonical_form
from kitgen.families.cards.solvers import chain_games, parking_games
from kitgen.families.cards.solvers.general import solver as general
from kitgen.families.cards.solvers.general.scores import OPEN_WEIGHTS
from kitgen.families.cards.solvers.parking_strategy import (
    TURNED,
    Foundations,
    Table,
    Weights,
    choose_home_move,
    choose_pile,
)
from kitgen.library.load import load, restore
from kitgen.puzzle.deal import Verdict, replay
from kitgen.solve.choose import choose_deals
from kitgen.solve.example import example_for
from kitgen.solve.levels import grade
from kitgen.solve.prove import prove_name_or_number
from kitgen.solve.solvers import quick_solve, solve, solver_for

COLORADO = load("colorado").rules


def test_colorado_deals_are_won_and_most_without_hindsight():
    starts = [numbered(COLORADO, number) for number in range(700, 740)]
    assert 31 <= sum(quick_solve(COLORADO, start).no_peek for start in starts) < 40
    outcomes = [solve(COLORADO, start) for start in starts[-5:]]
    assert all(outcome.verdict is Verdict.SOLVED and not outcome.shortest for outcome in outcomes)


def test_a_lost_first_game_is_unknown_or_hindsight_and_never_unsolvable():
    start = numbered(COLORADO, 5)
    assert solve(COLORADO, start, bound=1).verdict is Verdict.UNKNOWN
    outcome = solve(COLORADO, start)
    assert outcome.key and not outcome.no_peek


@pytest.mark.parametrize("number", range(1, 4))
def test_the_fixed_strategy_cannot_see_the_stock(number):
    """Reverse the stock's last 40 cards: every move made before they are reached must stand."""
    start, index = numbered(COLORADO, number), COLORADO.stock.index
    other = list(start)
    other[index] = start[index][:40][::-1] + start[index][40:]
    first, second = (
        parking_games.play_by_forecast(COLORADO, s, Weights())[0] for s in (start, tuple(other))
    )
    assert first[:44] == second[:44] and first != second


# One suit of three ranks, twice over: foundation 0 builds up, and foundation 1 down.
UP_AND_DOWN = Foundations(
    sequences=((0, 1, 2), (2, 1, 0)),
    slots=(((0, 0), (1, 2)), ((0, 1), (1, 1)), ((0, 2), (1, 0))),
    by_suit=[0, 1],
)


@pytest.mark.parametrize(("top", "home"), [(2, 0), (0, 1)])
def test_a_card_that_fits_two_foundations_goes_where_it_frees_its_twin(top, home):
    table = Table([[1, top], [2 - top]], heights=[1, 1], unseen=[0, 0, 0])
    assert choose_home_move(UP_AND_DOWN, table, [(TURNED, 0), (TURNED, 1)]) == (TURNED, home)


def test_of_two_twins_the_one_that_buries_a_needed_card_goes_first():
    table = Table([[0, 1], [2, 2, 1]], heights=[1, 0], unseen=[0, 0, 0])
    assert choose_home_move(UP_AND_DOWN, table, [(0, 0), (1, 0)]) == (1, 0)


def test_a_pile_that_would_get_stuck_is_passed_over_however_cheap():
    free = Weights._make(0 for _ in Weights._fields)
    table = Table([[1], [0]], heights=[1, 2], unseen=[0, 0, 0])
    assert choose_pile(UP_AND_DOWN, free, table, 2) == 1


@pytest.mark.parametrize(("name", "columns", "deals"), [("black-hole", 5, 150), ("golf", 4, 30)])
def test_the_chain_solver_agrees_with_plain_search_on_small_games(name, columns, deals):
    source = json.loads(load(name).source) | {"deck": {"ranks": 4}, "mat": None}
    source["piles"][0] |= {"count": columns, "deal": 3}
    if name == "golf":
        source["piles"][1]["deal"] = "rest"
    rules = restore(name, source).rules
    assert solver_for(rules).solve is chain_games.solve
    starts = [numbered(rules, number) for number in range(deals)]
    verdicts = [solve(rules, start).verdict for start in starts]
    assert verdicts == [general.solve(rules, start, 10**7).verdict for start in starts]
    assert set(verdicts) == {Verdict.SOLVED, Verdict.UNSOLVABLE}


def test_running_out_of_bound_is_unknown():
    rules = load("black-hole").rules
    assert solve(rules, numbered(rules, 3), bound=100).verdict is Verdict.UNKNOWN
    assert solve(rules, numbered(rules, 3)).verdict is Verdict.SOLVED


@pytest.mark.parametrize("name", CARD_GAMES)
def test_the_default_deal_and_each_level_have_keys_without_hindsight(name):
    game = load(name)
    assert prove_name_or_number(game, game.deals[0].name).outcome.no_peek
    count = 1 if game.rules.piece_count > 20 else 2
    for level in "easy", "medium", "hard":
        deals = choose_deals(game, level, count, "a seed")
        starts = [deal.start for deal in (*deals, example_for(game, ()).deal)]
        assert len({canonical_form(game.rules, start) for start in starts}) == count + 1
        for deal in deals:
            assert deal.level == level == grade(game, deal.start, deal.key) and deal.outcome.no_peek
            assert replay(game.rules, numbered(game.rules, int(deal.name)), deal.key)


def test_a_pool_that_runs_out_says_how_many_there_are():
    game = load(TOWER)
    assert len(choose_deals(game, "hard", 6, "0")) == 6
    with pytest.raises(BadInput, match="only 6 hard puzzles"):
        choose_deals(game, "hard", 7, "0")


def test_the_fitter_moves_the_weights_in_use_and_no_others():
    tool = Path(__file__).parents[2] / "tools" / "fit_weights.py"
    command = [sys.executable, tool, "open", "--deals", "1", "--generations", "1"]
    said = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    fitted = [int(value) for value in re.findall(r"=(-?\d+)", said)]
    assert fitted != list(OPEN_WEIGHTS)
    assert [*map(bool, fitted)] == [*map(bool, OPEN_WEIGHTS)]
