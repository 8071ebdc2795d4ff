"""What column headers mean, in the main European languages."""

import re
from collections.abc import Iterable
from enum import Enum, auto
from functools import lru_cache

from kitgen.wording.spelling import normalised


def word_set(words: str) -> frozenset[str]:
    """Fold a list that commas separate."""
    return frozenset(normalised(word) for word in words.split(","))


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


_WORDS = {
    Role.GIVEN: """first name, first names, firstname, fname, first, given name, given names,
        givenname, given, forename, forenames, christian name, known as, prénom, prénoms, vorname,
        vornamen, rufname, nombres, primer nombre, nombre de pila, primeiro nome, nome próprio,
        voornaam, voornamen, roepnaam, imię, imiona, fornavn, förnamn, etunimi, křestní jméno,
        keresztnév, utónév, prenume, ім'я, vardas, eesnimi, adı,
        premier prénom, fore name, chosen name, שם פרטי, الاسم الأول, 名, tên""",
    Role.FAMILY: """last name, lastname, lname, last, surname, family name, familyname,
        nom de famille, nachname, familienname, zuname, apellido, apellidos, primer apellido,
        apellido 1, apellido paterno, cognom, cognoms, cognome, sobrenome, apelido, apelidos,
        último nome, achternaam, familienaam, nazwisko, efternavn, etternavn, efternamn, sukunimi,
        příjmení, priezvisko, vezetéknév, családnév, nume de familie, prezime, priimek, фамилия,
        прізвище, επώνυμο, επίθετο, pavardė, perekonnanimi, soyad, soyadı, nom d'usage, long name,
        surname initial, last initial, last name initial, initial of surname, paterno, apellido1,
        1er apellido, 1º apellido, primer cognom, cognom 1, שם משפחה, اسم العائلة, 姓, นามสกุล""",
    Role.SECOND_FAMILY: """segundo apellido, apellido 2, apellido materno, materno, apellido2,
        2º apellido, 2do apellido, segon cognom, cognom 2, second surname""",
    Role.PARTICLE: "tussenvoegsel, tussenvoegsels, voorvoegsel, voorvoegsels",
    Role.NAME: """name, names, nom, noms, namen, nombre, nome, nomi, naam, navn, namn, nimi, jméno,
        meno, név, nume, ime, имя, име, όνομα, ad, שם, ชื่อ""",
    Role.FULL: """full name, fullname, display name, name surname, first and last name,
        first name last name, student, students, pupil, pupils, learner, learners, child, children,
        resident, residents, player, players, participant, participants, member, members, élève,
        élèves, étudiant, nom complet, prénom nom, prénom et nom, schüler, schülerin, schüler in,
        schüler innen, schülername, vor und nachname, vollständiger name, teilnehmer, alumno,
        alumna, alumno a, alumnos, estudiante, nombre completo, nombre y apellidos,
        nombre y apellido, alunno, alunni, studente, nominativo, nome e cognome, aluno, alunos,
        nome completo, leerling, leerlingen, volledige naam, uczeń, imię i nazwisko, elev, oppilas,
        žák, tanuló, ученик, учень, фио, піб, μαθητής, ονοματεπώνυμο, ad soyad, adı soyadı,
        氏名, 名前, 姓名, 이름, 성명, الاسم, اسم الطالب, שם מלא, שם התלמיד, họ và tên, họ tên, nama,
        bewohner, bewoner, attendee, attendees""",
    Role.FAMILY_FIRST: """last name first name, last first, surname forename, surname first name,
        sortable name, nom prénom, nom et prénom, name vorname, nachname vorname,
        apellidos y nombre, apellidos nombre, apellidos y nombres, cognome e nome, cognome nome,
        nazwisko i imię""",
    Role.LEVEL: """level, difficulty, niveau, stufe, schwierigkeit, nivel, livello, poziom, nivå,
        taso, szint, úroveň, уровень, рівень, επίπεδο""",
    Role.STATUS: """role, roles, type, user type, enrollment type, enrolment type, status, position,
        rolle, rollen, rol, ruolo, papel, função, fonction, funktion, functie, rola""",
    Role.APART: """apart, apart from, keep apart, keep apart from, keep away from, separate from,
        do not sit with""",
    Role.PRINT: "large print, needs large print, enlarged print",
    Role.LANGUAGE: """language, languages, home language, first language, langue,
        langue maternelle, sprache, muttersprache, idioma, lengua, lingua, taal, język, мова,
        язык, اللغة""",
    Role.CLASS: """class, class name, form, reg group, tutor group, homeroom, section, course,
        klasse, klasse name, classe, division, clase, curso, klas, klasa, turma""",
    Role.OTHER: """id, no, nr, number, email, e mail, email address, username, group, groups,
        gender, sex, sexe, dob, date of birth, middle name, middle names, middle, deuxième prénom,
        year, year group, grade, mark, note, notes, comment, comments, score, address, room, house,
        teacher, parent name, title, school, subject""",
}
_ROLES = {word: header_role for header_role, words in _WORDS.items() for word in word_set(words)}
_PART_HEADERS = [
    (words.split(), header_role)
    for words, header_role in _ROLES.items()
    if header_role in (Role.GIVEN, Role.FAMILY, Role.SECOND_FAMILY, Role.PARTICLE)
]
_NOBODYS_NAME = word_set(
    """name, names, nom, noms, namen, naam, navn, namn, nome, jméno, pupil, child, élève, elev,
    aluno, uczeń, level, email, class, id, no, nr"""
)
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
    r"| (?:s|n|de l eleve|eleve|d usage|usuel|des schulers|del alumno(?: a)?|do aluno|"
    r"alunno|leerling"
    r"|ucznia|of (?:the )?(?:student|pupil|child|resident))$"
)


@lru_cache(maxsize=4096)
def header_role(header: str) -> Role | None:
    for text in header, re.sub(r"\(.*?\)", "", header[:300]):
        if found := _ROLES.get(normalised(text)) or _ROLES.get(_WHOSE.sub("", normalised(text))):
            return found
    if _SOMEONE_ELSES.match(normalised(header)):
        return Role.OTHER
    return _abbreviated_role(normalised(header).split()) if "." in header else None


def _abbreviated_role(starts: list[str]) -> Role | None:
    """Read a header such as "Ap. Paterno" or "Tussenv.", if it can be short for one part only."""
    found = {
        part
        for words, part in _PART_HEADERS
        if len(words) == len(starts) and all(map(str.startswith, words, starts))
    }
    return found.pop() if len(found) == 1 and len("".join(starts)) > 3 else None


def is_someone_elses(header: str) -> bool:
    """See if a column is about a parent, a contact or a teacher."""
    return bool(_ADULTS.search(normalised(header)))


def is_of_other_facts(header: str) -> bool:
    """See if a header has a word by which its column is neither pupils' names nor part of them."""
    return is_someone_elses(header) or bool(_OTHER_FACTS.search(normalised(header)))


def mentions_names(header: str) -> bool:
    return bool(_MENTIONS_NAMES.search(normalised(header)))


def could_be_a_name(header: str) -> bool:
    """See if a known header is also short and plain enough to be somebody's name, as Nimi is."""
    plain = normalised(header)
    return bool(re.fullmatch("[a-z]{2,5}", plain)) and plain not in _NOBODYS_NAME


def header_score(cells: Iterable[str]) -> int:
    """Count the known headers in a row, if one of them is of names."""
    roles = [header_role(cell) for cell in cells if cell]
    return sum(map(bool, roles)) if any(found in NAMING for found in roles) else 0
