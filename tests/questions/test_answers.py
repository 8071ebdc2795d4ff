"""Questions have one right answer, which nothing gives away."""

from collections import Counter
from dataclasses import replace
from functools import cache

import pytest
from pages import COLUMNS, load_shared

from kitgen.activity.level import LEVELS
from kitgen.errors import NoKey
from kitgen.library.load import library
from kitgen.puzzle.question import KINDS
from kitgen.questions.checking import check_question
from kitgen.questions.explorer import Explorer
from kitgen.questions.sets import QuestionWriter
from kitgen.solve.solvers import search_breadth_first

PUZZLES = [name for name in library() if load_shared(name).rules.kind == "puzzle"]
FROGS = "frogs-and-toads"


@cache
def write(name, level, count=7):
    explorer = Explorer(load_shared(name), (), set(), "test")
    return QuestionWriter(explorer, "test").write_exactly({level: count}, None)


def read(rules, layout):
    return rules.family.notation.parse_layout(rules, layout, is_whole=False)


def wins_within(rules, start, most):
    """Count the fewest moves with the referee alone, so that no solver is trusted."""
    referee, reached = rules.family.referee, {start}
    for count in range(most + 1):
        if any(referee.won(rules, each) for each in reached):
            return count
        steps = ((each, move) for each in reached for move in referee.legal_moves(rules, each))
        reached = {referee.after(rules, *step) for step in steps}
    return None


@pytest.mark.parametrize("name", PUZZLES)
def test_the_referee_alone_agrees_with_every_easy_answer(name):
    rules = load_shared(name).rules
    referee, notation = rules.family.referee, rules.family.notation
    questions = write(name, "easy")
    assert len(questions) == 7 and len({q.asked.kind for q in questions}) >= 3
    for question in questions:
        asked, start = question.asked, read(rules, question.asked.layout)
        assert len(asked.choices) == len(set(asked.choices)) == 3 or asked.kind == "mistake"
        assert [not belief for belief in question.beliefs] == [
            n == question.answer for n in range(3)
        ]
        legal = {notation.move_text(rules, move) for move in referee.legal_moves(rules, start)}
        right = asked.choices[question.answer]
        if asked.kind == "allowed":
            assert legal.intersection(asked.choices) == {right}
        elif asked.kind == "fewest":
            assert wins_within(rules, start, 3) == int(right)
        elif asked.kind == "best":
            fewest = wins_within(rules, start, 3)
            left = [wins_within(rules, read(rules, each), fewest - 1) for each in question.afters]
            assert [n is not None for n in left] == [each == right for each in asked.choices]
        elif asked.kind == "impossible":
            for layout in asked.choices:
                outcome = search_breadth_first(rules, read(rules, layout), 300)
                assert bool(outcome.key) == (layout != right)


def test_a_wrong_answer_is_caught_in_every_kind():
    activity, questions = load_shared(FROGS), [q for n in LEVELS for q in write(FROGS, n, 9)]
    cases = [(activity, q) for q in questions] + [
        (load_shared(COLUMNS), q) for q in write(COLUMNS, "easy")
    ]
    assert {question.asked.kind for _, question in cases} == set(KINDS)
    for game, question in cases:
        with pytest.raises(NoKey):
            check_question(game, replace(question, answer=(question.answer + 1) % 3))


def test_no_letter_and_no_length_tells_the_answer():
    questions = write(COLUMNS, "easy", 60) + write("colour-sort", "easy", 30)
    assert min(Counter(q.letter for q in questions).values()) >= len(questions) / 5
    lengths = [([len(text) for text in q.asked.choices], q.answer) for q in questions]
    longest = [each.index(max(each)) == n for each, n in lengths if each.count(max(each)) == 1]
    assert sum(longest) < 0.6 * len(longest)
