"""Make a proved Deal from a name, a number or a typed layout."""

import re
from collections.abc import Iterator

from kitgen.activity.model import Activity, NamedDeal, Position
from kitgen.activity.notation import parse_layout
from kitgen.activity.schema import MAX_DEAL
from kitgen.errors import BadInput, NoKey, choose_from, quoted
from kitgen.play.deal import Deal, Outcome, Verdict
from kitgen.play.replay import BadKey, check_start, replay
from kitgen.solve.levels import grade, sample
from kitgen.solve.numbers import numbered
from kitgen.solve.solvers import DEFAULT_BOUND, solve


def _graded(activity: Activity, name: str | None, start: Position, outcome: Outcome) -> Deal:
    return Deal(name, start, outcome, grade(activity, start, outcome.key) if outcome.key else None)


def from_layout(activity: Activity, text: str, bound: int = DEFAULT_BOUND) -> Deal:
    try:
        start = parse_layout(activity.rules, text)
        check_start(activity.rules, start)
    except BadInput as error:
        raise BadInput(f"--layout: {error}") from None
    return _graded(activity, None, start, solve(activity.rules, start, bound))


def from_name(activity: Activity, name: str, bound: int = DEFAULT_BOUND) -> Deal:
    """Take a deal's name, or its number as text."""
    name = name.strip()
    if re.fullmatch("[0-9]{1,40}", name) and int(name) <= MAX_DEAL:
        start = numbered(activity.rules, int(name))
        return _graded(activity, str(int(name)), start, solve(activity.rules, start, bound))
    named = {deal.name: deal for deal in activity.deals}
    match = named.get(name) or next(
        (d for n, d in named.items() if n.lower() == name.lower()), None
    )
    if not match:
        names = f"{choose_from(name, named)} Or give" if named else "Give"
        raise BadInput(
            f"{activity.name} has no deal {quoted(name)}. {names} a number from 0 to {MAX_DEAL}."
        )
    deal = from_file(activity, match, bound)
    return _graded(activity, deal.name, deal.start, deal.outcome)


def from_file(activity: Activity, named: NamedDeal, bound: int = DEFAULT_BOUND) -> Deal:
    """Prove a deal that the file states, keeping the author's key if it replays."""
    rules = activity.rules
    start = named.start or numbered(rules, named.number or 0)
    try:
        check_start(rules, start)
        if named.key is not None:
            replay(rules, start, named.key)
    except BadInput as error:
        part = "key" if isinstance(error, BadKey) else "layout"
        raise type(error)(f'In the {part} of "{named.name}", {error}') from None
    found = solve(rules, start, bound)
    if named.key is not None and named.key != found.key:
        shortest = found.shortest and len(named.key) == len(found.key)
        nothing_hidden = not (rules.stock and start[rules.stock.index])
        found = Outcome(Verdict.SOLVED, named.key, shortest, no_peek=nothing_hidden)
    return Deal(named.name, start, found)


def playable(deal: Deal) -> Deal:
    """Refuse a deal that cannot go on a sheet."""
    subject = f"Deal {deal.name}" if deal.name else "This layout"
    if deal.outcome.verdict is Verdict.UNSOLVABLE:
        raise NoKey(
            f"{subject} is unsolvable: every line of play was tried. "
            "Choose another, or let --level pick a proved deal."
        )
    if deal.outcome.verdict is Verdict.UNKNOWN:
        raise NoKey(
            f"{subject} has no key: whether it can be solved is unknown after "
            f"{deal.outcome.visited:,} positions. Raise --bound, or let --level pick a proved deal."
        )
    if not deal.key:
        raise BadInput(f"{subject} is already won, so there is nothing to play. Choose another.")
    return deal


def examples(activity: Activity) -> Iterator[Deal]:
    """Offer worked examples: the file's own first, then short deals."""
    if activity.example:
        yield playable(from_file(activity, activity.example))
    solved = sample(activity.rules)
    for number, start, key in sorted(solved, key=lambda deal: (len(deal[2]) < 2, len(deal[2]))):
        yield Deal(str(number), start, Outcome(Verdict.SOLVED, key))
