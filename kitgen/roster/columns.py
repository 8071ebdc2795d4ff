"""Find the columns of a class list that hold names, needs and statuses."""

import re
from collections.abc import Mapping, Sequence
from string import ascii_uppercase
from typing import NamedTuple

from kitgen.activity.level import LEVELS
from kitgen.errors import BadInput, bad_input
from kitgen.messages import message, nearest
from kitgen.roster.entries import PLAIN_COLUMNS, Header
from kitgen.roster.name_shape import is_particle
from kitgen.roster.needs import NEEDS
from kitgen.roster.other_rows import is_pupils_status
from kitgen.roster.rows import Row, Rows, column_values, is_data, mostly
from kitgen.roster.words import Role, header_role, header_score
from kitgen.text import normalise

_PUPIL = ("student", "pupil", "child", "learner")
SAMPLE = 300  # rows by which a column of names is known

# Each part of a name, in the order printed: its column, then any to use where that is blank.
NameParts = tuple[tuple[int, ...], ...]


class Columns(NamedTuple):
    header: Row | None
    parts: NameParts
    needs: Mapping[str, list[int]]  # the columns that give each need
    statuses: Sequence[int] = ()  # those that tell pupils from staff, or from leavers
    chosen: bool = False  # the host named the columns of names

    @property
    def names(self) -> list[int]:
        return [column for part in self.parts for column in part]

    @property
    def used(self) -> dict[str, Sequence[int]]:
        """Give the columns that are read, by what they give, in the order of a report."""
        found = {"name": self.names, "level": [], "role": self.statuses, **self.needs}
        return {what: columns for what, columns in found.items() if columns}

    def title(self, column: int) -> str:
        return self.header.at(column) if self.header else ""

    def describe_header(self) -> Header | None:
        used = {what: [self.title(n) or str(n + 1) for n in at] for what, at in self.used.items()}
        return self.header and Header(self.header.number, used)

    def unused(self, rows: Rows) -> list[int]:
        width = max((len(row.cells) for row in rows), default=0)
        return sorted(set(range(width)).difference(*self.used.values()))

    def is_beside_names(self, column: int) -> bool:
        return min(self.names) - 1 <= column <= max(self.names) + 1


def find_columns(header: Row | None, rows: Rows, chosen: Sequence[str]) -> Columns:
    body = [row for row in rows if row.filled and not (header and row.cells == header.cells)]
    width = max((len(row.cells) for row in (*body, header) if row), default=0)
    roles = [header and header_role(header.at(column)) for column in range(width)]
    parts: NameParts
    if chosen:
        parts = tuple((_find_chosen_column(word, header, width),) for word in chosen)
    elif header and header_score(header.cells):
        parts = _find_names_by_header(header, roles, body[:SAMPLE])
    else:
        parts = ((_find_names_by_content(header, body[:SAMPLE], width),),)
    others = {n: roles[n] for n in range(width) if not any(n in part for part in parts)}
    statuses = [n for n in others if roles[n] is Role.STATUS or _holds_statuses(body, n)]
    return Columns(header, parts, _find_needs(header, body, others), statuses, bool(chosen))


def _find_needs(
    header: Row | None, body: Rows, roles: Mapping[int, Role | None]
) -> dict[str, list[int]]:
    """Find each need's columns, among those whose `roles` are given."""
    # In a school's export, "Language" may be the one that a pupil studies, and "Group" a class.
    titled = {}
    if header and _is_partial_plain_header(header):
        titled = {header.at(n).lower(): n for n in roles}
    needs = {need: [titled[need]] if need in titled else [] for need in NEEDS}
    levels = [n for n in roles if roles[n] is Role.LEVEL and _means_levels(body, n)]
    levels += [n for n in roles if _holds_levels(body, n)]
    levels += [n for n in needs["level"] if not column_values(body, n)]
    return needs | {
        "level": levels[:1],
        "apart": [n for n in roles if roles[n] is Role.APART],
        "print": [n for n in roles if roles[n] is Role.PRINT or n in needs["print"]],
    }


def _is_partial_plain_header(header: Row) -> bool:
    """See if a header is some of the plain list's. With capitals, it needs a word of ours alone."""
    titles = {title.lower() for title in header.filled}
    is_ours = titles == set(header.filled) or bool(titles & {"apart", "print"})
    return is_ours and titles <= set(PLAIN_COLUMNS)


def _holds_levels(body: Rows, column: int) -> bool:
    words = {text.lower() for text in column_values(body, column)}
    return bool(words) and words <= set(LEVELS)


def _means_levels(body: Rows, column: int) -> bool:
    """See if a column headed as levels is of ours, though it may have slips, and not of grades."""
    return any(nearest(text, LEVELS) for text in set(column_values(body, column)))


def _holds_statuses(body: Rows, column: int) -> bool:
    return mostly(map(is_pupils_status, column_values(body[:SAMPLE], column)))


def _holds_particles(body: Rows, column: int) -> bool:
    texts = column_values(body, column)
    sure = {"van", "von", "de", "der", "den", "ter", "ten"}.intersection(" ".join(texts).split())
    return len(sure) > 1 and all(map(is_particle, texts))


