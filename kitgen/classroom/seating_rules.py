"""Who must sit together, and who may not. Pupils are known here by their ids."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from kitgen.activity.level import Level
from kitgen.classroom.class_file import Choices, Pupil
from kitgen.errors import BadInput
from kitgen.messages import Message, message

Group = list[int]


@dataclass(frozen=True)
class SeatingRules:
    size: int
    levels: dict[int, Level]  # every pupil's, in the order of the list
    by_level: bool
    apart: Mapping[int, set[int]]  # both ways round
    together: Mapping[int, Group]  # for each pupil with a `group`, all who have it

    def party(self, pupil: int) -> Group:
        """Give a pupil with all who must come along."""
        return self.together.get(pupil) or [pupil]

    def parties(self, pupils: Iterable[int]) -> list[Group]:
        return list({self.party(pupil)[0]: self.party(pupil) for pupil in pupils}.values())

    def largest_parties_first(self, pupils: Iterable[int]) -> list[Group]:
        return sorted(self.parties(pupils), key=len, reverse=True)

    def pool(self, pupil: int) -> Level | None:
        """Give the level whose tables a pupil may sit at, or None if levels are mixed."""
        return self.levels[pupil] if self.by_level else None

    def fits(self, party: Sequence[int], table: Sequence[int], extra_seats: int = 0) -> bool:
        return len(table) + len(party) <= self.size + extra_seats and self.allows(party, table)

    def allows(self, party: Sequence[int], table: Sequence[int]) -> bool:
        if table and self.pool(party[0]) != self.pool(table[0]):
            return False
        return all(self.apart[p].isdisjoint(table) for p in party if p in self.apart)


def seating_rules(pupils: Sequence[Pupil], choices: Choices) -> SeatingRules:
    """Gather the pupils' needs, and refuse any that cannot all be met."""
    levels = choices.levels_of(pupils)
    apart, teams = defaultdict[int, set[int]](set), defaultdict[str, list[Pupil]](list)
    for pupil in pupils:
        for other in levels.keys() & pupil.apart:
            apart[pupil.id].add(other)
            apart[other].add(pupil.id)
        if pupil.group:
            teams[pupil.group.casefold()].append(pupil)
    together = {p.id: [mate.id for mate in team] for team in teams.values() for p in team}
    by_level = choices.separates_levels(pupils)
    rules = SeatingRules(choices.group_size, levels, by_level, dict(apart), together)
    problems = [
        found for label, team in teams.items() for found in _find_conflicts(label, team, rules)
    ]
    if problems:
        raise BadInput(*problems[:10])
    return rules


def _find_conflicts(label: str, team: list[Pupil], rules: SeatingRules) -> Iterator[Message]:
    ids = {pupil.id for pupil in team}
    if clash := [pupil.name for pupil in team if ids & rules.apart.get(pupil.id, set())]:
        yield message("seating.together_and_apart", label=label, names=clash)
    if len(team) > rules.size:
        names = [pupil.name for pupil in team]
        facts = {"label": label, "names": names, "count": len(team), "size": rules.size}
        yield Message("seating.too_many", facts, "group_size")
    if rules.by_level and len({rules.levels[pupil] for pupil in ids}) > 1:
        each = [message("seating.at_level", name=p.name, level=rules.levels[p.id]) for p in team]
        yield message("seating.levels", field="group_by", label=label, names=each)
