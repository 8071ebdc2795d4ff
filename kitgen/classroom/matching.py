"""Work out which row of a class list is which pupil: by id, by the school's id, or by name."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from kitgen.classroom.class_file import Pupil, on_list
from kitgen.errors import bad_input
from kitgen.messages import Message, message
from kitgen.roster.entries import Entry
from kitgen.roster.needs import own_needs
from kitgen.text import normalise

MOST_PAIRS = 10_000  # of joiners and leavers whose spellings are compared
_NUMBERED_PLAYER = re.compile(r"Player \d+")

Pairs = dict[int, Pupil]  # by the row's place in the list


class Matching(NamedTuple):
    entries: Sequence[Entry]
    pupils: Sequence[Pupil]
    pairs: Pairs
    doubts: list[Message]  # each pairing that has another reading


def match_rows(entries: Sequence[Entry], pupils: Sequence[Pupil], replacing: bool) -> Matching:
    """Pair rows with pupils. Unless `replacing`, refuse a list that seems to be another class's."""
    found = Matching(entries, pupils, {}, [])
    # Where a leaver's number was given out again, it is the present pupil's.
    by_school_id = {p.school_id: p for p in sorted(pupils, key=lambda p: p.on_list) if p.school_id}
    own_ids = [str(entry.id) if entry.id else None for entry in entries]
    school_ids = [entry.school_id for entry in entries]
    if not (any(own_ids) or by_school_id):
        own_ids = school_ids  # a plain list that was cut down to a few columns reads as a school's
    _match_ids(found, own_ids, {str(pupil.id): pupil for pupil in pupils})
    _match_ids(found, school_ids, by_school_id)
    unsettled = _match_names(found)
    if not replacing:
        _match_near_spellings(found)
        _check_same_class(pupils, found.pairs, len(unsettled))
    if unsettled:
        name = base_name(entries[unsettled[0]].name)
        raise bad_input("class.which_namesake", field="roster", name=name)
    return found


def base_name(name: str) -> str:
    """Take off the number that tells namesakes apart."""
    return re.sub(r" \(\d+\)$", "", name)


def _spellings(pupil: Pupil) -> set[str]:
    return {pupil.name, pupil.listed_as or pupil.name}


def _name_key(name: str) -> tuple[str, ...]:
    """Give what stays the same when a name changes its case, accents or punctuation."""
    return tuple(normalise(base_name(name).lower()).split())


def _resembles(name: str, pupil: Pupil) -> bool:
    """See if a name could be the pupil's, with a slip mended or a part added or cut short."""

    def words_match(one: str, other: str) -> bool:
        if not (one.isalpha() and other.isalpha()):
            return one == other
        is_shortened = one.startswith(other) or other.startswith(one)
        return is_shortened or SequenceMatcher(None, one, other).ratio() >= 0.75

    for spelling in _spellings(pupil):
        shorter, longer = sorted((_name_key(name), _name_key(spelling)), key=len)
        if all(any(words_match(word, other) for other in longer) for word in shorter):
            return True
    return False


def _unmatched_pupils(pupils: Sequence[Pupil], pairs: Pairs) -> list[Pupil]:
    taken = {pupil.id for pupil in pairs.values()}
    return [pupil for pupil in pupils if pupil.id not in taken]


def _match_ids(found: Matching, ids: list[str | None], by_id: dict[str, Pupil]) -> None:
    """Pair rows by their ids, unless the names show that the ids mean something else."""
    entries, pupils = found.entries, found.pupils
    free = {pupil.id for pupil in _unmatched_pupils(pupils, found.pairs)}
    same_name, renamed = Pairs(), Pairs()
    for row, key in enumerate(ids):
        pupil = by_id.get(key or "")
        if not pupil or pupil.id not in free or row in found.pairs:
            continue
        if _resembles(entries[row].name, pupil) or _NUMBERED_PLAYER.fullmatch(pupil.name):
            same_name[row] = pupil
        elif pupil.on_list:  # a leaver's number under another name was given to a newcomer
            renamed[row] = pupil
    found.pairs.update(same_name)
    if len(renamed) > len(same_name):
        return  # every class numbers its pupils from 1, so these may be another class's ids
    names = {_name_key(name) for pupil in pupils for name in _spellings(pupil)}
    crossed = [row for row in renamed if _name_key(entries[row].name) in names]
    if crossed:
        found.doubts.append(message("class.crossed_ids", names=[entries[n].name for n in crossed]))
    found.pairs.update({row: pupil for row, pupil in renamed.items() if row not in crossed})


def _has_other_id(entry: Entry, pupil: Pupil, same_ids: bool) -> bool:
    """See if the school's ids show two people."""
    return bool(same_ids and entry.school_id and pupil.school_id not in (None, entry.school_id))


