"""A round as kitgen works with it, and its way to and from the record that a class stores.

Restoring replays every key, so a class is opened as records and only what is needed is restored.
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple

from kitgen import progress
from kitgen.classroom.class_file import Choices, Pupil, StoredDeal, StoredRound, StoredSheet
from kitgen.classroom.reading import DamagedClass
from kitgen.errors import BadInput, KitgenError, bad_input
from kitgen.library.load import restore
from kitgen.messages import message
from kitgen.printing.options import PrintOptions, resolve_options
from kitgen.printing.plan import Table, variant_for, variant_size
from kitgen.puzzle.caching import cached_on_owner
from kitgen.puzzle.deal import MOST_SHOWN, Deal, Example, Ladder, Outcome, Verdict, replay
from kitgen.puzzle.game import Activity, Form, Rules
from kitgen.puzzle.question import Kind, QuestionSet, list_asked_positions
from kitgen.puzzle.unit import LessonPlan
from kitgen.questions.checking import check_question
from kitgen.solve.example import taught_positions


class DealtSheet(NamedTuple):
    table: Table
    ids: list[int]  # of its players
    deal: Deal
    ladder: Ladder = ()
    questions: tuple[QuestionSet, ...] = ()  # for each player, or for a spare

    @property
    def deals(self) -> Ladder:
        return self.ladder or (self.deal,)


class Round(NamedTuple):
    activity: Activity
    options: PrintOptions
    choices: Choices
    pupils: list[Pupil]
    example: Example
    sheets: list[DealtSheet]
    shuffles: int  # how often its groups were started afresh
    in_batch: bool
    lesson: LessonPlan | None

    @property
    def lesson_as_issued(self) -> LessonPlan | None:
        """Give the lesson with the host's own number of questions, if that is another."""
        return self.lesson and self.lesson.model_copy(update={"questions": self.choices.questions})

    @property
    def kinds(self) -> list[Kind]:
        return self.lesson.kinds if self.lesson else []

    @property
    def deals(self) -> dict[Table, Deal]:
        return {sheet.table: sheet.deal for sheet in self.sheets}

    @property
    def ladders(self) -> dict[Table, Ladder]:
        return {sheet.table: sheet.ladder for sheet in self.sheets if sheet.ladder}

    @property
    def questions(self) -> dict[Table, QuestionSet]:
        """Give each pupil who has questions a table of their own, with only their own needs."""
        sizes, askers = {pupil.id: pupil.type_size for pupil in self.pupils}, {}
        for sheet in self.sheets:
            table = sheet.table._replace(deal=None)
            if table.spare and sheet.questions:
                askers[table] = sheet.questions[0]
            for pupil, name, own in zip(sheet.ids, table.players, sheet.questions, strict=False):
                variant = variant_for(sizes.get(pupil, 0), self.options)
                languages = tuple(reader for reader in table.languages if reader[0] == name)
                askers[table._replace(players=(name,), variant=variant, languages=languages)] = own
        return askers


class History(NamedTuple):
    """What a class has been handed of one game."""

    issued: list[tuple[Deal, Sequence[int]]]  # under these very rules, with who had each deal
    keys: list[Deal]  # those, and any from a game that plays alike
    taught: set[Form]  # the positions that its examples have moved from
    asked: set[Form]  # and that its questions have been about


class Printed(NamedTuple):
    """What a later run must know of a round's files."""

    editions: dict[str, str]  # for each reusable part, a digest of all that shapes it
    pages: dict[Table, range]  # of each table's record sheet, in its PDF
    records: dict[str, str]  # the digest of each variant's records.pdf
    kit: str  # the digest of kit.json


def store_round(
    folder: Path, issued: Round, printed: Printed, old: StoredRound | None
) -> StoredRound:
    """Make a round's record. All that it replaces of the `old` one may have been handed out."""
    rules, font, home = issued.activity.rules, issued.options.font, folder.absolute()
    # A font inside the class's folder is named from there, so that the class can be moved.
    if font and Path(font).is_relative_to(home):
        font = Path(font).relative_to(home).as_posix()
    earlier = old.question_sets if old and old.has_rules_of(issued.activity) else []
    sets = [
        *earlier,
        *(each for each in dict.fromkeys(issued.questions.values()) if each not in earlier),
    ]
    sheets = [_store_sheet(rules, each, printed.pages[each.table], sets) for each in issued.sheets]
    example = _store_deal(rules, issued.example.deal)
    withdrawn, withdrawn_examples, superseded = [], [], []
    if old and old.has_rules_of(issued.activity):
        withdrawn = old.withdrawn + _replaced_sheets(old.issues, sheets)
        withdrawn_examples, superseded = list(old.withdrawn_examples), old.superseded
        if old.example != example or min(old.shown, len(example.key)) > issued.example.shown:
            withdrawn_examples.append(old.example)
    elif old:
        superseded = [*old.superseded, old.model_copy(update={"superseded": []})]
    return StoredRound(
        activity=issued.activity.name,
        source=json.loads(issued.activity.source),
        options=asdict(replace(issued.options, font=font, preview=False)),
        choices=issued.choices,
        pupils=issued.pupils,
        in_batch=issued.in_batch,
        lesson=issued.lesson,
        example=example,
        shown=issued.example.shown,
        issues=sheets,
        question_sets=sets,
        withdrawn=withdrawn,
        withdrawn_examples=withdrawn_examples,
        superseded=superseded,
        shuffles=issued.shuffles,
        editions=printed.editions,
        records=printed.records.get("", ""),
        kit=printed.kit,
        variant_records={name: held for name, held in printed.records.items() if name},
    )


