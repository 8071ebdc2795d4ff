"""A tiny family with no cards in it: sort a row of counters by swapping neighbours.

It gives only what a family must, so it shows that shared code asks for no more.
"""

from dataclasses import dataclass
from itertools import permutations
from math import factorial
from types import SimpleNamespace
from typing import NamedTuple

from pydantic import Field

from kitgen.activity.schema import ActivityFile
from kitgen.art.lettering import draw_to_fit, set_text
from kitgen.art.paths import circle
from kitgen.art.picture import POINT, Picture, Shape
from kitgen.document.elements import Figure
from kitgen.document.sections import Document, Flow, Masthead
from kitgen.errors import BadInput
from kitgen.messages import message
from kitgen.puzzle import game as shared
from kitgen.puzzle.deal import Lesson, replay_deal
from kitgen.puzzle.family import Family
from kitgen.puzzle.logic import FileFormat
from kitgen.puzzle.presentation import NO_LIMIT, Advice, RecordColumn, Scene, TaughtRule
from kitgen.puzzle.sheet import Reuse, Sheet, a_copy_for_each_table
from kitgen.puzzle.shuffling import scramble

ACTIVITY = """format = 1
family = "swaps"
title = "In a Row"
summary = "Put the counters in order."
counters = 6
"""


class SwapsFile(ActivityFile):
    counters: int = Field(ge=3, le=6)


@dataclass(frozen=True, eq=False, kw_only=True)
class Rules(shared.Rules):
    goal: tuple[int, ...]

    @property
    def piece_count(self):
        return len(self.goal)


class Swap(NamedTuple):
    left: int  # the numbers on the counters
    right: int


def resolve_game(file, family, faults):
    rules = Rules(family=family, goal=tuple(range(1, file.counters + 1)))
    return shared.Game(rules=rules, **shared.shared_facts(file, faults))


class Referee:
    def arrangements(self, rules):
        return factorial(len(rules.goal))

    def numbered(self, rules, number):
        rows = list(permutations(rules.goal))
        return rows[scramble(number % len(rows), len(rows), "swaps")]

    def check_start(self, rules, start):
        if tuple(sorted(start)) != rules.goal:
            raise refusal(start)

    def legal_moves(self, rules, row):
        return list(map(Swap, row, row[1:]))

    def objection(self, rules, row, move):
        return None if move in self.legal_moves(rules, row) else "no_route"

    def after(self, rules, row, move):
        return tuple({move.left: move.right, move.right: move.left}.get(n, n) for n in row)

    def won(self, rules, row):
        return row == rules.goal

    def view(self, rules, row):
        return row

    def canonical_form(self, rules, row):
        return row


def refusal(value):
    return BadInput(message("value.wrong", name="counters", value=value, fix="Give numbers."))


def read_numbers(typed):
    if not all(word.isdecimal() for word in typed.split()):
        raise refusal(typed)
    return tuple(map(int, typed.split()))


def write_numbers(numbers):
    return " ".join(map(str, numbers))


def parse_move(rules, typed):
    if len(numbers := read_numbers(typed.replace("-", " "))) != 2:
        raise refusal(typed)
    return Swap(*numbers)


NOTATION = SimpleNamespace(
    layout_text=lambda rules, row: write_numbers(row),
    parse_layout=lambda rules, typed, is_whole=True: read_numbers(typed),
    move_text=lambda rules, move: f"{move.left}-{move.right}",
    parse_move=parse_move,
    position_json=lambda rules, row: list(row),
    read_position_json=lambda rules, data: tuple(data),
    move_json=lambda rules, move: move._asdict(),
    read_move_json=lambda rules, data: Swap(data["left"], data["right"]),
)


def move_words(move):
    return f"Swap {move.left} and {move.right}."


