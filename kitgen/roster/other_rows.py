"""Tell the rows that are surely no pupil's: titles, totals, test accounts, staff and leavers."""

import re
from collections.abc import Sequence

from kitgen.activity.level import LEVELS
from kitgen.roster.name_shape import find_name_runs, has_list_word
from kitgen.roster.words import WORDS, could_be_a_name, header_role
from kitgen.text import normalise

_SELDOM_NAMES = re.compile(
    r"(?:hi|hello|dear|liebe|bonjour|thanks|viele)\b.*|.* class|present|absent|late"
    r"|(?:mon|tues|wednes|thurs|fri)day"
)
_COUNTS = re.compile(
    r"(?:class |overall )?(?:total|average|mean|median|highest|lowest|max|min) (?:marks?|"
    r"scores?|grades?|points)|"
    r"(?:total|number of|no of|count|anzahl|nombre d) (?:\w+ )?(?:students|pupils|"
    r"children|boys|girls|males|females|in class|schuler|eleves|alumnos)\b.*"
    r"|\d+ (?:students|pupils|children|residents|records|rows|schuler|eleves|alumnos|alunni)"
    r"|(?:printed|generated|exported|created|gedruckt|edite|imprime)\b.*\d.*"
    r"|(?:page|seite|stand) \d.*|end of (?:list|report)"
)
_TESTS = re.compile(
    r"(?:(?:test|demo|sample|dummy|preview) ?(?:student|pupil|user|account|learner|"
    r"schuler|eleve|alumno)"
    r"|(?:student|user|eleve|etudiant|alumno|estudiante|studente) (?:de |di )?(?:test|prueba|prova)"
    r"|test test|test|testteilnehmer|.*previewuser)(?: ?\d+)?"
)
_TEACHERS = (
    r"teachers?|staff|teaching assistant|instructor|tutor|lecturer|lehrer(?:in)?|lehrkraft"
    r"|enseignante?|professeure?|profesora?|professora?|docente|insegnante|leraar|docent"
    r"|leerkracht|nauczyciel"
)
_TEACHER = re.compile(rf"(?:class |form |head |supply )?(?:{_TEACHERS})")
_ADULTS = (
    rf"{_TEACHERS}|ta|assistant|aide|faculty|admin|administrator|observer|designer|parent"
    r"|guardian|trainer(?:in)?"
)
_LEFT = "withdrawn|left|leaver|inactive|dropped|transferred|deleted|removed"
_SURELY_NO_PUPIL = re.compile(rf"(?:\w+ ){{0,2}}(?:{_ADULTS})(?: in| enrollment)?|{_LEFT}")
# These two add words that a pupil's row may also have.
_STAFF = re.compile(rf"\b(?:{_ADULTS}|manager|owner|host|organi[sz]er|carer)\b")
_GONE = re.compile(f"{_LEFT}|suspended")
_CLASS = r"(?:class|year|grade|form|period|klasse|classe|clase|curso|groep|klas|klasa|turma)"
_NAMES_A_CLASS = re.compile(rf"{_CLASS} (?:\d.*|[a-z])|\d{{1,2}} ?[a-z]{{0,3}}|.+ class")
_TITLE = re.compile(
    r"(?:group|table|team|set|room) (?:\d.*|[a-z])"
    r"|.+ (?:list|register|roster|class|group|table|team|club|school|academy|college|"
    r"liste)(?: \d.*)?"
    r"|(?:register|roster|klassenliste|namensliste|liste de|lista de|list of)\b.*"
)


