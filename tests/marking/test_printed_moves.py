"""Whatever a key or a record prints can be marked, in every game and language."""

import html
import re
from contextlib import closing
from functools import cache
from pathlib import Path

import pypdfium2
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pages import CARD_GAMES, COLUMNS, TOWER, kit_json

from kitgen.errors import BadInput
from kitgen.families.cards.marking.follow import follow
from kitgen.families.cards.marking.written_moves import read_moves
from kitgen.families.cards.notation import parse_layout
from kitgen.families.cards.rules.effects import after, merge_stock_turns
from kitgen.families.cards.rules.referee import objection, won
from kitgen.families.cards.wording.moves import move_words, short_move, written_move
from kitgen.families.cards.wording.sample_moves import column_prompts
from kitgen.library.load import load
from kitgen.marking.verdicts import mark_deal
from kitgen.messages import message
from kitgen.puzzle.deal import replay_deal
from kitgen.puzzle.translated import language_for
from kitgen.solve.prove import prove_name_or_number
from kitgen.storage.package_data import language_codes

loaded = cache(load)


@cache
def proved(name, deal=None):
    activity = loaded(name)
    return prove_name_or_number(activity, deal or activity.deals[0].name)


def played(name, text, deal=None):
    game = loaded(name).game
    return tuple(follow(game.rules, proved(name, deal).start, read_moves(game, text)).moves)


def copied(pdf):
    """Give a PDF's text as Chrome's viewer copies it."""
    with closing(pypdfium2.PdfDocument(pdf)) as document:
        return "\n".join(page.get_textpage().get_text_range() for page in document)


def wins(name, listed, text):
    """See if a text is read as just the key of a deal that kit.json lists."""
    game = loaded(name).game
    start = parse_layout(game.rules, "/".join(map(" ".join, listed["start"].values())))
    moves, positions, _, left_over = follow(game.rules, start, read_moves(game, text))
    return won(game.rules, positions[0]) and (len(moves), left_over) == (len(listed["key"]), 0)


def marked(name, text, deal=None):
    return mark_deal(loaded(name), proved(name, deal), text, message("deal.typed"), 20_000)


def first_of_each_sort(rules, steps):
    """Find the lines of a key whose sentences differ in more than their cards and numbers."""

    def sort(step):
        kinds = (rules.piles[pile].kind for pile in step.move[1:3])
        counts = map(len, (step.move.cards[:2], step.move.also, *step.by_itself))
        return step.move.kind, *kinds, *counts

    return list({sort(step): step for step in reversed(steps)}.values())


@pytest.mark.parametrize("name", CARD_GAMES)
def test_a_keys_lines_are_read_in_each_language(name):
    game, deal = loaded(name).game, proved(name)
    rules, steps = game.rules, replay_deal(game.rules, deal)
    for code in language_codes():
        language = language_for(code, game)
        for step in first_of_each_sort(rules, merge_stock_turns(steps)):
            line = f"{step.number}. {move_words(language, rules, step.move, step.by_itself)}"
            *_, end, fault, _ = follow(rules, step.before, read_moves(game, line))
            assert (end, fault) == ([step.after], None), line
        for step in first_of_each_sort(rules, steps):
            for write in (
                short_move(language, rules, step.move),
                written_move(game, language, step.move),
            ):
                written = read_moves(game, f"{step.number} {write}")
                assert follow(rules, step.before, written).moves == [step.move], write


@pytest.mark.parametrize("name", CARD_GAMES)
def test_a_whole_key_is_read_as_it_is_copied_from_its_pdf(built, name):
    assert played(name, copied(built(name) / "host/key.pdf")) == proved(name).key


@pytest.mark.parametrize(
    ("name", "code"),
    [(COLUMNS, "es"), (TOWER, "ar"), ("klondike", "ar"), ("make-ten", "ar"), ("pyramid", "fr")],
)
def test_so_is_a_translated_one(built, name, code):
    assert played(name, copied(built(name, language=code) / "host/key.pdf")) == proved(name).key


