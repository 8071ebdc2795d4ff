"""Measure the solvers on numbered deals that nothing was tuned on.

python tests/benchmarks/solving.py ACTIVITY [--deals N]
    [--no-peek | --habits | --profile | --cases FILE]
"""

import argparse
import cProfile
import csv
import pstats
import resource
import time
from collections import Counter
from functools import partial
from random import Random
from statistics import median

from kitgen.families.cards.notation import parse_layout
from kitgen.families.cards.rules.deal_numbers import numbered
from kitgen.families.cards.solvers.parking_games import Habits, make_beginner, play_out
from kitgen.library.load import load
from kitgen.solve.levels import grade
from kitgen.solve.solvers import quick_solve, solve

FIRST = 500_001


def solve_all(activity, starts):
    outcomes, seconds = [], []
    for start in starts:
        began = time.process_time()
        outcomes.append(solve(activity.rules, start))
        seconds.append(time.process_time() - began)
    print(f"{len(starts)} deals: {dict(Counter(outcome.verdict.value for outcome in outcomes))}")
    print(f"processor seconds, with replay: median {median(seconds):.3f}, worst {max(seconds):.2f}")
    lengths = sorted(len(outcome.key) for outcome in outcomes if outcome.key)
    print(f"moves: {lengths[0]} to {lengths[-1]}, median {median(lengths)}")
    fair = [(start, o.key) for start, o in zip(starts, outcomes, strict=True) if o.no_peek]
    levels = Counter(grade(activity, *deal) for deal in fair)
    print(f"no-peek keys: {len(fair)}, by level {dict(levels)}")
    print(f"peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB")
    return outcomes


def compare_habits(rules, starts):
    """Drop each of a beginner's habits in turn, to see which deserve to be tips."""
    trials = {"all habits": Habits(), "no habits": Habits(0, 0, 0, 0)}
    trials |= {f"without {name}": Habits(**{name: 0}) for name in Habits._fields}
    for name, kept in trials.items():
        beginner = make_beginner(rules, kept)
        games = (play_out(rules, start, partial(beginner, Random(0))) for start in starts)
        print(f"{name}: {sum(not left for _, left in games) / len(starts):.1%} won")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("activity")
    parser.add_argument("--deals", type=int, default=1000)
    parser.add_argument("--no-peek", action="store_true", help="play only the fixed strategy")
    parser.add_argument("--habits", action="store_true", help="for games like Colorado")
    parser.add_argument("--profile", action="store_true")
    parser.add_argument("--cases", help="a TSV file of names, verdicts and layouts")
    asked = parser.parse_args()
    activity = load(asked.activity)
    starts = [numbered(activity.rules, FIRST + n) for n in range(asked.deals)]
    if asked.cases:
        with open(asked.cases, encoding="utf-8") as file:
            rows = (line for line in file if line[0] != "#")
            cases = list(csv.DictReader(rows, ("name", "verdict", "layout"), delimiter="\t"))
        outcomes = solve_all(activity, [parse_layout(activity.rules, c["layout"]) for c in cases])
        pairs = Counter(
            (c["verdict"], o.verdict.value) for c, o in zip(cases, outcomes, strict=True)
        )
        print(f"their verdict and ours: {dict(pairs)}")
    elif asked.no_peek:
        won = sum(quick_solve(activity.rules, start).no_peek for start in starts)
        print(f"won without peeking: {won} of {len(starts)}")
    elif asked.habits:
        compare_habits(activity.rules, starts)
    elif asked.profile:
        with cProfile.Profile() as profile:
            solve_all(activity, starts)
        pstats.Stats(profile).strip_dirs().sort_stats("tottime").print_stats(8)
    else:
        solve_all(activity, starts)


if __name__ == "__main__":
    main()
