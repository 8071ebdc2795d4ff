"""Make up a round: its game, who sits with whom, and which deal each group plays."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from kitgen.activity.level import LEVELS, Level
from kitgen.classroom.class_file import Choices, ClassFile, IssuedSheet, Pupil, Round
from kitgen.classroom.dealer import Dealer
from kitgen.classroom.examples import class_example, class_history, withdrawn_examples
from kitgen.classroom.groups import mix_groups
from kitgen.classroom.reseating import reseat
from kitgen.classroom.restoring import (
    activity_of,
    restored_deal,
    restored_examples,
    stored_deal,
    stored_options,
)
from kitgen.classroom.seating_rules import Group, SeatingRules, seating_rules
from kitgen.classroom.table_numbers import renumber, team_numbers, teams_of
from kitgen.errors import BadInput
from kitgen.library.load import load
from kitgen.messages import Message, message
from kitgen.printing.options import PrintOptions
from kitgen.printing.plan import Table
from kitgen.progress import Progress
from kitgen.puzzle.deal import Deal
from kitgen.puzzle.example import Example
from kitgen.puzzle.game import Activity
from kitgen.solve.example import safe_moves
from kitgen.solve.leaks import gives_away, taught_positions

Place = tuple[int, int]  # a group's number and 0, or 0 and a spare sheet's


@dataclass(frozen=True)
class RoundUpdate:
    """One round to issue, or to build again."""

    folder: Path
    stored: ClassFile
    number: int
    pupils: list[Pupil]  # whom it is for
    choices: Choices
    regroup: bool = False
    in_batch: bool = False

    @property
    def old(self) -> Round | None:
        return self.stored.round(self.number)

    @property
    def earlier(self) -> list[Round]:
        return self.stored.rounds[: self.number - 1]


class DealtRound(NamedTuple):
    round: Round
    deals: dict[Table, Deal]
    example: Example
    notices: list[Message]


def round_activity(
    update: RoundUpdate, asked: str, afresh: bool, notices: list[Message]
) -> Activity:
    """Take the activity as it is now, but rebuild a round from the copy that it was issued from."""
    name, kept = Path(asked).stem, None if afresh else update.old
    remembered = next((r for r in reversed(update.stored.rounds) if r.activity == name), None)
    try:
        current = load(asked)
    except BadInput:
        if not remembered or (Path(asked).is_file() and not kept):
            raise
        notices.append(message("class.own_copy", activity=asked))
        current = activity_of(update.folder, remembered)
    if kept and current.name != kept.activity:
        was, now, number = kept.activity, current.name, update.number
        raise BadInput(
            message("class.other_game", field="activity", number=number, was=was, now=now)
        )
    if not kept or json.loads(current.source) == kept.source:
        return current
    notices.append(message("class.activity_changed", activity=name))
    return activity_of(update.folder, kept)


def deal_round(
    update: RoundUpdate, activity: Activity, options: PrintOptions, progress: Progress
) -> DealtRound:
    rules, old, choices = activity.rules, update.old, update.choices
    seating = seating_rules(update.pupils, choices)
    history = class_history(update.folder, update.stored.rounds, activity, progress)
    progress.step("groups")
    shuffles = old.shuffles + update.regroup if old else 0
    seed = f"{choices.seed}:{update.number}:{shuffles}"
    large = {pupil.id for pupil in update.pupils if pupil.print and not options.large_print}
    if old and not update.regroup:
        example = restored_examples(update.folder, rules, old)[0]
        places, kept = _keep_tables(update, old, seating, seed)
    else:
        example = class_example(activity, history, (), progress)
        places, kept = _with_spares(_new_groups(update, seating, large, seed), choices), {}

    taught = history.taught | taught_positions(rules, [example])
    dealer = Dealer(activity, taught, seed, history.issued, progress)
    deals = {at: restored_deal(update.folder, rules, sheet.deal) for at, sheet in kept.items()}
    for done, (place, players) in enumerate(places.items()):
        progress.step("deals", done, len(places))
        if choices.same_deal and deals:
            deals[place] = next(iter(deals.values()))
        elif place not in deals:
            players = list(seating.levels) if choices.same_deal else players
            deals[place] = dealer.deal(_lowest(seating, players) or choices.level, players)
    progress.step("deals", len(places), len(places))

    notices, dealt = dealer.shortages, list(deals.values())
    if safe_moves(rules, example.deal, dealt, progress) < example.shown:
        example = class_example(activity, history, dealt, progress)
    if history.taught and not taught_positions(rules, [example]) <= history.taught:
        notices.append(message("class.new_example"))
    if given := [deal.name for deal in dealt if gives_away(rules, history.taught, deal)]:
        notices.append(message("class.given_away", names=list(dict.fromkeys(given))))

    pupils = {pupil.id: pupil for pupil in update.pupils}
    sheets = [
        IssuedSheet(
            group=group,
            spare=spare,
            ids=ids,
            players=[pupils[pupil].name for pupil in ids],
            large_print=not large.isdisjoint(ids),
            languages=_own_languages([pupils[pupil] for pupil in ids], options.language),
            deal=stored_deal(rules, deals[group, spare]),
        )
        for (group, spare), ids in places.items()
    ]
    issued = Round(
        activity=activity.name,
        source=json.loads(activity.source),
        options=stored_options(update.folder, options),
        choices=choices,
        pupils=update.pupils,
        in_batch=update.in_batch,
        example=stored_deal(rules, example.deal),
        shown=example.shown,
        issues=sheets,
        shuffles=shuffles,
    )
    if old:
        issued = _remember_replaced(issued, old, activity)
    tables = {sheet.table(update.number): deals[sheet.group, sheet.spare] for sheet in sheets}
    return DealtRound(issued, tables, example, notices)


def _own_languages(pupils: list[Pupil], usual: str) -> dict[str, str]:
    return {p.name: p.language for p in pupils if p.language and p.language != usual}


def _lowest(seating: SeatingRules, players: Iterable[int]) -> Level | None:
    return min((seating.levels[pupil] for pupil in players), key=LEVELS.index, default=None)


def _with_spares(groups: dict[int, Group], choices: Choices) -> dict[Place, Group]:
    spares: dict[Place, Group] = {(0, spare): [] for spare in range(1, choices.spares + 1)}
    return {(number, 0): group for number, group in groups.items()} | spares


def _new_groups(
    update: RoundUpdate, seating: SeatingRules, large: set[int], seed: str
) -> dict[int, Group]:
    earlier = [[sheet.ids for sheet in past.issues] for past in update.stored.rounds]
    groups = dict(enumerate(mix_groups(list(seating.levels), seating, earlier, seed), start=1))
    homes = _team_homes(teams_of(update.pupils), update.stored.rounds[: update.number])
    had_large = {s.group for past in update.earlier for s in past.issues if s.large_print}
    numbers = renumber(groups, homes, large, had_large)
    return dict(sorted((numbers[table], group) for table, group in groups.items()))


def _team_homes(teams: dict[int, str], rounds: list[Round]) -> dict[int, int]:
    """Give each pupil of a fixed team the number that the team has had."""
    numbers = team_numbers(rounds)
    return {pupil: numbers[team] for pupil, team in teams.items() if team in numbers}


def _keep_tables(
    update: RoundUpdate, old: Round, seating: SeatingRules, seed: str
) -> tuple[dict[Place, Group], dict[Place, IssuedSheet]]:
    """Seat the pupils at a round's own tables, and give the sheets whose deals stay."""
    tables = [sheet for sheet in old.issues if sheet.group]
    dealt = {s.group: s.deal.level for s in tables if s.deal.level and not old.choices.same_deal}
    groups = reseat({sheet.group: sheet.ids for sheet in tables}, dealt, seating, seed)
    places = _with_spares(groups, update.choices)
    kept = _kept_sheets(old, places, seating, update.choices)
    # A team that is new to this round takes its number from the round before.
    teams, numbers = teams_of(update.pupils), {0: 0}
    homes = _team_homes(teams, update.earlier) | _team_homes(teams, [old])
    numbers |= renumber(groups, homes if teams != teams_of(old.pupils) else {}, set(), set())
    moved = {(group, spare): (numbers[group], spare) for group, spare in places}
    in_order = sorted(places, key=lambda place: (place[1], moved[place]))
    return {moved[at]: places[at] for at in in_order}, {moved[at]: kept[at] for at in kept}


