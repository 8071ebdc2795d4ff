"""Count the distinct deals that a class can be given at each level, and time a hard class of 30."""

from speed import COLUMNS, class_job, compare_jobs

from kitgen.activity.level import LEVELS
from kitgen.library.load import library, load
from kitgen.solve.choose import unused_deals
from kitgen.solve.example import example_for, gives_away, taught_positions


def count_deals(activity, level):
    taught = taught_positions(activity.rules, [example_for(activity, (), lasting=True)])
    deals = unused_deals(activity, level, "0", set())
    lengths = [len(deal.key) for deal in deals if not gives_away(activity.rules, taught, deal)]
    return f"{len(lengths)} of {min(lengths)} to {max(lengths)} moves"


if __name__ == "__main__":
    small = [each for each in map(load, library()) if each.levels and each.levels.by == "effort"]
    hard = {each.name: class_job(each.name, 30, "--level=hard") for each in small}
    compare_jobs(5, {COLUMNS: class_job(COLUMNS, 30)} | hard)
    for activity in small:
        print(activity.name, *(count_deals(activity, level) for level in LEVELS), sep=" | ")
