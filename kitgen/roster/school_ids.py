"""Find the school's id for each pupil, and tell one pupil on several rows from namesakes."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from kitgen.roster.columns import Columns
from kitgen.roster.entries import Entry
from kitgen.roster.names import bracketed_id, join_name
from kitgen.roster.rows import Row, Rows
from kitgen.roster.words import WORDS, is_someone_elses
from kitgen.text import normalise

_PUPIL = r"(?:student|pupil|learner|child|resident|member|participant|candidate)(?: s)?"
_NUMBER = r"(?:id|id number|number|no|num|nr|code|ref|reference|identifier)"
_SCHOOLS = re.compile(
    rf"(?:local |state |unique )?(?:{_PUPIL}|sis|sis user|admissions?|adm|enroll?ment) ?{_NUMBER}"
    r"|matrikel ?(?:nummer|nr)|schuler ?(?:id|nummer|nr)"
    r"|(?:leerling|student|stam|elev) ?(?:nummer|nr)"
    r"|(?:id|identifiant|numero|no?) (?:d |de l )?(?:eleve|etudiant)|matricule|matricul?a|matricola"
    r"|(?:id|codigo) (?:de |del |do )?(?:alumno|estudiante|aluno)|(?:numero|nr) (?:ucznia|albumu)"
    r"|ogrenci (?:no|numarasi)|okul no|学籍番号|学号|學號|학번"
)
_DATE = re.compile(r"[0-9]{1,4}[-/.][0-9]{1,2}[-/.][0-9]{1,4}")


def id_rank(title: str) -> int | None:
    """Say how surely a header is of pupils' ids, from 0 for the surest, or None if it is not."""
    plain = normalise(title)
    kinds = plain in WORDS["national_ids"], _SCHOOLS.fullmatch(plain), plain in WORDS["other_ids"]
    return next((rank for rank, is_of_kind in enumerate(kinds) if is_of_kind), None)


def find_school_ids(rows: Rows, names: Sequence[str], columns: Columns) -> list[str | None]:
    """Give each row's id, from the best column of ids, or else from brackets after the names."""
    titles = [normalise(title) for title in columns.header.cells] if columns.header else []
    bracketed = [bracketed_id(join_name(row, columns.parts)) for row in rows]
    ranks = {n: rank for n, title in enumerate(titles) if (rank := id_rank(title)) is not None}
    # The "ID" of a form's replies only counts them.
    if "completion time" in titles:
        ranks = {n: rank for n, rank in ranks.items() if titles[n] != "id"}
    # The headers decide, and not their order, so that each week's export gives the same column.
    ranked = sorted(ranks, key=lambda n: (ranks[n], titles[n]))
    for texts in (*([row.at(n) for row in rows] for n in ranked), bracketed):
        ids = [_normalise_id(text) for text in texts]
        pupils_by_id = Counter(found for found, _ in set(zip(ids, names, strict=True)) if found)
        own = {found for found, count in pupils_by_id.items() if count == 1}
        if 2 * len(own) > pupils_by_id.total():
            return [found if found in own else None for found in ids]
    return [None] * len(rows)


def _normalise_id(text: str) -> str | None:
    """Spell an id in one way, whatever a spreadsheet has done to it."""
    # An id rounded to 1.23E+11 is lost, and "n/a" or "0" is none.
    if re.fullmatch(r"[0-9][.,][0-9]+[Ee]\+[0-9]+", text) or not re.search("[1-9]", text):
        return None
    bare = re.sub(r"""[\s'"=#]|[.,]0$""", "", text).upper()
    return bare.lstrip("0") if bare.isdigit() else bare


def merge_repeats(pupils: Sequence[tuple[Row, Entry]]) -> Iterator[tuple[Entry, list[Row]]]:
    """Join the rows that have one name and one id. Each need comes from the first to have it."""
    gathered = defaultdict[object, list[tuple[Row, Entry]]](list)
    for row, entry in pupils:
        key = (entry.name, entry.school_id) if entry.school_id else len(gathered)
        gathered[key].append((row, entry))
    for own in gathered.values():
        fields = {field: value for _, entry in reversed(own) for field, value in entry if value}
        yield Entry(**fields), [row for row, _ in own]


def find_likely_repeats(header: Row | None, pupils: Sequence[tuple[Row, Entry]]) -> list[int]:
    """Find the rows, of those with no id, that are likelier a pupil again than a namesake."""
    titles = header.cells if header else []
    contacts = {n for n, title in enumerate(titles) if is_someone_elses(title)}
    rows_by_name, owners = defaultdict[str, list[Row]](list), defaultdict[str, set[str]](set)
    for row, name in ((row, entry.name) for row, entry in pupils if not entry.school_id):
        rows_by_name[name].append(row)
        for text in _personal_cells(row, contacts):
            owners[text].add(name)
    shared = {name for name, found in rows_by_name.items() if len(found) > 1 and " " in name}
    is_a_habit = len(shared) > 1 and 4 * len(shared) >= len(rows_by_name)

    def is_again(name: str, first: Row, row: Row) -> bool:
        mine, theirs = (
            {text for text in _personal_cells(r, contacts) if len(owners[text]) == 1}
            for r in (first, row)
        )
        if mine & theirs:
            return True
        has_other_contact = any(first.at(column) != row.at(column) for column in contacts)
        return (name in shared and is_a_habit) or (has_other_contact and not (mine and theirs))

    pairs = ((name, first, row) for name, (first, *later) in rows_by_name.items() for row in later)
    return sorted(row.number for name, first, row in pairs if is_again(name, first, row))


def _personal_cells(row: Row, contacts: set[int]) -> list[str]:
    """Give a row's dates and email addresses, other than a contact's."""
    cells = (text for column, text in enumerate(row.cells) if column not in contacts)
    return [text for text in cells if "@" in text or _DATE.match(text)]
