"""An ordinary list is read with no warning, so that a doubt is worth a host's notice."""

import pytest
from class_lists import read

NAMES = ["Ada Okoro", "Ben Li", "Cy Fox", "Di Ray"]
TYPED = "\n".join(NAMES) + "\n"


def assert_is_clean(content, names):
    roster = read(content)
    assert (roster.names, roster.warnings) == (names, []), content


@pytest.mark.parametrize(
    ("content", "pupils"),
    [
        ("Name\nAda\nBo", "Ada|Bo"),
        ("Okoro, Ada\nLi, Ben", "Ada Okoro|Ben Li"),
        ("Ada Okoro hard\nBen Hard\nCy: easy", "Ada Okoro:hard|Ben Hard|Cy:easy"),
        ("Ada Okoro,hard\nBen Li\nCy Fox\nDi Ray", "Ada Okoro:hard|Ben Li|Cy Fox|Di Ray"),
        ("Ada Okoro\thard\nBen Li\nCy Fox", "Ada Okoro:hard|Ben Li|Cy Fox"),
        ("> Ada\n> María de los Ángeles Ruiz", "Ada|María de los Ángeles Ruiz"),
        ("To: Ada Li <a@x.example>; Bo Li <b@x.example>", "Ada Li|Bo Li"),
        ("First name,Last name,Preferred name\nAda,Li,none\nBenjamin,Li,Ben", "Ada Li|Ben Li"),
        ("Child,Parent first name,Next of kin\nAda Li,Mo,Jo Li", "Ada Li"),
        ("1: Ada\n2: Bo\n#3 - Cy", "Ada|Bo|Cy"),
        ("Name,Gender,Class\nAda,Female,7B\nBo,Male,7B", "Ada|Bo"),
        ("Name\nClass 7B\nAda\nBo", "Ada|Bo"),
        ("Ada,Student\nBo,Student\nJo,Teacher", "Ada|Bo"),
        ("Surname,Forename,Preferred name\nLi,Benjamin,Ben\nFox,Cyrus,Cy Fox", "Ben Li|Cy Fox"),
    ],
)
def test_a_clean_list_has_no_warning(content, pupils):
    roster = read(content)
    assert (
        "|".join(":".join(filter(None, (entry.name, entry.level))) for entry in roster.entries)
        == pupils
    )
    assert not roster.warnings


TITLES = """7B Maths|Mrs Patel's Class 2024/25|Maths Set 2|Autumn term 2025|Kestrel Class|Y4 Owls
Puzzle club members|Class list for 7B|Oak Lane Primary School|Chess Club|Class 7B - Mrs Patel
Teacher: Jo Marsh|Class: Kestrels|Naam|Liste des élèves de 6e B|Period 3 Algebra|St Mary's Year 6
Maple Lodge residents|Friday Afternoon Puzzle Group|Ms. Rivera - 4th Grade|Year 4 - Kestrels"""
TOTALS = """Total: 4|4 pupils|Total = 4|Number of students: 4|Total number of pupils 4|Class Total
Printed 3/4/2025|Page 1 of 1|-----|Count: 4|4 in total|Mean|5."""


@pytest.mark.parametrize("gap", ["", "\n"])
def test_a_title_or_a_total(gap):
    for title in TITLES.replace("\n", "|").split("|"):
        assert_is_clean(f"{title}\n{gap}{TYPED}", NAMES)
    for total in TOTALS.replace("\n", "|").split("|"):
        assert_is_clean(f"{TYPED}{gap}{total}", NAMES)


@pytest.mark.parametrize(
    "names",
    [
        "María José García López|Juan Carlos de la Cruz Pérez|Ana Ortega y Gasset",
        "Mohammed bin Rashid Al Maktoum|Fatima bint Ahmed al-Sayed|محمد عبد الله أحمد الحسن",
        "Noor in 't Veld|Eva v.d. Meer|Ursula von und zu Stein|Anne d'Arcy|Aoife Ní Dhuibhir",
        "Ravi s/o Kumar|Siti binti Ahmad|Mei Ling Low|Nguyễn Thị Lan Anh",
        "王小明|阿依古丽·买买提|ნინო ბერიძე|प्रिया शर्मा",
        "ada okoro|maria de la cruz",
        "ADA OKORO|BEN LI",
        "|".join(f"Pupil {number}" for number in range(1, 31)),
        "Sam 1|Sam 2|Sam Lee|Sam Lee|Spare 1",
        "Mia T|Mia R.|Owen|AJ Smith|TJ|Martin King Jr.|Henry Ford III",
        "Red Team|Blue Team",
        "Anna List|April Green|Summer Hall|Max Page|Grace English|Amartya Sen",
        "Mrs Penn|Margaret (Peggy)|Elizabeth (Betty) Shaw",
    ],
)
def test_names_of_many_shapes(names):
    assert_is_clean(names.replace("|", "\n"), names.split("|"))


@pytest.mark.parametrize(
    ("header", "row", "footer"),
    [
        ("", "Room {n} - {given} {family}", ""),
        ("", "☐ {given} {family}", ""),
        ("Name,Mother's name,Key worker", "{given} {family},{adult},{adult}", ""),
        ("Etunimi,Sukunimi,Äiti", "{given},{family},Mo {family}", ""),
        (
            "Nachname;Vorname;Geburtsort;Erziehungsberechtigte",
            "{family};{given};{town};{adult}",
            "",
        ),
        ("Name,Hometown,Fractions", "{given} {family},{town},{given[0]}", ""),
        ("Forename,Middle name(s),Surname,Nickname", "{given},{town},{family},{town}", ""),
        ("First,Last,Full name", "{given},{family},{given} {town} {family}", ""),
        ("Legal surname,Surname,Forename", "{town},{family},{given}", ""),
        ("Nom de famille;Nom d'usage;Prénom", "{family};;{given}", ""),
        ("Vorn.,Nachn.", "{given},{family}", ""),
        ("name,longName,foreName", "{family}{given},{family},{given}", ""),
        ("No.,Kid,Mark", "{n},{given} {family},7", ""),
        ("Name,Score", "{given} {family},#DIV/0!", "Average,#DIV/0!\nSum,10"),
        ("No,Name,Class", "{n},{given} {family},7B", "5,,7B\n6,,\nTotal,4,"),
        ("Name,Role", "{given} {family},Student", "Jo Marsh,Teacher\nAl Day,TA\nVi Kay,Observer"),
        ("Name,Parent,Parent email", "{given} {family},{adult},\n,Mo Day,mo@x.example", ""),
        ("School,Oak Lane\nDate,3 May\n\nName,Score", "{given} {family},7", ""),
        ("Hedgehogs\nMrs Patel\nName", "{given} {family}", ""),
        ("Name,Email", "{given} {family}", "\nClass,Teacher,Pupils\n5M,Ms Corrin,4"),
    ],
)
def test_exports(header, row, footer):
    adults, towns = ["Mo Ng", "Jo Wu", "Al Day", "Vi Kay"], ["Bath", "York", "Hull", "Leeds"]
    rows = [
        row.format(n=n + 1, given=given, family=family, adult=adults[n], town=towns[n])
        for n, (given, family) in enumerate(map(str.split, NAMES))
    ]
    assert_is_clean("\n".join([header, *rows, footer]), NAMES)
