"""Bring a class list into a class, and give the class back as a list."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import count
from typing import Any

from kitgen.classroom.class_file import Pupil, on_list
from kitgen.classroom.matching import Pairs, base_name, match_rows
from kitgen.messages import Message
from kitgen.roster.entries import Entry, Roster, number_namesakes
from kitgen.roster.needs import NEEDS, own_needs
from kitgen.storage.package_data import DEFAULT_LANGUAGE
from kitgen.wording.language import load_language


def apply_list(
    roster: Roster, known: Sequence[Pupil], *, replacing: bool = False, adding: bool = False
) -> tuple[list[Pupil], list[Message]]:
    """Change only what the list has a column for, and remember whoever is not on it.

    Give the pupils, those on the list first, and any doubts of who is who.
    With `adding`, the list is only a part of the class, and nobody leaves.
    """
    _, _, pairs, doubts = match_rows(roster.entries, known, replacing or adding)
    rows = pairs | _new_pupils(roster.entries, pairs, known)
    rows_named = Counter(roster.names)
    listed = [
        _take_row(rows[row], entry, has_namesake=rows_named[entry.name] > 1)
        for row, entry in enumerate(roster.entries)
    ]
    if adding:
        pupils = list({pupil.id: pupil for pupil in (*known, *listed)}.values())
    else:
        pupils = with_leavers(listed, known)
    pupils = tell_namesakes_apart(pupils, known)
    ids = remembered_names(known)
    ids |= dict(zip(number_namesakes(roster.names), (pupil.id for pupil in listed), strict=True))
    ids |= {pupil.name: pupil.id for pupil in on_list(pupils)}
    entries = {pupil.id: entry for pupil, entry in zip(listed, roster.entries, strict=True)}
    # Whoever types in a pupil who is back cannot see their needs, so an empty cell keeps them.
    unseen = {p.id for p in known if p.id in entries and _needs_are_unseen(p, entries[p.id])}
    return _take_needs(pupils, entries, roster.stated, unseen, ids), doubts


def with_leavers(pupils: Sequence[Pupil], known: Sequence[Pupil]) -> list[Pupil]:
    """Add all whom the class knows and these leave out, as off the list."""
    ids = {pupil.id for pupil in pupils}
    return [*pupils, *(p.model_copy(update={"on_list": False}) for p in known if p.id not in ids)]


def _new_pupils(entries: Sequence[Entry], pairs: Pairs, known: Sequence[Pupil]) -> Pairs:
    """Give each unmatched row a pupil. Its own id is kept if free, so that the list fits again."""
    taken, new = {pupil.id for pupil in known}, {}
    unused = count(max([0, *taken, *(entry.id or 0 for entry in entries)]) + 1)
    for row, entry in enumerate(entries):
        if row not in pairs:
            number = entry.id if entry.id and entry.id not in taken else next(unused)
            new[row] = Pupil(id=number, name=entry.name, listed_as=entry.name)
    return new


def _take_row(pupil: Pupil, entry: Entry, has_namesake: bool) -> Pupil:
    """Put a pupil on the list, under the row's name unless the class has corrected that."""
    changes: dict[str, Any] = {"on_list": True, "school_id": entry.school_id or pupil.school_id}
    name = entry.name
    if entry.id != pupil.id:
        was_corrected = pupil.listed_as == name and base_name(pupil.name) != name
        if was_corrected:
            name = pupil.name
        elif name != pupil.name:
            changes["listed_as"] = name
    # A namesake keeps their number, however the list is sorted.
    if not (has_namesake and base_name(pupil.name) == name):
        changes["name"] = name
    return pupil.model_copy(update=changes)


def tell_namesakes_apart(pupils: Sequence[Pupil], known: Sequence[Pupil]) -> list[Pupil]:
    """Number the later bearers of a name. It goes to whoever had it first, even if away."""
    had = {(pupil.id, pupil.name) for pupil in known}
    in_order = sorted(on_list(pupils), key=lambda p: ((p.id, p.name) not in had, p.id))
    labels = number_namesakes([pupil.name for pupil in in_order])
    names = {pupil.id: label for pupil, label in zip(in_order, labels, strict=True)}
    return [pupil.model_copy(update={"name": names.get(pupil.id, pupil.name)}) for pupil in pupils]


def _needs_are_unseen(pupil: Pupil, entry: Entry) -> bool:
    """See if a row was written while its pupil was away. One that kitgen wrote has their id."""
    return not pupil.on_list or (pupil.returned and entry.id != pupil.id)


def _take_needs(
    pupils: list[Pupil],
    entries: Mapping[int, Entry],
    stated: frozenset[str],
    unseen: set[int],
    ids: Mapping[str, int],
) -> list[Pupil]:
    """Take each row's needs. An empty cell ends a need only if the host could see it."""
    seen = entries.keys() - unseen
    kept_a_need: set[int] = set()  # though the list has a column for it, and leaves it out
    changes: dict[int, dict[str, Any]] = {}
    for pupil in (pupil for pupil in pupils if pupil.id in entries):
        entry, own = entries[pupil.id], changes.setdefault(pupil.id, {})
        for need, value in own_needs(entry).items():
            if value or (need in stated and pupil.id in seen):
                own[need] = value
            elif need in stated and getattr(pupil, need):
                kept_a_need.add(pupil.id)
        apart = {ids[name] for name in entry.apart} - {pupil.id}
        for other in set(pupil.apart) - apart:
            if "apart" not in stated:
                apart.add(other)
            elif not seen.issuperset((pupil.id, other)):
                apart.add(other)
                kept_a_need.update((pupil.id, other))
        own["apart"] = tuple(sorted(apart))
    for number, own in changes.items():
        own["returned"] = number in unseen and number in kept_a_need
    return [pupil.model_copy(update=changes.get(pupil.id)) for pupil in pupils]


def remembered_names(pupils: Sequence[Pupil]) -> dict[str, int]:
    """Give every name by which the class knows someone. Today's names win."""
    in_order = sorted(pupils, key=lambda pupil: pupil.on_list)
    spellings = {pupil.listed_as: pupil.id for pupil in in_order if pupil.listed_as}
    return spellings | {pupil.name: pupil.id for pupil in in_order if pupil.name}


def numbered_roster(players: int) -> Roster:
    say = load_language(DEFAULT_LANGUAGE).say
    return Roster([Entry(name=say("name.player", number=n + 1)) for n in range(players)])


def roster_of(pupils: Sequence[Pupil]) -> Roster:
    """Give a class as the list that kitgen would write of it."""
    names = {pupil.id: pupil.name for pupil in on_list(pupils)}
    entries = []
    for pupil in on_list(pupils):
        apart = tuple(names[other] for other in pupil.apart if other in names)
        entries.append(Entry(id=pupil.id, name=pupil.name, apart=apart, **own_needs(pupil)))
    return Roster(entries, stated=frozenset(NEEDS))
