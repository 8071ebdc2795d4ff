"""What PDF/UA asks of a file, held without a validator, and what else a PDF declares."""

import re
from itertools import pairwise
from pathlib import Path

import pdfplumber
import pytest
from pages import COLUMNS, MM, TOWER, kit_json
from pypdf import PdfReader
from pypdf.generic import DictionaryObject
from tags import structure

RELEASED = Path(__file__).parent.parent / "released/0.1.0"
KIDS = {"L": {"LI"}, "LI": {"Lbl", "LBody"}, "Table": {"TR"}, "TR": {"TH", "TD"}}


def assert_lists_its_forms(owner, operators):
    """A form that is missing would drop a card, and a spare one could give a hidden card away."""
    listed = owner["/Resources"].get("/XObject", DictionaryObject()).get_object()
    assert set(listed) == set(re.findall(r"(/\S+) Do\b", operators.decode("latin-1")))
    return [listed[name] for name in listed]


def assert_tagged(pdf):
    reader, whole = PdfReader(pdf), structure(pdf, with_text=False)
    assert reader.pdf_header == "%PDF-1.7" and reader.root_object["/MarkInfo"]["/Marked"]
    assert reader.xmp_metadata.dc_title["x-default"] == reader.metadata.title
    assert b"<pdfuaid:part>1<" in reader.root_object["/Metadata"].get_data()
    assert reader.viewer_preferences.display_doctitle and reader.root_object["/Lang"] == "en"
    levels = [int(heading.role[1]) for heading in whole.find(r"H\d")]
    assert all(later <= earlier + 1 for earlier, later in pairwise([0, *levels]))
    assert all(figure.alt for figure in whole.find("Figure"))
    for role, allowed in KIDS.items():
        assert all({kid.role for kid in e.kids} <= allowed for e in whole.find(role))
    assert all(head.attributes["/Scope"] for head in whole.find("TH"))
    for table in whole.find("Table"):
        spans = {sum(c.attributes.get("/ColSpan", 1) for c in row.kids) for row in table.kids}
        assert len(spans) == 1
    waiting, seen = [(page, page.get_contents()) for page in reader.pages], set()
    for owner, stream in waiting:
        for form in assert_lists_its_forms(owner, stream.get_data()):
            if id(form) not in seen:
                seen.add(id(form))
                waiting.append((form, form))
    return whole


@pytest.mark.parametrize(
    ("name", "options"),
    [
        (COLUMNS, {}),
        (TOWER, {"large_print": True, "duplex": "long"}),
        ("little-colorado", {"dealing_order": True, "fold": True}),
        ("golf", {}),
    ],
)
def test_every_pdf_of_a_kit_is_tagged(built, name, options):
    for pdf in built(name, **options).rglob("*.pdf"):
        assert assert_tagged(pdf).find("H1"), pdf


@pytest.mark.parametrize("size", [1, 8])
def test_so_are_a_class_its_reprint_and_the_calibration_sheet(run, size):
    Path("list.txt").write_text("\n".join(["ليان", *(f"Kim {c * 3}" for c in "abcdefg")]), "utf-8")
    flags = "--group-size", size, "--spares", 1, "--accept-doubts"
    run("class", COLUMNS, "--roster", "list.txt", *flags, "--out", "c")
    run("reprint", "c", "--player", "ليان", "--out", "lost")
    run("calibrate")
    for pdf in Path().rglob("*.pdf"):
        assert assert_tagged(pdf).find("H1"), pdf
    lost = structure("lost/players/records.pdf")
    assert lost.text == structure("c/round-01/players/records.pdf").kids[0].text
    assert "ليان" in lost.text and b"Spare" not in Path("lost/players/records.pdf").read_bytes()


def test_an_untagged_page_of_the_first_release_is_reprinted_as_a_figure(run):
    run("reprint", RELEASED / "class", "--player", "Zoë Marsh", "--out", "lost")
    (figure,) = assert_tagged("lost/players/records.pdf").find("Figure")
    assert "Zoë Marsh" in figure.alt and "Column 4, from the bottom" in figure.alt


