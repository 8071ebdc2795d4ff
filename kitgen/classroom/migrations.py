"""Bring a class file of format 1 or 2 up to format 3. Those knew a pupil only by name."""

# pydantic copies a default for each value, but ruff cannot see that these are its models.
# ruff: noqa: RUF012
from collections.abc import Mapping
from math import ceil
from statistics import mode
from typing import Any, Literal

from pydantic import Field

from kitgen.activity.level import Level
from kitgen.classroom.class_file import (
    FORMAT,
    Choices,
    ClassFile,
    GroupBy,
    Pupil,
    StoredRound,
    StoredSheet,
)
from kitgen.errors import bad_input
from kitgen.roster.needs import PupilDetails


class _OldPupil(PupilDetails):
    id: None = None
    apart: tuple[str, ...] = ()


class _OldChoices(Choices):
    group_by: GroupBy = "mixed"


class _OldRound(StoredRound):
    pupils: list[Pupil] = []  # neither format has these
    # Format 2 added these.
    choices: _OldChoices = Field(default_factory=_OldChoices)
    levels: dict[str, Level] = {}
    variants: dict[int, Literal["large"]] = {}  # by group
    languages: dict[str, str] = {}

    @property
    def players(self) -> list[str]:
        return [name for sheet in self.issues for name in sheet.players]


class _OldClass(_OldChoices):
    format: Literal[1, 2]
    options: dict[str, Any]
    pupils: list[_OldPupil] = Field(min_length=1)
    rounds: list[_OldRound] = Field(min_length=1)


def migrate_class(data: object) -> ClassFile:
    old = _OldClass.model_validate(data)
    added = {"ladder", "questions", *(("group_by", "same_deal") if old.format == 1 else ())}
    if missing := set(Choices.model_fields) - added - old.model_fields_set:
        raise bad_input("class_file.missing", part=min(missing))
    if len({pupil.name for pupil in old.pupils}) < len(old.pupils):
        raise bad_input("class_file.namesakes")
    old_rounds = [_infer_choices(r, old) for r in old.rounds] if old.format == 1 else old.rounds
    pupils = _number_pupils(old, old_rounds)
    rounds = [_migrate_round(past, pupils) for past in old_rounds]
    # Format 2 did not note a batch. Its last two rounds may be of one, unless they differ in kind.
    kinds = [(past.source, past.options, past.choices) for past in old_rounds[-2:]]
    if old.format == 2 and len(kinds) == 2 and kinds[0] == kinds[1]:
        rounds[-1] = rounds[-1].model_copy(update={"in_batch": True})
    choices = _migrate_choices(old, has_levels=any(pupil.level for pupil in old.pupils))
    known = list(pupils.values())
    return ClassFile(format=FORMAT, options=old.options, pupils=known, rounds=rounds, **choices)


def _infer_choices(past: _OldRound, old: _OldClass) -> _OldRound:
    """Work out a round's choices and levels, which format 1 kept only for the latest."""
    choices = {name: getattr(old, name) for name in Choices.model_fields}
    if past is not old.rounds[-1]:
        sheets = past.issues
        sizes = [len(sheet.players) for sheet in sheets if sheet.group] or [1]
        # Joiners and leavers may have left a table one too full, or one table too many.
        tables = ceil(sum(sizes) / old.group_size)
        same_size = max(sizes) <= old.group_size + 1 and abs(len(sizes) - tables) <= 1
        choices |= {
            "group_size": old.group_size if same_size else max(sizes),
            "level": mode(sheet.deal.level or old.level for sheet in reversed(sheets)),
            "spares": sum(bool(sheet.spare) for sheet in sheets),
        }
    levels = {pupil.name: pupil.level or choices["level"] for pupil in old.pupils}
    choices_then = _OldChoices.model_construct(**choices)
    return past.model_copy(update={"choices": choices_then, "levels": levels})


def _migrate_choices(old: _OldChoices, has_levels: bool) -> dict[str, Any]:
    """With no levels to mix, "mixed" was only the default, and must not outlast their coming."""
    choices = {name: getattr(old, name) for name in Choices.model_fields}
    if old.group_by == "mixed" and not has_levels:
        choices["group_by"] = "auto"
    return choices


def _number_pupils(old: _OldClass, rounds: list[_OldRound]) -> dict[str, Pupil]:
    """Give an id to everyone on the list, and then to all who are named only on a sheet."""
    listed = {pupil.name: pupil for pupil in old.pupils}
    on_sheets = [n for past in rounds for s in (*past.issues, *past.withdrawn) for n in s.players]
    ids = {name: n for n, name in enumerate(dict.fromkeys([*listed, *on_sheets]), start=1)}
    last_rounds = {name: past for past in rounds for name in past.players}
    pupils = {}
    for name, number in ids.items():
        facts: dict[str, Any] = {"name": name, "on_list": False}
        if pupil := listed.get(name):
            facts = dict(pupil) | {"apart": [ids[other] for other in pupil.apart if other in ids]}
        elif past := last_rounds.get(name):
            facts |= {"level": _own_level(past, name, False), "language": past.languages.get(name)}
        pupils[name] = Pupil.model_validate(facts | {"id": number, "listed_as": name})
    return pupils


def _own_level(past: _OldRound, name: str, has_one_now: bool) -> Level | None:
    level = past.levels.get(name, past.choices.level)
    return level if has_one_now or level != past.choices.level else None


def _migrate_round(past: _OldRound, pupils: Mapping[str, Pupil]) -> StoredRound:
    def migrate_sheet(sheet: StoredSheet) -> StoredSheet:
        own = {name: past.languages[name] for name in sheet.players if name in past.languages}
        ids, is_large = [pupils[name].id for name in sheet.players], sheet.group in past.variants
        return sheet.model_copy(update={"ids": ids, "large_print": is_large, "languages": own})

    then = _pupils_of_round(past, pupils)
    choices = _migrate_choices(past.choices, any(pupil.level for pupil in then))
    unchanged = {name: value for name, value in past if name in StoredRound.model_fields}
    changed = {
        "choices": Choices.model_construct(**choices),
        "pupils": then,
        "issues": [migrate_sheet(sheet) for sheet in past.issues],
        "withdrawn": [migrate_sheet(sheet) for sheet in past.withdrawn],
    }
    return StoredRound.model_validate(unchanged | changed)


def _pupils_of_round(past: _OldRound, pupils: Mapping[str, Pupil]) -> list[Pupil]:
    """Give a round's pupils, with those of today's needs that its sheets bear out."""
    tables = [[pupils[name] for name in sheet.players] for sheet in past.issues]
    teams = [team for table in tables for team in {p.group.casefold() for p in table if p.group}]
    found = []
    for sheet, table in zip(past.issues, tables, strict=True):
        large = []
        if sheet.group in past.variants:
            # If nobody there needs it today, then someone who has left most likely did.
            large = [p for p in table if p.print] or sorted(table, key=lambda p: p.on_list)[:1]
        for pupil in table:
            sat_together = pupil.group and teams.count(pupil.group.casefold()) == 1
            needs = {
                "level": _own_level(past, pupil.name, bool(pupil.level)),
                "group": pupil.group if sat_together else None,
                "apart": tuple(n for n in pupil.apart if n not in [p.id for p in table]),
                "print": "large" if pupil in large else None,
                "language": past.languages.get(pupil.name),
                "on_list": True,
            }
            found.append(pupil.model_copy(update=needs))
    return sorted(found, key=lambda pupil: pupil.id)
