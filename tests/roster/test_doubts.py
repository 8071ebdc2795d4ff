"""A class list is read right, or the doubt is said aloud."""

import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pages import COLUMNS

from kitgen.errors import BadInput
from kitgen.roster.entries import Entry
from kitgen.roster.plain_list import plain_list_text
from kitgen.roster.read import read_roster

FAULTS = Path(__file__).with_name("faults")
EXPECTED = json.loads((FAULTS / "expected.json").read_text(encoding="utf-8"))
PLAIN = "name,level,group,apart,print,language\n"


def read(content, **options):
    Path("list.csv").write_bytes(content.encode() if isinstance(content, str) else content)
    return read_roster(Path("list.csv"), **options)


@pytest.mark.parametrize("file", EXPECTED)
def test_lists_that_were_once_misread(run, file):
    expected = EXPECTED[file]
    if expected.get("refuse"):
        assert "CSV UTF-8" in run("roster", FAULTS / file, status=2).stderr
        return
    found = json.loads(run("roster", FAULTS / file, "--json").stdout)
    if file in ("several-classes.csv", "two-pupils-a-line.txt"):
        assert found["warnings"]
        return
    assert found["names"] == expected["names"]
    levels = expected.get("levels", [None] * len(found["names"]))
    assert [pupil["level"] for pupil in found["pupils"]] == levels


@pytest.mark.parametrize(
    ("content", "names", "doubt"),
    [
        ("Ime\nAda\nBo", "Ime|Ada|Bo", "header_or_pupil"),
        ("Nimi,7\nAda,8", "Nimi|Ada", "header_or_pupil"),
        ("Ada Okoro,away\nBen Li,7\nCy Fox,8", "Ben Li|Cy Fox", "header_guessed"),
        ("Zed Ames\n\nName\nAda\nBo", "Ada|Bo", "above_header"),
        ("Ada: away\nBen\nCy", "Ada|Ben|Cy", "notes"),
        ("Ada Okoro, absent\nBen Li\nCy Fox", "Ada Okoro|Ben Li|Cy Fox", "notes"),
        ("Ada Okoro (TA)\nBen Li", "Ada Okoro|Ben Li", "notes"),
        ("Ada and Ben\nCy\nDi", "Ada and Ben|Cy|Di", "two_pupils"),
        ("Ada / Ben\nCy\nDi", "Ada / Ben|Cy|Di", "two_pupils"),
        ("Ada\nBen, Cy\nDi\nEd", "Ada|Cy Ben|Di|Ed", "two_pupils"),
        ("Class 7A\nAda\nBo\nClass 7B\nCy", "Ada|Bo|Cy", "class_headings"),
        ("Name,Mark\nAda,1\nName,Mark\nBo,2", "Ada|Bo", "header_again"),
        ("Name,Set\nAda,7A\nBo,7A\nCy,7B", "Ada|Bo|Cy", "classes"),
        ("Name,Partner\nAda Okoro,Ben Li\nCy Fox,Di Ray", "Ada Okoro|Cy Fox", "more_names"),
        ("First name,Whanau\nAda,Okoro\nCy,Fox", "Ada|Cy", "more_names"),
        ("Name,Puzzle\nAda,easy\nBo,hrad\nCy,hard", "Ada|Bo|Cy", "no_levels"),
        ("Name,Level\nAda,4b\nBo,5a", "Ada|Bo", "no_levels"),
        ("Name,Week 1,Week 2\nAda,easy,hard", "Ada", "more_levels"),
        ("Name,Kind\nAda,Student\nBo,Student\nCy,Governor", "Ada|Bo|Cy", "post"),
        ("Name,Status\nAda,Active\nBo,Active\nCy,Pre-admission", "Ada|Bo|Cy", "post"),
        ("Name,Mark\nAda,1\nBo,2\nCy,3\n\nConfidential,", "Ada|Bo|Cy|Confidential", "not_a_name"),
        ("Ada\nBo\nPlease bring scissors", "Ada|Bo|Please bring scissors", "not_a_name"),
        ("Name,Mark\nAda,1\nSum,1", "Ada|Sum", "not_a_name"),
        ("Ada\nJo School\nBo", "Ada|Bo", "skipped"),
        ("Sam Club\nAda\nMax Points\nBo", "Ada|Bo", "skipped"),
        ("Name,Role\nAda,Student\nBo,Team manager", "Ada", "skipped"),
        ('Name,Mark\n"Ada Li\nBen Li",1\nCy,2', "Ada Li Ben Li|Cy", "two_pupils"),
        ("Hi Sam,\nAda\nBen Li left", "Hi Sam|Ada|Ben Li left", "not_a_name"),
        ("Ada\nPresent\nBo\nAbsent", "Ada|Present|Bo|Absent", "not_a_name"),
        ("Ada Li F\nBo Li M\nCy Li M", "Ada Li F|Bo Li M|Cy Li M", "not_a_name"),
        ("Name,Leaving date\nAda,\nBo,12/01/2024", "Ada|Bo", "leavers"),
        ("Name,Notes\nAda,\nBo,left", "Ada|Bo", "post"),
        ("Name,Ada Li,Bo Li,Cy Li\nMaths,1,2,3", "Maths", "sideways"),
        ("ZoÃ« Marsh\nBo", "ZoÃ« Marsh|Bo", "garbled"),
        ("Name\nAda\n#NAME?\n#DIV/0!\nErr:502", "Ada", "error_values"),
        ("Иванова Аня\nПетров Борис\n".encode("cp1251"), "Иванова Аня|Петров Борис", "encoding"),
        ("Name,Mark\nAda,1\n\nStaff\nName,Room,Phone\nJo Marsh,a,b", "Ada", "second_table"),
    ],
)
def test_a_doubt_is_said_aloud(content, names, doubt):
    roster = read(content)
    assert [entry.name for entry in roster.entries] == names.split("|")
    assert [warning.code for warning in roster.warnings] == [f"doubt.{doubt}"]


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
    assert "|".join(":".join(filter(None, entry[:2])) for entry in roster.entries) == pupils
    assert not roster.warnings


