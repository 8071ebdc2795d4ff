"""Make a proved Deal from a name, a number or a typed layout."""

import re
from typing import NamedTuple

from kitgen.activity.schema import MAX_DEAL
from kitgen.errors import BadInput, NoKey, bad_input
from kitgen.messages import Message, choices, message
from kitgen.puzzle.deal import BadKey, Deal, Outcome, Verdict, explain_unsolvable, replay
from kitgen.puzzle.game import Activity, NamedDeal, Position, Rules
from kitgen.solve.levels import grade
from kitgen.solve.solvers import DEFAULT_BOUND, solve


def grade_deal(activity: Activity, deal: Deal) -> Deal:
    level = grade(activity, deal.start, deal.key) if deal.key else None
    return deal._replace(level=level)


class FoundStart(NamedTuple):
    """A start that has been asked for, and not yet solved."""

    name: str | None
    start: Position
    stated: NamedDeal | None = None  # where the activity's file has it


def prove_layout(activity: Activity, text: str, bound: int = DEFAULT_BOUND) -> Deal:
    return grade_deal(activity, prove_start(activity.rules, read_layout(activity, text), bound))


def prove_name_or_number(activity: Activity, name: str, bound: int = DEFAULT_BOUND) -> Deal:
    return grade_deal(activity, prove_start(activity.rules, find_start(activity, name), bound))


def prove_start(rules: Rules, found: FoundStart, bound: int) -> Deal:
    """Solve a start, but give it no level, which can take a sample of many deals."""
    if found.stated:
        return prove_named_deal(rules, found.stated, bound)
    return Deal(found.name, found.start, solve(rules, found.start, bound))


def read_layout(activity: Activity, text: str) -> FoundStart:
    try:
        start = activity.family.notation.parse_layout(activity.rules, text)
        activity.family.referee.check_start(activity.rules, start)
    except BadInput as error:
        raise bad_input("layout.typed", field="layout", cause=error.problem) from None
    return FoundStart(None, start)


def find_start(activity: Activity, name: str) -> FoundStart:
    """Take a deal's name, or its number as text."""
    name = name.strip()
    if re.fullmatch("[0-9]{1,40}", name) and int(name) <= MAX_DEAL:
        start = activity.family.referee.numbered(activity.rules, int(name))
        return FoundStart(str(int(name)), start)
    named = {deal.name: deal for deal in activity.deals}
    in_any_case = (deal for deal in activity.deals if deal.name.lower() == name.lower())
    if not (match := named.get(name) or next(in_any_case, None)):
        code = "deal.unknown_name" if named else "deal.not_a_number"
        facts = {"name": name, "choices": choices(name, named), "most": MAX_DEAL}
        raise BadInput(Message(code, facts | {"activity": activity.name}, field="deal"))
    return FoundStart(match.name, named_start(activity.rules, match), match)


def named_start(rules: Rules, named: NamedDeal) -> Position:
    if named.start is not None:
        return named.start
    return rules.family.referee.numbered(rules, named.number or 0)


def prove_named_deal(rules: Rules, named: NamedDeal, bound: int = DEFAULT_BOUND) -> Deal:
    """Prove a deal that the file states, keeping the author's key if it replays."""
    start = named_start(rules, named)
    try:
        rules.family.referee.check_start(rules, start)
        if named.key is not None:
            replay(rules, start, named.key)
    except BadInput as error:
        code = "deal.bad_key" if isinstance(error, BadKey) else "deal.bad_layout"
        raise type(error)(message(code, name=named.name, cause=error.problem)) from None
    found = solve(rules, start, bound)
    if named.key is not None and named.key != found.key:
        shortest = found.shortest and len(named.key) == len(found.key)
        nothing_hidden = not rules.hides_any(start)
        found = Outcome(Verdict.SOLVED, named.key, shortest, no_peek=nothing_hidden)
    return Deal(named.name, start, found)


def require_playable(deal: Deal) -> Deal:
    """Refuse a deal that cannot go on a sheet."""
    field = "deal" if deal.name else "layout"
    subject = message("deal.named", name=deal.name) if deal.name else message("deal.typed")
    if deal.outcome.verdict is Verdict.UNSOLVABLE:
        why = explain_unsolvable(deal.outcome)
        raise NoKey(message("deal.unsolvable", field=field, deal=subject, why=why))
    if deal.outcome.verdict is Verdict.UNKNOWN:
        visited = deal.outcome.visited
        raise NoKey(message("deal.undecided", field=field, deal=subject, visited=visited))
    if not deal.key:
        raise bad_input("deal.already_won", field=field, deal=subject)
    return deal
