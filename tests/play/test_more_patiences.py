"""Four patiences that are not in the library, and games that nobody could win."""

import tomllib
from contextlib import nullcontext
from functools import cache
from pathlib import Path

import pytest
from pages import CARD_GAMES, ENGLISH, load_shared, text_of

from kitgen.art.style import players_style
from kitgen.errors import BadInput, NoKey
from kitgen.families.cards.art.moves import _draw_target
from kitgen.families.cards.art.piece_art import make_scale
from kitgen.families.cards.marking.follow import follow_record
from kitgen.families.cards.model import as_dealt, view
from kitgen.families.cards.notation import layout_text, move_text, parse_layout, parse_move
from kitgen.families.cards.rules.deal_numbers import numbered
from kitgen.families.cards.rules.effects import after
from kitgen.families.cards.rules.referee import check_start, objection, stock_move, won
from kitgen.families.cards.rules.stranded_cards import warn_of_stranded_cards
from kitgen.families.cards.rules.symmetry import canonical_form
from kitgen.families.cards.sheets.mat_layout import lay_out_mat
from kitgen.families.cards.teaching.lesson import ShownMove
from kitgen.families.cards.teaching.rule_list import Topic, list_rules
from kitgen.families.cards.teaching.scenes import make_scenes
from kitgen.families.cards.wording.moves import move_words, short_move
from kitgen.families.cards.wording.reasons import reason_words
from kitgen.families.cards.wording.rule_sentences import rule_words
from kitgen.library.load import load, restore
from kitgen.printing.options import PrintOptions
from kitgen.puzzle.deal import replay
from kitgen.puzzle.translated import language_for
from kitgen.solve.example import example_for
from kitgen.solve.solvers import quick_solve, solve
from kitgen.storage.package_data import language_codes

GAMES = Path(__file__).parent / "games"
NAMES = sorted(path.stem for path in GAMES.glob("*.toml"))
WON = {"elevens": 385047, "accordion": 9}  # deals that are soon solved


@cache
def activity(name):
    return load(str(GAMES / f"{name}.toml"))


def changed(name, pile=None, kind=0, **top):
    file = tomllib.loads((GAMES / f"{name}.toml").read_text()) | top
    file["piles"][kind] |= pile or {}
    return restore(name, file)


def table(name, text):
    return parse_layout(activity(name).rules, text, is_whole=False)


ROW = "7C / 2H 9D / 4S / 5D 7H"
COURTS = "JC / QD / KH / QS / 4C / 7D / AC"


@pytest.mark.parametrize(
    ("name", "layout", "move", "reason"),
    [
        ("elevens", COURTS, "JC from place 1 and QD from place 2 and KH from place 3", None),
        ("elevens", COURTS, "JC from place 1 and QD from place 2 and QS from place 4", "not_a_set"),
        ("elevens", COURTS, "JC from place 1", "not_a_set"),
        ("elevens", COURTS, "4C from place 5 and 7D from place 6", None),
        ("elevens", COURTS, "4C from place 5 and AC from place 7", "wrong_total"),
        ("accordion", ROW, "5D 7H from pile 4 to pile 1", None),
        ("accordion", ROW, "7H from pile 4 to pile 1", "part_of_a_pile"),
        ("accordion", ROW, "5D 7H from pile 4 to pile 2", "out_of_reach"),
        ("accordion", ROW, "7C from pile 1 to pile 4", "out_of_reach"),
        ("accordion", ROW, "5D 7H from pile 4 to pile 3", "wrong_rank"),
        ("accordion", "7C / 2C", "2C from pile 2 to pile 1", None),
        ("simple-simon", "9C / 8H 7H", "8H 7H from column 2 to column 1", None),
        ("simple-simon", "9C / 8H 7S", "8H 7S from column 2 to column 1", "not_a_run"),
    ],
)
def test_a_move(name, layout, move, reason):
    rules, move = activity(name).rules, move if " to " in move else f"{move} to discard"
    assert move_text(rules, parsed := parse_move(rules, move)) == move
    assert objection(rules, table(name, layout), parsed) == reason


