"""Make up a round: its game, who sits with whom, and which deal each group plays."""

import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import NamedTuple

from kitgen.activity.level import LEVELS, Level
from kitgen.activity.load import load
from kitgen.activity.model import Activity
from kitgen.classroom.class_file import (
    Choices,
    ClassFile,
    IssuedSheet,
    Round,
    activity_of,
    restored_deal,
    restored_examples,
    seat_of,
    stored_deal,
)
from kitgen.classroom.dealer import Dealer
from kitgen.classroom.examples import class_example, class_history, withdrawn_examples
from kitgen.classroom.groups import mix_groups
from kitgen.classroom.reseating import reseat
from kitgen.classroom.seating_rules import Group, SeatingRules, seating_rules
from kitgen.errors import BadInput
from kitgen.messages import Message, message
from kitgen.play.deal import Deal
from kitgen.play.example import Example
from kitgen.printing.options import PrintOptions
from kitgen.printing.plan import Seat
from kitgen.progress import Progress
from kitgen.solve.example import safe_moves
from kitgen.solve.leaks import gives_away, taught_positions

Place = tuple[int, int]  # a group's number and 0, or 0 and a spare sheet's


@dataclass(frozen=True)
class RoundUpdate:
    """One round to issue, or to build again."""

    folder: Path
    stored: ClassFile  # with its pupils as they are now
    number: int
    choices: Choices
    regroup: bool

    @property
    def old(self) -> Round | None:
        return self.stored.round(self.number)

    @property
    def earlier(self) -> list[Round]:
        return self.stored.rounds[: self.number - 1]


class DealtRound(NamedTuple):
    round: Round
    deals: dict[Seat, Deal]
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
    seating = seating_rules(update.stored.pupils, choices)
    history = class_history(update.folder, update.stored.rounds, activity, progress)
    progress.step("groups")
    shuffles = old.shuffles + update.regroup if old else 0
    seed = f"{choices.seed}:{update.number}:{shuffles}"
    large = {p.name for p in update.stored.pupils if p.print and not options.large_print}
    if old and not update.regroup:
        example = restored_examples(update.folder, rules, old)[0]
        places = _with_spares(_reseated(old, seating, seed), choices)
        kept = _kept_sheets(old, places, seating, choices)
    else:
        example = class_example(activity, history, (), progress)
        places, kept = _with_spares(_new_groups(update, seating, large, seed), choices), {}

    taught = history.taught | taught_positions(rules, [example])
    dealer = Dealer(activity, taught, seed, history.issued, progress)
    deals = {
        place: restored_deal(update.folder, rules, sheet.deal) for place, sheet in kept.items()
    }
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

    issued = Round(
        activity=activity.name,
        source=json.loads(activity.source),
        options=asdict(options) | {"preview": False},
        example=stored_deal(rules, example.deal),
        shown=example.shown,
        issues=[
            IssuedSheet(group=g, spare=s, players=players, deal=stored_deal(rules, deals[g, s]))
            for (g, s), players in places.items()
        ],
        shuffles=shuffles,
        choices=choices,
        levels=dict(seating.levels),
        languages={
            pupil.name: pupil.language
            for pupil in update.stored.pupils
            if pupil.language and pupil.language != options.language
        },
        variants={g: "large" for (g, _), players in places.items() if large.intersection(players)},
    )
    if old and old.has_rules_of(activity):
        issued = _with_withdrawn(issued, old, kept)
    seats = {seat_of(issued, i, update.number): deals[i.group, i.spare] for i in issued.issues}
    return DealtRound(issued, seats, example, notices)


def _lowest(seating: SeatingRules, players: Iterable[str]) -> Level | None:
    return min((seating.levels[pupil] for pupil in players), key=LEVELS.index, default=None)


def _with_spares(groups: dict[int, Group], choices: Choices) -> dict[Place, Group]:
    spares: dict[Place, Group] = {(0, spare): [] for spare in range(1, choices.spares + 1)}
    return {(number, 0): group for number, group in groups.items()} | spares


def _new_groups(
    update: RoundUpdate, seating: SeatingRules, large: set[str], seed: str
) -> dict[int, Group]:
    earlier = [[issue.players for issue in past.issues] for past in update.stored.rounds]
    groups = dict(enumerate(mix_groups(list(seating.levels), seating, earlier, seed), start=1))
    # A large-print table takes a number that has never had ordinary cards, or one more set is cut.
    have = {number for past in update.earlier for number in past.variants if number in groups}
    need = {number for number, group in groups.items() if large.intersection(group)}
    for number, other in zip(sorted(need - have), sorted(have - need), strict=False):
        groups[number], groups[other] = groups[other], groups[number]
    return groups


def _reseated(old: Round, seating: SeatingRules, seed: str) -> dict[int, Group]:
    tables = [sheet for sheet in old.issues if sheet.group]
    dealt = {s.group: s.deal.level for s in tables if s.deal.level and not old.choices.same_deal}
    return reseat({sheet.group: sheet.players for sheet in tables}, dealt, seating, seed)


def _kept_sheets(
    old: Round, places: dict[Place, Group], seating: SeatingRules, choices: Choices
) -> dict[Place, IssuedSheet]:
    """Find the sheets that keep their deals: all but those whose players' levels now differ."""

    if old.choices.same_deal != choices.same_deal:
        return {}

    def keeps(sheet: IssuedSheet, seated: Group) -> bool:
        if sheet.spare and not choices.same_deal:
            return old.choices.level == choices.level
        if not choices.same_deal and set(seated).isdisjoint(sheet.players):
            return False  # a new table has taken its number
        players = list(seating.levels) if choices.same_deal else seated
        lowest, dealt = _lowest(seating, players) or "easy", sheet.deal.level or "easy"
        if LEVELS.index(lowest) <= LEVELS.index(dealt):
            return lowest == dealt
        # The deal is easier than it need be, which is no reason to change it after a leaver.
        return all(old.levels.get(p, seating.levels[p]) == seating.levels[p] for p in players)

    sheets = {(sheet.group, sheet.spare): sheet for sheet in old.issues}
    return {at: sheets[at] for at in places if at in sheets and keeps(sheets[at], places[at])}


def _with_withdrawn(issued: Round, old: Round, kept: dict[Place, IssuedSheet]) -> Round:
    """Remember what a rebuild has replaced, since it may have been handed out."""
    sheets = [*old.withdrawn, *(i for i in old.issues if (i.group, i.spare) not in kept)]
    examples = withdrawn_examples(old, issued.example, issued.shown)
    return issued.model_copy(update={"withdrawn": sheets, "withdrawn_examples": examples})
