"""Bring a class list into a class, and give the class back as a list."""

from collections.abc import Sequence

from kitgen.classroom.class_file import Pupil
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


def roster_of(pupils: Sequence[Pupil]) -> Roster:
    return Roster([Entry(**dict(pupil)) for pupil in pupils], None, [], [])
