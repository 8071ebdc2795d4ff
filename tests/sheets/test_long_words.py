"""Titles and names at their limits fit every page, and no name is left out."""

from dataclasses import replace
from functools import cache

from hypothesis import example, given, settings
from hypothesis import strategies as st
from pages import COLUMNS, TOWER, page_texts, text_of

from kitgen.commands.booklet import MAX_TITLE
from kitgen.families.cards.family import FAMILY
from kitgen.families.cards.sheets.cards import CARDS
from kitgen.kit.assemble import assemble
from kitgen.kit.booklet import Booklet, BookletGame, Order
from kitgen.kit.plan import kit_sheets, plan_parts
from kitgen.kit.recipe import Recipe
from kitgen.kit.single_kit import DealRequest, kit_contents
from kitgen.library.load import load
from kitgen.printing.options import PrintOptions
from kitgen.printing.plan import Origin, Table
from kitgen.puzzle.sheet import Occasion
from kitgen.puzzle.translated import in_language
from kitgen.render.writer import write_pdf
from kitgen.roster.entries import MAX_NAME
from kitgen.sheets.groups import GROUPS
from kitgen.sheets.guide import GUIDE
from kitgen.sheets.hints import HINTS
from kitgen.sheets.key import KEY
from kitgen.sheets.records import RECORDS
from kitgen.sheets.scoreboard import SCOREBOARD
from kitgen.storage.package_data import language_codes

# The widest letters of several scripts, as one word or many.
STRETCHES = ["W", "Щ", "ش", "क", "⸻", "Wide MMMMM ", "שלום Wa ", "a"]
OPTIONS = st.builds(
    PrintOptions,
    paper=st.sampled_from(["letter", "a4", "a3"]),
    large_print=st.sampled_from([True, False]),
    language=st.sampled_from(language_codes()),
)
TIGHTEST = PrintOptions(paper="letter", large_print=True)


def texts(length):
    stretches = st.lists(st.sampled_from(STRETCHES), min_size=1, max_size=2)
    return stretches.map(lambda parts: ("".join(parts) * length)[:length].strip())


@cache
def usual_kit(name):
    return kit_contents(load(name), name, DealRequest(), PrintOptions())


def retitled(name, title):
    activity = usual_kit(name).activity
    return replace(activity, game=replace(activity.game, title=title))


def class_sheets(name, title, players, options, kinds, readers=()):
    """Draw these kinds of sheet for one table. The writer refuses a page that overflows."""
    (deal,) = usual_kit(name).deals.values()
    languages = tuple(zip(players, readers, strict=False))
    deals = {Table(deal.name, tuple(players), round=10, group=10, languages=languages): deal}
    plan = plan_parts(kit_sheets(FAMILY), Occasion(tuple(deals), options, same_deal=True))
    contents = replace(usual_kit(name), activity=retitled(name, title), deals=deals, plan=plan)
    return {
        part.sheet: write_pdf(part.file, part.sheet.write(contents.given_to(part, {})), None).data
        for part in plan
        if part.sheet in kinds and not part.is_in_own_language
    }


@settings(max_examples=6)
@given(texts(MAX_TITLE), texts(MAX_TITLE), OPTIONS)
@example("W" * MAX_TITLE, "W" * MAX_TITLE, TIGHTEST)
def test_any_title_fits_a_booklet(title, games_title, options):
    kit = usual_kit(COLUMNS)
    activity, language = in_language(retitled(COLUMNS, games_title), options.language)
    game = BookletGame(activity, language, [*kit.deals.values()], kit.example)
    order = Order("booklet", [], {}, options, Recipe({COLUMNS: COLUMNS}, "0"), Origin.COMMAND)
    booklet = Booklet(title, [game], order)
    files = assemble(booklet).files
    if title.isascii() and not language.right_to_left:
        pages = page_texts(files["players/booklet.pdf"]), page_texts(files["host/answers.pdf"])
        for page in pages[0][0], pages[1][0]:
            assert title.replace(" ", "") in page.replace(" ", "")


@settings(max_examples=5)
@given(
    st.sampled_from([TOWER, "golf", "make-ten"]),
    texts(MAX_TITLE),
    st.lists(texts(MAX_NAME), min_size=1, max_size=6),
    OPTIONS,
    st.lists(st.sampled_from(language_codes()), unique=True),
)
@example(
    COLUMNS,
    "W" * MAX_TITLE,
    ["⸻" * MAX_NAME, *["W" * MAX_NAME] * 5],
    TIGHTEST,
    language_codes()[1:],
)
def test_any_title_and_names_fit_a_classs_sheets(name, title, players, options, readers):
    kinds = set(kit_sheets(FAMILY)) - {GUIDE, CARDS}
    readers = [code for code in readers if code != options.language]
    sheets = class_sheets(name, title, players, options, kinds, readers)
    assert {KEY, GROUPS, SCOREBOARD} <= sheets.keys()


def test_no_list_leaves_out_a_name_at_a_full_table_of_long_ones():
    players = [f"Maximiliana{n:02} " + "Featherstone " * 13 + "Li" for n in range(40)]
    kinds = RECORDS, KEY, GROUPS, SCOREBOARD
    for kind, pdf in class_sheets(COLUMNS, "Columns", players, TIGHTEST, kinds).items():
        words = text_of(pdf)
        assert not [name for name in players if name.split()[0] not in words], kind


def test_large_hint_slips_name_their_pupil_once_and_apart_from_the_hints():
    (pdf,) = class_sheets(COLUMNS, "Columns", ["Ada Okoro"], TIGHTEST, [HINTS]).values()
    above, _, slips = text_of(pdf).partition("Hint 1")
    assert above.count("Ada Okoro") == 1 and "Ada" not in slips and "Deal" not in slips
    assert slips.count("Group 10") == 3