def test_the_rules_read_in_order_with_no_words_run_together(built):
    whole = structure(built(COLUMNS) / "players/rules.pdf")
    headings = [heading.text for heading in whole.find("H[12]")]
    assert headings[:3] == ["Descending colour columns", "Set-up", "Goal"]
    assert "into any 2 columns, each in the order 4, 3, 2, 1. The shapes take turns." in whole.text
    steps = whole.find("L")[-1].kids
    assert [[part.role for part in step.kids[0].kids] for step in steps] == [["P", "Figure"]] * 3
    assert "page 2" not in structure(built(COLUMNS, large_print=True) / "players/rules.pdf").text


def test_a_record_is_a_table_even_over_two_pages(built):
    (table,) = structure(built(COLUMNS, large_print=True) / "players/records.pdf").find("Table")
    assert [row.kids[0].text for row in table.kids] == ["Move", "Write", *map(str, range(1, 9))]


def test_a_blind_player_can_set_up_from_the_record(built):
    (start,) = structure(built(COLUMNS) / "players/records.pdf").find("Figure")
    assert start.alt == (
        "Column 1, from the bottom: A4, B3. Column 2, from the bottom: B4, A3. "
        "Column 3: A2. Column 4, from the bottom: B2, A1, B1."
    )


def test_a_players_alternative_text_tells_no_hidden_card(built):
    folder = built("golf")
    (start,) = structure(folder / "players/records.pdf").find("Figure")
    face_up = sum(map(len, kit_json(folder)["deals"][0]["start"].values())) - 16
    assert "Stock: 16 cards, face down." in start.alt
    assert len(re.findall(r"the \w+ of", start.alt)) == face_up == 36


@pytest.mark.parametrize(
    ("duplex", "asked"),
    [(None, "/Simplex"), ("long", "/DuplexFlipLongEdge"), ("short", "/DuplexFlipShortEdge")],
)
def test_the_print_dialog_is_asked_for_the_flip(built, duplex, asked):
    pdfs = built(TOWER, duplex=duplex).rglob("*.pdf")
    assert {PdfReader(pdf).viewer_preferences.duplex for pdf in pdfs} == {asked}


def test_bleed_pages_are_trimmed_at_their_crop_marks(built):
    pdf = built(COLUMNS, bleed=3, duplex="long") / "players/cards.pdf"
    front, back = PdfReader(pdf).pages[:2]
    with pdfplumber.open(pdf) as document:
        upright = [m for m in document.pages[0].lines if abs(m["height"] / MM - 2.5) < 0.01]
    edges = min(mark["x0"] for mark in upright), max(mark["x0"] for mark in upright)
    assert (front.trimbox.left, front.trimbox.right) == pytest.approx(edges, abs=0.02)
    assert front.trimbox.left - front.bleedbox.left == pytest.approx(3 * MM, abs=0.02)
    assert back.trimbox.left == pytest.approx(back.mediabox.width - front.trimbox.right, abs=0.02)
    assert "/TrimBox" not in PdfReader(built(COLUMNS) / "players/cards.pdf").pages[0]


@pytest.mark.parametrize("name", [TOWER, "golf"])
def test_mono_is_written_in_grey_alone(built, name):
    def coloured(pdf):
        pages = PdfReader(pdf).pages
        forms = [f for page in pages for f in page["/Resources"].get("/XObject", {}).values()]
        streams = [page.get_contents() for page in pages] + [form.get_object() for form in forms]
        return any(re.search(rb"\d (rg|RG|k|K)\s", stream.get_data()) for stream in streams)

    assert not any(map(coloured, built(name, mono=True, duplex="long").rglob("*.pdf")))
    assert all(map(coloured, built(name).rglob("*.pdf")))
