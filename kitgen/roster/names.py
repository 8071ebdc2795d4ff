"""Tidy a name for printing, and tell a pupil from the other rows of an export."""

import re
import unicodedata
from collections.abc import Sequence

from kitgen.activity.level import LEVELS
from kitgen.roster.headers import spellings
from kitgen.wording.spelling import normalised

_TOTALS = spellings(
    """total, totals, grand total, subtotal, sum, count, average, averages, class average, mean,
    median, overall average, points possible, points, max points, maximum, minimum, out of,
    highest, lowest, date, due date, weight, boys, girls, males, females, standard deviation,
    moyenne, moyenne de la classe, moyenne générale, effectif, summe, gesamt, insgesamt, anzahl,
    durchschnitt, klassendurchschnitt, mittelwert, promedio, media, média, totale, totaal,
    gemiddelde, razem, suma, średnia, totalt, i alt, yhteensä, celkem, összesen, итого, всего,
    разом, σύνολο"""
)
_COUNTS = re.compile(
    r"(?:class |overall )?(?:total|average|mean|median|highest|lowest|max|min) (?:marks?|"
    r"scores?|grades?|points)|"
    r"(?:total|number of|no of|count|anzahl|nombre d) (?:\w+ )?(?:students|pupils|"
    r"children|boys|girls"
    r"|males|females|in class|schuler|eleves|alumnos)\b.*"
    r"|\d+ (?:students|pupils|children|residents|records|rows|schuler|eleves|alumnos|alunni)"
    r"|(?:printed|generated|exported|created|page|seite|stand|gedruckt|edite|imprime)\b.*\d.*"
)
_TESTS = re.compile(
    r"(?:(?:test|demo|sample|dummy|preview) ?(?:student|pupil|user|account|learner|"
    r"schuler|eleve|alumno)"
    r"|(?:student|user|eleve|etudiant|alumno|estudiante|studente) (?:de |di )?(?:test|prueba|prova)"
    r"|test test|test|testteilnehmer|.*previewuser)(?: ?\d+)?"
)
_STAFF = re.compile(
    r"\b(?:teachers?|staff|ta|teaching assistant|assistant|instructor|tutor|admin|"
    r"administrator|manager"
    r"|observer|designer|owner|parent|guardian|carer|lehrer(?:in)?|lehrkraft|trainer(?:in)?|enseignante?"
    r"|professeure?|profesora?|professora?|docente|insegnante|leraar|docent|leerkracht|nauczyciel)\b"
)
_GONE = re.compile(r"withdrawn|left|leaver|inactive|dropped|transferred|suspended|deleted|removed")
_TITLE = re.compile(
    r"(?:class|year|grade|form|group|table|team|set|room|period|klasse|classe|clase|curso|"
    r"groep|klas|klasa|turma) (?:\d.*|[a-z])"
    r"|\d{1,2} ?[a-z]{0,3}"
    r"|.+ (?:list|register|roster|class|group|table|team|club|school|academy|college|"
    r"liste)(?: \d.*)?"
    r"|(?:register|roster|klassenliste|namensliste|liste de|lista de|list of)\b.*"
)
_SUFFIX = re.compile(r"(?:[JS]n?r|II|III|IV|MBE|OBE|Ph\.?D|MD)\.?")


def tidied(text: str) -> str:
    """Drop what prints as nothing, but keep the joiners that Persian and Indic names need."""
    if not text.isascii() or not text.isprintable():
        text = "".join(
            sign
            for sign in unicodedata.normalize("NFC", text)
            if sign.isspace()
            or sign in "\u200c\u200d"
            or unicodedata.category(sign) not in ("Cc", "Cf", "Cs")
        )
    return " ".join(text.split())


def bare_name(text: str) -> str:
    """Take off a list's bullet or number, and an address or an id typed after the name."""
    text = re.sub(r"^(?:[-–*•·] |•|[0-9]{1,4}[.)] ?|[0-9]{1,4} (?=\D+$))", "", text)
    text = re.sub(r"(?:^|[ ,;]+)[<(]?[^\s<(]+@[^\s@]+\.[^\s@]+", "", text)
    return re.sub(r" [(\[]#?[A-Za-z]{0,3}-?[0-9]{3,}[)\]]", "", text).strip()


def without_note(name: str) -> tuple[str, str]:
    """Part a name from a note typed after it. "Smith - Jones" and "Margaret (Peggy)" are names."""
    found = re.fullmatch(r"(.+?) (?:[-–—] (.+)|\(([^()]+)\))", name)
    note = found and (found[2] or found[3])
    if (
        not found
        or not note
        or (note.lower() not in LEVELS and re.fullmatch(r"[0-9]{1,2}|[^\W\d]\.?", note))
    ):
        return name, ""
    wordy = (
        note.lower() in LEVELS or note[0].islower() or note.isupper() or re.search("[0-9,:]", note)
    )
    return (found[1], note) if wordy else (name, "")


def not_a_pupil(name: str, posts: Sequence[str]) -> str | None:
    """Give the reason that a row is no pupil's. It never quotes the row, which may be private."""
    plain = normalised(name)
    if not any(sign.isalpha() for sign in name):
        return "no name"
    if re.sub(r"(?: \d+)+$", "", plain) in _TOTALS or _COUNTS.fullmatch(plain):
        return "a total or a note, not a pupil"
    if _TESTS.fullmatch(plain) or _TESTS.fullmatch(" ".join(reversed(plain.split()))):
        return "a test account"
    aside = re.search(r"\((.+)\)$|^(.+):| [-–] (.+)$", name)
    if _STAFF.search(normalised(" ".join(posts))) or (
        aside and _STAFF.search(normalised(aside[0]))
    ):
        return "staff"
    if any(_GONE.fullmatch(normalised(post)) for post in posts):
        return "no longer in the class"
    return "a comment" if name.startswith("# ") else None


def is_title(line: str) -> bool:
    """See if a line heads a list, or a part of one. Anna List is left alone."""
    plain = normalised(line)
    named = re.fullmatch(r"[A-Z]\w+ (?:List|Class)", line) and plain != "class list"
    return bool(re.search(r":(?:$| )", line)) or bool(_TITLE.fullmatch(plain) and not named)


def given_first(names: Sequence[str], family_first: bool) -> list[str]:
    """Turn "Lee, Anna" round, and "LEE Anna" too where that is the list's habit."""
    capitals = [_capitals(name) for name in names]
    habit = 2 * sum(map(bool, capitals)) > len(names) and any(
        len("".join(name.split()[:count])) > 2 for name, count in zip(names, capitals, strict=True)
    )
    turned = []
    for name, count in zip(names, capitals, strict=True):
        parts, words = [part.strip() for part in name.split(",") if part.strip()], name.split()
        suffixes = [part for part in parts[1:] if _SUFFIX.fullmatch(part)]
        parts = [part for part in parts if part not in suffixes]
        if len(parts) == 2:
            name = " ".join([parts[1], parts[0], *suffixes])
        elif "," in name:
            name = name.strip(", ")
        elif (habit and count) or (family_first and len(words) == 2):
            name = " ".join(words[count or 1 :] + words[: count or 1])
        turned.append(name)
    return turned


def _capitals(name: str) -> int:
    """Count the words in capitals that open a name, if others follow them."""
    words = name.split()
    shouted = [word.replace("ß", "").isupper() and not word.endswith(".") for word in words]
    return shouted.index(False) if False in shouted and words[-1][:1].isalpha() else 0
