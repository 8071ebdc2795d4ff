"""The well-known patiences, each against the rules that their players know."""

import json
from dataclasses import replace
from pathlib import Path

import pytest
from pages import CARD_GAMES, kit_json, page_count, snapshot, text_of

from kitgen.families.cards.model import as_dealt, view
from kitgen.families.cards.notation import layout_text, move_text, parse_cards, parse_move
from kitgen.families.cards.rules.deal_numbers import numbered
from kitgen.families.cards.rules.effects import after, make_move
from kitgen.families.cards.rules.referee import objection, stock_move
from kitgen.library.load import load
from kitgen.puzzle.deal import replay
from kitgen.solve.solvers import quick_solve

RULES = {name: load(name).rules for name in CARD_GAMES}
SPADES = "KS QS JS 10S 9S 8S 7S 6S 5S 4S 3S 2S"


def table(name, text):
    """Lay out piles written as "column 1: AS 2S; waste: 3S", with cards face down as dealt."""
    rules, piles = RULES[name], dict(part.split(": ") for part in text.split("; "))
    return as_dealt(
        rules, tuple(parse_cards(rules.deck, piles.get(p.name, "")) for p in rules.piles)
    )


@pytest.mark.parametrize(
    ("name", "piles", "move", "reason"),
    [
        (
            "klondike",
            "column 1: 9C; column 2: 8H 7S",
            "8H 7S from column 2 to column 1",
            "face_down",
        ),
        ("klondike", "column 1: 8H 7S; column 3: 9C", "8H 7S from column 1 to column 3", None),
        ("klondike", "column 1: 3H; foundation 1: AC 2C", "2C from foundation 1 to column 1", None),
        ("klondike", "waste: QH", "QH from waste to column 1", "cannot_start"),
        ("klondike", "stock: 2C; waste: QH", "QH from waste to stock", "stock_not_empty"),
        ("klondike-three", "stock: 2C 3C 4C 5C", "5C from stock to waste", "not_on_top"),
        ("klondike-three", "stock: 2C 3C 4C 5C", "5C 4C 3C from stock to waste", None),
        (
            "freecell",
            "column 1: 8H 7S; column 2: 9C",
            "8H 7S from column 1 to column 2",
            "one_at_a_time",
        ),
        (
            "freecell",
            "column 1: 3H; foundation 1: AC 2C",
            "2C from foundation 1 to column 1",
            "no_route",
        ),
        ("canfield", "foundation 1: 9C; waste: 9H", "9H from waste to foundation 3", None),
        (
            "canfield",
            "foundation 1: 9C; waste: AH",
            "AH from waste to foundation 3",
            "cannot_start",
        ),
        ("canfield", "foundation 1: QC KC; waste: AC", "AC from waste to foundation 1", None),
        (
            "canfield",
            "foundation 1: 9C; column 1: AS; waste: KH",
            "KH from waste to column 1",
            None,
        ),
        (
            "canfield",
            "foundation 1: 9C; column 1: 9S; waste: 8H",
            "8H from waste to column 1",
            "wrong_rank",
        ),
        ("spider", "column 1: AS; stock: 2S 3S", "3S 2S from stock to column", "gap"),
        (
            "pyramid",
            "place 1: 6C; place 3: 7D",
            "6C from place 1 and 7D from place 3 to discard",
            "covered",
        ),
        ("pyramid", "place 2: 6C; waste: 7D", "6C from place 2 and 7D from waste to discard", None),
        ("pyramid", "place 2: QC", "QC from place 2 to discard", "wrong_total"),
        ("pyramid", "place 2: KC", "KC from place 2 to discard", None),
        (
            "tripeaks",
            "place 10: AC; place 20: 5C; waste: KD",
            "AC from place 10 to waste",
            "face_down",
        ),
        ("tripeaks", "place 19: AC; waste: KD", "AC from place 19 to waste", None),
        ("sir-tommy", "waste 1: 2H; foundation 1: AC", "2H from waste 1 to foundation 1", None),
        ("bead-towers", "peg 1: 1 2; peg 3: 3", "2 from peg 1 to peg 3", "full"),
    ],
)
def test_a_move(name, piles, move, reason):
    rules = RULES[name]
    assert move_text(rules, parsed := parse_move(rules, move)) == move
    assert objection(rules, table(name, piles), parsed) == reason


def test_pyramid_has_two_redeals_which_keep_the_order():
    rules, position, shown = RULES["pyramid"], table("pyramid", "place 1: 2C; stock: 3C 4C"), []
    while not objection(rules, position, move := stock_move(rules, position)):
        position = after(rules, position, move)
        shown.append(move.cards[0].name if move.kind == "turn" else "redeal")
    assert shown == ["4C", "3C", "redeal", "4C", "3C", "redeal", "4C", "3C"]


def test_what_happens_by_itself():
    def done(name, position, move):
        reached, by_itself = make_move(RULES[name], position, parse_move(RULES[name], move))
        return (
            layout_text(RULES[name], reached),
            by_itself.finished,
            [c.name for cards in by_itself[1:] for c in cards],
        )

    run = replace(table("spider", f"column 1: 5S {SPADES}; column 2: AS"), face_down=(1, *[0] * 10))
    assert done("spider", run, "AS from column 2 to column 1") == ("5S", (0,), ["5S"])
    start = table("canfield", "column 1: 9H; reserve: 2C 3C; foundation 1: 9C")
    assert done("canfield", start, "9H from column 1 to foundation 2")[2] == ["3C", "2C"]


def test_freecells_numbers_are_microsofts_below_two_to_the_31():
    rules = RULES["freecell"]
    assert layout_text(rules, numbered(rules, 617)).startswith("7D 10D 10H KD 4C 4S JD / AD 7S QC")
    assert numbered(rules, 2**31 + 617) != numbered(rules, 617)


