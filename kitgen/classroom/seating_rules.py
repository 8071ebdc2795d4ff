"""Who must sit together, and who may not."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from kitgen.activity.level import Level
from kitgen.classroom.class_file import Choices, Pupil
from kitgen.errors import BadInput
from kitgen.messages import Message, message

Group = list[str]


@dataclass(frozen=True)
class SeatingRules:
    size: int
    levels: Mapping[str, Level]  # every pupil's, in the order of the list
    by_level: bool
    apart: Mapping[str, set[str]]  # both ways round
    together: Mapping[str, Group]  # for each pupil with a `group`, all who have it

    def party(self, pupil: str) -> Group:
        """Give a pupil with all who must come along."""
        return self.together.get(pupil) or [pupil]

    def parties(self, pupils: Iterable[str]) -> list[Group]:
        return list({self.party(pupil)[0]: self.party(pupil) for pupil in pupils}.values())

    def allows(self, party: Sequence[str], table: Sequence[str]) -> bool:
        if self.by_level and table and self.levels[party[0]] != self.levels[table[0]]:
            return False
        return all(self.apart[p].isdisjoint(table) for p in party if p in self.apart)


def seating_rules(pupils: Sequence[Pupil], choices: Choices) -> SeatingRules:
    """Gather the pupils' needs, and refuse any that cannot all be met."""
    apart, labelled = defaultdict[str, set[str]](set), defaultdict[str, Group](list)
    for pupil in pupils:
        for other in pupil.apart:
            apart[pupil.name].add(other)
            apart[other].add(pupil.name)
        if pupil.group:
            labelled[pupil.group.casefold()].append(pupil.name)
    levels = {pupil.name: pupil.level or choices.level for pupil in pupils}
    by_level, problems = choices.group_by == "level", []
    for label, names in labelled.items():
        if clash := [name for name in names if not apart.get(name, set()).isdisjoint(names)]:
            problems.append(message("seating.together_and_apart", label=label, names=clash))
        if len(names) > choices.group_size:
            facts = {
                "label": label,
                "names": names,
                "count": len(names),
                "size": choices.group_size,
            }
            problems.append(Message("seating.too_many", facts, "group_size"))
        if by_level and len({levels[name] for name in names}) > 1:
            each = [message("seating.at_level", name=name, level=levels[name]) for name in names]
            problems.append(message("seating.levels", field="group_by", label=label, names=each))
    if problems:
        raise BadInput(*problems[:10])
    together = {name: names for names in labelled.values() for name in names}
    return SeatingRules(choices.group_size, levels, by_level, dict(apart), together)
