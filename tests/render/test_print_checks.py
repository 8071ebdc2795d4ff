"""Each of a build's own checks can fail, and says where."""

import re
import zlib

import pytest
from pages import ENGLISH

from kitgen import BadInput
from kitgen.art.lettering import set_text
from kitgen.art.paths import rect
from kitgen.art.picture import Picture, Shape
from kitgen.art.shaping import NoGlyph, shape_text
from kitgen.art.style import Style
from kitgen.document.elements import Figure, Lettering
from kitgen.document.sections import Document, FixedPage, Flow, Masthead, Placed
from kitgen.printing.paper import PAPERS, Box
from kitgen.render.read_back import read_back
from kitgen.render.writer import Pdf, write_pdf

LOOK = Style(ENGLISH)
SQUARE = Figure(Picture(20, 20, [Shape(rect(Box(0, 0, 20, 20)), (0, 0, 0))]), "A square")


def words(*places):
    return Placed(
        Lettering(Picture(30, 20, [set_text(LOOK, "word", x, 10, 12) for x in places])), 50, 50
    )


@pytest.mark.parametrize(
    ("style", "puts", "cause"),
    [
        (LOOK, [Placed(SQUARE, 5, 50)], "within 6 mm"),
        (LOOK, [Placed(SQUARE, 50, 50), Placed(SQUARE, 60, 60)], "overlaps"),
        (LOOK, [words(25)], '"word" overflows'),
        (LOOK, [words(0, 4)], "runs into"),
        (Style(ENGLISH, least_type=16), [words(0)], "too small for this size"),
    ],
)
def test_a_misprint_names_its_page_and_cause(style, puts, cause):
    sheet = Document("A title", style, PAPERS["a4"], [FixedPage([]), FixedPage(puts)])
    with pytest.raises(BadInput, match=f"players/cards.pdf, page 2: .*{cause}"):
        write_pdf("players/cards.pdf", sheet, None)


@pytest.mark.parametrize(("size", "cause"), [((200, 10), "too wide"), ((10, 400), "does not fit")])
def test_a_figure_that_cannot_fit_is_an_error(size, cause):
    flow = Flow(Masthead("Key", "A title"), [Figure(Picture(*size), "A picture")])
    with pytest.raises(BadInput, match=cause):
        write_pdf("host/key.pdf", Document("A title", LOOK, PAPERS["a4"], [flow]), None)


def blank_last_page(data):
    """Put a stream of the same length, that holds only spaces, in place of a page's content."""
    number = re.findall(rb"/Contents (\d+) 0 R", data)[-1]
    found = re.search(rb"\n%s 0 obj\n.*?/Length (\d+)>>\nstream\n" % number, data)
    length = int(found[1])
    return data[: found.end()] + zlib.compress(b" ").ljust(length) + data[found.end() + length :]


def damage_font(data):
    middle = data.index(b"/Length1") + 500
    return data[:middle] + bytes(20) + data[middle + 20 :]


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: data[:-900], "cannot be opened"),
        (lambda data: data.replace(b"\n9 0 obj", b"\n8 0 obj"), "object 9 is missing"),
        (lambda data: data.replace(b"endstream", b"ndstreamX"), "wrong length"),
        (damage_font, "cannot be opened"),
        (lambda data: data.replace(b"/Count 1/Kids", b"/Count 2/Kids"), "2 pages where 1"),
        (lambda data: data.replace(b"/Lang(", b"/LanX("), "no language"),
        (lambda data: data.replace(b"/StructTreeRoot ", b"/StructTreeRooX "), "no tags"),
        (lambda data: data.replace(b"/PrintScaling/None", b"/PrintScaling/Some"), "actual size"),
        (blank_last_page, "page 1 is empty"),
        (lambda data: data.replace(b"/FontFile2", b"/FontFileX"), "not embedded"),
    ],
)
def test_the_read_back_refuses_a_damaged_pdf(built, damage, cause):
    data = (built("three-disk-tower") / "players/rules.pdf").read_bytes()
    assert read_back(Pdf("rules.pdf", data, 1))
    with pytest.raises(BadInput, match=f"read-back: .*{cause}"):
        read_back(Pdf("rules.pdf", damage(data), 1))


def test_a_character_with_no_glyph_is_an_error():
    with pytest.raises(NoGlyph, match=r"U\+1F984"):
        set_text(LOOK, "Ada 🦄", 0, 0, 12)


def test_mixed_directions_are_put_in_order():
    assert shape_text("Ada נועה כהן 2", False, None).visual == "Ada 2 ןהכ העונ"


@pytest.mark.parametrize(("whole", "letters"), [("ليلى", "ل ي ل ى"), ("क्ष", "क ष")])
def test_letters_join(whole, letters):
    apart = sum(shape_text(letter, False, None).width for letter in letters.split())
    assert shape_text(whole, False, None).width < 0.8 * apart
