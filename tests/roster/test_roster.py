import csv
import io
import json
import zipfile
from pathlib import Path

import openpyxl
import pytest
import xlwt
from class_lists import codes, read
from hypothesis import given
from hypothesis import strategies as st
from odf import opendocument, style, table, text
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont

from kitgen.errors import BadInput
from kitgen.roster.entries import Entry, number_namesakes

SAMPLES = Path(__file__).with_name("rosters")
EXPECTED = json.loads((SAMPLES / "expected.json").read_text(encoding="utf-8"))
ROWS = [
    ["Class 7B"],
    [],
    ["No", "Surname", "Middle name", "Forename", "Level", "Role"],
    [1, "Okoro", "May", "Ada", "Hard", "Student"],
    [2, "de la Peña", "", "Zoë", "", "Student"],
    [3, "Marsh", "", "Jo", "", "Teacher"],
    ["", "Total", "", "", "", ""],
]


def names(content, **options):
    return read(content, **options).names


def as_csv(rows, **dialect):
    file = io.StringIO()
    csv.writer(file, **dialect).writerows(rows)
    return file.getvalue()


def as_workbook(rows, kind, hide=False):
    if kind == "xlsx":
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append(row)
        if hide:
            book.active.row_dimensions[3].hidden = book.active.column_dimensions["B"].hidden = True
            book.active.merge_cells("C2:C4")
    elif kind == "xls":
        book = xlwt.Workbook()
        sheet = book.add_sheet("7B", cell_overwrite_ok=True)
        if hide:
            sheet.row(2).hidden = sheet.col(1).hidden = True
            sheet.merge(1, 3, 2, 2)
        for down, row in enumerate(rows):
            for across, value in enumerate(row):
                sheet.write(down, across, value)
    else:
        book, sheet = opendocument.OpenDocumentSpreadsheet(), table.Table(name="7B")
        book.spreadsheet.addElement(sheet)
        for shown in "visible", "collapse" if hide else "visible":
            sheet.addElement(table.TableColumn(visibility=shown))
        for down, row in enumerate(rows):
            shown = "filter" if hide and down == 2 else "visible"
            sheet.addElement(line := table.TableRow(visibility=shown))
            for value in row or [""]:
                span = {"numberrowsspanned": 3} if hide and value == "hard" else {}
                line.addElement(cell := table.TableCell(valuetype="string", **span))
                cell.addElement(text.P(text=str(value)))
    return saved(book)


def assert_is_7b(roster):
    assert [(entry.name, entry.level) for entry in roster.entries] == [
        ("Ada Okoro", "hard"),
        ("Zoë de la Peña", None),
    ]
    assert list(roster.skipped) == [1, 2, 6, 7]


@pytest.mark.parametrize("sample", EXPECTED)
def test_the_samples(run, sample):
    found = json.loads(run("roster", SAMPLES / sample, "--json").stdout)
    assert found["names"] == EXPECTED[sample]
    assert len(found["warnings"]) == ("cp1252" in sample)


