"""Each of a build's own checks can fail, and says where."""

import pytest

from kitgen.geometry.paper import PAPERS, Box
from kitgen.render.document import Document, Pdf
from kitgen.render.fonts import NoGlyph
from kitgen.render.furniture import Heading
from kitgen.render.lettering import text
from kitgen.render.look import Look
from kitgen.render.picture import Picture, Put, Shape, rect
from kitgen.render.press import Misprint
from kitgen.render.prose import Figure
from kitgen.render.readback import read_back
from kitgen.render.shaping import shape

LOOK = Look()
SQUARE = Picture(20, 20, [Shape(rect(Box(0, 0, 20, 20)), (0, 0, 0))])


def words(*places):
    return Put(Picture(30, 20, [text(LOOK, "word", x, 10, 12) for x in places]), 50, 50)


@pytest.mark.parametrize(
    ("look", "puts", "cause"),
    [
        (LOOK, [Put(SQUARE, 5, 50)], "within 6 mm"),
        (LOOK, [Put(SQUARE, 50, 50), Put(SQUARE, 60, 60)], "overlaps"),
        (LOOK, [words(25)], '"word" overflows'),
        (LOOK, [words(0, 4)], "runs into"),
        (Look(large=True), [words(0)], "too small for large print"),
    ],
)
def test_a_misprint_names_its_page_and_cause(look, puts, cause):
    document = Document("players/cards.pdf", "A title", look, PAPERS["a4"])
    document.page()
    document.page()
    with pytest.raises(Misprint, match=f"players/cards.pdf, page 2: .*{cause}"):
        for put in puts:
            document.put("a thing", put)


@pytest.mark.parametrize(("size", "cause"), [((200, 10), "too wide"), ((10, 400), "does not fit")])
def test_a_figure_that_cannot_fit_is_an_error(size, cause):
    document = Document("host/key.pdf", "A title", LOOK, PAPERS["a4"])
    document.sheet(Heading("Key", "A title"))
    with pytest.raises(Misprint, match=cause):
        document.flow([Figure(Picture(*size))])


def test_the_read_back_refuses_a_damaged_pdf(built):
    data = (built("three-disk-tower") / "players/rules.pdf").read_bytes()
    assert read_back(Pdf("rules.pdf", data, 1))
    for damaged, pages in (
        (data[:-900], 1),
        (data, 2),
        (data.replace(b"/FontFile2", b"/FontFileX"), 1),
    ):
        with pytest.raises(Misprint, match="read-back"):
            read_back(Pdf("rules.pdf", damaged, pages))


def test_a_character_with_no_glyph_is_an_error():
    with pytest.raises(NoGlyph, match=r"U\+1F984"):
        text(LOOK, "Ada 🦄", 0, 0, 12)


def test_mixed_directions_are_put_in_order():
    assert shape("Ada נועה כהן 2", False, None).visual == "Ada 2 ןהכ העונ"


@pytest.mark.parametrize(("whole", "letters"), [("ليلى", "ل ي ل ى"), ("क्ष", "क ष")])
def test_letters_join(whole, letters):
    apart = sum(shape(letter, False, None).width for letter in letters.split())
    assert shape(whole, False, None).width < 0.8 * apart
