"""What column headers mean, in the main European languages."""

import re
from collections.abc import Iterable
from enum import Enum, auto

from kitgen.wording.spelling import normalised


def spellings(words: str) -> frozenset[str]:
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
    POST = auto()  # pupil or staff
    APART = auto()
    PRINT = auto()
    LANGUAGE = auto()  # to read the rules in, which a home language may not be
    CLASS = auto()
    OTHER = auto()  # known, and not wanted


NAMING = (Role.GIVEN, Role.FAMILY, Role.NAME, Role.FULL, Role.FAMILY_FIRST)


_WORDS = {
    Role.GIVEN: """first name, first names, firstname, fname, first, given name, given names,
        givenname, given, forename, forenames, christian name, known as, prénom, prénoms, vorname,
        vornamen, rufname, nombres, primer nombre, nombre de pila, primeiro nome, nome próprio,
        voornaam, voornamen, roepnaam, imię, imiona, fornavn, förnamn, etunimi, křestní jméno,
        keresztnév, utónév, prenume, ім'я, vardas, eesnimi, adı,
        premier prénom, fore name""",
    Role.FAMILY: """last name, lastname, lname, last, surname, family name, familyname,
        nom de famille, nachname, familienname, zuname, apellido, apellidos, primer apellido,
        apellido 1, apellido paterno, cognom, cognoms, cognome, sobrenome, apelido, apelidos,
        último nome, achternaam, familienaam, nazwisko, efternavn, etternavn, efternamn, sukunimi,
        příjmení, priezvisko, vezetéknév, családnév, nume de familie, prezime, priimek, фамилия,
        прізвище, επώνυμο, επίθετο, pavardė, perekonnanimi, soyad, soyadı,
        nom d'usage, long name""",
    Role.SECOND_FAMILY: "segundo apellido, apellido 2, apellido materno",
    Role.PARTICLE: "tussenvoegsel, tussenvoegsels, voorvoegsel",
    Role.NAME: """name, names, nom, noms, namen, nombre, nome, nomi, naam, navn, namn, nimi, jméno,
        meno, név, nume, ime, имя, име, όνομα, ad""",
    Role.FULL: """full name, fullname, display name, name surname, first and last name,
        first name last name, student, students, pupil, pupils, learner, learners, child, children,
        resident, residents, player, players, participant, participants, member, members, élève,
        élèves, étudiant, nom complet, prénom nom, prénom et nom, schüler, schülerin, schüler in,
        schüler innen, schülername, vor und nachname, vollständiger name, teilnehmer, alumno,
        alumna, alumno a, alumnos, estudiante, nombre completo, nombre y apellidos,
        nombre y apellido, alunno, alunni, studente, nominativo, nome e cognome, aluno, alunos,
        nome completo, leerling, leerlingen, volledige naam, uczeń, imię i nazwisko, elev, oppilas,
        žák, tanuló, ученик, учень, фио, піб, μαθητής, ονοματεπώνυμο, ad soyad, adı soyadı,
        氏名, 名前, 姓名, 이름, 성명, الاسم""",
    Role.FAMILY_FIRST: """last name first name, last first, surname forename, surname first name,
        sortable name, nom prénom, nom et prénom, name vorname, nachname vorname,
        apellidos y nombre, apellidos nombre, apellidos y nombres, cognome e nome, cognome nome,
        nazwisko i imię""",
    Role.LEVEL: """level, difficulty, niveau, stufe, schwierigkeit, nivel, livello, poziom, nivå,
        taso, szint, úroveň, уровень, рівень, επίπεδο""",
    Role.POST: """role, roles, type, user type, enrollment type, enrolment type, status, position,
        rolle, rollen, rol, ruolo, papel, função, fonction, funktion, functie, rola""",
    Role.APART: """apart, apart from, keep apart, keep apart from, keep away from, separate from,
        do not sit with""",
    Role.PRINT: "large print, needs large print, enlarged print",
    Role.LANGUAGE: """language, languages, home language, first language, langue, langue maternelle,
        sprache, muttersprache, idioma, lengua, lingua, taal, język, мова, язык, اللغة""",
    Role.CLASS: """class, class name, form, reg group, tutor group, homeroom, section, course,
        klasse, klasse name, classe, division, clase, curso, klas, klasa, turma""",
    Role.OTHER: """id, no, nr, number, email, e mail, email address, username, group, groups,
        gender, sex, sexe, dob, date of birth, middle name, middle names, middle, deuxième prénom,
        year, year group, grade, mark, note, notes, comment, comments, score, address, room, house,
        teacher, parent name, title, school, subject""",
}
_ROLES = {word: role for role, words in _WORDS.items() for word in spellings(words)}
_NOBODYS_NAME = spellings("name, names, nom, noms, namen, pupil, élève, level, email, class, id")
_SOMEONE_ELSES = re.compile(r"(?:parent|guardian|contact|emergency) |next of kin|отчество$")
_WHOSE = re.compile(
    r"^(?:(?:student|pupil|child|learner|resident|player|participant|user)(?:s| s)? |"
    r"legal |preferred |enroll?ment )+"
    r"| (?:s|n|de l eleve|eleve|d usage|usuel|des schulers|del alumno(?: a)?|do aluno|"
    r"alunno|leerling"
    r"|ucznia|of (?:the )?(?:student|pupil|child|resident))$"
)


def role(header: str) -> Role | None:
    for text in header, re.sub(r"\(.*?\)", "", header[:300]):
        if found := _ROLES.get(normalised(text)) or _ROLES.get(_WHOSE.sub("", normalised(text))):
            return found
    return Role.OTHER if _SOMEONE_ELSES.match(normalised(header)) else None


def could_be_a_name(header: str) -> bool:
    """See if a known header is also short and plain enough to be somebody's name, as Nimi is."""
    plain = normalised(header)
    return bool(re.fullmatch("[a-z]{2,5}", plain)) and plain not in _NOBODYS_NAME


def header_score(cells: Iterable[str]) -> int:
    """Count the known headers in a row, if one of them is of names."""
    roles = [role(cell) for cell in cells if cell]
    return sum(map(bool, roles)) if any(found in NAMING for found in roles) else 0
