"""Find the header of a class list, and the columns that hold names."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from string import ascii_uppercase

from kitgen.activity.level import LEVELS
from kitgen.errors import BadInput
from kitgen.messages import message
from kitgen.roster.headers import Role, header_score, role
from kitgen.roster.names import is_title
from kitgen.roster.text_files import GLANCE, Row
from kitgen.wording.spelling import normalised

_PUPIL = ("student", "pupil", "child", "learner")


@dataclass(frozen=True)
class Columns:
    header: Row | None
    # Each part of a name, in the order printed: its column, then any to use where that is blank.
    parts: tuple[tuple[int, ...], ...]
    family_first: bool = False
    level: int | None = None
    posts: tuple[int, ...] = ()


def cell(row: Row, column: int | None) -> str:
    return row.cells[column] if column is not None and column < len(row.cells) else ""


def find_columns(rows: Sequence[Row], chosen: Sequence[str]) -> Columns:
    filled = [row for row in rows if any(row.cells)]
    header = _header(filled, chosen)
    body = [row for row in filled if not header or row.number > header.number][:300]
    roles = [role(text) for text in header.cells] if header else []
    width = max((len(row.cells) for row in filled[:300]), default=0)
    levels = [n for n, found in enumerate(roles) if found is Role.LEVEL]
    levels += [n for n in range(width) if not header and _holds_levels(body, n)]
    posts = tuple(n for n, found in enumerate(roles) if found is Role.POST)
    parts: tuple[tuple[int, ...], ...]
    if chosen:
        parts = tuple((_chosen(word, header, width),) for word in chosen)
    elif header and header_score(header.cells):
        parts = _by_header(header, roles, body)
    else:
        parts = ((_by_content(header, body, width),),)
    family_first = len(parts) == 1 and bool(
        header and role(cell(header, parts[0][0])) is Role.FAMILY_FIRST
    )
    return Columns(header, parts, family_first, next(iter(levels), None), posts)


def _holds_levels(body: Sequence[Row], column: int) -> bool:
    words = {cell(row, column).lower() for row in body} - {""}
    return bool(words) and words <= set(LEVELS)


def _header(rows: Sequence[Row], chosen: Sequence[str]) -> Row | None:
    def score(row: Row) -> int:
        named = {normalised(text) for text in row.cells} & {
            normalised(w) for w in chosen if len(w) > 1
        }
        return header_score(row.cells) + 10 * len(named)

    best = max(rows[:GLANCE], key=score, default=None)
    # One known word may be a pupil's name, such as Child, unless only titles stand above it.
    if best and score(best) and (score(best) > 1 or _opens_the_table(best, rows)):
        return best
    # A header in unknown words still shows, as text above a column of numbers or addresses.
    table = [row for row in rows if sum(map(bool, row.cells)) > 1]
    if len(table) > 1 and not any(_is_data(text) for text in table[0].cells):
        known = any(role(text) for text in table[0].cells)
        if known or any(
            text and _is_data(cell(table[1], n)) for n, text in enumerate(table[0].cells)
        ):
            return table[0]
    return None


def _opens_the_table(header: Row, rows: Sequence[Row]) -> bool:
    above = rows[: rows.index(header)]
    if above and above[-1].number + 1 < header.number and len(above) < 6:
        return True
    width = sum(map(bool, header.cells))
    return all(
        sum(map(bool, r.cells)) < width or is_title(next(filter(None, r.cells))) for r in above
    )


def _is_data(text: str) -> bool:
    return bool(re.search("[0-9@]", text))


def _holds_names(body: Sequence[Row], column: int) -> bool:
    texts = [text for row in body if (text := cell(row, column))]
    return 2 * sum(not _is_data(text) for text in texts) > len(texts)


def _by_header(
    header: Row, roles: list[Role | None], body: Sequence[Row]
) -> tuple[tuple[int, ...], ...]:
    def having(*wanted: Role) -> list[int]:
        found = [n for n, its_role in enumerate(roles) if its_role in wanted]
        # "Student" may head a column of numbers, beside the one that has the names.
        return [n for n in found if _holds_names(body, n)] or found[: len(found) == 1]

    def one(columns: list[int]) -> tuple[int, ...]:
        liked = [n for n in columns if _preferred(header, n)]
        others = [n for n in columns if n not in liked]
        if len(liked) > 1 or len({tuple(cell(row, n) for row in body) for n in others}) > 1:
            raise _ambiguous(header, body, columns)
        return (*liked, *others)

    given, family, either = having(Role.GIVEN), having(Role.FAMILY), having(Role.NAME)
    if given and family and not _contains(body, either, family[0]):
        given += [n for n in either if _preferred(header, n)]
    elif given and not family and not _contains(body, either, given[0]):
        family, either = either, []
    elif family and not given and not _contains(body, either, family[0]):
        given, either = either, []
    whole = [
        n for n in sorted(either + having(Role.FULL, Role.FAMILY_FIRST)) if _holds_names(body, n)
    ]
    if whole and not (given and family):
        return (one([n for n in whole if roles[n] is not Role.FAMILY_FIRST] or whole),)
    # An export of contacts has the pupil's name in one column and a parent's in two others.
    pupils = [
        n for n in whole if roles[n] is Role.FULL or normalised(header.cells[n]).startswith(_PUPIL)
    ]
    if pupils and not _contains(body, pupils, given[0]):
        raise _ambiguous(header, body, sorted({*pupils, *given, *family}))
    parts = given, having(Role.PARTICLE), family, having(Role.SECOND_FAMILY)
    return tuple(one(part) for part in parts if part) or (
        one(either or having(Role.FULL, Role.FAMILY_FIRST) or [0]),
    )


def _preferred(header: Row, column: int) -> bool:
    return bool(
        re.search("preferred|known as|ruf|roep|usage|usuel", normalised(header.cells[column]))
    )


def _contains(body: Sequence[Row], wholes: list[int], part: int) -> bool:
    """See if one of these columns mostly includes another column's part of the name."""
    rows = [row for row in body if cell(row, part)]
    found = (
        sum(normalised(cell(row, part)) in normalised(cell(row, n)) for row in rows) for n in wholes
    )
    return any(2 * count > len(rows) for count in found)


def _by_content(header: Row | None, body: Sequence[Row], width: int) -> int:
    def texts(column: int) -> list[str]:
        return [text for row in body if (text := cell(row, column))]

    used = [n for n in range(width) if texts(n)]
    likely = [
        n
        for n in used
        if _holds_names(body, n)
        and max(map(len, texts(n))) > 1
        and not _holds_levels(body, n)
        and not (header and role(cell(header, n)))
    ]
    if len(likely) == 1 or len(used) <= 1:
        return (likely or used or [0])[0]
    raise _ambiguous(header, body, likely or used)


def _ambiguous(header: Row | None, body: Sequence[Row], columns: Sequence[int]) -> BadInput:
    candidates = []
    for column in columns[:12]:
        samples = [text for row in body if (text := cell(row, column)) and not _is_data(text)]
        code = "roster.headed_candidate" if header else "roster.candidate"
        title = header and cell(header, column)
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
    known = list(filter(None, header.cells[:20])) if header else []
    raise BadInput(message(code, field="name_column", name=word, last=width, titles=known))