def _has_known_school_ids(found: Matching) -> bool:
    """See if the list has the school's ids that the class knows, and not another system's."""
    ids = [(pupil.school_id, found.entries[row].school_id) for row, pupil in found.pairs.items()]
    return 2 * sum(1 for known, listed in ids if known and known == listed) >= len(found.entries)


def _match_names(found: Matching) -> list[int]:
    """Pair rows by name, and give those that could be either of two namesakes."""
    entries, same_ids, unsettled = found.entries, _has_known_school_ids(found), []
    rows_named, pupils_named = defaultdict(list), defaultdict(list)
    for row, entry in enumerate(entries):
        if row not in found.pairs:
            rows_named[_name_key(entry.name)].append(row)
    for pupil in _unmatched_pupils(found.pupils, found.pairs):
        for key in {_name_key(name) for name in _spellings(pupil)}:
            pupils_named[key].append(pupil)
    taken: set[int] = set()
    for key, rows in rows_named.items():
        namesakes = [
            pupil
            for pupil in pupils_named[key]
            if pupil.id not in taken
            and not all(_has_other_id(entries[row], pupil, same_ids) for row in rows)
        ]
        pairs = dict(_match_exact_spellings(entries, rows, namesakes))
        rows = [row for row in rows if row not in pairs]
        namesakes = _unmatched_pupils(namesakes, pairs)
        if rows and len(rows) < len(on_list(namesakes)):
            unsettled += rows
            continue
        likeliest = sorted(namesakes, key=lambda pupil: not pupil.on_list)[: len(rows)]
        in_order = dict(zip(rows, [p for p in namesakes if p in likeliest], strict=False))
        if _order_matters(entries, rows, in_order) or _is_new_choice(entries, namesakes, in_order):
            found.doubts.append(message("class.namesakes", name=entries[rows[0]].name))
        found.pairs.update(pairs | in_order)
        taken.update(pupil.id for pupil in (pairs | in_order).values())
    return unsettled


def _match_exact_spellings(
    entries: Sequence[Entry], rows: list[int], namesakes: list[Pupil]
) -> Iterator[tuple[int, Pupil]]:
    """Pair the rows whose very spelling, such as "Zoë" or "Sam (2)", is only one pupil's."""
    names = [entries[row].name for row in rows]
    waiting = list(namesakes)
    for row, name in zip(rows, names, strict=True):
        candidates = [pupil for pupil in waiting if name in (pupil.name, base_name(pupil.name))]
        if len(candidates) == 1 and names.count(name) == 1:
            waiting.remove(candidates[0])
            yield row, candidates[0]


def _order_matters(entries: Sequence[Entry], rows: list[int], in_order: Pairs) -> bool:
    """See if namesakes' rows differ, and do not simply repeat what is known of them."""
    stated = {row: own_needs(entries[row]) for row in rows}
    if not in_order or all(needs == stated[rows[0]] for needs in stated.values()):
        return False
    return len(in_order) < len(rows) or any(
        value and value != getattr(pupil, need)
        for row, pupil in in_order.items()
        for need, value in stated[row].items()
    )


def _is_new_choice(entries: Sequence[Entry], namesakes: list[Pupil], in_order: Pairs) -> bool:
    """See if namesakes' needs differ, and one is picked to come back or to take a school's id."""
    needs = {(pupil.apart, *own_needs(pupil).values()) for pupil in namesakes}
    some_stay_away = len(in_order) < len(namesakes)
    return len(needs) > 1 and any(
        (some_stay_away and not pupil.on_list)
        or (len(in_order) > 1 and entries[row].school_id and not pupil.school_id)
        for row, pupil in in_order.items()
    )


def _match_near_spellings(found: Matching) -> None:
    """Take a joiner whose name is nearly a leaver's for the same pupil, and doubt it."""
    entries, same_ids = found.entries, _has_known_school_ids(found)
    if any(entry.id for entry in entries):
        return  # in such a list, an empty id says that the pupil is new
    rows = [row for row in range(len(entries)) if row not in found.pairs]
    leavers = on_list(_unmatched_pupils(found.pupils, found.pairs))
    if len(rows) * len(leavers) > MOST_PAIRS:
        return
    for row in rows:
        entry = entries[row]
        alike = (pupil for pupil in leavers if _resembles(entry.name, pupil))
        near = [pupil for pupil in alike if not _has_other_id(entry, pupil, same_ids)]
        if len(near) == 1:
            leavers.remove(near[0])
            found.pairs[row] = near[0]
            found.doubts.append(message("class.respelt", was=near[0].name, now=entry.name))


def _check_same_class(pupils: Sequence[Pupil], pairs: Pairs, unsettled: int) -> None:
    named = [pupil for pupil in on_list(pupils) if not _NUMBERED_PLAYER.fullmatch(pupil.name)]
    matched = len(named) - len(_unmatched_pupils(named, pairs)) + unsettled
    if 2 * matched < len(named):
        raise bad_input("class.other_list", field="roster", count=matched, total=len(named))
