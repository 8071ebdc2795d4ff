"""A run that fails, is killed or meets another leaves the class whole."""

import json
import multiprocessing
import os
import shutil
import sys
from itertools import count
from pathlib import Path

import pytest
from pages import COLUMNS, kit_json, snapshot

from kitgen.commands.issue_rounds import RoundsRequest, issue_rounds
from kitgen.kit.class_kit import build_round

NEXT = "class", COLUMNS, "--out", "7b", "--next"
NEXT_REQUEST = RoundsRequest(COLUMNS, Path("7b"), next=True)
# Python warns of forking while the test runner has threads. The child needs none of them.
pytestmark = pytest.mark.filterwarnings("ignore:.*multi-threaded.*:DeprecationWarning")


@pytest.fixture(scope="module")
def issued(tmp_path_factory):
    folder = tmp_path_factory.mktemp("issued") / "7b"
    issue_rounds(RoundsRequest(COLUMNS, folder, players=2))
    return folder


@pytest.fixture(autouse=True)
def _own_copy(_own_folder, issued):
    shutil.copytree(issued, "7b")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: text[:-40], "damaged"),
        (lambda text: "[]", "damaged"),
        (lambda text: '{"format": 1}', "damaged"),
        (lambda text: text.replace('"format": 3,\n', '"format": 4,\n'), "newer"),
        (lambda text: text.replace('"group_size": 1', '"group_size": 0'), "group_size"),
        (lambda text: text.replace("to column", "to row"), "damaged"),
        (lambda text: text.replace('"ids": [2]', '"ids": [9]'), "do not match its pupils"),
    ],
    ids=range(7),
)
def test_a_damaged_or_newer_class_file_is_refused_and_left(run, spoil, cause):
    path = Path("7b/class.json")
    path.write_text(spoil(path.read_text()))
    before = snapshot(".")
    for words in NEXT, ("reprint", "7b", "--player", "Player 1", "--out", "x"):
        said = run(*words, status=2).stderr
        assert cause in said and str(path) in said
    assert snapshot(".") == before


def test_a_round_that_the_class_file_does_not_list_is_not_overwritten(run):
    shutil.copytree("7b/round-01", "7b/round-02")
    before = snapshot("7b")
    assert "does not list" in run(*NEXT, status=2).stderr
    assert snapshot("7b") == before


def test_weeks_are_issued_all_or_none(run):
    Path("7b/round-03/host").mkdir(parents=True)
    Path("7b/round-03/host/key.pdf").write_text("mine")
    before = snapshot("7b")
    assert "in the way" in run(*NEXT, "--weeks", 2, status=2).stderr
    assert snapshot("7b") == before


def test_a_round_whose_class_file_cannot_land_is_undone(run, monkeypatch):
    def refuse(source, target, replace=os.replace):
        if Path(target).name == "class.json":
            raise PermissionError(13, "Permission denied")
        replace(source, target)

    before = snapshot("7b")
    monkeypatch.setattr("os.replace", refuse)
    for flag in "--regroup", "--next":
        assert "permission denied" in run(*NEXT[:-1], flag, status=2).stderr
        assert snapshot("7b") == before and not Path("7b/round-02").exists()


def test_a_full_disk_changes_nothing(run):
    resource = pytest.importorskip("resource")
    before, usual = snapshot("7b"), resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (15_000, usual[1]))
    try:
        said = run(*NEXT, status=2).stderr
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)
    assert "disk is full" in said and snapshot("7b") == before


def test_two_runs_at_once_take_turns():
    runs = [multiprocessing.Process(target=issue_rounds, args=[NEXT_REQUEST]) for _ in "ab"]
    for process in runs:
        process.start()
    for process in runs:
        process.join()
    assert [process.exitcode for process in runs] == [0, 0]
    assert len({deal["deal"] for n in "123" for deal in kit_json(f"7b/round-0{n}")["deals"]}) == 6


def issue_and_die(last_step):
    """Issue the next round, but end the process just before this write to the class's folder."""
    steps = count()

    def die(event, arguments):
        writes = event == "os.rename" or (event == "open" and arguments[1] == "w")
        if writes and "7b" in str(arguments[0]) and next(steps) == last_step:
            os._exit(9)

    sys.addaudithook(die)
    issue_rounds(NEXT_REQUEST)


@pytest.mark.skipif(sys.platform == "win32", reason="it forks")
def test_a_kill_at_any_step_spares_the_class_and_its_earlier_round(monkeypatch):
    built = []

    def build_once(*arguments):
        if not built:
            built.append(build_round(*arguments))
        return built[0]

    # Drawing a round writes nothing, so every run can share the round that a trial has drawn.
    monkeypatch.setattr("kitgen.commands.issue_rounds.build_round", build_once)
    issue_rounds(RoundsRequest(COLUMNS, shutil.copytree("7b", Path("trial")), next=True))
    before = snapshot("7b")
    for step in count():
        process = multiprocessing.get_context("fork").Process(target=issue_and_die, args=(step,))
        process.start()
        process.join()
        if process.exitcode != 9:
            break
        assert before.items() <= snapshot("7b").items()
    assert process.exitcode == 0 and step > 10
    assert sorted(os.listdir("7b")) == ["class.json", "round-01", "round-02", "undo"]
    assert len(json.loads(Path("7b/class.json").read_text())["rounds"]) == 2
