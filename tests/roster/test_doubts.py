"""A class list is read right, or the doubt is said aloud."""

import json
from pathlib import Path

import pytest
from class_lists import codes, read
from hypothesis import given
from hypothesis import strategies as st
from pages import COLUMNS

from kitgen.errors import BadInput
from kitgen.messages import format_message
from kitgen.roster.read import read_roster

FAULTS = Path(__file__).with_name("faults")
EXPECTED = json.loads((FAULTS / "expected.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("file", EXPECTED)
def test_lists_that_were_once_misread(file):
    expected = EXPECTED[file]
    if "refusal" in expected:
        with pytest.raises(BadInput, match=expected["refusal"]):
            read_roster(FAULTS / file)
        return
    roster = read_roster(FAULTS / file)
    assert codes(roster.doubts) == expected.get("doubts", [])
    assert all(": Warning" in format_message(warning) for warning in roster.warnings)
    if "names" in expected:
        assert roster.names == expected["names"]
        levels = expected.get("levels", [None] * len(roster.entries))
        assert [entry.level for entry in roster.entries] == levels


@pytest.mark.parametrize(
    ("content", "names", "doubt"),
    [
        ("Ime\nAda\nBo", "Ime|Ada|Bo", "header_or_pupil"),
        ("Nimi,7\nAda,8", "Nimi|Ada", "header_or_pupil"),
        ("Ada Okoro,away\nBen Li,7\nCy Fox,8", "Ben Li|Cy Fox", "header_guessed"),
        ("Zed Ames\n\nName\nAda\nBo", "Ada|Bo", "above_header"),
        ("Ada Okoro (TA)\nBen Li", "Ada Okoro|Ben Li", "names_in_notes"),
        ("Ada and Ben\nCy\nDi", "Ada and Ben|Cy|Di", "two_pupils"),
        ("Ada / Ben\nCy\nDi", "Ada / Ben|Cy|Di", "two_pupils"),
        ("Ada\nBen, Cy\nDi\nEd", "Ada|Cy Ben|Di|Ed", "two_pupils"),
        ("Name,Partner\nAda Okoro,Ben Li\nCy Fox,Di Ray", "Ada Okoro|Cy Fox", "more_names"),
        ("First name,Whanau\nAda,Okoro\nCy,Fox", "Ada|Cy", "more_names"),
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
        ("Name,Ada Li,Bo Li,Cy Li\nSpelling,1,2,3", "Spelling", "sideways"),
        ("ZoÃ« Marsh\nBo", "ZoÃ« Marsh|Bo", "garbled"),
        ("Name\nAda\n#NAME?\n#DIV/0!\nErr:502", "Ada", "error_values"),
        ("Name,Mark\nAda,1\n\nStaff\nName,Room,Phone\nJo Marsh,a,b", "Ada", "second_table"),
        ("Ada Okoro\nBen Li (left)", "Ada Okoro|Ben Li", "names_in_notes"),
        ("Ada Okoro: Ben Li\nCy Fox", "Ada Okoro|Cy Fox", "names_in_notes"),
        ("Room 3 - Iris\nAlf\nGwen", "Alf|Gwen", "skipped"),
        ("Room 3 - Mrs Penn\nAlf Dunne\nGwen Tally", "Alf Dunne|Gwen Tally", "skipped"),
        ("Name,Email\nAda,a@x.example\n,b@x.example", "Ada", "skipped"),
        ("Name,Level\nAda,easy\n,hard\nCy,", "Ada|Cy", "skipped"),
        ("Name,Class\nAda,7B\n10442,7B", "Ada", "skipped"),
        ("No,Name\n1,Ada\nBen Li,\n3,Cy", "Ada|Cy", "skipped"),
        ("Ada Okoro,easy\nName,Level\nZed Ames,easy", "Zed Ames", "above_header"),
        ("Owls\n\nAda\nBo\nCy", "Owls|Ada|Bo|Cy", "not_a_name"),
        ("AO\nAda Okoro\nJJ", "AO|Ada Okoro|JJ", "not_a_name"),
        ("ada okoro\nfay wong low ability", "ada okoro|fay wong low ability", "not_a_name"),
        ("Ada Li\tBen Li\nCy\nDi", "Ada Li Ben Li|Cy|Di", "two_pupils"),
        ("Forename,Surname\n,Okoro\n,Li", "Okoro|Li", "only_surnames"),
        ("Ada, Ben", "Ben Ada", "two_pupils"),
        ("Name,Class\nOkoro, Ada,7B\nBen Li,", "Okoro|Ben Li", "stray_cell"),
        ("Name,Init\nMia,M\nMia,F\nOwen,B", "Mia|Mia|Owen", "more_names"),
        ("Name,\nAda,Okoro\nBo,\nCy,", "Ada|Bo|Cy", "more_names"),
        ("Vorname,Nachname,Nr,Zusatz\nJan,Berg,1,von\nAl,Ott,2,", "Jan Berg|Al Ott", "more_names"),
        ("Nombre,Apellido,Segundo\nAna,Gil,Paz\nEva,Sol,Mora", "Ana Gil|Eva Sol", "more_names"),
        ("First,Last,Full name\nAda,Li,Ada Li\nCy,,Cy Fox", "Ada Li|Cy", "more_names"),
        ("Name,Table 2\nAda Li,Cy Fox\nBo Li,Di Ray", "Ada Li|Bo Li", "more_names"),
        ("Name,Contact\nAda Li,Mo\nAda Li,Jo\nCy Fox,Al", "Ada Li|Ada Li|Cy Fox", "repeated"),
        ("Name,DOB\nAda,1/2/14\nAda,1/2/14\nCy,2/2/14", "Ada|Ada|Cy", "repeated"),
        ("Ada Li\nCy Fox\nAda Li\nCy Fox", "Ada Li|Cy Fox|Ada Li|Cy Fox", "repeated"),
    ],
)
def test_a_doubt_is_said_aloud(content, names, doubt):
    roster = read(content)
    assert roster.names == names.split("|")
    assert codes(roster.doubts) == codes(roster.warnings) == [doubt]
    assert format_message(roster.doubts[0]).startswith("list.csv: Warning")


@pytest.mark.parametrize(
    ("content", "names", "warning"),
    [
        ("Ada: away\nBen\nCy", "Ada|Ben|Cy", "notes"),
        ("Ada Okoro, absent\nBen Li\nCy Fox", "Ada Okoro|Ben Li|Cy Fox", "notes"),
        ("Class 7A\nAda\nBo\nClass 7B\nCy", "Ada|Bo|Cy", "class_headings"),
        ("Name,Mark\nAda,1\nName,Mark\nBo,2", "Ada|Bo", "header_again"),
        ("Name,Set\nAda,7A\nBo,7A\nCy,7B", "Ada|Bo|Cy", "classes"),
        ("Name,Puzzle\nAda,easy\nBo,hrad\nCy,hard", "Ada|Bo|Cy", "no_levels"),
        ("Name,Level\nAda,4b\nBo,5a", "Ada|Bo", "no_levels"),
        ("Name,Week 1,Week 2\nAda,easy,hard", "Ada", "more_levels"),
        ("Иванова Аня\nПетров Борис\n".encode("cp1251"), "Иванова Аня|Петров Борис", "encoding"),
        ("Name,Level\nAda,#N/A\nBo,hard", "Ada|Bo", "lost_settings"),
        ("Ada Okoro - Room 3\nBen Li (SEN)\nCy Fox", "Ada Okoro|Ben Li|Cy Fox", "notes"),
    ],
)
def test_a_warning_that_leaves_the_names_right_is_no_doubt(content, names, warning):
    roster = read(content)
    assert roster.names == names.split("|")
    assert codes(roster.warnings) == [warning] and not roster.doubts


AFTER_A_NAME = """ low ability| Low Ability| LA| SEN| top group| Top Set| - Blue team| table 3| 7B|*
| (Spanish)| - Absent| New| Hard| new to school| from chess club| joined 2025| 12/03/2014| ✓| = hard
| Year 4| Large Print| (reading group)| Reading Group| in| & Ed Poe| or Ed Poe|    Ed Poe|/Ed Poe"""
BEFORE_A_NAME = "Room 3 - |Room 3 |Table 1: |Group A |Year 3 |7B |Name: |# |[x] |New: |Total |Team "


@pytest.mark.parametrize(
    "shape", ["{}\nAda Okoro\nBen Li", "Ada Okoro\nBen Li\n{}", "Name\n{}\nAl Ng"]
)
def test_a_name_with_other_words_is_read_alone_or_doubted(shape):
    lines = [f"Fay Wong{words}" for words in AFTER_A_NAME.replace("\n", "").split("|")]
    lines += [f"{words}Fay Wong" for words in BEFORE_A_NAME.split("|")]
    rosters = {line: read(shape.format(line)) for line in lines}
    silent = [line for line, r in rosters.items() if "Fay Wong" not in r.names and not r.doubts]
    assert not silent


def test_a_guessed_encoding_shows_the_names_that_test_it():
    said = format_message(read_roster(FAULTS / "encoding-polish-cp1250.csv").warnings[0])
    assert "Żaneta Kęsik" in said and "Zofia Nowak" not in said
    assert not read("Name,Größe\nAda,1\nBo,2".encode("cp1252")).warnings
    with pytest.raises(BadInput, match=r"(?s)not clear.*not Unicode.*--encoding"):
        read("Zoë,Müller\nRené,Köhler".encode("cp1252"))


def test_a_few_accents_in_a_western_list_are_read_right_or_doubted():
    for name in "Inès Côté", "Søren Dahl", "José Peña", "Zoë Hart":
        roster = read(f"Name\nHugo Costa\nIsla Dunn\n{name}\nLiam Khan\nEsme Ito".encode("cp1252"))
        assert codes(roster.doubts) == ([] if name in roster.names else ["unsure_encoding"])


LINES = ["Name", "Ada Li", "Nimi", "", "Total", "Easy", "7B", "Bo, Cy", "Room 3 - Di Ray", "4."]


@given(st.lists(st.sampled_from(LINES)))
def test_every_row_is_a_pupil_the_header_or_skipped(lines):
    roster = read("\n".join([*lines, "Zed Ames"]))
    assert len(roster.entries) + len(roster.skipped) + bool(roster.header) == len(lines) + 1


def test_a_class_shows_its_header_its_first_names_and_every_warning(run):
    said = run("class", COLUMNS, "--roster", FAULTS / "several-classes.csv", "--out", "c").stderr
    assert 'row 1: the header. Columns used: "Name".' in said
    assert "Ada Okoro; Ben Lee; Cy Fox" in said and "several classes (7A, 7B)" in said