def _kept_sheets(
    old: Round, places: dict[Place, Group], seating: SeatingRules, choices: Choices
) -> dict[Place, IssuedSheet]:
    """Find the sheets that keep their deals: all but those whose players' levels now differ."""
    if old.choices.same_deal != choices.same_deal:
        return {}
    levels_then = old.levels

    def keeps(sheet: IssuedSheet, seated: Group) -> bool:
        if sheet.spare and not choices.same_deal:
            return old.choices.level == choices.level
        if not choices.same_deal and set(seated).isdisjoint(sheet.ids):
            return False  # a new table has taken its number
        players = list(seating.levels) if choices.same_deal else seated
        lowest, dealt = _lowest(seating, players) or "easy", sheet.deal.level or "easy"
        if LEVELS.index(lowest) <= LEVELS.index(dealt):
            return lowest == dealt
        # The deal is easier than it need be, which is no reason to change it after a leaver.
        return all(levels_then.get(p, seating.levels[p]) == seating.levels[p] for p in players)

    sheets = {(sheet.group, sheet.spare): sheet for sheet in old.issues}
    return {at: sheets[at] for at in places if at in sheets and keeps(sheets[at], places[at])}


def _remember_replaced(issued: Round, old: Round, activity: Activity) -> Round:
    """Keep what a rebuild has taken from anyone, since it may have been handed out."""
    if not old.has_rules_of(activity):
        versions = [*old.superseded, old.model_copy(update={"superseded": []})]
        return issued.model_copy(update={"superseded": versions})

    def holdings(sheet: IssuedSheet) -> set[tuple[int, int, str]]:
        return {(pupil, sheet.spare, sheet.deal.start) for pupil in sheet.ids or [0]}

    held = {holding for sheet in issued.issues for holding in holdings(sheet)}
    replaced = [sheet for sheet in old.issues if not holdings(sheet) <= held]
    return issued.model_copy(
        update={
            "withdrawn": [*old.withdrawn, *replaced],
            "withdrawn_examples": withdrawn_examples(old, issued.example, issued.shown),
            "superseded": old.superseded,
        }
    )