def reason_to_skip(name: str, statuses: Sequence[str], full_names: bool) -> str | None:
    """Give the code of the reason that a row is no pupil's. It never quotes a private row.

    Among `full_names`, a lone "Mean" or "Summe" is a total. Among first names it may be a pupil.
    """
    plain = normalise(name)
    if not any(sign.isalpha() or sign == "?" for sign in name):
        return "skip.no_name"
    label = re.sub(r"(?: \d+)+$", "", plain)
    counted = label in WORDS["totals_or_names"] and (
        label != plain or (full_names and label not in WORDS["likelier_names"])
    )
    if "total" in plain.split():
        counted = all(len(run) == 1 for run in find_name_runs(name, small_letters=False))
    if label in WORDS["totals"] or counted or _COUNTS.fullmatch(plain):
        return "skip.total"
    if _TESTS.fullmatch(plain) or _TESTS.fullmatch(" ".join(reversed(plain.split()))):
        return "skip.test_account"
    aside = re.search(r"\((.+)\)$|^(.+):| [-–] (.+)$", name)
    teaches = aside and _TEACHER.fullmatch(normalise(aside[0]))
    if teaches or any(map(_is_staff, statuses)):
        return "skip.staff"
    if any(map(has_left, statuses)):
        return "skip.gone"
    return "skip.comment" if name.startswith("# ") else None


def is_surely_no_pupils_status(text: str) -> bool:
    """See if a role or status leaves no doubt, as "Team manager" and "Suspended" do not."""
    plain = normalise(text)
    return bool(_SURELY_NO_PUPIL.fullmatch(plain)) and WORDS["present"].isdisjoint(plain.split())


def says_no_pupil(note: str) -> bool:
    """See if a note after a name, such as "TA" or "left in May", may mean that it is no pupil's."""
    plain = normalise(note)
    gone = re.match(r"(?:has )?(?:left(?! hand)|leav|moved|gone|withdr|transferr)", plain)
    return bool(gone or _STAFF.fullmatch(plain) or plain in ("volunteer", "helper"))


def has_left(text: str) -> bool:
    return bool(_GONE.fullmatch(normalise(text)))


def _is_staff(status: str) -> bool:
    return bool(_STAFF.search(normalise(status))) and not re.search("young|support", status.lower())


def is_seldom_a_name(name: str) -> bool:
    """See if a name could as well be a total, a greeting, a heading or a mark."""
    plain, is_a_letter = normalise(name), re.fullmatch("[A-Z]", name)
    is_a_header = "," not in name and header_role(name) and not could_be_a_name(name)
    is_a_word = plain in WORDS["totals_or_names"] or _SELDOM_NAMES.fullmatch(plain)
    return bool(is_a_word or is_a_letter or is_a_header)


def is_pupils_status(text: str) -> bool:
    """See if a cell says that its row is a present pupil's."""
    return normalise(text) in WORDS["present"]


def read_level_heading(line: str) -> str | None:
    found = re.fullmatch(r"(?:level )?(\w+)(?: (?:level|group|set|table))?", normalise(line))
    return found[1] if found and found[1] in LEVELS else None


def names_a_class(line: str) -> bool:
    return bool(_NAMES_A_CLASS.fullmatch(normalise(line)) or re.match(f"(?i){_CLASS}:", line))


def is_title(line: str) -> bool:
    """See if a line heads a list, or a part of one. Anna List and "Ada: away" are left alone."""
    label, colon, rest = line.partition(":")
    plain = normalise(label)
    is_a_label = header_role(label) or plain in WORDS["totals"] or _TEACHER.fullmatch(plain)
    if colon and (is_a_label or not rest):
        return True
    named = _could_be_anna_list(line) or re.fullmatch(r"[A-Z]\w+ Class", line)
    return not named and bool(_TITLE.fullmatch(plain) or names_a_class(label))


def could_open_a_list(line: str) -> bool:
    """See if a line above the first pupil is a title, by looser signs than do among the names."""
    if _could_be_anna_list(line):
        return False
    is_dated = re.search(r"\b20[0-9]{2}\b|^(?:[0-9]{1,2}[A-Za-z]{1,3}|[YPS][0-9]{1,2}) ", line)
    return has_list_word(line) or bool(is_dated)


def _could_be_anna_list(line: str) -> bool:
    first, _, last = line.partition(" ")
    return last == "List" and not (has_list_word(first) or header_role(first))
