"""Make up a round: its game, who sits with whom, and which deal each group plays."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import NamedTuple

from kitgen.activity.level import LEVELS, Level
from kitgen.activity.load import load
from kitgen.activity.model import Activity
from kitgen.classroom.class_file import (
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
from kitgen.classroom.groups import Group, mix_groups, seat_joiners
from kitgen.errors import BadInput
from kitgen.messages import Message, message
from kitgen.play.deal import Deal
from kitgen.play.example import Example
from kitgen.printing.options import PrintOptions
from kitgen.printing.plan import Seat
from kitgen.progress import Progress
from kitgen.solve.example import safe_moves
from kitgen.solve.leaks import gives_away, taught_positions


def _levels(stored: ClassFile) -> dict[str, Level]:
    return {pupil.name: pupil.level or stored.level for pupil in stored.pupils}


def _lowest(levels: dict[str, Level], group: Group) -> Level:
    return min((levels[pupil] for pupil in group), key=LEVELS.index)


@dataclass(frozen=True)
class ClassUpdate:
    """A class before and after the host's request."""

    folder: Path
    before: ClassFile
    now: ClassFile
    old: Round | None  # the round being built again, if this is no new one
    regroup: bool

    @property
    def number(self) -> int:
        return len(self.before.rounds) + (self.old is None)

    @property
    def earlier(self) -> list[Round]:
        return self.before.rounds[: self.number - 1]


class DealtRound(NamedTuple):
    round: Round
    deals: dict[Seat, Deal]
    example: Example
    notices: list[Message]


def round_activity(
    update: ClassUpdate, asked: str, afresh: bool, notices: list[Message]
) -> Activity:
    """Take the activity as it is now, but rebuild a round from the copy that it was issued from."""
    name, kept = Path(asked).stem, None if afresh else update.old
    remembered = next((r for r in reversed(update.before.rounds) if r.activity == name), None)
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
    update: ClassUpdate, activity: Activity, options: PrintOptions, progress: Progress
) -> DealtRound:
    rules, old, now, levels = activity.rules, update.old, update.now, _levels(update.now)
    history = class_history(update.folder, update.before.rounds, activity, progress)
    taught = history.taught
    progress.step("groups")
    shuffles = old.shuffles + update.regroup if old else 0
    seed = f"{now.seed}:{update.number}:{shuffles}"
    if old and not update.regroup:
        example = restored_examples(update.folder, rules, old)[0]
        groups, kept = _kept(old, update.before, now)
    else:
        example = class_example(activity, history, (), progress)
        earlier = [[issue.players for issue in past.issues] for past in update.before.rounds]
        groups = dict(enumerate(mix_groups(list(levels), now.group_size, earlier, seed), start=1))
        kept = {}
    dealer = Dealer(
        activity, taught | taught_positions(rules, [example]), seed, history.issued, progress
    )
    places = [(group, 0, players) for group, players in groups.items()]
    places += [(0, spare, []) for spare in range(1, now.spares + 1)]
    issues, deals = list[IssuedSheet](), {}
    progress.step("deals", 0, len(places))
    for group, spare, players in places:
        if (group, spare) in kept:
            deal = restored_deal(update.folder, rules, kept[group, spare].deal)
        else:
            deal = dealer.deal(_lowest(levels, players) if players else now.level, players)
        issues.append(
            IssuedSheet(group=group, spare=spare, players=players, deal=stored_deal(rules, deal))
        )
        deals[seat_of(issues[-1], update.number)] = deal
        progress.step("deals", len(issues), len(places))
    notices, dealt = dealer.shortages, list(deals.values())
    if safe_moves(rules, example.deal, dealt, progress) < example.shown:
        example = class_example(activity, history, dealt, progress)
    if taught and not taught_positions(rules, [example]) <= taught:
        notices.append(message("class.new_example"))
    if given := [deal.name for deal in dealt if gives_away(rules, taught, deal)]:
        notices.append(message("class.given_away", names=list(dict.fromkeys(given))))
    withdrawn, old_examples, in_use = [], [], stored_deal(rules, example.deal)
    if old and old.has_rules_of(activity):
        withdrawn = [*old.withdrawn, *(i for i in old.issues if (i.group, i.spare) not in kept)]
        old_examples = withdrawn_examples(old, in_use, example.shown)
    issued = Round(
        activity=activity.name,
        source=json.loads(activity.source),
        options=asdict(options) | {"preview": False},
        example=in_use,
        shown=example.shown,
        withdrawn_examples=old_examples,
        issues=issues,
        withdrawn=withdrawn,
        shuffles=shuffles,
    )
    return DealtRound(issued, deals, example, notices)


def _kept(
    old: Round, before: ClassFile, now: ClassFile
) -> tuple[dict[int, Group], dict[tuple[int, int], IssuedSheet]]:
    """Drop leavers and seat joiners. A group keeps its deal unless a member's level has changed."""
    was, levels = _levels(before), _levels(now)
    groups, kept = {}, {}
    for issue in old.issues:
        staying = [pupil for pupil in issue.players if pupil in levels]
        if staying:
            groups[issue.group] = staying
            moved = any(levels[pupil] != was.get(pupil) for pupil in staying)
            if not moved or _lowest(levels, staying) == issue.deal.level:
                kept[issue.group, 0] = issue
        elif 0 < issue.spare <= now.spares and before.level == now.level:
            kept[0, issue.spare] = issue

    def can_join(pupil: str, group: int) -> bool:
        level = kept[group, 0].deal.level if (group, 0) in kept else None
        return level is None or LEVELS.index(level) <= LEVELS.index(levels[pupil])

    seated = {pupil for group in groups.values() for pupil in group}
    joiners = [pupil for pupil in levels if pupil not in seated]
    groups, new = seat_joiners(groups, joiners, now.group_size, can_join)
    # A new group takes the lowest free number, whose set of cards may be cut already.
    free = (number for number in range(1, len(groups) + len(new) + 1) if number not in groups)
    return dict(sorted((groups | dict(zip(free, new, strict=False))).items())), kept
