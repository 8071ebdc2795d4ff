"""Plan a round: who sits with whom, and which deal each group plays."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import NamedTuple

from kitgen.activity.model import Activity
from kitgen.classroom.classfile import ClassFile, Issue, Round, restored_deal, stored_deal
from kitgen.classroom.dealer import Dealer
from kitgen.classroom.groups import Group, joined, mixed
from kitgen.limits import LEVELS, Level
from kitgen.options import PrintOptions
from kitgen.play.deal import Deal
from kitgen.solve.pool import Progress, example_for


def _levels(stored: ClassFile) -> dict[str, Level]:
    return {pupil.name: pupil.level or stored.level for pupil in stored.pupils}


def _lowest(levels: dict[str, Level], group: Group) -> Level:
    return min((levels[pupil] for pupil in group), key=LEVELS.index)


@dataclass(frozen=True)
class Change:
    """A class before and after the host's request."""

    folder: Path
    before: ClassFile
    now: ClassFile
    old: Round | None  # the round being built again, if this is no new one
    regroup: bool

    @property
    def number(self) -> int:
        return len(self.before.rounds) + (self.old is None)


class Plan(NamedTuple):
    round: Round
    had: list[Deal]  # every deal that the class has now been given under these rules
    shortages: list[str]


def plan(change: Change, activity: Activity, options: PrintOptions, progress: Progress) -> Plan:
    rules, old, now, levels = activity.rules, change.old, change.now, _levels(change.now)
    history = [
        (restored_deal(change.folder, rules, issue.deal), issue.players)
        for past in change.before.rounds
        if past.has_rules_of(activity)
        for issue in (*past.withdrawn, *past.issues)
    ]
    had = [deal for deal, _ in history]
    shuffles = old.shuffles + change.regroup if old else 0
    seed = f"{now.seed}:{change.number}:{shuffles}"
    if old and not change.regroup:
        example = restored_deal(change.folder, rules, old.example)
        groups, kept = _kept(old, change.before, now)
    else:
        example = example_for(activity, had)
        earlier = [[issue.players for issue in past.issues] for past in change.before.rounds]
        groups = dict(enumerate(mixed(list(levels), now.group_size, earlier, seed), start=1))
        kept = {}
    dealer = Dealer(activity, example, seed, history)
    places = [(group, 0, players) for group, players in groups.items()]
    places += [(0, spare, []) for spare in range(1, now.spares + 1)]
    issues = []
    for group, spare, players in places:
        if (group, spare) in kept:
            deal = kept[group, spare].deal
        else:
            had.append(dealer.deal(_lowest(levels, players) if players else now.level, players))
            deal = stored_deal(rules, had[-1])
        issues.append(Issue(group=group, spare=spare, players=players, deal=deal))
        progress("Proving deals", len(issues), len(places))
    withdrawn = []
    if old and old.has_rules_of(activity):
        withdrawn = [*old.withdrawn, *(i for i in old.issues if (i.group, i.spare) not in kept)]
    planned = Round(
        activity=activity.name,
        source=json.loads(activity.source),
        options=asdict(options) | {"preview": False},
        example=stored_deal(rules, example),
        issues=issues,
        withdrawn=withdrawn,
        shuffles=shuffles,
    )
    return Plan(planned, had, list(dealer.shortages.values()))


def _kept(
    old: Round, before: ClassFile, now: ClassFile
) -> tuple[dict[int, Group], dict[tuple[int, int], Issue]]:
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

    def suits(pupil: str, group: int) -> bool:
        level = kept[group, 0].deal.level if (group, 0) in kept else None
        return level is None or LEVELS.index(level) <= LEVELS.index(levels[pupil])

    seated = {pupil for group in groups.values() for pupil in group}
    joiners = [pupil for pupil in levels if pupil not in seated]
    groups, new = joined(groups, joiners, now.group_size, suits)
    # A new group takes the lowest free number, whose set of cards may be cut already.
    free = (number for number in range(1, len(groups) + len(new) + 1) if number not in groups)
    return dict(sorted((groups | dict(zip(free, new, strict=False))).items())), kept