@given(
    st.sampled_from(",;\t|"),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"]),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_any_separator_encoding_and_line_end(separator, encoding, end, quoting):
    roster = read(
        as_csv(ROWS, delimiter=separator, lineterminator=end, quoting=quoting).encode(encoding)
    )
    assert_is_7b(roster)
    assert bool(roster.warnings) == (encoding == "cp1252")


@pytest.mark.parametrize("kind", ["xlsx", "xls", "ods"])
def test_workbooks_whatever_they_are_called(kind):
    assert_is_7b(read(as_workbook(ROWS, kind), "list.csv"))


def test_a_web_page_called_xls():
    rows = "".join("<tr>" + "".join(f"<td>{cell}</td>" for cell in row) for row in ROWS)
    assert_is_7b(read(f"<html><table>{rows}</table></html>", "list.xls"))


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("Anna Lee\nBo Chan\n", "Anna Lee|Bo Chan"),
        ("Anna Lee", "Anna Lee"),
        ("Lee, Anna\nChan, Bo\nBert\n", "Anna Lee|Bo Chan|Bert"),
        ("Name\nLee, Anna\nKing, Martin, Jr.\n", "Anna Lee|Martin King Jr."),
        ("Anna, Bo, Cy", "Anna|Bo|Cy"),
        ("Tuesday club:\n1. Anna\n2) Bo\n- Cy\n• Di\n", "Anna|Bo|Cy|Di"),
        ("Class 7B\n\nMax\nAJ Smith\nTotal: 2\nMrs Roe (teacher)\n", "Max|AJ Smith"),
        ('"Bert" Smith\nAnna Lee <anna@school.example>\nBo (10442)\n', '"Bert" Smith|Anna Lee|Bo'),
        ("sep=;\nNom;Prénom\nRoux;Léa\n", "Léa Roux"),
        ("Nombre,Primer apellido,Segundo apellido\nAna,Gil,Paz\n", "Ana Gil Paz"),
        ("Voornaam;Tussenvoegsel;Achternaam\nJan;van der;Berg\n", "Jan van der Berg"),
        ("Nazwisko;Imię\nNowak;Ola\n", "Ola Nowak"),
        ("Фамилия,Имя\nИванова,Аня\n", "Аня Иванова"),
        ("Cognome e nome\nRossi Eva\n", "Eva Rossi"),
        ("Name,Surname\nAnna,Lee\n", "Anna Lee"),
        ("Name,First name\nAnna Lee,Anna\n", "Anna Lee"),
        ("student_id,firstName,lastName\n7,Anna,Lee\n", "Anna Lee"),
        ("Forename,Preferred forename,Surname\nAnnabel,Bel,Lee\nBo,,Chan\n", "Bel Lee|Bo Chan"),
        ("Student,Student name,Parent name\n1041,Anna Lee,Mo Lee\n", "Anna Lee"),
        ("Kid,Mark\nAnna Lee,7\nBo Chan,9\n", "Anna Lee|Bo Chan"),
        ("1,Anna Lee,F\n2,Bo Chan,M\n", "Anna Lee|Bo Chan"),
        ("Name,Level\nAnna,4b\nName,Level\nBo,5a\n", "Anna|Bo"),
        ("Ada Okoro - SEN, dyslexia\nCy Fox (absent)\nLi, Ben [S-1234]", "Ada Okoro|Cy Fox|Ben Li"),
        (
            "Margaret (Peggy)\nAl Smith - Jones\nSam (2)",
            "Margaret (Peggy)|Al Smith - Jones|Sam (2)",
        ),
        ("Ada Okoro, F\nBen Li, M\n", "Ada Okoro|Ben Li"),
        ("Ada\nBen\nNimi\nCy\n", "Ada|Ben|Nimi|Cy"),
        ("Lee, Anna\nChild, Julia\n", "Anna Lee|Julia Child"),
        (
            "Oak Primary School\n7B\n\nRed table\nAda\nBlue table\nAnna List\nBoys: 1",
            "Ada|Anna List",
        ),
        ("Table 1\nTable 2\n", "Table 1|Table 2"),
        ("Name,Test\nDate,4-Sep\nAda,7\nAverage mark,7\nHighest,7\n", "Ada"),
        ("Name,Status\nAda,Active\nBo,Withdrawn\n", "Ada"),
        (
            "Legal forename,Legal surname,Preferred name\nAnnabel,Lee,Bel\nBo,Chan,\n",
            "Bel Lee|Bo Chan",
        ),
        ('Student name,First name,Last name\n"Lee, Anna",Anna,Lee\n', "Anna Lee"),
        ("Ame\u0301lie\u00a0 Roux\u200b\n", "Amélie Roux"),
    ],
)
def test_lists_as_people_have_them(content, expected):
    assert names(content) == expected.split("|")