def test_a_gap_closes_and_the_order_of_a_row_matters():
    rules, start = activity("accordion").rules, table("accordion", "7C / 2H 9C / 4S / 5D")
    reached = after(rules, start, parse_move(rules, "2H 9C from pile 2 to pile 1"))
    assert layout_text(rules, reached) == "7C 2H 9C / 4S / 5D"
    swapped = table("accordion", "7C / 4S / 2H 9C / 5D")
    assert canonical_form(rules, start) != canonical_form(rules, swapped)
    with pytest.raises(BadInput, match="pile 2 is empty"):
        check_start(rules, table("accordion", "7C / / 4S"))


@pytest.mark.parametrize("name", NAMES)
def test_every_rule_is_said_and_pictured_in_every_language(name):
    game = activity(name).game
    for rule in list_rules(game.rules):
        scenes = make_scenes(game.rules, rule)
        assert scenes or rule.topic is Topic.ORDER
        for language in (language_for(code, game) for code in language_codes()):
            reasons = [reason_words(language, game.rules, shown) for shown in scenes]
            assert "{" not in " ".join([rule_words(language, game.rules, rule), *reasons])


@pytest.mark.parametrize("name", WON)
def test_a_key_is_marked_as_won_however_it_is_printed(name):
    game = activity(name).game
    rules, start = game.rules, numbered(game.rules, WON[name])
    steps = replay(rules, start, quick_solve(rules, start).key)
    records = ["; ".join(short_move(ENGLISH, rules, step.move) for step in steps)]
    if rules.removal:  # a record of sums has no place for the sets
        ranks = ([str(each.cards[0].rank) for each in step.move.lifted] for step in steps)
        records.append("; ".join("+".join(own) for own in ranks if len(own) == 2))
    for record in records:
        assert won(rules, follow_record(game, start, record).positions[0])
    for language in (language_for(code, game) for code in language_codes()):
        said = " ".join(move_words(language, rules, s.move, s.by_itself) for s in steps[:8])
        assert follow_record(game, start, said).moves == [step.move for step in steps[:8]]


def test_a_sideways_lane_has_room_to_grow_and_its_cards_are_printed(run):
    game = activity("beleaguered-castle").game
    mat = lay_out_mat(game, PrintOptions(), ENGLISH).overlapping
    _, lane = mat.boxes[game.rules.piles[0]]
    assert lane.width > 3.5 * mat.piece.width and lane.height < 1.3 * mat.piece.height
    small = (GAMES / "beleaguered-castle.toml").read_text().replace("ranks = 13", "ranks = 5")
    Path("small.toml").write_text(small.replace("deal = 6", "deal = 2"))
    run("build", "small.toml", "--deal", 1, "--out", "kit")
    printed = "".join(text_of("kit/players/records.pdf").split())
    assert all(card.name in printed for card in load("small.toml").rules.deck.cards)


@pytest.mark.parametrize(
    ("name", "change", "said"),
    [
        ("elevens", {"remove": {"from": ["place"], "total": 11}}, "no queen or king can ever be"),
        ("elevens", {"remove": {"from": ["place"], "beaten": True}}, "no king can ever be taken"),
        ("elevens", {"pile": {"refill": None}}, "no move takes cards from the stock"),
        ("elevens", {"deck": {"ranks": 12}}, "no cards for the set"),
        ("beleaguered-castle", {"pile": {"capacity": 11}, "kind": 1}, "no queen or king can"),
        ("beleaguered-castle", {"pile": {"suits": list("CDHH")}, "kind": 1}, "no 2S, 3S"),
        ("beleaguered-castle", {"pile": {"take": "pile"}}, "only to piles that move whole"),
        ("accordion", {"pile": {"capacity": 20}}, "hold 20 at most"),
        ("accordion", {"pile": {"empty": "any"}}, "no empty pile"),
        ("accordion", {"pile": {"reach": {}}}, "needs a distance"),
        ("accordion", {"pile": {"build": {"rank": "up", "either": True}}}, "either needs"),
        ("accordion", {"pile": {"build": {"rank": "same", "suit": "same"}}}, "no two cards"),
    ],
)
def test_a_game_that_cannot_be_won_or_played_is_refused(name, change, said):
    with pytest.raises(BadInput, match=said):
        changed(name, **change)