@pytest.mark.parametrize("code", ["es", "ar"])
def test_a_class_key_and_a_booklets_answers_are_read_deal_by_deal(run, code):
    run("class", COLUMNS, "--players", 2, "--language", code, "--out", "c")
    run("booklet", COLUMNS, "black-hole", "--easy", 1, "--language", code, "--out", "b")
    for folder, pdf in ("c/round-01", "key"), ("b", "answers"):
        kit = kit_json(folder)
        _, *entries = re.split(r"\n(?=.*·)", copied(f"{folder}/host/{pdf}.pdf"))
        for listed, text in zip(kit["deals"], entries, strict=True):
            assert wins(listed.get("activity", COLUMNS), listed, text), text


def test_what_kitgen_key_says_is_read_whole(run):
    for name in TOWER, "canfield":
        said = run("key", name, "--deal", loaded(name).deals[0].name).stdout
        assert played(name, said) == proved(name).key


def test_the_sites_key_page_is_read_whole(run):
    run("site", TOWER, "--no-library", "--keys", "--out", "site")
    page = next(Path("site").rglob("key.html")).read_text(encoding="utf-8")
    text = html.unescape(re.sub("<[^>]*>", "", page))
    assert "Begin like this" in text and played(TOWER, text) == proved(TOWER).key


@pytest.mark.parametrize(
    "text",
    [
        "1 B1 from 4 to 3\n2 A2 B1 from 3 to 1\n3 B2 A1 from 4 to 2",
        "1 B1 from 4 to 3 2 A2 B1 from 3 to 1 3 B2 A1 from 4 to 2",
        "1\n2\n3\n\nB1 von 4 auf 3\nA2 B1 von 3 auf 1\nB2 A1 von 4 auf 2",
        "B1 de 4 a 3; A2\nB1 de 3 a 1; B2 A1 de 4\na 2.",
        "4 vers 3 ; annulé ; B1 vers 3 ; de la colonne 3 vers 1 ; 4-2",
        "\u04121 з 4 у 3; \u04102 \u04121 з 3 у 1; \u04122 у стовпчик 2",
        "\u202b\u202a B1 1\u202cمن \u202a 4\u202cإلى \u202a3\u202c\u202c\n"
        "1 إلى 3 من A2 B1 2\n٣ B2 من ٤ إلى ٢",
        "Begin like this. Move B1 from column 4 to column 3. Move the run A2 B1 from\ncolumn 3 to"
        " column 1.\n4-2",
    ],
)
def test_other_ways_that_a_key_comes_back(text):
    assert played(COLUMNS, text) == proved(COLUMNS).key


def test_an_authors_own_translation_is_read():
    own = '[translations.de.piles]\ncolumn = { word = "Türmchen", gender = "n" }'
    Path("own.toml").write_text(f'format = 1\nextends = "{COLUMNS}"\n{own}', encoding="utf-8")
    game = load("own.toml").game
    key = proved(COLUMNS).key
    text = " ".join(move_words(language_for("de", game), game.rules, move) for move in key)
    followed = follow(game.rules, proved(COLUMNS).start, read_moves(game, text))
    assert "Türmchen" in text and tuple(followed.moves) == key


@pytest.mark.parametrize("name", [COLUMNS, TOWER, "bead-towers"])
@pytest.mark.parametrize("code", ["en", "uk", "ar"])
def test_a_records_rows_are_read_as_they_are_copied_across(name, code):
    game, deal = loaded(name).game, proved(name)
    language = language_for(code, game)
    rows = [column_prompts(language, game.rules).values()]
    for number, move, _, table, _ in replay_deal(game.rules, deal):
        cards, result = (
            " ".join(c.name for c in some) for some in (move.cards, table[move.target])
        )
        rows.append([str(number), cards, str(move.source + 1), str(move.target + 1), result])
    rows.append([str(len(rows))])
    assert played(name, "\n".join(map("\t".join, rows))) == deal.key