def _holds_names(body: Rows, column: int) -> bool:
    return mostly(not is_data(text) for text in column_values(body, column))


def _find_names_by_header(header: Row, roles: Sequence[Role | None], body: Rows) -> NameParts:
    def headed(*wanted: Role) -> list[int]:
        found = [n for n, role in enumerate(roles) if role in wanted]
        # "Student" may head a column of numbers, beside the one that has the names.
        return found if len(found) == 1 else [n for n in found if _holds_names(body, n)]

    given, family, either = headed(Role.GIVEN), headed(Role.FAMILY), headed(Role.NAME)
    full = headed(Role.FULL, Role.FAMILY_FIRST)
    if given and family:
        given += [n for n in either if _is_preferred(header, n)]
        # "Nom d'usage" is filled only where it differs from "Nom".
        if all(_is_preferred(header, n) for n in family):
            family += [
                n for n in either if n not in given and not _mostly_contains(body, [n], given[0])
            ]
    elif given and not _mostly_contains(body, either, given[0]):
        family, either = either, []
    elif family and not _mostly_contains(body, either, family[0]):
        given, either = either, []
    whole = [n for n in sorted(either + full) if _holds_names(body, n)]
    if whole and not (given and family):
        given_name_first = [n for n in whole if roles[n] is not Role.FAMILY_FIRST]
        return (_rank_columns(header, body, given_name_first or whole),)
    # An export of contacts has the pupil's name in one column and a parent's in two others.
    pupils = [
        n for n in whole if roles[n] is Role.FULL or normalise(header.at(n)).startswith(_PUPIL)
    ]
    if pupils and not _mostly_contains(body, pupils, given[0]):
        raise _unclear_columns(header, body, sorted({*pupils, *given, *family}))
    unknown = [n for n, role in enumerate(roles) if role is None and given and family]
    particles = headed(Role.PARTICLE) or [n for n in unknown if _holds_particles(body, n)][:1]
    parts = [part for part in (given, particles, family, headed(Role.SECOND_FAMILY)) if part]
    return tuple(_rank_columns(header, body, part) for part in parts or [either or full or [0]])


def _rank_columns(header: Row, body: Rows, columns: list[int]) -> tuple[int, ...]:
    """Put preferred names first and legal ones last. Refuse two of one rank that differ."""
    preferred = [n for n in columns if _is_preferred(header, n)]
    legal = [n for n in columns if "legal" in normalise(header.at(n)) and n not in preferred]
    others = [n for n in columns if n not in (*preferred, *legal)]
    for rivals in preferred, others, legal:
        if len({tuple(row.at(n) for row in body) for n in rivals}) > 1:
            raise _unclear_columns(header, body, columns)
    return (*preferred, *others, *legal)


def _is_preferred(header: Row, column: int) -> bool:
    return bool(re.search("preferred|known as|ruf|roep|usage|usuel", normalise(header.at(column))))


def _mostly_contains(body: Rows, wholes: list[int], part: int) -> bool:
    """See if one of these columns mostly includes another column's part of the name."""
    rows = [row for row in body if row.at(part)]
    return any(mostly(normalise(r.at(part)) in normalise(r.at(n)) for r in rows) for n in wholes)


def _find_names_by_content(header: Row | None, body: Rows, width: int) -> int:
    used = [n for n in range(width) if column_values(body, n)]
    likely = [
        n
        for n in used
        if _holds_names(body, n)
        and max(map(len, column_values(body, n))) > 1
        and not (_holds_levels(body, n) or _holds_statuses(body, n))
        and not (header and (header_role(header.at(n)) or header.at(n) in PLAIN_COLUMNS))
    ]
    if len(likely) == 1 or len(used) <= 1:
        return (likely or used or [0])[0]
    raise _unclear_columns(header, body, likely or used)


def _unclear_columns(header: Row | None, body: Rows, columns: Sequence[int]) -> BadInput:
    candidates = []
    for column in columns[:12]:
        samples = [text for text in column_values(body, column) if not is_data(text)]
        code = "roster.headed_candidate" if header else "roster.candidate"
        title = header and header.at(column)
        candidates.append(message(code, number=column + 1, title=title, samples=samples[:2]))
    first = columns[0] + 1
    return bad_input("roster.unclear", field="name_column", candidates=candidates, first=first)


def _find_chosen_column(word: str, header: Row | None, width: int) -> int:
    """Take a column's header, its number from 1, or its letter."""
    titles = [normalise(text) for text in header.cells] if header else []
    if normalise(word) and normalise(word) in titles:
        return titles.index(normalise(word))
    places = {str(n + 1): n for n in range(width)}
    places |= {letter: n for n, letter in enumerate(ascii_uppercase[:width])}
    if word.strip().upper() in places:
        return places[word.strip().upper()]
    code = "roster.no_headed_column" if header else "roster.no_column"
    known = header.filled[:20] if header else []
    raise bad_input(code, field="name_column", name=word, last=width, titles=known)
