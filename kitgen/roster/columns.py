"""Find the columns of a class list that hold names, levels and roles."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from string import ascii_uppercase

from kitgen.activity.level import LEVELS
from kitgen.errors import BadInput
from kitgen.messages import message, nearest
from kitgen.roster.entries import PLAIN_COLUMNS
from kitgen.roster.header_words import Role, header_score, role
from kitgen.roster.name_shape import is_particle
from kitgen.roster.other_rows import is_a_post
from kitgen.roster.rows import Row, column_values, is_data
from kitgen.wording.spelling import normalised

_PUPIL = ("student", "pupil", "child", "learner")
SAMPLE = 300  # rows by which a column of names is known

# Each part of a name, in the order printed: its column, then any to use where that is blank.
NameParts = tuple[tuple[int, ...], ...]


@dataclass(frozen=True)
class Columns:
    parts: NameParts
    family_first: bool
    level: int | None
    posts: tuple[int, ...]  # those that tell pupils from staff, or from leavers
    apart: tuple[int, ...]
    large_print: tuple[int, ...]
    language: int | None
    group: int | None
    chosen: bool  # the host named the columns of names

    @property
    def used(self) -> dict[str, list[int]]:
        found = {
            "name": [column for part in self.parts for column in part],
            "level": [] if self.level is None else [self.level],
            "role": list(self.posts),
            "group": [] if self.group is None else [self.group],
            "apart": list(self.apart),
            "print": list(self.large_print),
            "language": [] if self.language is None else [self.language],
        }
        return {what: columns for what, columns in found.items() if columns}

    def is_beside_names(self, column: int) -> bool:
        places = self.used["name"]
        return min(places) - 1 <= column <= max(places) + 1


def find_columns(header: Row | None, rows: Sequence[Row], chosen: Sequence[str]) -> Columns:
    body = [row for row in rows if row.filled and not (header and row.cells == header.cells)]
    width = max((len(row.cells) for row in (*body, *filter(None, [header]))), default=0)
    roles = [header and role(header.at(column)) for column in range(width)]
    parts: NameParts
    if chosen:
        parts = tuple((_chosen(word, header, width),) for word in chosen)
    elif header and header_score(header.cells):
        parts = _by_header(header, roles, body[:SAMPLE])
    else:
        parts = ((_by_content(header, body[:SAMPLE], width),),)
    others = [n for n in range(width) if not any(n in part for part in parts)]
    levels = [n for n in others if roles[n] is Role.LEVEL and _means_levels(body, n)]
    levels += [n for n in others if holds_levels(body, n)]
    posts = [n for n in others if roles[n] is Role.POST or _holds_posts(body, n)]
    family_first = len(parts) == 1 and bool(roles) and roles[parts[0][0]] is Role.FAMILY_FIRST
    # In a school's export, "Language" may be the one that a pupil studies, and "Group" a class.
    plain = {header.at(n).lower(): n for n in others} if header and _is_cut_down(header) else {}
    if "level" in plain and not column_values(body, plain["level"]):
        levels.append(plain["level"])
    return Columns(
        parts=parts,
        family_first=family_first,
        level=next(iter(levels), None),
        posts=tuple(posts),
        apart=tuple(n for n in others if roles[n] is Role.APART),
        large_print=tuple(n for n in others if roles[n] is Role.PRINT or n == plain.get("print")),
        language=plain.get("language"),
        group=plain.get("group"),
        chosen=bool(chosen),
    )


def _is_cut_down(header: Row) -> bool:
    """See if a header is some of the plain list's. With capitals, it needs a word of ours alone."""
    titles = {title.lower() for title in header.filled}
    is_ours = titles == set(header.filled) or bool(titles & {"apart", "print"})
    return is_ours and titles <= set(PLAIN_COLUMNS)


def holds_levels(body: Sequence[Row], column: int) -> bool:
    words = {text.lower() for text in column_values(body, column)}
    return bool(words) and words <= set(LEVELS)


def _means_levels(body: Sequence[Row], column: int) -> bool:
    """See if a column headed as levels is of ours, though it may have slips, and not of grades."""
    return any(nearest(text, LEVELS) for text in set(column_values(body, column)))


def _holds_posts(body: Sequence[Row], column: int) -> bool:
    texts = column_values(body[:SAMPLE], column)
    return 2 * sum(map(is_a_post, texts)) > len(texts)


def _holds_particles(body: Sequence[Row], column: int) -> bool:
    texts = column_values(body, column)
    sure = {"van", "von", "de", "der", "den", "ter", "ten"}.intersection(" ".join(texts).split())
    return len(sure) > 1 and all(map(is_particle, texts))


def _holds_names(body: Sequence[Row], column: int) -> bool:
    texts = column_values(body, column)
    return 2 * sum(not is_data(text) for text in texts) > len(texts)


