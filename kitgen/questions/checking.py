"""Judge a question again from its text alone, as a sheet will print it."""

from kitgen.errors import NoKey
from kitgen.messages import message
from kitgen.puzzle.deal import Verdict
from kitgen.puzzle.game import Activity, Position
from kitgen.puzzle.question import Question, read_layout
from kitgen.questions.patterns import count_moves
from kitgen.solve.solvers import solve


def judge_choices(activity: Activity, question: Question) -> list[bool]:
    """Say of each choice whether it is right."""
    asked, rules = question.asked, activity.rules
    referee, notation = activity.family.referee, activity.family.notation
    position = read_layout(rules, asked.layout)

    def count_fewest(start: Position) -> int | None:
        outcome = solve(rules, start)
        if outcome.verdict is Verdict.UNKNOWN:
            raise _make_failure(question)
        return len(outcome.key) if outcome.verdict is Verdict.SOLVED else None

    if asked.kind == "pattern":
        return [
            int(text) == count_moves(activity, asked.growth)[len(asked.table)]
            for text in asked.choices
        ]
    if asked.kind == "fewest":
        fewest = count_fewest(position)
        return [int(text) == fewest for text in asked.choices]
    if asked.kind == "impossible":
        return [count_fewest(read_layout(rules, text)) is None for text in asked.choices]
    if asked.kind == "result":
        for move in (notation.parse_move(rules, text) for text in asked.moves):
            if referee.objection(rules, position, move):
                return []
            position = referee.after(rules, position, move)
        return [read_layout(rules, text) == position for text in asked.choices]
    moves = [notation.parse_move(rules, text) for text in asked.choices]
    if asked.kind == "allowed":
        return [not referee.objection(rules, position, move) for move in moves]
    if asked.kind == "best":
        fewest = count_fewest(position) or 0
        return [count_fewest(referee.after(rules, position, move)) == fewest - 1 for move in moves]
    for place, move in enumerate(moves):
        if referee.objection(rules, position, move):
            return [n == place for n in range(len(moves))]
        position = referee.after(rules, position, move)
    return []


def check_question(activity: Activity, question: Question) -> Question:
    wanted = [place == question.answer for place in range(len(question.asked.choices))]
    if judge_choices(activity, question) != wanted:
        raise _make_failure(question)
    return question


def _make_failure(question: Question) -> NoKey:
    asked = question.asked
    return NoKey(message("questions.failed_check", kind=asked.kind, layout=asked.layout))
