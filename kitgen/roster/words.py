"""The words of class lists, from words.toml, and what a column's header means."""

import re
import tomllib
from collections.abc import Iterable
from enum import Enum, auto
from functools import lru_cache
from pathlib import Path

from kitgen.text import normalise

_LISTS = tomllib.loads(Path(__file__).with_name("words.toml").read_text(encoding="utf-8"))


def _read_word_lists(name: str) -> dict[str, frozenset[str]]:
    return {key: frozenset(map(normalise, text.split(","))) for key, text in _LISTS[name].items()}


HEADERS = _read_word_lists("headers")
WORDS = _read_word_lists("lists")


class Role(Enum):
    GIVEN = auto()
    FAMILY = auto()
    SECOND_FAMILY = auto()
    PARTICLE = auto()  # the "van der" that Dutch lists keep apart
    NAME = auto()  # whichever part the other columns lack
    FULL = auto()
    FAMILY_FIRST = auto()  # both parts in one column
    LEVEL = auto()
    STATUS = auto()  # pupil or staff
    APART = auto()
    PRINT = auto()
    LANGUAGE = auto()  # to read the rules in, which a home language may not be
    CLASS = auto()
    OTHER = auto()  # known, and not wanted


NAMING = (Role.GIVEN, Role.FAMILY, Role.NAME, Role.FULL, Role.FAMILY_FIRST)
NAME_PARTS = (*NAMING, Role.SECOND_FAMILY, Role.PARTICLE)


_ROLES = {word: Role[key.upper()] for key, words in HEADERS.items() for word in words}
_PART_HEADERS = [
    (words.split(), role)
    for words, role in _ROLES.items()
    if role in (Role.GIVEN, Role.FAMILY, Role.SECOND_FAMILY, Role.PARTICLE)
]
_SOMEONE_ELSES = re.compile(r"(?:parent|guardian|contact|emergency) |next of kin|отчество$")
_ADULTS = re.compile(
    r"\b(?:parents?|guardians?|contacts?|emergency|kin|mother|father|mum|mom|dad|carers?|relation\w*"
    r"|teachers?|tutora?|mentor|advis[eo]r|counsell?or|worker|nurse|doctor|gp|staff|by|eltern\w*"
    r"|mutter|vater|erziehungs\w+|\w*lehrer\w*|responsables?|mere|pere|professeur|madre|padre"
    r"|apoderado|acudiente|ouders?|verzorgers?|genitore|rodzic\w*|opiekun\w*|encarregado|mae|pai"
    r"|vardnadshavare|foresatt\w*|huoltaja\w*|veli)\b|保護者|家长|家長|ولي الامر|родител"
)
_OTHER_FACTS = re.compile(
    r"\b(?:middle|nick\w*|birth\w*|born|town|city|county|state|country|address|street|nationality"
    r"|ethnic\w*|religion|language|gender|pronouns?|diet\w*|meals?|lunch|allerg\w+|medic\w+|needs?"
    r"|sen|notes?|comments?|remarks?|house|team|table|group|class|school|course|subject|club"
    r"|colou?r|favou?rite|instrument|sport|activity|option|choice|day|month|status|grade|mark|score"
    r"|result|test|quiz|exam|homework|maths?|english|reading|writing|science|attendance|transport"
    r"|bus|size|unit|wing|ward|floor|department|institution|user ?name|login|password|geschlecht"
    r"|(?:wohn|geburts)?ort|strasse|land|konfession|bemerkung\w*|ville|commune|lieu|pays|regime"
    r"|adresse|sexo|genero|ciudad|comuna|localidad|pais|nacionalidad|geslacht|\w*plaats|sesso"
    r"|comune|luogo|other names?|campus|site)\b|かな|カナ|よみ|拼音"
)
_MENTIONS_NAMES = re.compile(
    r"nam[en]|naam|navn|\b(?:pre|cog|sobre)?nom(?:s|e|bre)?\b|apel|\bap\b|nazw|initial"
)
_WHOSE = re.compile(
    r"^(?:(?:student|pupil|child|learner|resident|player|participant|user)(?:s| s)? |"
    r"legal |preferred |enroll?ment )+"
    r"| (?:s|n|de l eleve|eleve|d usage|usuel|des schulers|del alumno(?: a)?|do aluno|alunno"
    r"|leerling|ucznia|of (?:the )?(?:student|pupil|child|resident))$"
)


@lru_cache(maxsize=4096)  # a wide gradebook repeats the same marks in every row
def header_role(header: str) -> Role | None:
    for text in header, re.sub(r"\(.*?\)", "", header[:300]):
        plain = normalise(text)
        if found := _ROLES.get(plain) or _ROLES.get(_WHOSE.sub("", plain)):
            return found
    if _SOMEONE_ELSES.match(normalise(header)):
        return Role.OTHER
    return _abbreviated_role(normalise(header).split()) if "." in header else None


def _abbreviated_role(starts: list[str]) -> Role | None:
    """Read a header such as "Ap. Paterno" or "Tussenv.", if it can be short for one part only."""
    as_long = ((words, part) for words, part in _PART_HEADERS if len(words) == len(starts))
    found = {part for words, part in as_long if all(map(str.startswith, words, starts))}
    return found.pop() if len(found) == 1 and len("".join(starts)) > 3 else None


def is_someone_elses(header: str) -> bool:
    """See if a column is about a parent, a contact or a teacher."""
    return bool(_ADULTS.search(normalise(header)))


def is_of_other_facts(header: str) -> bool:
    """See if a header has a word by which its column is neither pupils' names nor part of them."""
    return is_someone_elses(header) or bool(_OTHER_FACTS.search(normalise(header)))


def mentions_names(header: str) -> bool:
    return bool(_MENTIONS_NAMES.search(normalise(header)))


def could_be_a_name(header: str) -> bool:
    """See if a known header is also short and plain enough to be somebody's name, as Nimi is."""
    plain = normalise(header)
    return bool(re.fullmatch("[a-z]{2,5}", plain)) and plain not in WORDS["short_headers"]


def header_score(cells: Iterable[str]) -> int:
    """Count the known headers in a row, if one of them is of names."""
    roles = [header_role(cell) for cell in cells if cell]
    return sum(map(bool, roles)) if any(found in NAMING for found in roles) else 0
