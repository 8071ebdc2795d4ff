"""Bring a class list into a class, and give the class back as a list."""

from collections.abc import Sequence

from kitgen.classroom.class_file import Pupil, Round
from kitgen.roster.entries import Entry, Roster, told_apart

NEEDS = ("group", "apart", "print", "language")


def pupils_of(roster: Roster, known: Sequence[Pupil]) -> list[Pupil]:
    """Take a list's pupils. A need for which it has no column stays as the class remembers it."""
    names, before = told_apart(roster.entries), {pupil.name: pupil for pupil in known}
    present, stated = set(names), roster.header.used if roster.header else {}
    pupils = []
    for name, entry in zip(names, roster.entries, strict=True):
        kept = {n: getattr(before[name], n) for n in NEEDS if name in before and n not in stated}
        facts = entry._asdict() | kept | {"name": name}
        pupils.append(
            Pupil.model_validate(facts | {"apart": [n for n in facts["apart"] if n in present]})
        )
    return pupils


def pupils_in(past: Round, known: Sequence[Pupil]) -> list[Pupil]:
    """Give a round's own pupils, at the levels that they then had."""
    remembered = {pupil.name: pupil for pupil in known}
    pupils = []
    for name in (name for sheet in past.issues for name in sheet.players):
        level = past.levels.get(name, past.choices.level)
        pupil = remembered.get(name) or Pupil(name=name)
        own = level if pupil.level or level != past.choices.level else None
        pupils.append(pupil.model_copy(update={"level": own}))
    return pupils


def roster_of(pupils: Sequence[Pupil]) -> Roster:
    return Roster([Entry(**dict(pupil)) for pupil in pupils], None, [], [])