SENTENCES = SimpleNamespace(
    piece_word=lambda language, rules: language.say("piece.beads"),
    goal_words=lambda language, rules: "Put the numbers in order.",
    setup_words=lambda language, rules: "Lay the beads in a row.",
    position_alt=lambda language, rules, row: f"A row: {write_numbers(row)}.",
    line_words=lambda language, rules, line: move_words(line.move),
    short_move=lambda language, rules, move: NOTATION.move_text(rules, move),
    hints=lambda language, rules, key: [
        "Look for neighbours that are out of order.",
        f"Start with {key[0].move.left}.",
        move_words(key[0].move),
    ],
)


def row_picture(style, row, size, move=None, tone="accent"):
    side, marks = 2.2 * size * POINT, []
    for place, number in enumerate(row):
        x, is_moving = (place + 0.5) * side, number in (move or ())
        edge = style.colour(tone) if is_moving else style.rule
        marks.append(Shape(circle(x, side / 2, 0.42 * side), None, edge, 0.6 if is_moving else 0.2))
        marks.append(set_text(style, str(number), x, side / 2, size, align=0.5))
    return Picture(side * len(row), side, marks, keeps_order=True)


def fitted_position(style, game, row, size, width, height=NO_LIMIT, *, move=None):
    return draw_to_fit(style, lambda size: row_picture(style, row, size, move), size, width, height)


PICTURES = SimpleNamespace(
    fitted_position=fitted_position,
    largest_start=lambda game: game.rules.goal,
)


def row_figure(style, game, row, size, height, align, move=None):
    def draw(width):
        return fitted_position(style, game, row, size, width, height, move=move)

    return Figure(draw, SENTENCES.position_alt(style.language, game.rules, row), align)


def scenes(style, game):
    def scene(move, is_allowed, why):
        def draw(size, tone):
            return row_picture(style, (3, 2, 1), size, move, tone)

        return Scene(draw, move_words(move), is_allowed, lambda: why)

    return [scene(Swap(3, 2), True, "They touch."), scene(Swap(3, 1), False, "They are apart.")]


def lesson_for(rules, example):
    steps = replay_deal(rules, example.deal)[: example.shown]
    solved = rules.goal if steps[-1].after == rules.goal else None
    return Lesson(example.deal.start, rules.goal, steps, solved)


TEACHING = SimpleNamespace(
    rules_to_teach=lambda style, game: [TaughtRule("Swap two neighbours.", scenes(style, game))],
    quiz_scenes=scenes,
    lesson_for=lesson_for,
    table_figure=row_figure,
    step_words=lambda language, rules, step: move_words(step.move),
    step_figure=lambda style, game, step, *room: row_figure(
        style, game, step.before, *room, step.move
    ),
)


def cut_outs_sheet(style, game, options):
    title = style.language.say("sheet.beads")
    beads = row_figure(style, game, game.rules.goal, 36, NO_LIMIT, "centre")
    flow = Flow(Masthead(title, game.title), [beads], title)
    return Document(title, style, options.paper_size, [flow])


MATERIALS = SimpleNamespace(
    sheets=[
        Sheet(
            "cards",
            lambda kit: cut_outs_sheet(kit.style, kit.game, kit.options),
            a_copy_for_each_table,
            audience="players",
            is_cut_out=True,
            reuse=Reuse("tables", lambda edition: [edition.source["counters"]]),
        )
    ],
    check_fit=lambda game, options, language: None,
    what_is_needed=lambda language, rules: f"{rules.piece_count} beads",
    getting_ready=lambda kit: [Advice("Get ready", [kit.language.say("ready.cut_beads")])],
    cut_outs_sheet=cut_outs_sheet,
    record_columns=lambda language, game: [
        RecordColumn("move", language.say("record.move")),
        RecordColumn("swap", "Swapped"),
    ],
)

FAMILY = Family(
    FileFormat(SwapsFile, ("counters",), resolve_game),
    Referee(),
    NOTATION,
    SENTENCES,
    PICTURES,
    TEACHING,
    MATERIALS,
)
