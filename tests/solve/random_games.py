"""Small games with random rules, which between them use the whole vocabulary."""

from contextlib import suppress
from random import Random

from kitgen.errors import BadInput
from kitgen.library.load import restore


def random_rules(seed):
    chance = Random(seed)
    while True:
        file = _random_file(chance)
        if seed % 3 == 2:
            _add_rows_and_sets(chance, file)
        with suppress(BadInput):
            return restore("random", file).rules


def _add_rows_and_sets(chance, file):
    """Mix in whole piles, matching ranks, distances, closing gaps and sets."""
    pick, maybe = chance.choice, lambda share=0.5: chance.random() < share
    column, ranks = file["piles"][0], file["deck"]["ranks"]
    if maybe(0.4):
        column["build"] = pick(
            [{"rank": "same"}, *[{"rank": "same", "suit": "same", "either": True}] * 3]
        )
        column["take"] = pick(["top", "group"])
    if maybe(0.35):  # only piles that move whole may take one
        column |= {"take": "pile", "face_down": 0}
        if maybe():  # and nothing else, so that they can be won
            count = ranks * len(file["deck"]["suits"])
            column |= {"count": count, "deal": 1, "from": ["column"], "capacity": count}
            column.pop("refill", None), column.pop("runs_leave", None), file.pop("remove", None)
            if maybe(0.8):
                del column["capacity"]
            file["deck"].pop("lowest", None)
            file |= {
                "piles": [column],
                "goal": pick([{"all_on": "column 1"}, {"empty": ["column 4"]}]),
            }
    if maybe(0.4):
        column["reach"] = pick([{"left": [1]}, {"left": [1, 2]}, {"left": [2], "right": [1]}])
    if maybe(0.4):
        column |= {"closes_gaps": True, "empty": "none"}
    if "total" in file.get("remove", ()) and maybe(0.8):
        file["remove"] |= pick(
            [
                {"total": ranks - 1, "sets": [[ranks - 1, ranks]]},
                {
                    "total": ranks - 2 if ranks > 3 else None,
                    "sets": [[ranks - 2, ranks - 1, ranks]],
                },
                {"total": None, "sets": [[rank, rank] for rank in range(1, ranks + 1)]},
                {
                    "total": None,
                    "sets": [[1, 2, 3], [1, 1], [2, ranks], [3, 4 if ranks > 3 else 3]],
                },
            ]
        )


def _random_file(chance):
    pick, maybe = chance.choice, lambda share=0.5: chance.random() < share
    suits, ranks = pick([(["H", "S"], 4), (["H", "S"], 4), (["C", "D", "H"], 3), (["H", "S"], 5)])
    deck, left = {"suits": suits, "ranks": ranks}, len(suits) * ranks
    deals = [pick([1, 2, 2, 3]) for _ in range(pick([2, 3, 3]))]
    column = {"name": "column", "count": len(deals), "deal": deals, "from": ["column"]}
    column |= {
        "take": pick(["top", "top", "run", "run", "suited run", "group"]),
        "empty": pick(["any", "any", "highest", "none"]),
        "build": {
            "rank": pick(
                ["down", "down", "down", "down", "lower", "adjacent", "up", "any", "none"]
            ),
            "suit": pick(["any", "same", "alternate", "alternate"]),
            "wrap": maybe(0.1),
        },
    }
    column |= {"face_down": [n - 1 for n in deals]} if maybe(0.4) else {}
    column |= {"capacity": [n + pick([0, 1, 2]) for n in deals]} if maybe(0.1) else {}
    piles, file, left = [column], {}, left - sum(deals)
    if maybe(0.2):
        place = {"name": "place", "count": 3, "deal": 1, "overlap": [".x.", "x.x"]}
        piles.append(place | {"face_down": [pick([0, 1]), 0, 0]})
        left -= 3
    if maybe(0.25):
        piles.append({"name": "reserve", "deal": 2, "face_down": pick([0, 1])})
        column["refill"], left = "reserve", left - 2
    if maybe(0.35):
        piles.append({"name": "cell", "count": pick([1, 2]), "capacity": 1, "from": ["column"]})
    stock = {"name": "stock", "deal": "rest", "hidden": True}
    way = pick(["waste", "waste", "waste", "row", "direct", "onto", "none", "none"])
    if way == "waste":
        stock |= {"turns_onto": "waste", "turn": pick([1, 1, 2, 3])}
        stock["redeals"] = pick([0, 1, "unlimited", "unlimited"])
        piles.append({"name": "waste"} | ({"from": ["column"]} if maybe(0.1) else {}))
    stock |= {"deals_row": "column", "no_gaps": maybe()} if way == "row" else {}
    stock |= {"deals_onto": ["column"]} if way == "onto" else {}
    givers = [pile["name"] for pile in piles] + ["stock"] * (way == "direct")
    column["from"] = list(givers)
    piles += [stock] * (way != "none")
    to_clear = [pile["name"] for pile in piles]
    match pick(["homes", "homes", "homes", "total", "beaten", "leave", "runs", "position"]):
        case "homes":
            home = {"name": "home", "count": len(suits), "from": givers, "empty": "lowest"}
            home |= {"build": {"rank": "up", "suit": "same"}, "compulsory": maybe(0.1)}
            if maybe(0.2):
                home["deal"], deck["lowest"] = [1] + [0] * (len(suits) - 1), "home 1"
            elif maybe(0.1):
                home["build"] = {"rank": "up", "wrap": True, "step": [1, 2, 1][: len(suits)]}
            else:
                home |= {"suits": suits} if maybe(0.8) else {}
                column["from"] += ["home"] * maybe()
            piles.append(home)
            file["goal"] = {"empty": to_clear}
        case "total":
            file["remove"] = {"from": givers, "total": ranks + pick([0, 1])}
            file["goal"] = pick([{"left": 0}, {"left": 2}, {"empty": ["column"]}])
        case "beaten":
            file |= {"remove": {"from": givers, "beaten": True}, "goal": {"left": len(suits)}}
            deck["lowest"] = pick([1, 2])
        case "leave":
            column["runs_leave"], file["goal"] = True, {"left": 0}
        case "runs":
            file["goal"] = {"runs": "column"}
        case "position":
            names = ["A", *map(str, range(2, ranks + 1))][::-1]
            layout = " / ".join(" ".join(name + suit for name in names) for suit in suits)
            file["goal"] = {"position": layout}
    return {"format": 1, "title": "Random", "deck": deck, "piles": piles, **file}
