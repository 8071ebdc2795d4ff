"""A host's sheets speak only of what that host has: a terminal, the maker, or a site's links."""

import re
from dataclasses import replace
from html import unescape
from pathlib import Path

import pytest
from pages import COLUMNS, ENGLISH, load_shared, text_of
from tags import structure

from kitgen.commands.booklet import BookletRequest, write_booklet
from kitgen.commands.build import BuildRequest, build_kit
from kitgen.families.cards.family import FAMILY
from kitgen.families.cards.sheets.key import SETUP
from kitgen.families.cards.wording.pieces import card_words
from kitgen.families.cards.wording.piles import pile_label
from kitgen.kit.assemble import assemble
from kitgen.kit.plan import kit_sheets, plan_parts
from kitgen.kit.print_job import HOSTS_JOB
from kitgen.kit.single_kit import DealRequest, kit_contents
from kitgen.library.load import library, load
from kitgen.printing.options import PrintOptions
from kitgen.printing.plan import Origin, Table
from kitgen.puzzle.sheet import Occasion
from kitgen.storage.package_data import language_codes
from kitgen.wording.language import load_language
from kitgen.wording.maker_labels import CONTROLS, DOWNLOADS

ROOT = Path(__file__).parents[2]
TERMINAL = re.compile(r"kitgen|--[a-z]|\.(pdf|md|json|toml)\b|folder|players/|host/")
LAYOUT = "A4 B3 / B4 A3 / A2 / B2 A1 B1"


def hosts_pages(contents):
    """Draw a kit but for what every deal shares, and give the host's files by their kind."""
    plan = tuple(part for part in contents.plan if not part.sheet.reuse)
    pdfs = assemble(replace(contents, plan=plan)).pdfs
    for part, pdf in pdfs.items():
        Path(f"{part.sheet.name}.pdf").write_bytes(pdf.data)
    return {part.sheet: f"{part.sheet.name}.pdf" for part in pdfs if part.sheet.folder == "host"}


@pytest.mark.parametrize("name", library())
def test_a_sites_downloads_set_the_deal_up_and_speak_of_no_key(name):
    activity = load_shared(name)
    contents = kit_contents(
        activity, name, DealRequest(), PrintOptions(), with_key=False, origin=Origin.SITE
    )
    files, rules = hosts_pages(contents), activity.rules
    words = " ".join(map(text_of, files.values()))
    assert not TERMINAL.search(words) and not re.search(r"(?i)\b(keys?|hints?)\b", words)
    assert (SETUP in files) == rules.hides_pieces == ("set-up sheet" in words)
    if not rules.hides_pieces:
        return
    (deal,), read = contents.deals.values(), structure(files[SETUP])
    picture, lists = read.find("Figure")[0].alt, [item.text for item in read.find("LBody")]
    for pile, cards, down in zip(rules.piles, deal.start, deal.start.face_down, strict=True):
        names = [card_words(ENGLISH, rules.deck, card) for card in cards]
        if pile is rules.stock:
            assert {f"{n} {card}" for n, card in enumerate(names[::-1], 1)} <= set(lists)
            continue
        assert not down or ", ".join([pile_label(ENGLISH, pile), *names[:down]]) in lists
        assert ", ".join(names[down:]) in picture


@pytest.mark.parametrize("code", language_codes())
def test_each_language_has_commands_only_where_english_has(code):
    own = load_language(code).sentences
    for name, english in ENGLISH.sentences.items():
        assert TERMINAL.search(str(english)) or not TERMINAL.search(str(own[name])), name


@pytest.mark.parametrize("code", ["en", "ar"])
def test_the_makers_class_is_pointed_to_the_page_and_its_downloads(code):
    options = PrintOptions(language=code, one_pdf=True, duplex="long", dealing_order=True)
    one = kit_contents(load(COLUMNS), COLUMNS, DealRequest(), options)
    deals = {Table(d.name, ("Ada",), round=1, group=1): d for d in one.deals.values()}
    contents = replace(
        one,
        plan=plan_parts(kit_sheets(FAMILY), Occasion(tuple(deals), options, same_deal=True)),
        deals=deals,
        origin=Origin.MAKER,
    )
    words = text_of(hosts_pages(contents)[HOSTS_JOB])
    assert not TERMINAL.search(words)
    labels = [CONTROLS[name] for name in ("reprint", "mark", "back_offset")]
    labels += [DOWNLOADS["players-job"], DOWNLOADS["hosts-job"]]
    # Read off a right-to-left page, a label's words may come in any order.
    assert not [word for label in labels for word in re.findall(r"\w+", label) if word not in words]


@pytest.mark.parametrize(
    ("name", "deals", "said"),
    [
        ("little-colorado", DealRequest(), ["“Deal”", "“Cards in dealing order”", "“Card size”"]),
        (COLUMNS, DealRequest(layout=LAYOUT), [f"“A layout of your own”: {LAYOUT}"]),
    ],
)
def test_the_makers_kit_and_booklet_say_what_to_type_there(name, deals, said):
    out, maker = Path("kit"), Origin.MAKER
    write_booklet(BookletRequest([COLUMNS], out, easy=1, seed="fox", origin=maker))
    answers = text_of("kit/host/answers.pdf")
    assert "Easy 1, Shuffle word “fox”" in answers and not TERMINAL.search(answers)
    kit = build_kit(BuildRequest(name, deals, {"one_pdf": True}, out, origin=maker))
    words = text_of("kit/host/print-all.pdf")
    assert not kit.notices and not TERMINAL.search(words) and "None" not in words
    assert not [part for part in said if part not in words]


def test_the_maker_has_each_label_that_a_sheet_quotes():
    files = [*ROOT.glob("templates/site/*.html"), ROOT / "kitgen/browser/words.toml"]
    files.append(ROOT / "kitgen/printing/options.py")
    page = unescape("".join(file.read_text(encoding="utf-8") for file in files))
    labels = *CONTROLS.values(), *DOWNLOADS.values()
    assert not [label for label in labels if not re.search(f'[">]{re.escape(label)}', page)]
