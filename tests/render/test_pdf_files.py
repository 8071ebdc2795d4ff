"""How laid-out sheets become files: once each, with their text intact, and through one adapter."""

import ast
import io
import re
from pathlib import Path

import pdfplumber
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pages import ENGLISH, MM, TOWER, page_texts
from pypdf import PdfReader
from tags import structure

import kitgen
from kitgen.art.paths import rect
from kitgen.art.picture import Picture, Shape
from kitgen.art.style import Style
from kitgen.document.elements import Figure, Paragraph, Space
from kitgen.document.page_frame import frame_page
from kitgen.document.sections import Document, Flow, Masthead
from kitgen.printing.paper import PAPERS, Box
from kitgen.render import writer
from kitgen.render.paragraphs import break_lines
from kitgen.render.read_back import read_back
from kitgen.render.stored_pdfs import copy_pages

STYLE, A4, MASTHEAD = Style(ENGLISH), PAPERS["a4"], Masthead("Key", "A title")
BODY = frame_page(STYLE, A4, MASTHEAD).body
SQUARE = Picture(20, 20, [Shape(rect(Box(0, 0, 20, 20)), (0, 0, 0))])


def write_blocks(*blocks, title="A title"):
    document = Document(title, STYLE, A4, [Flow(MASTHEAD, blocks, title)])
    return read_back(writer.write_pdf("sheet.pdf", document, None)).data


def test_one_module_imports_reportlab_and_one_pypdf_whose_private_names_it_leaves():
    importers = {"reportlab": set(), "pypdf": set()}
    package = Path(kitgen.__file__).parent
    for path in package.rglob("*.py"):
        for name in re.findall(r"(?:from|import) (reportlab|pypdf)\b", path.read_text("utf-8")):
            importers[name].add(path.name)
    assert importers == {"reportlab": {"reportlab_adapter.py"}, "pypdf": {"stored_pdfs.py"}}
    for node in ast.walk(ast.parse((package / "render/stored_pdfs.py").read_text("utf-8"))):
        if isinstance(node, ast.Attribute) and node.attr[0] == "_" and node.attr[1] != "_":
            assert ast.unparse(node.value) == "self"


def test_a_print_job_lays_nothing_out_again_and_its_copies_share_their_content(run, monkeypatch):
    laid_out, lay_out = [], writer.lay_out
    monkeypatch.setattr(writer, "lay_out", lambda *a: laid_out.append(a[0]) or lay_out(*a))
    run("class", TOWER, "--players", 3, "--one-pdf", "--out", "c")
    assert laid_out.count("players/records.pdf") == laid_out.count("players/rules.pdf") == 1
    assert not [file for file in laid_out if "print-all" in file]
    job, (rules,) = "c/round-01/players/print-all.pdf", page_texts("c/round-01/players/rules.pdf")
    copies = [n for n, text in enumerate(page_texts(job)) if text == rules]
    pages = PdfReader(job).pages
    assert len(copies) == 3 and len({pages[n].raw_get("/Contents").idnum for n in copies}) == 1
    # Each copy has tags of its own.
    whole = structure(job, with_text=False)
    sections = [section for section in whole.kids if section.pages <= set(copies)]
    assert [section.pages for section in sections] == [{n} for n in copies]


@settings(max_examples=20)
@given(st.text("{}()\\<>%/[]0 Ré\n\u2028ل𠀋", min_size=1, max_size=12))
def test_any_text_stays_text_in_a_title_a_bookmark_and_a_tag(text):
    data = write_blocks(Figure(SQUARE, text), title=text)
    reader = PdfReader(io.BytesIO(data), strict=True)
    assert reader.metadata.title == reader.outline[0].title == text
    copy = copy_pages("copy.pdf", data, range(1), "", None)
    for pdf in data, read_back(copy).data:
        document = PdfReader(io.BytesIO(pdf)).root_object["/StructTreeRoot"]["/K"]
        assert document["/K"][0]["/K"][-1]["/Alt"] == text


def test_prose_is_never_read_as_markup():
    words = "<b>Ada</b> &amp; (Zoë) \\ Олена"
    (text,) = page_texts(write_blocks(Paragraph(words, 12, lead="<i>")))
    assert f"<i> {words}" in text


def test_a_line_that_is_a_little_too_long_gives_up_some_of_its_spaces():
    words = next(
        words
        for count in range(200)
        for words in ["i" * count + " a" * 20]
        if break_lines("", words, 12, False, BODY.width * MM)[0].excess > 0.3
    )
    with pdfplumber.open(io.BytesIO(write_blocks(Paragraph(words, 12)))) as document:
        last = [word for word in document.pages[0].extract_words() if word["text"] == "a"][-1]
    assert last["x1"] == pytest.approx(BODY.right * MM, abs=0.01)


@pytest.mark.parametrize(("lines_free", "kept"), [(1, 0), (2, 2), (3, 3), (4, 3), (5, 5)])
def test_a_page_break_leaves_no_line_of_a_paragraph_alone(lines_free, kept):
    space = Space(BODY.height - lines_free * 12 * 1.3 / MM - 0.5)
    line = "m" * 45
    pages = page_texts(write_blocks(space, Paragraph(" ".join([line] * 5), 12)))
    assert pages[0].count(line) == kept and " ".join(pages).count(line) == 5
