"""Fit a solver's weights by play, and print them to paste into its source.

python tools/fit_weights.py JOB [--deals N] [--generations N] [--spread SHARE]

It starts from the weights in the source. Each generation tries random changes to them on fresh
deals, and moves toward those that did best. A weight of 0 stays so. The deals are numbered under
500,000, so the benchmark's are never among them.
"""

import argparse
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from random import Random
from statistics import fmean
from typing import Any, NamedTuple

from kitgen.families.cards.rules.deal_numbers import numbered
from kitgen.families.cards.solvers import parking_games, parking_strategy
from kitgen.families.cards.solvers.general import hidden_cards, scores, search
from kitgen.families.cards.solvers.general.greedy_search import greedy_search
from kitgen.families.cards.solvers.general.keys import decode_plays, shorten_key
from kitgen.families.cards.solvers.general.solver import GREEDY_STATES, encode_deal
from kitgen.library.load import load

PAIRS = 6  # of opposite changes, in each generation
LEAST_CHANGE = 2
BOUND = 5000
LOST_LENGTH = 200  # moves, for a key that was not found


def reward_search(rules, start, weights):
    """Prefer few states, and a short key. Search in a solver's two ways, as far as is needed."""
    game, state = encode_deal(rules, start)
    _, line, visited = greedy_search(game, state, GREEDY_STATES, weights)
    if not line:
        _, line, more = search.best_first_search(game, state, BOUND, weights)
        visited += more
    key = shorten_key(rules, decode_plays(game, start, line))
    return -(visited**0.5) - (len(key) or LOST_LENGTH) / 10


def reward_lookahead(rules, start, weights):
    game, state = encode_deal(rules, start, rows_unseen=True)
    return bool(hidden_cards.play_with_lookahead(game, state, weights)[0])


def reward_forecast(rules, start, weights):
    return not parking_games.play_by_forecast(rules, start, weights)[1]


class Job(NamedTuple):
    games: tuple[str, ...]
    weights: Any  # a named tuple of whole numbers
    reward: Callable[[Any, Any, Any], float]  # from the rules, a start and the weights


JOBS = {
    "search": Job(
        ("klondike-three", "canfield", "sir-tommy"), scores.SEARCH_WEIGHTS, reward_search
    ),
    "open": Job(("freecell",), scores.OPEN_WEIGHTS, reward_search),
    "sorting": Job(("spider",), scores.SORTING_WEIGHTS, reward_search),
    "lookahead": Job(
        ("little-klondike", "spider", "sir-tommy", "tripeaks", "pyramid"),
        scores.LOOKAHEAD_WEIGHTS,
        reward_lookahead,
    ),
    "endless": Job(("klondike-three", "canfield"), scores.ENDLESS_TALON_WEIGHTS, reward_lookahead),
    "forecast": Job(("colorado", "little-colorado"), parking_strategy.Weights(), reward_forecast),
}


@cache
def load_rules(game: str) -> Any:
    return load(game).rules


def try_weights(job: Job, numbers: list[int], values: list[float]) -> float:
    weights = job.weights._make(map(round, values))
    games = map(load_rules, job.games)
    return fmean(job.reward(rules, numbered(rules, n), weights) for rules in games for n in numbers)


def fit(job: Job, deals: int, generations: int, spread: float) -> None:
    chance, centre = Random(0), [float(weight) for weight in job.weights]
    for generation in range(generations):
        numbers, trials = [chance.randrange(1, 500_000) for _ in range(deals)], []
        for _ in range(PAIRS):
            change = [chance.gauss(0, spread * abs(w) + LEAST_CHANGE) if w else 0 for w in centre]
            for sign in 1, -1:
                trials.append([w + sign * step for w, step in zip(centre, change, strict=True)])
        with ProcessPoolExecutor() as pool:
            rewards = list(pool.map(partial(try_weights, job, numbers), trials))
        ranked = sorted(zip(rewards, trials, strict=True), reverse=True)
        best = [values for _, values in ranked[: PAIRS // 2]]
        centre = [fmean(each) for each in zip(centre, *best, strict=True)]
        print(
            generation, f"{fmean(rewards):.3f}", job.weights._make(map(round, centre)), flush=True
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=JOBS)
    parser.add_argument("--deals", type=int, default=100)
    parser.add_argument("--generations", type=int, default=20)
    parser.add_argument("--spread", type=float, default=0.3, help="of a change, against its weight")
    asked = parser.parse_args()
    fit(JOBS[asked.job], asked.deals, asked.generations, asked.spread)
