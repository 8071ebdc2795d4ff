"""What any front end relies on: problems as values, progress, cancelling, and nothing kept."""

import gc
import re
import weakref
from pathlib import Path

import pytest
from pages import COLUMNS, TOWER, snapshot

import kitgen
from kitgen.commands import build
from kitgen.commands.build import BuildRequest, build_kit
from kitgen.commands.issue_rounds import RoundsRequest, issue_rounds
from kitgen.errors import Cancelled
from kitgen.families.cards.rules.deal_numbers import numbered
from kitgen.families.cards.solvers import chain_games, parking_games
from kitgen.families.cards.solvers.general import solver as general
from kitgen.kit.single_kit import DealRequest
from kitgen.library.load import load
from kitgen.messages import catalogue, format_message
from kitgen.progress import Listener, reporting_to

PACKAGE = Path(kitgen.__file__).parent
SOURCE = "\n".join(path.read_text(encoding="utf-8") for path in PACKAGE.rglob("*.py"))
MESSAGES = catalogue()


class StopsAfter(Listener):
    def __init__(self, polls):
        self.left, self.tasks = polls, []

    def show(self):
        self.left -= 1
        if self.left < 0:
            raise Cancelled
        self.tasks.append(self.task)


def test_a_problem_names_its_field_and_each_front_end_words_it():
    with pytest.raises(kitgen.BadInput) as caught:
        build_kit(BuildRequest(COLUMNS, DealRequest(["1"], level="easy")))
    problem = caught.value.problem
    assert (problem.code, problem.field) == ("request.two_ways", "level")
    assert str(caught.value).startswith("--deal and --level each")
    assert format_message(problem, str.title).startswith("Deal and Level each")


def test_an_activitys_faults_come_one_by_one_with_their_lines():
    Path("game.toml").write_text(f'format = 1\nextends = "{TOWER}"\ntitel = "A"\nplayers = 3\n')
    with pytest.raises(kitgen.BadInput) as caught:
        load("game.toml")
    found = [(problem.line, problem.code) for problem in caught.value.problems]
    assert found == [(3, "key.unknown"), (4, "value.wrong")]


def test_the_public_errors_still_take_plain_text():
    assert str(kitgen.BadInput("mine")) == kitgen.NoKey("mine").args[0] == "mine"


def test_every_message_is_used_and_worded_and_names_no_flag():
    codes = {f"{section}.{key}" for section, table in MESSAGES.items() for key in table}
    assert set(re.findall(r'message\(\s*"([\w.]+)"', SOURCE)) <= codes
    computed = set(re.findall(r"""message\(\s*f["'](\w+)\.\{""", SOURCE))
    assert not {c for c in codes if f'"{c}"' not in SOURCE and c.split(".")[0] not in computed}
    assert not [text for table in MESSAGES.values() for text in table.values() if "--" in text]
    assert set(re.findall(r'progress\.step\("(\w+)"', SOURCE)) <= set(MESSAGES["task"])


@pytest.mark.parametrize(
    ("solver", "name", "number"),
    [(general, "black-hole", 3), (chain_games, "black-hole", 3), (parking_games, "colorado", 5)],
)
def test_every_solver_can_be_stopped_in_mid_search(solver, name, number):
    rules = load(name).rules
    with pytest.raises(Cancelled), reporting_to(StopsAfter(0)):
        solver.solve(rules, numbered(rules, number), 10**9)


def test_a_round_cancelled_at_any_stage_leaves_the_class_as_it_was():
    issue_rounds(RoundsRequest(COLUMNS, Path("7b"), players=3))
    before, polls = snapshot("7b"), 0
    while True:
        progress = StopsAfter(polls)
        try:
            with reporting_to(progress):
                issue_rounds(RoundsRequest(COLUMNS, Path("7b"), next=True))
            break
        except Cancelled:
            assert snapshot("7b") == before
        polls = 2 * polls + 1
    assert list(dict.fromkeys(progress.tasks))[1:] == ["history", "groups", "deals", "sheets"]


def test_a_game_is_not_kept_once_its_kit_is_made(monkeypatch):
    kept = []

    def watched(name):
        activity = load(name)
        kept.extend(map(weakref.ref, (activity, activity.game, activity.rules)))
        return activity

    monkeypatch.setattr(build, "load", watched)
    for name in COLUMNS, "golf", "little-colorado":
        kitgen.build(name, level="medium")
    gc.collect()
    assert len(kept) == 9 and not [ref for ref in kept if ref()]