def _by_header(header: Row, roles: Sequence[Role | None], body: Sequence[Row]) -> NameParts:
    def having(*wanted: Role) -> list[int]:
        found = [n for n, its_role in enumerate(roles) if its_role in wanted]
        # "Student" may head a column of numbers, beside the one that has the names.
        return [n for n in found if _holds_names(body, n)] or found[: len(found) == 1]

    def one(columns: list[int]) -> tuple[int, ...]:
        liked = [n for n in columns if _preferred(header, n)]
        legal = [n for n in columns if "legal" in normalised(header.at(n)) and n not in liked]
        others = [n for n in columns if n not in (*liked, *legal)]
        for rivals in liked, others, legal:
            if len({tuple(row.at(n) for row in body) for n in rivals}) > 1:
                raise _ambiguous(header, body, columns)
        return (*liked, *others, *legal)

    given, family, either = having(Role.GIVEN), having(Role.FAMILY), having(Role.NAME)
    if given and family:
        given += [n for n in either if _preferred(header, n)]
        # "Nom d'usage" is filled only where it differs from "Nom".
        if all(_preferred(header, n) for n in family):
            family += [n for n in either if n not in given and not _contains(body, [n], given[0])]
    elif given and not _contains(body, either, given[0]):
        family, either = either, []
    elif family and not _contains(body, either, family[0]):
        given, either = either, []
    whole = [
        n for n in sorted(either + having(Role.FULL, Role.FAMILY_FIRST)) if _holds_names(body, n)
    ]
    if whole and not (given and family):
        return (one([n for n in whole if roles[n] is not Role.FAMILY_FIRST] or whole),)
    # An export of contacts has the pupil's name in one column and a parent's in two others.
    pupils = [
        n for n in whole if roles[n] is Role.FULL or normalised(header.at(n)).startswith(_PUPIL)
    ]
    if pupils and not _contains(body, pupils, given[0]):
        raise _ambiguous(header, body, sorted({*pupils, *given, *family}))
    unknown = [n for n, its_role in enumerate(roles) if its_role is None and given and family]
    particles = having(Role.PARTICLE) or [n for n in unknown if _holds_particles(body, n)][:1]
    parts = given, particles, family, having(Role.SECOND_FAMILY)
    return tuple(one(part) for part in parts if part) or (
        one(either or having(Role.FULL, Role.FAMILY_FIRST) or [0]),
    )


def _preferred(header: Row, column: int) -> bool:
    return bool(re.search("preferred|known as|ruf|roep|usage|usuel", normalised(header.at(column))))


def _contains(body: Sequence[Row], wholes: list[int], part: int) -> bool:
    """See if one of these columns mostly includes another column's part of the name."""
    rows = [row for row in body if row.at(part)]
    found = (sum(normalised(r.at(part)) in normalised(r.at(n)) for r in rows) for n in wholes)
    return any(2 * count > len(rows) for count in found)


def _by_content(header: Row | None, body: Sequence[Row], width: int) -> int:
    used = [n for n in range(width) if column_values(body, n)]
    likely = [
        n
        for n in used
        if _holds_names(body, n)
        and max(map(len, column_values(body, n))) > 1
        and not (holds_levels(body, n) or _holds_posts(body, n))
        and not (header and (role(header.at(n)) or header.at(n) in PLAIN_COLUMNS))
    ]
    if len(likely) == 1 or len(used) <= 1:
        return (likely or used or [0])[0]
    raise _ambiguous(header, body, likely or used)


def _ambiguous(header: Row | None, body: Sequence[Row], columns: Sequence[int]) -> BadInput:
    candidates = []
    for column in columns[:12]:
        samples = [text for text in column_values(body, column) if not is_data(text)]
        code = "roster.headed_candidate" if header else "roster.candidate"
        title = header and header.at(column)
        candidates.append(message(code, number=column + 1, title=title, samples=samples[:2]))
    return BadInput(
        message("roster.unclear", field="name_column", candidates=candidates, first=columns[0] + 1)
    )


def _chosen(word: str, header: Row | None, width: int) -> int:
    """Take a column's header, its number from 1, or its letter."""
    titles = [normalised(text) for text in header.cells] if header else []
    if normalised(word) and normalised(word) in titles:
        return titles.index(normalised(word))
    places = {str(n + 1): n for n in range(width)} | dict(
        zip(ascii_uppercase, range(width), strict=False)
    )
    if word.strip().upper() in places:
        return places[word.strip().upper()]
    code = "roster.no_headed_column" if header else "roster.no_column"
    known = header.filled[:20] if header else []
    raise BadInput(message(code, field="name_column", name=word, last=width, titles=known))
