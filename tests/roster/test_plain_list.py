"""The plain list is read as it stands, and a list says which pupil each row is."""

import io
import zipfile
from collections import defaultdict
from pathlib import Path

import openpyxl
import pytest
from class_lists import codes, read
from hypothesis import given, settings
from hypothesis import strategies as st

from kitgen.classroom.class_file import Pupil
from kitgen.commands.roster import check_typed_pupils
from kitgen.errors import BadInput
from kitgen.roster.entries import Entry
from kitgen.roster.plain_list import plain_list_file, plain_list_text

PLAIN = "name,level,group,apart,print,language\n"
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


@settings(max_examples=15)
@given(st.lists(NAMES, min_size=2, unique=True), st.sampled_from([None, "hard"]))
def test_the_plain_list_comes_back_as_it_was_written(names, level):
    entries = [
        Entry(
            name=names[0], level=level, group="=A", apart=names[1:], print="large", language="uk"
        ),
        *(Entry(id=place, name=name) for place, name in enumerate(names[1:], start=1)),
    ]
    text = plain_list_text(entries)
    assert not [line for line in text.splitlines() if line.lstrip('"')[0] in "=+-@"]
    for roster in read(text), read(plain_list_file(entries, ".xlsx")):
        assert roster.entries == entries and not roster.warnings


def test_the_plain_list_is_written_for_a_spreadsheet_and_overwrites_nothing(run):
    source = Path(__file__).with_name("faults") / "shift-jis.csv"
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


def test_the_workbook_holds_only_text_and_no_time_of_day():
    data = plain_list_file([Entry(name="=1+1", group="007", id=3), Entry(name="#N/A")], ".xlsx")
    sheet = openpyxl.load_workbook(io.BytesIO(data)).active
    filled = [cell for row in sheet["A2:G3"] for cell in row if cell.value]
    assert [cell.value for cell in filled] == ["=1+1", "007", "3", "#N/A"]
    assert {(cell.data_type, cell.number_format) for cell in filled} == {("s", "@")}
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        assert {member.date_time[0] for member in archive.infolist()} == {1980}
        assert archive.read("docProps/core.xml").count(b"1980-01-01T00:00:00Z") == 2


@pytest.mark.parametrize(("pupil_id", "cause"), [("3", "id 3 is in row 2 too"), ("x", 'id is "x"')])
def test_a_faulty_id_is_refused_with_its_row(pupil_id, cause):
    with pytest.raises(BadInput, match=f"row 3: the {cause}"):
        read(f"{PLAIN[:-1]},id\nAda,,,,,,3.0\nBo,,,,,,{pupil_id}")


def test_ids_outlast_an_excel_that_splits_at_semicolons():
    roster = read(f"{PLAIN[:-1]},id;\nAda,,,Bo; Cy,,,1\nBo,,,,,,2;\nCy,,,,,,3;\n")
    assert [entry.id for entry in roster.entries] == [1, 2, 3]


def test_a_pupil_sorted_above_the_header_is_a_doubt():
    assert codes(read(f"Ada Li,easy,,,,\n{PLAIN}Zed Ames,,,,,").doubts) == ["above_header"]


def test_typed_pupils_are_checked_as_a_plain_list_is():
    typed = [Pupil(id=4, name=" Ada  Li"), Pupil(id=1, name=""), Pupil(id=2, name="Bo")]
    typed.append(Pupil(id=3, name="Zed", on_list=False))
    apart = defaultdict(str, {4: "zed; Bo"})
    assert check_typed_pupils(typed, apart) == [
        Pupil(id=4, name="Ada Li", apart=(2, 3)),
        *typed[2:],
    ]
    with pytest.raises(BadInput, match="row 4: this row has no name"):
        check_typed_pupils([*typed, Pupil(id=5, name="", level="easy")], apart)


def test_apart_may_name_someone_remembered_but_the_list_comes_first():
    roster = read("Name,Apart\nAda,zed; bo\nBO,", remembered=["Zed", "bo"])
    assert roster.entries[0].apart == ("Zed", "BO")


@pytest.mark.parametrize(
    ("content", "ada", "stated"),
    [
        (PLAIN + "Ada,,,,,", Entry(name="Ada"), "level group apart print language"),
        ("name,print\nAda,large", Entry(name="Ada", print="large"), "print"),
        ("name,group\n'=Ada,Red", Entry(name="=Ada", group="Red"), "group"),
        ("name,level,language\nAda,,uk", Entry(name="Ada", language="uk"), "level language"),
        ("id,name\n3,Ada", Entry(name="Ada", school_id="3"), ""),
        ("Name,Group\nAda,7B", Entry(name="Ada"), ""),
        ("Name,Notes\nAda,hard\nBo,\nCy,", Entry(name="Ada", level="hard"), ""),
        ("Ada, hard\nBo", Entry(name="Ada", level="hard"), ""),
    ],
)
def test_a_list_states_what_it_has_a_column_for(content, ada, stated):
    roster = read(content)
    assert (roster.entries[0], roster.stated) == (ada, set(stated.split()))


@pytest.mark.parametrize(
    ("content", "ids"),
    [
        ("No.,Name,Admission No\n1,Sam,00417\n2,Sam,418.0\n3,Di,", ["417", "418", None]),
        ("ID,Name,UPN\n1,Ada,z801\n2,Bo,Z802", ["Z801", "Z802"]),
        ("Ada (10442)\nBo [S-1234]", ["10442", "S-1234"]),
        ("#,Name,Parent ID,Class ID\n1,Ada,71,81\n2,Bo,72,82", [None, None]),
        ("ID,Completion time,Name\n1,9:00,Ada\n2,9:05,Bo", [None, None]),
        ("ID,Name\n7,Ada\n7,Bo", [None, None]),
        ("Student ID,Name\n1.23E+11,Ada\n1.24E+11,Bo", [None, None]),
    ],
)
def test_the_schools_own_ids(content, ids):
    assert [entry.school_id for entry in read(content).entries] == ids


def test_rows_with_one_id_are_one_pupil_with_all_their_needs():
    roster = read("ID,Name,Level,Apart\n11,Ada,,Bo\n11,Ada,hard,Cy\n12,Bo,,\n13,Cy,,")
    assert roster.entries[0] == Entry(name="Ada", level="hard", apart=("Bo", "Cy"), school_id="11")
    assert len(roster.entries) == 3 and not roster.warnings