def test_an_unclear_name_column_shows_the_candidates_and_can_be_chosen():
    content = "Kid,Buddy,Mark\nAnna Lee,Bo Chan,7\nCy Day,Di Eve,9\n"
    with pytest.raises(BadInput, match=r'(?s)1 "Kid": "Anna Lee".*2 "Buddy".*--name-column'):
        read(content)
    assert (
        names(content, name_columns=["buddy"])
        == names(content, name_columns=["2"])
        == ["Bo Chan", "Di Eve"]
    )
    assert names("Lee,Anna\nChan,Bo\n", name_columns=["B", "A"]) == ["Anna Lee", "Bo Chan"]


@pytest.mark.parametrize(
    "content",
    [
        "level,apart,print,id\nhard,,,1\neasy,,large,2\n",
        "Ada, Ben, Cy\nDi, Ed, Flo\n",
        "Ada,Okoro\nBen,Li\nJulia,Child\nTom,Fox\n",
        "Student name,First name,Last name,Relationship\nAda Okoro,Grace,Okoro,Mother\n",
    ],
)
def test_lists_that_could_be_read_two_ways_are_not_guessed(content):
    with pytest.raises(BadInput, match="not clear"):
        read(content)


@pytest.mark.parametrize("between", [", ", " - "])
def test_a_level_typed_after_a_name(between):
    entries = read(f"Ada Okoro{between}easy\nBen Li{between}Hard\n").entries
    assert [(entry.name, entry.level) for entry in entries] == [
        ("Ada Okoro", "easy"),
        ("Ben Li", "hard"),
    ]


@pytest.mark.parametrize("kind", ["xlsx", "xls", "ods"])
def test_a_workbook_is_read_as_its_owner_sees_it(kind):
    """Row 3 and column B are hidden, and the first level is merged down over three rows."""
    rows = [["Name", "Name", "Level"], ["Ada", "x", "hard"], ["Bo", "y"], ["Cy", "z"], ["Di", "w"]]
    roster = read(as_workbook(rows, kind, hide=True))
    assert roster.entries == [
        Entry(name="Ada", level="hard"),
        Entry(name="Cy", level="hard"),
        Entry(name="Di"),
    ]
    assert roster.skipped == {3: "skip.hidden"}
    assert codes(roster.doubts) == ["hidden_names", "hidden_rows"]


def saved(book):
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def with_bo_struck(kind):
    if kind == "xlsx":
        book = openpyxl.Workbook()
        for name in "Ada", CellRichText(TextBlock(InlineFont(strike=True), "Bo")), "Cy":
            book.active.append([name])
    elif kind == "xls":
        book = xlwt.Workbook()
        sheet = book.add_sheet("7B")
        for down, name in enumerate(["Ada", "Bo", "Cy"]):
            sheet.write(down, 0, name, xlwt.easyxf(f"font: struck_out {name == 'Bo'}"))
    else:
        book, sheet = opendocument.OpenDocumentSpreadsheet(), table.Table(name="7B")
        book.spreadsheet.addElement(sheet)
        for name, line in ("Ada", "none"), ("Bo", "solid"), ("Cy", "none"):
            book.automaticstyles.addElement(look := style.Style(name=name, family="table-cell"))
            look.addElement(style.TextProperties(textlinethroughstyle=line))
            sheet.addElement(row := table.TableRow())
            row.addElement(cell := table.TableCell(valuetype="string", stylename=look))
            cell.addElement(text.P(text=name))
    return saved(book)


@pytest.mark.parametrize("kind", ["xlsx", "xls", "ods"])
def test_a_name_struck_through_is_left_out_with_a_doubt(kind):
    roster = read(with_bo_struck(kind))
    assert (roster.names, codes(roster.doubts)) == (["Ada", "Cy"], ["struck"])


def edited(data, part, old, new):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(file, "w") as archive:
        assert old in source.read(part)
        for name in source.namelist():
            content = source.read(name)
            archive.writestr(name, content.replace(old, new) if name == part else content)
    return file.getvalue()


