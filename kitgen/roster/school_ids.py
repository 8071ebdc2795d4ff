"""Find the school's own id for each pupil, by which a later export is matched to this one."""

import re
from collections import Counter
from collections.abc import Sequence

from kitgen.roster.columns import Columns
from kitgen.roster.names import bracketed_id, join_name
from kitgen.roster.rows import Row
from kitgen.roster.words import WORDS
from kitgen.wording.spelling import normalise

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


def id_rank(title: str) -> int | None:
    """Say how surely a header is of pupils' ids, from 0 for the surest, or None if it is not."""
    plain = normalise(title)
    kinds = plain in WORDS["national_ids"], _SCHOOLS.fullmatch(plain), plain in WORDS["other_ids"]
    return next((rank for rank, is_of_kind in enumerate(kinds) if is_of_kind), None)


def find_school_ids(
    rows: Sequence[Row], names: Sequence[str], columns: Columns
) -> list[str | None]:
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
