"""Each way of leaving states out, held against plain exhaustive search on small random games."""

from collections import Counter
from random import Random

import pytest

from kitgen.families.cards.notation import parse_layout
from kitgen.families.cards.rules.deal_numbers import numbered
from kitgen.families.cards.solvers.general import search
from kitgen.families.cards.solvers.general.free_runs import find_free_runs
from kitgen.families.cards.solvers.general.keys import decode_plays
from kitgen.families.cards.solvers.general.open_talon import with_open_talon
from kitgen.families.cards.solvers.general.plays import list_plays
from kitgen.families.cards.solvers.general.solver import encode_deal
from kitgen.families.cards.solvers.general.states import apply_play, is_won
from kitgen.library.load import load, restore
from kitgen.puzzle.deal import Verdict, replay

GAMES, DEALS, TOO_MANY = 25, 4, 1500


@pytest.fixture(autouse=True)
def judge_every_state(monkeypatch):
    monkeypatch.setattr(search, "STATES_BEFORE_LOSS_TESTS", 0)
    monkeypatch.setattr(search, "LOSS_TEST_GAP", 1)


def talon(chance):
    stock = {"name": "stock", "deal": "rest", "hidden": True, "turns_onto": "waste"}
    stock |= {
        "turn": chance.choice([1, 2, 3]),
        "redeals": chance.choice([0, 1, *["unlimited"] * 2]),
    }
    return [stock, {"name": "waste"}]


def like_klondike(chance):
    pick, suits = chance.choice, chance.choice([["C", "D", "H", "S"]] * 2 + [["H", "S"]])
    deals = [pick([2, 3, 4]) for _ in range(pick([2, 2, 3]) if suits[2:] else 2)]
    column = {"name": "column", "count": len(deals), "deal": deals, "take": "run"}
    column |= {"empty": pick(["any", "highest", "highest", "none"])}
    column |= {"build": {"rank": "down", "suit": pick(["alternate", "alternate", "any", "same"])}}
    column |= {"face_down": [pick([n - 1, n - 1, n - 2, 0]) for n in deals]}
    piles = [column, *talon(chance)]
    if chance.random() < 0.4:
        piles.append({"name": "reserve", "deal": 2, "face_down": 1})
        column |= {"refill": "reserve"} if chance.random() < 0.7 else {}
    givers = [pile["name"] for pile in piles if pile["name"] != "stock"]
    column["from"] = givers + ["home"] * (chance.random() < 0.5)
    home = {"name": "home", "count": len(suits), "from": givers[:], "empty": "lowest"}
    home |= {"build": {"rank": "up", "suit": "same"}} | pick([{"suits": suits}] * 3 + [{}])
    deck = {"suits": suits, "ranks": 4 if suits[2:] else 7}
    return {"deck": deck, "piles": [*piles, home], "goal": {"empty": [*givers, "stock"]}}


def nearly_klondike(chance):
    """Change one thing that a shortcut's proof leans on."""
    file, change = like_klondike(chance), chance.randrange(4)
    column, *_, home = file["piles"]
    if change < 2:
        (column, home)[change]["from"].remove("waste")
    elif change == 2:
        looks = zip("ABC", ["blue", "orange", "green"], ["circle", "square", "star"], strict=True)
        suits = [{"id": name, "colour": colour, "shape": shape} for name, colour, shape in looks]
        file["deck"], home["count"] = {"suits": suits, "ranks": 5}, 3
        home.pop("suits", None)
    else:
        file["piles"].append({"name": "spare", "deal": 1, "refill": "pack"})
        file["piles"].append({"name": "pack", "deal": 2})
        for names in file["goal"]["empty"], column["from"], home["from"]:
            names += ["spare", "pack"]
    return file


def places(chance):
    place = {"name": "place", "count": 6, "deal": 1, "overlap": ["..x..", ".x.x.", "x.x.x"]}
    return place | {"face_down": [chance.choice([0, 1])] * 3 + [0] * 3}


def like_pyramid(chance):
    file = {
        "deck": {"suits": ["C", "D", "H"], "ranks": 5},
        "piles": [places(chance), *talon(chance)],
    }
    file["remove"] = {"from": ["place", "waste"], "total": chance.choice([5, 6])}
    return file | {"goal": chance.choice([{"empty": ["place"]}] * 2 + [{"left": 7}])}