def test_only_an_error_or_an_unsaved_formula_among_the_names_is_a_doubt():
    data = as_workbook([["Name", "Mark"], ["Ada", "=1/0"], ["#N/A"], ['=""']], "xlsx")
    assert [doubt.facts["rows"] for doubt in read(data).doubts] == [[3, 4]]
    worked_out = edited(data, "xl/worksheets/sheet1.xml", b'r="A4"', b'r="A4" t="str"')
    assert [doubt.facts["rows"] for doubt in read(worked_out).doubts] == [[3]]


def test_a_workbook_with_faulty_styles_still_gives_its_names():
    roster = read(edited(as_workbook(ROWS, "xlsx"), "xl/styles.xml", b"gray125", b"plaid"))
    assert_is_7b(roster)
    assert codes(roster.warnings) == ["values_only"] and not roster.doubts


@pytest.mark.parametrize(
    ("other", "doubts"),
    [
        (["Name", "Zed Ames"], ["pupils_on_sheets"]),
        (["Zed Ames", "Flo Day"], ["pupils_on_sheets"]),
        (["Name", "Okoro, Ada"], []),
        (["Red", "Blue"], []),
        (["Bring the cards on Friday."], []),
    ],
)
def test_another_sheet_is_a_doubt_if_it_has_other_pupils(other, doubts):
    book = openpyxl.Workbook()
    for sheet, lines in (book.active, ["Name", "Ada Okoro"]), (book.create_sheet(), other):
        for line in lines:
            sheet.append([line])
    assert codes(read(saved(book)).doubts) == doubts
    assert not read(saved(book), sheet="Sheet").warnings


def test_an_encoding_can_be_named():
    assert names("Łucja\n".encode("cp1250"), encoding="cp1250") == ["Łucja"]


FAR_ODS_CELL = """<document><table><table-row number-rows-repeated="9000">
<table-cell value-type="string" number-columns-repeated="9000"/></table-row></table></document>"""


def zipped(name, data):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(name, data)
    return file.getvalue()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: "", "no names"),
        (lambda: "Name,Mark\n", "no names"),
        (lambda: "x" * 10_000_001, "10 MB"),
        (lambda: "Anna\n" * 51, "50 names"),
        (lambda: "Anna, " * 51, "50 names"),
        (lambda: "A" * 201, "row 1: the name is over"),
        (lambda: zipped("xl/big.xml", bytes(100_000_001)), "100 MB"),
        (lambda: zipped("xl/sheet.xml", '<c r="XFD1048576"><v>1</v></c>'), "column 16,384"),
        (lambda: zipped("xl/sheet.xml", '<mergeCell ref="A1:XFD1048576"/>'), "column 16,384"),
        (lambda: zipped("content.xml", FAR_ODS_CELL), "column 9,000"),
        (lambda: "[InternetShortcut]\nURL=https://x.example", "a shortcut"),
        (lambda: zipped("word/document.xml", "<w/>"), "not a spreadsheet"),
        (lambda: as_workbook(ROWS, "xlsx")[:-200], "damaged"),
        (lambda: b"%PDF-1.4", "a PDF"),
        (lambda: 'Name,Mark\n"Anna,1\nBo,2\n', "row 2: a quotation mark"),
        (lambda: "Name,Level\nAnna,easy\nBo,meduim\n", 'row 3: .* Did you mean "medium"'),
    ],
    ids=range(16),
)
def test_refusals_name_the_cause(make, cause, monkeypatch):
    monkeypatch.setattr("kitgen.roster.entries.MAX_SEATS", 50)
    with pytest.raises(BadInput, match=cause):
        read(make())


@given(st.binary(max_size=60) | st.text('ab1,;"\n\t é', max_size=40).map(str.encode))
def test_any_bytes_give_names_or_a_refusal(content):
    try:
        assert all(name and name == name.strip() for name in names(content))
    except BadInput as error:
        assert str(error).startswith("list.csv")


def test_namesakes_are_numbered_without_taking_anothers_name():
    printed = number_namesakes(["Sam", "Sam", "Sam (2)", "Sam"])
    assert printed == ["Sam", "Sam (3)", "Sam (2)", "Sam (4)"]