@given(st.lists(st.sampled_from(["Name", "Ada Li", "Nimi", "", "Total", "Easy", "7B", "Bo, Cy"])))
def test_every_row_is_a_pupil_the_header_or_skipped(lines):
    roster = read("\n".join([*lines, "Zed Ames"]))
    assert len(roster.entries) + len(roster.skipped) + bool(roster.header) == len(lines) + 1


def test_a_class_shows_its_header_its_first_names_and_every_warning(run):
    said = run("class", COLUMNS, "--roster", FAULTS / "several-classes.csv", "--out", "c").stderr
    assert 'row 1: the header. Columns used: "Name".' in said
    assert "Ada Okoro; Ben Lee; Cy Fox" in said and "several classes (7A, 7B)" in said


NAMES = st.sampled_from(
    [
        "=1+1",
        "'=Ada",
        "-Bo",
        "@Cy",
        "Total",
        "Name",
        "Li, Ben",
        "1. Di",
        'Al "Bo"',
        "Ed (away)",
        "雨",
    ]
)


@given(st.lists(NAMES, min_size=2, unique=True), st.sampled_from([None, "hard"]))
def test_the_plain_list_comes_back_as_it_was_written(names, level):
    entries = [
        Entry(names[0], level, "=A", tuple(names[1:]), "large", "uk"),
        *map(Entry, names[1:]),
    ]
    text = plain_list_text(entries)
    assert not [line for line in text.splitlines() if line.lstrip('"')[0] in "=+-@"]
    roster = read(text)
    assert roster.entries == entries and not roster.warnings


def test_the_plain_list_is_written_for_a_spreadsheet_and_overwrites_nothing(run):
    source = FAULTS / "shift-jis.csv"
    assert (
        run("roster", source, "--csv").stdout == PLAIN[:-1] + ",id\n森川 葵,,,,,,\n高瀬 蓮,,,,,,\n"
    )
    run("roster", source, "--csv", "--out", "plain.csv")
    assert Path("plain.csv").read_bytes().startswith(b"\xef\xbb\xbfname,")
    assert "already there" in run("roster", source, "--out", "plain.csv", status=2).stderr


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("Bo,tricky,,,,", 'level is "tricky"'),
        ("Bo,,,Adda,,", 'Did you mean "Ada"'),
        ("Bo,,,Bo,,", "from themselves"),
        ("Bo,,,,big,", 'print is "big"'),
        ("Bo,,,,,xx", 'language is "xx"'),
        (",easy,,,,", "no name"),
        ("Li, Ben,,,,,en", "more cells"),
    ],
)
def test_the_plain_list_refuses_an_unknown_value_with_its_row(row, cause):
    with pytest.raises(BadInput, match=f"list.csv, row 3: .*{cause}"):
        read(f"{PLAIN}Ada,,,,,\n{row}\n")
