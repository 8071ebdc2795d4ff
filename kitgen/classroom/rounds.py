"""Plan a round: who sits with whom, and which deal each group plays."""

import json
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path

from kitgen.activity.load import RULE_KEYS
from kitgen.activity.model import LEVELS, Activity, Level
from kitgen.classroom.classfile import ClassFile, Issue, Round, restored_deal, stored_deal
from kitgen.classroom.dealer import Dealer
from kitgen.classroom.groups import Group, joined, mixed
from kitgen.options import PrintOptions
from kitgen.play.deal import Deal
from kitgen.solve.pool import Progress, example_for


def _levels(stored: ClassFile) -> dict[str, Level]:
    return {pupil.name: pupil.level or stored.level for pupil in stored.pupils}


def _lowest(levels: dict[str, Level], group: Group) -> Level:
    return min((levels[pupil] for pupil in group), key=LEVELS.index)


def issued(
    folder: Path, activity: Activity, rounds: Iterable[Round]
) -> list[tuple[Deal, list[str]]]:
    """List what these rounds gave out under the same rules, oldest first."""
    source = json.loads(activity.source)
    return [
        (restored_deal(folder, activity.rules, issue.deal), issue.players)
        for past in rounds
        if all(past.source.get(key) == source.get(key) for key in RULE_KEYS)
        for issue in (*past.withdrawn, *past.issues)
    ]


def plan(
    folder: Path,
    before: ClassFile,
    now: ClassFile,
    number: int,
    activity: Activity,
    options: PrintOptions,
    regroup: bool,
    progress: Progress,
) -> tuple[Round, list[Deal], list[str]]:
    """Plan round `number`, keeping what it can of the stored one.

    Gives the round, every deal that the class has now had, and notices.
    """
    rules, levels = activity.rules, _levels(now)
    old = before.rounds[number - 1] if number <= len(before.rounds) else None
    history = issued(folder, activity, before.rounds)
    shuffles = old.shuffles + regroup if old else 0
    seed = f"{now.seed}:{number}:{shuffles}"
    if old and not regroup:
        example = restored_deal(folder, rules, old.example)
        groups, kept = _kept(old, before, now)
    else:
        example = example_for(activity, (deal for deal, _ in history))
        earlier = [[issue.players for issue in past.issues] for past in before.rounds]
        groups = dict(enumerate(mixed(list(levels), now.group_size, earlier, seed), start=1))
        kept = {}
    dealer = Dealer(activity, example, seed, history)
    places = [(group, 0, players) for group, players in groups.items()]
    places += [(0, spare, []) for spare in range(1, now.spares + 1)]
    issues, deals = [], [deal for deal, _ in history]
    for group, spare, players in places:
        if (group, spare) in kept:
            deal = kept[group, spare].deal
        else:
            deals.append(dealer.deal(_lowest(levels, players) if players else now.level, players))
            deal = stored_deal(rules, deals[-1])
        issues.append(Issue(group=group, spare=spare, players=players, deal=deal))
        progress("Proving deals", len(issues), len(places))
    source = json.loads(activity.source)
    same_rules = old and all(old.source.get(key) == source.get(key) for key in RULE_KEYS)
    replaced = (
        [*old.withdrawn, *(i for i in old.issues if (i.group, i.spare) not in kept)]
        if old and same_rules
        else []
    )
    planned = Round(
        activity=activity.name,
        source=source,
        options=asdict(options) | {"preview": False},
        example=stored_deal(rules, example),
        issues=issues,
        withdrawn=replaced,
        shuffles=shuffles,
    )
    return planned, deals, list(dealer.shortages.values())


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
