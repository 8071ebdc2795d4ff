"""Tell the host what a run has changed in a class, and what it has not."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from kitgen.classroom.class_file import Pupil, StoredRound, StoredSheet, on_list
from kitgen.classroom.matching import base_name
from kitgen.messages import MOST_LISTED, Message, format_message, message
from kitgen.printing.options import resolve_options
from kitgen.printing.plan import variant_name
from kitgen.puzzle.question import QuestionSet
from kitgen.puzzle.sheet import PrintPlan
from kitgen.roster.needs import OWN_NEEDS
from kitgen.sheets.records import RECORDS
from kitgen.sheets.rules import RULES
from kitgen.storage.package_data import DEFAULT_LANGUAGE
from kitgen.wording.captions import group_words
from kitgen.wording.language import load_language


def merge_notices(notices: Iterable[Message]) -> list[Message]:
    """Say each thing once, however many rounds it is true of.

    Notices that name `rounds`, and differ only in their lists, become one with all of those.
    """
    merged: dict[str, Message] = {}
    for notice in notices:
        if "rounds" not in notice.facts:
            merged.setdefault(format_message(notice), notice)
            continue
        lists = {name: fact for name, fact in notice.facts.items() if isinstance(fact, list)}
        key = repr([notice.code, *(fact for n, fact in notice.facts.items() if n not in lists)])
        so_far = merged.setdefault(key, notice).facts
        for name, items in lists.items():
            earlier = so_far[name]
            assert isinstance(earlier, list)
            lists[name] = [*earlier, *(item for item in items if item not in earlier)]
        merged[key] = replace(notice, facts={**so_far, **lists})
    return list(merged.values())


def pupil_notices(before: Sequence[Pupil], after: Sequence[Pupil]) -> Iterator[Message]:
    known = {pupil.id: pupil for pupil in before}
    was, now = ({pupil.id: pupil for pupil in on_list(pupils)} for pupils in (before, after))
    renamed = [
        message("class.name_change", was=known[n].name, now=pupil.name)
        for n, pupil in now.items()
        if n in known and base_name(known[n].name) != base_name(pupil.name)
    ]
    changes = {
        "class.joined": [pupil.name for n, pupil in now.items() if known and n not in known],
        "class.back": [pupil.name for n, pupil in now.items() if n in known and n not in was],
        "class.left": [pupil.name for n, pupil in was.items() if n not in now],
        "class.renamed": renamed,
        "class.needs_changed": [
            message("class.pupil_change", name=pupil.name, changes=changes)
            for n, pupil in now.items()
            if n in known and (changes := list(_changed_needs(known[n], pupil, known)))
        ],
    }
    for code, names in changes.items():
        if names:
            yield message(code, names=names)


def _changed_needs(was: Pupil, now: Pupil, known: Mapping[int, Pupil]) -> Iterator[Message]:
    """Name each level or need that a list has ended or replaced, since a host may have typed it."""
    for need in OWN_NEEDS:
        before, after = getattr(was, need), getattr(now, need)
        if before and before != after:
            code = "class.need_replaced" if after else "class.need_ended"
            yield message(code, need=need, was=before, now=after)
    if parted := [known[n].name for n in was.apart if n in known and n not in now.apart]:
        yield message("class.apart_ended", names=parted)


def round_notices(
    number: int, old: StoredRound | None, issued: StoredRound, plan: PrintPlan
) -> Iterator[Message]:
    alone = [sheet.players[0] for sheet in issued.issues if len(sheet.players) == 1]
    if alone and issued.choices.group_size > 2:
        yield message("class.alone", rounds=[number], names=alone)
    if issued.choices.same_deal and len(set(issued.choices.levels_of(issued.pupils).values())) > 1:
        yield message("class.one_level", level=issued.issues[0].deal.level)
    if not old:
        return
    yield from _question_notices(number, old, issued)
    now = {deal.start for sheet in issued.issues for deal in sheet.deals}
    if gone := [deal.name for sheet in old.issues for deal in sheet.deals if deal.start not in now]:
        yield message("class.replaced", rounds=[number], names=list(dict.fromkeys(gone)))
    if resolve_options(old.options) == resolve_options(issued.options):
        if parts := _changed_pages(number, old, issued):
            yield message("class.new_pages", rounds=[number], parts=parts)
        yield from _new_table_notices(number, old, plan)
    yield from _new_reader_notices(number, old, plan)


class _QuestionSheet(NamedTuple):
    name: str
    questions: QuestionSet
    heading: tuple[object, ...]  # all else that shapes it


def _list_question_sheets(past: StoredRound) -> dict[int, _QuestionSheet]:
    needs = {pupil.id: (pupil.type_size, pupil.language) for pupil in past.pupils}
    return {
        n: _QuestionSheet(name, past.question_sets[place], (sheet.group, needs.get(n)))
        for sheet in past.issues
        for n, name, place in zip(sheet.ids, sheet.players, sheet.questions, strict=False)
    }


def _question_notices(number: int, old: StoredRound, issued: StoredRound) -> Iterator[Message]:
    had, has = _list_question_sheets(old), _list_question_sheets(issued)
    kept = {n for n, sheet in has.items() if n in had and had[n].questions == sheet.questions}
    if lost := [had[n].name for n in issued.ids if n in had and n not in kept]:
        yield message("class.replaced_questions", rounds=[number], names=lost)
    if changed := [sheet.name for n, sheet in has.items() if had.get(n) != sheet]:
        yield message("class.new_questions", rounds=[number], names=changed)


def _changed_pages(number: int, old: StoredRound, issued: StoredRound) -> list[Message]:
    """Name the record pages that differ from those of the `old` round, or else say that all do."""

    def describe(sheet: StoredSheet) -> tuple[object, ...]:
        return sheet.table(number), *(deal.start for deal in sheet.deals)

    printed = set(map(describe, old.issues))
    changed = [sheet for sheet in issued.issues if describe(sheet) not in printed]
    if len(changed) >= min(MOST_LISTED, len(issued.issues)):
        return [message("class.all_pages", number=number)]
    language, parts = load_language(DEFAULT_LANGUAGE), []
    for variant in sorted({sheet.table(number).record_variant for sheet in changed}):
        alike = [sheet for sheet in changed if sheet.table(number).record_variant == variant]
        pages = [page + 1 for sheet in alike for page in range(*sheet.pages)]
        name = variant_name(RECORDS.name, variant)
        tables = [group_words(language, sheet.table(number)) for sheet in alike]
        parts.append(message("class.pages", number=number, name=name, pages=pages, tables=tables))
    return parts


def _new_table_notices(number: int, old: StoredRound, plan: PrintPlan) -> Iterator[Message]:
    equipped = {(sheet.group, sheet.variant) for sheet in old.issues}
    supplied = [part for part in plan if part.sheet.reuse and part.copies]
    tables = {(table.group, table.variant) for part in supplied for table in part.tables}
    if groups := sorted(group for group, _ in tables - equipped):
        yield message("class.new_tables", rounds=[number], groups=groups)


def _new_reader_notices(number: int, old: StoredRound, plan: PrintPlan) -> Iterator[Message]:
    had = {reader for sheet in old.issues for reader in sheet.languages.items()}
    for part in plan:
        if part.sheet is RULES and part.is_in_own_language and part.copies:
            readers = dict.fromkeys(reader for table in part.tables for reader in table.languages)
            new = [n for n, code in readers if code == part.language and (n, code) not in had]
            if new:
                yield message("class.new_readers", rounds=[number], name=part.name, pupils=new)
