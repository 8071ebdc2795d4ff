"""Check an activity before paper is spent: its faults, its keys, and how its deals play."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from statistics import median

from kitgen.activity.faults import Fault, dotted
from kitgen.activity.load import Reading, read
from kitgen.activity.model import Activity, NamedDeal, Rules
from kitgen.api import Wish, order_for
from kitgen.errors import BadInput, NoKey
from kitgen.kit import make
from kitgen.limits import LEVELS
from kitgen.options import PrintOptions
from kitgen.play.deal import Outcome, Verdict
from kitgen.play.replay import BadKey
from kitgen.printlist import RULES
from kitgen.render.fit import unprintable
from kitgen.solve.deals import from_file
from kitgen.solve.levels import grade, levels_of, sample
from kitgen.solve.numbers import arrangements, numbered
from kitgen.solve.pool import Progress, quietly
from kitgen.solve.solvers import solve, solver_for
from kitgen.tomlfile import Where

SAMPLE = 100
SAMPLE_BOUND = 500_000
PATIENCE = 4_000_000  # the bound on the whole sample
TRIVIAL = 3  # moves: a median under this is too short to be a puzzle
_MEASURES = {
    "moves": "moves",
    "wins": "% won by simple play",
    "cleared": "% cleared by simple play",
}


@dataclass(frozen=True)
class Report:
    lines: list[str]
    verdict: NoKey | None  # set when there is nothing to print


def check(
    name: str,
    deals: int | None,
    bound: int | None,
    options: PrintOptions,
    progress: Progress = quietly,
) -> Report:
    reading = read(name)
    activity = _sound(reading, options)
    rules = activity.rules
    count = min(deals or SAMPLE, arrangements(rules))
    outcomes, levels, spent = list[Outcome](), Counter[str | None](), 0
    # A game that the solver finds hard is sampled less, so that an answer still comes soon.
    while len(outcomes) < count and (deals or spent < PATIENCE or len(outcomes) < 5):
        start = numbered(rules, len(outcomes) + 1)
        outcomes.append(solve(rules, start, bound or SAMPLE_BOUND))
        spent += outcomes[-1].visited * solver_for(rules).effort
        if outcomes[-1].key:
            levels[grade(activity, start, outcomes[-1].key)] += 1
        progress("Sampling deals", len(outcomes), count)
    keys = sum(deal.key is not None for deal in (*activity.deals, activity.example) if deal)
    lines = [
        f"{activity.title}: no faults. {len(rules.deck.cards)} {rules.deck.pieces}, "
        f"{len(rules.piles)} piles.",
        f"Named deals proved: {len(activity.deals)}. Author's keys replayed: {keys}.",
        *_sampled(activity, outcomes, levels),
        *_oddities(activity.rules),
    ]
    if len(outcomes) < count:
        lines.append(
            "These deals are slow to solve, so the sample stopped early. --deals sets its size."
        )
    if not (any(outcome.key for outcome in outcomes) or activity.deals or sample(rules)):
        proved = all(outcome.verdict is Verdict.UNSOLVABLE for outcome in outcomes)
        cause = (
            "The game looks impossible"
            if proved
            else "No deal was found that can be played and won"
        )
        return Report(lines, NoKey(f"{cause}. Check the goal, add piles, or loosen a build rule."))
    try:
        made = make(order_for(activity, name, Wish(), options))
    except NoKey as error:
        return Report(lines, error)
    pages = {item.file: item.pages for item in made.items}
    lines.append(
        f"A trial kit came out whole: {sum(pages.values())} pages, of which the rules "
        f"take {pages[RULES]}."
    )
    return Report(lines, None)


def _sound(reading: Reading, options: PrintOptions) -> Activity:
    """Refuse a file with every fault that can be found in it."""
    faults, activity = list(reading.faults), reading.activity
    texts = dict(_texts(reading.data, ()))
    missing = unprintable(texts.values(), options)
    faults += [
        Fault(where, f"{dotted(where)}: {missing[t]}") for where, t in texts.items() if t in missing
    ]
    keyless: list[Fault] = []
    # A key means nothing until the rules that it is played by are sound.
    if activity and not any(
        fault.where[0] in ("deck", "piles", "goal") for fault in reading.faults
    ):
        stated: list[tuple[Where, NamedDeal]] = [
            (("deals", n), d) for n, d in enumerate(activity.deals)
        ]
        stated += [(("example",), activity.example)] if activity.example else []
        for where, named in stated:
            if named.start is None and named.number is None:
                continue
            try:
                deal = from_file(activity, named)
            except BadInput as error:
                part = "key" if isinstance(error, BadKey) else "layout"
                faults.append(Fault((*where, part), f"{error} Mend it, or take it out."))
                continue
            if not deal.key:
                state = "already won" if deal.solved else deal.outcome.verdict.value
                keyless.append(
                    Fault((*where, "layout"), f'"{named.name}" is {state}. Choose another start.')
                )
    if faults or not activity:
        raise BadInput(reading.report([*faults, *keyless]))
    if keyless:
        raise NoKey(reading.report(keyless))
    return activity


def _texts(value: object, where: Where) -> Iterator[tuple[Where, str]]:
    """Find the text that gets printed."""
    if isinstance(value, str):
        yield where, " ".join(value[:1500].split())
    elif isinstance(value, dict | list):
        for step, part in value.items() if isinstance(value, dict) else enumerate(value):
            if step not in ("layout", "key", "pinned", "extends"):
                yield from _texts(part, (*where, step))


def _sampled(
    activity: Activity, outcomes: list[Outcome], graded: Counter[str | None]
) -> Iterator[str]:
    verdicts = Counter(outcome.verdict for outcome in outcomes)
    solved = [outcome for outcome in outcomes if outcome.verdict is Verdict.SOLVED]
    yield (
        f"Of deals 1 to {len(outcomes)}: {len(solved)} solved ({len(solved) / len(outcomes):.0%}), "
        f"{verdicts[Verdict.UNSOLVABLE]} unsolvable, {verdicts[Verdict.UNKNOWN]} unknown."
    )
    if not solved:
        return
    lengths = sorted(len(outcome.key) for outcome in solved)
    kind = "Shortest solutions" if all(outcome.shortest for outcome in solved) else "Keys"
    yield f"{kind} run from {lengths[0]} to {lengths[-1]} moves; the median is {median(lengths):g}."
    if activity.rules.stock:
        yield f"{sum(outcome.no_peek for outcome in solved)} were won without hindsight."
    levels = levels_of(activity)
    yield f"Levels, {'as stated' if activity.levels else 'measured'}, by {_MEASURES[levels.by]}:"
    for level, (low, high) in zip(LEVELS, levels.bands, strict=True):
        yield f"  {level} = [{low}, {high}]: {graded[level]} of these deals"
    if median(lengths) < TRIVIAL:
        yield (
            "Warning: the game looks trivial. Add ranks, take away a pile, or tighten a build rule."
        )
    elif 10 * len(solved) < len(outcomes):
        yield "Warning: few deals can be solved, so choosing them will be slow."
    if empty := [level for level in LEVELS if not graded[level]]:
        yield f"Warning: no sampled deal is {' or '.join(empty)}, so --level may find none."


def _oddities(rules: Rules) -> Iterator[str]:
    """Point out what is allowed, but is more often a line left out."""
    for pile, *_ in rules.kinds.values():
        rule = pile.rule
        finishes = pile.index not in rules.givers and not (rule.deal or rule.pinned)
        if (
            finishes
            and rule.empty == "any"
            and rule.build.rank in ("up", "down")
            and not rule.build.wrap
        ):
            first = "lowest" if rule.build.rank == "up" else "highest"
            yield (
                f"Warning: any card may start the {rule.name} piles. Did you mean empty = "
                f'"{first}"?'
            )
        if rule.deal == "rest" and not rule.hidden and rule.spread == "stacked":
            yield (
                f"Warning: the {rule.name} lies face up, and players see all of it. Did you "
                "mean hidden = true?"
            )