def like_tripeaks(chance):
    stock = {"name": "stock", "deal": "rest", "hidden": True, "deals_onto": ["waste"]}
    build = {
        "rank": "adjacent",
        "wrap": chance.random() < 0.5,
        "suit": chance.choice(["any", "alternate"]),
    }
    waste = {"name": "waste", "deal": 1, "from": ["place"], "build": build}
    goal = {"empty": ["place"] + ["stock"] * chance.choice([0, 1])}
    return {
        "deck": {"suits": ["H", "S"], "ranks": 7},
        "piles": [places(chance), stock, waste],
        "goal": goal,
    }


def like_sir_tommy(chance):
    waste = {"name": "waste", "count": chance.choice([1, 2, 2]), "from": ["stock"]}
    home = {"name": "home", "count": 2, "from": ["waste", "stock"], "empty": "lowest"}
    home["build"] = {"rank": "up", "suit": chance.choice(["any", "any", "same"])}
    piles = [waste, {"name": "stock", "deal": "rest", "hidden": True}, home]
    return {
        "deck": {"suits": ["H", "S"], "ranks": 5},
        "piles": piles,
        "goal": {"empty": ["waste", "stock"]},
    }


def can_be_won(game, start):
    """Try every move from every state. test_general.py holds those moves against the referee."""
    seen, waiting = {start}, [start]
    while waiting and len(seen) < TOO_MANY:
        if is_won(game, state := waiting.pop()):
            return True
        plays = list_plays(game, state, shortcuts=False)
        reached = [apply_play(game, state, play) for play in plays]
        waiting += [each for each in dict.fromkeys(reached) if each not in seen]
        seen.update(reached)
    return None if waiting else False


def make_rules(file):
    return restore("random", {"format": 1, "title": "Random", **file}).rules


@pytest.mark.parametrize(
    "make", [like_klondike, nearly_klondike, like_pyramid, like_tripeaks, like_sir_tommy]
)
def test_no_win_is_lost(make):
    met = Counter()
    for seed in range(GAMES):
        rules = make_rules(make(Random(seed)))
        assert find_free_runs(rules) or make is not like_klondike
        for number in range(DEALS):
            game, state = encode_deal(rules, start := numbered(rules, seed * DEALS + number))
            verdict, line, _ = search.best_first_search(game, state, 10**6)
            if verdict is Verdict.SOLVED and (kinder := with_open_talon(rules)):
                assert search.best_first_search(*encode_deal(kinder, start), 10**6).line
            if verdict is Verdict.SOLVED:
                replay(rules, start, decode_plays(game, start, line).moves)
                met["won"] += 1
            else:
                truth = can_be_won(game, state)
                assert not truth, (seed, number)
                met["lost"] += truth is False
    assert min(met["won"], met["lost"]) >= 5, met


def test_a_buried_run_can_leave_with_its_base():
    rules = load("klondike-three").rules
    layout = (
        "AD /  / 7D 6S 5D 6H KC / 10H 9S 8H 7C 6D 5C 4D 5H QD JC 10D QS JD 10C 9H 8C 4S 3D 2C AH 8D"
        " / 9C 10S / 2D AC JS 5S 4H 3C 2H AS / 9D 8S 7H 6C 3S KD / JH QH KH 7S 2S QC 4C 3H KS"
    )
    assert search.best_first_search(*encode_deal(rules, parse_layout(rules, layout)), 5000).line


def test_a_refill_that_could_go_home_can_be_a_base_too():
    givers = ["column", "waste", "reserve"]
    column = {"name": "column", "count": 2, "deal": [1, 2], "face_down": [0, 1], "take": "run"}
    column |= {"from": givers, "empty": "none", "refill": "reserve"}
    column["build"] = {"rank": "down", "suit": "alternate"}
    stock, waste = talon(Random(0))
    stock |= {"turn": 2, "redeals": "unlimited"}
    home = {"name": "home", "count": 4, "from": givers, "empty": "lowest"}
    home["build"] = {"rank": "up", "suit": "same"}
    piles = [column, stock, waste, {"name": "reserve", "deal": 2}, home]
    rules = make_rules(
        {"deck": {"ranks": 4}, "piles": piles, "goal": {"empty": [*givers, "stock"]}}
    )
    start = parse_layout(rules, "4C / 2H 3H / AD 3D AH AC 2D 4D AS 3S 2S 4S 3C /  / 2C 4H")
    assert search.best_first_search(*encode_deal(rules, start), 5000).line


def test_no_step_lists_every_chain_of_a_wide_talon():
    file = like_klondike(Random(0))
    column, stock, *_, home = file["piles"]
    file["deck"], home["count"], column["build"] = {"ranks": 13}, 4, {"rank": "down"}
    home.pop("suits", None)
    stock |= {"turn": 1, "redeals": "unlimited"}
    assert find_free_runs(make_rules(file)).open_waste is None