HIDING = [name for name in CARD_GAMES if RULES[name].hides_pieces]


def swapped(rules, start):
    """Exchange the two hidden cards of different faces that lie deepest."""
    down = view(rules, start).face_down
    places = [
        (n, depth) for depth in range(9) for n in reversed(range(len(down))) if depth < down[n]
    ]
    a, b = places[0], next(p for p in places if start[p[0]][p[1]] != start[places[0][0]][0])
    piles = [list(cards) for cards in start]
    piles[a[0]][a[1]], piles[b[0]][b[1]] = piles[b[0]][b[1]], piles[a[0]][a[1]]
    return replace(start, piles=tuple(map(tuple, piles)))


@pytest.mark.parametrize("name", HIDING)
def test_a_fair_key_is_the_same_until_a_swapped_card_is_seen(name):
    rules, compared = RULES[name], 0
    for number in range(1, 200):
        starts = (start := numbered(rules, number)), swapped(rules, start)
        if not all(keys := [quick_solve(rules, each).key for each in starts]):
            continue
        for one, other in zip(*map(replay, [rules] * 2, starts, keys), strict=False):
            is_turned = rules.piles[one.move.source].rule.hidden
            if view(rules, one.before) != view(rules, other.before) or (
                is_turned and one.move.cards != other.move.cards
            ):
                assert (
                    view(rules, one.before) != view(rules, other.before)
                    or one.move.source == other.move.source
                )
                break
            assert one.move == other.move
        if (compared := compared + 1) == 2:
            return
    pytest.fail("no deal was won both ways")


@pytest.mark.parametrize("name", ["klondike", "tripeaks"])
def test_no_players_page_changes_when_hidden_cards_are_swapped(run, name):
    start = numbered(RULES[name], load(name).deals[0].number)
    for folder, each in ("one", start), ("other", swapped(RULES[name], start)):
        run("build", name, "--layout", layout_text(RULES[name], each), "--out", folder)
    assert snapshot("one/players") == snapshot("other/players")
    assert snapshot("one/host") != snapshot("other/host")


def test_klondikes_key_lists_the_face_down_cards_and_folds_its_turns(built):
    folder = built("klondike")
    (deal,), key = kit_json(folder)["deals"], text_of(folder / "host/key.pdf")
    assert list(deal["start"])[6:10] == ["column 7", "stock", "waste", "foundation 1"]
    assert "".join(["column7", *deal["start"]["column 7"][:6]]) in key.replace(" ", "")
    turns = [move for move in deal["key"] if move["from"] == "stock"]
    assert {move["to"] for move in turns} == {"waste"} and key.count("turn to") < len(turns) / 2
    assert [page_count(folder / f) for f in ("host/key.pdf", "players/mats.pdf")] == [2, 2]


def test_klondikes_key_never_turns_past_an_ace():
    rules, turns = load("klondike").rules, 0
    for start in (numbered(rules, number) for number in range(1, 9)):
        if key := quick_solve(rules, start).key:
            for step in replay(rules, start, key):
                if step.move.source == rules.stock.index and step.before[rules.stock.index]:
                    turns += 1
                    assert [card.rank for card in step.before[rules.waste.index][-1:]] != [1]
                    if not step.after[rules.stock.index]:  # the end of the first time round
                        break
    assert turns > 48


def test_a_hint_says_why_it_goes_round_the_stock_and_names_a_run_in_words(built):
    keys = text_of(built("klondike-three", deal=(2, 20)) / "host/key.pdf")
    assert "make it again. That first time round is only to see which cards are there." in keys
    assert "Move the queen of clubs with the cards on it from column 6" in keys


def test_a_class_stores_marks_and_reprints_pairs_and_turns(run):
    run("class", "pyramid", "--players", 2, "--out", "c")
    deal = json.loads(Path("c/round-01/host/kit.json").read_text())["deals"][0]
    pair = next(move for move in deal["key"] if "also" in move)
    assert pair["to"] == "discard" and set(pair["also"][0]) == {"cards", "from"}
    moves = [
        "+".join(m["cards"] + [a["cards"][0] for a in m.get("also", ())])
        if m["to"] == "discard"
        else "turn"
        for m in deal["key"]
    ]
    assert "won" in run("mark", "c", "--player", "Player 1", "--moves", ";".join(moves)).stdout
    top = [deal["start"][f"place {n}"][0] for n in (1, 28)]
    said = run("mark", "c", "--player", "Player 1", "--moves", "+".join(top), status=1).stdout
    assert "not both free" in said
    run("reprint", "c", "--player", "Player 2", "--out", "again")
    run("class", "pyramid", "--next", "--out", "c")
    assert ["ruler" in text_of(f"c/round-0{n}/host/guide.pdf") for n in (1, 2)] == [True, False]
    assert "Other cards may be left over." in text_of("c/round-01/players/rules.pdf")


def test_check_tells_none_found_from_impossible(run, monkeypatch):
    monkeypatch.setattr("kitgen.solve.levels.SAMPLE_TRIES", 3)
    Path("tight.toml").write_text(
        'format = 1\nextends = "sir-tommy"\n[[piles]]\nname = "waste"\ncount = 2\n'
    )
    Path("none.toml").write_text(
        'format = 1\nextends = "make-ten"\n[[piles]]\nname = "column"\ncount = 2\ndeal = [17, 1]\n'
    )
    said = run("check", "tight.toml", "--deals", 2, "--bound", 1000, status=1).stderr
    assert "may well be right" in said and "loosen" not in said
    assert "impossible" in run("check", "none.toml", "--deals", 3, status=1).stderr