def _store_sheet(
    rules: Rules, sheet: DealtSheet, pages: range, sets: list[QuestionSet]
) -> StoredSheet:
    variant = sheet.table.variant
    return StoredSheet(
        group=sheet.table.group,
        spare=sheet.table.spare,
        ids=sheet.ids,
        players=list(sheet.table.players),
        large_print=variant == "large",
        type_size=variant_size(variant) if variant not in ("", "large") else None,
        languages=dict(sheet.table.languages),
        deal=_store_deal(rules, sheet.deal),
        ladder=[_store_deal(rules, rung) for rung in sheet.ladder],
        questions=[sets.index(each) for each in sheet.questions],
        pages=(pages.start, pages.stop),
    )


def _store_deal(rules: Rules, deal: Deal) -> StoredDeal:
    return StoredDeal(
        name=deal.name,
        level=deal.level,
        start=rules.family.notation.layout_text(rules, deal.start),
        key=tuple(rules.family.notation.move_text(rules, move) for move in deal.key),
        shortest=deal.outcome.shortest,
        no_peek=deal.outcome.no_peek,
    )


def _replaced_sheets(old: list[StoredSheet], new: list[StoredSheet]) -> list[StoredSheet]:
    """Find the old sheets of which some player, or the spare, no longer has the deal."""

    def holders(sheet: StoredSheet) -> set[tuple[int, int, str]]:
        return {(n, sheet.spare, deal.start) for n in sheet.ids or [0] for deal in sheet.deals}

    held = {holder for sheet in new for holder in holders(sheet)}
    return [sheet for sheet in old if not holders(sheet) <= held]


def restore_round(
    folder: Path, number: int, past: StoredRound, only: StoredSheet | None = None
) -> Round:
    """Bring back a round with all of its sheets, or with `only` one that it has or once had."""
    activity = restore_activity(past)
    restore_set = cache(partial(_restore_questions, activity, past))
    sheets = [
        DealtSheet(
            sheet.table(number),
            sheet.ids,
            _restore_deal(activity.rules, sheet.deal),
            tuple(_restore_deal(activity.rules, rung) for rung in sheet.ladder),
            tuple(map(restore_set, sheet.questions)),
        )
        for sheet in ([only] if only else past.issues)
    ]
    options = restore_options(folder, past.options)
    example = _restore_example(activity.rules, past.example, past.shown)
    return Round(
        activity,
        options,
        past.choices,
        past.pupils,
        example,
        sheets,
        past.shuffles,
        past.in_batch,
        past.lesson,
    )


def _restore_questions(activity: Activity, past: StoredRound, place: int) -> QuestionSet:
    """Judge a stored set's answers again, as a stored key is replayed."""
    try:
        return tuple(check_question(activity, question) for question in past.question_sets[place])
    except (KitgenError, LookupError, ValueError, StopIteration):
        raise DamagedClass(message("class_file.bad_questions")) from None


def restore_activity(past: StoredRound) -> Activity:
    try:
        return restore(past.activity, past.source)
    except BadInput as error:
        raise DamagedClass(error.problem) from None


def restore_options(folder: Path, *layers: Mapping[str, Any]) -> PrintOptions:
    options = resolve_options(*layers)
    return replace(options, font=options.font and str(folder.absolute() / options.font))


def restore_history(rounds: Sequence[StoredRound], activity: Activity) -> History:
    """Replay every deal and example that the class has had."""
    rules, history = activity.rules, History([], [], set(), set())
    versions = [version for past in rounds for version in past.versions]
    for done, past in enumerate(versions):
        progress.step("history", done, len(versions))
        same_rules = past.has_rules_of(activity)
        try:
            examples = [_restore_example(rules, past.example, past.shown)]
            examples += [
                _restore_example(rules, old, MOST_SHOWN) for old in past.withdrawn_examples
            ]
            history.taught.update(taught_positions(rules, examples))
            if same_rules:
                history.asked.update(list_asked_positions(rules, past.question_sets))
            for sheet in *past.withdrawn, *past.issues:
                progress.poll()
                for deal in sheet.deals:
                    history.keys.append(_restore_once(activity, deal))
                    if same_rules:
                        history.issued.append((history.keys[-1], sheet.ids))
        except BadInput:
            # An edit may only have changed a picture, so other rounds count while they replay.
            if same_rules:
                raise
    return history


@cached_on_owner
def _restore_once(activity: Activity, stored: StoredDeal) -> Deal:
    """Replay a deal once, however many tables have had it and however many rounds follow it."""
    return _restore_deal(activity.rules, stored)


def _restore_example(rules: Rules, stored: StoredDeal, shown: int) -> Example:
    return Example(_restore_deal(rules, stored, is_whole=False), min(shown, len(stored.key)))


def _restore_deal(rules: Rules, stored: StoredDeal, is_whole: bool = True) -> Deal:
    try:
        start = rules.family.notation.parse_layout(rules, stored.start, is_whole=is_whole)
        key = tuple(rules.family.notation.parse_move(rules, move) for move in stored.key)
        if not replay(rules, start, key):
            raise bad_input("class_file.no_moves")
    except BadInput as error:
        cause = message("class_file.bad_deal", name=stored.name, cause=error.problem)
        raise DamagedClass(cause) from None
    outcome = Outcome(Verdict.SOLVED, key, stored.shortest, stored.no_peek)
    return Deal(stored.name, start, outcome, stored.level)