@pytest.mark.parametrize(
    ("sets", "goal", "said"),
    [
        (
            ["JK"],
            {"left": 0},
            "no queen can ever be taken away, but the goal needs every card gone",
        ),
        (["JK"], {"empty": ["place"]}, "no queen can ever be taken away, .* refilled"),
        (["JK"], {"left": 3}, "allows only 3 to stay, and not 4"),
        (["JK"], {"left": 4}, None),
        (["JK", "QQQ"], {"left": 0}, "the queens do not all fit .* at least 1 must stay"),
        (["JK", "QQQ"], {"empty": ["place"]}, "the queens do not all fit"),
        (["JK", "QQQ"], {"left": 1}, None),
        (["JK", "QQQ", "QQ"], {"left": 0}, None),
        (["JK", "QQQ", "JQK"], {"left": 0}, None),
        (["JJQ", "KK"], {"left": 1}, "the jacks and queens do not all fit .* at least 2"),
    ],
)
def test_sets_are_refused_only_if_too_many_cards_must_stay(sets, goal, said):
    remove = {"from": ["place"], "total": 11, "sets": [list(ranks) for ranks in sets]}
    with pytest.raises(BadInput, match=said) if said else nullcontext():
        changed("elevens", remove=remove, goal=goal)


def test_cards_that_lose_only_some_deals_get_a_warning():
    remove, goal = {"from": ["place"], "total": 12}, {"empty": ["place"]}
    game = changed("elevens", {"refill": None}, remove=remove, goal=goal)
    assert [each.code for each in game.family.file.find_oddities(game.rules)] == [
        "stranded.sometimes"
    ]
    for sound in *map(activity, NAMES), *map(load_shared, CARD_GAMES):
        assert not list(warn_of_stranded_cards(sound.rules))


def test_a_build_that_solves_no_deal_says_so(monkeypatch):
    monkeypatch.setattr("kitgen.solve.levels.SAMPLE_TRIES", 3)
    with pytest.raises(NoKey, match="none of the numbered deals"):
        example_for(changed("accordion", {"reach": {"left": [6]}, "build": {"rank": "none"}}), ())


def test_a_dealt_row_is_pictured_on_every_pile_of_a_short_row_even_the_empty_ones():
    piles = {"name": "pile", "count": 4, "deal": 1, "spread": "fanned"}
    stock = {"name": "stock", "deal": "rest", "hidden": True, "deals_row": "pile"}
    remove = {"from": ["pile"], "beaten": True}
    game = changed("elevens", piles=[piles, stock], remove=remove, goal={"left": 4}, mat=None).game
    rules, dealt = game.rules, numbered(game.rules, 1)
    position = as_dealt(rules, ((), dealt[1], (), *dealt.piles[3:]))
    shown = ShownMove(stock_move(rules, position), view(rules, position))
    scale = make_scale(players_style(PrintOptions(), ENGLISH, game.look), rules.deck, 12)
    fans = [inset.picture for inset in _draw_target(scale, rules, shown).picture.marks]
    assert [len(fan.marks) for fan in fans] == [1, 2, 1, 2]
    assert all(fan.marks[-1].picture.shared for fan in fans)  # a card's face, and no outline


def test_a_game_that_sorts_runs_by_suit_is_solved_soon():
    rules = activity("simple-simon").rules
    keys = [solve(rules, numbered(rules, number), 30_000).key for number in range(1, 6)]
    assert sum(map(bool, keys)) >= 3