def test_a_tick_under_undo_takes_its_row_back_and_a_sample_row_is_not_played():
    head = "Move Cards moved From To Whole column afterwards Undo\ne.g. A3 B2 A1 3 4 B4 A3 B2 A1\n"
    rows = "1 A2 3 1 A4 B3 A2 ✓\n2 B1 4 3 A2 B1\n3 A2 B1 3 1\n4 B2 A1 4 2"
    assert played(COLUMNS, head + rows) == proved(COLUMNS).key
    assert "Move 3," in marked(COLUMNS, head + rows.replace("A2 B1 3 1", "A3 2 1")).json["why"]
    assert marked(COLUMNS, "e.g. B1 4 3 A2 B1").legal == 1


@pytest.mark.parametrize("name", ["make-ten", "pyramid"])
def test_a_record_of_sums_needs_no_suits_turns_or_kings(name):
    total = loaded(name).rules.removal.total
    pairs = [[each.cards[0].rank for each in m.lifted] for m in proved(name).key if m.also]
    sums = [f"{first} + {second} = {total}" for first, second in pairs]
    assert marked(name, "\n".join(sums)).verdict == "won"
    game = loaded(name).game
    written = read_moves(game, " ".join([*sums[:3], "2 + 3"]))
    assert follow(game.rules, proved(name).start, written).fault.number == 4


def test_an_unfinished_record_of_sums_is_open_if_any_way_of_playing_it_is():
    pairs = (move.lifted for move in proved("make-ten").key[:3])
    found = marked(
        "make-ten", "; ".join(f"{a.cards[0].rank} + {b.cards[0].rank}" for a, b in pairs)
    )
    assert (found.verdict, found.legal, found.can_still_win) == ("unfinished", 3, True)


@pytest.mark.parametrize(
    ("name", "text", "question"),
    [
        (COLUMNS, "B1 from 4 to 3 A2 B1", 'move 1, "B1 from 4 to 3 A2 B1"'),
        (COLUMNS, "B1 de 4 a 3; A2 de 3 a 9", 'like "B1 de 1 a 2"'),
        (COLUMNS, "The moves\n1 B1 from 4 to 3\n3 B2 A1 from 4 to 2", "What is move 2?"),
        (COLUMNS, "The moves\n1 B1 from 4 to 3\n2 A2 to the left", "What does move 2"),
        (COLUMNS, "The moves\nB1 from 4 to 3\n3-1\nB2 A1 from 4 to 2", "What does move 2"),
        (COLUMNS, "column\n1 2 3 4\nA2 B1 from 3 to 1\n1\nB1 from 4 to 3", "out of order"),
        (COLUMNS, "First moves that can still win: A2 from 3 to 1; B1 from 4 to 3.", "move 1"),
        (TOWER, "1 2 1 3 1 2 1", "What does move 1"),
    ],
)
def test_nothing_that_may_be_a_move_is_passed_over(name, text, question):
    with pytest.raises(BadInput, match=re.escape(question)):
        marked(name, text)


WORDS = (
    "1 2 3 10 A2 B1 7H K turn to from de من إلى ← - + = ; , . : \n ✓ undo away stock column Start"
)


@given(
    st.sampled_from([COLUMNS, TOWER, "pyramid", "golf", "klondike"]),
    st.lists(st.sampled_from(WORDS.split(" ")), max_size=9).map(" ".join) | st.text(max_size=20),
)
def test_any_text_is_played_or_asked_about(name, text):
    try:
        moves = played(name, text)
    except BadInput as error:
        assert error.problem.field == "moves"
    else:
        position, rules = proved(name).start, loaded(name).rules
        for move in moves:
            assert not objection(rules, position, move)
            position = after(rules, position, move)
