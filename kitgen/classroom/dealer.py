"""Give each group a deal that the class has not had, or failing that the least familiar one."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from kitgen.activity.level import Level
from kitgen.activity.model import Activity
from kitgen.errors import BadInput
from kitgen.messages import Message, message
from kitgen.play.deal import Deal
from kitgen.progress import Progress
from kitgen.solve.choose import shortage_message, unused_deals
from kitgen.solve.symmetry import Puzzle, canonical_form


@dataclass
class _Use:
    deal: Deal
    last: int = 0  # when it was last given to anyone
    players: dict[str, int] = field(default_factory=dict)  # and to each pupil


class Dealer:
    def __init__(
        self,
        activity: Activity,
        example: Deal,
        seed: str,
        issued: Iterable[tuple[Deal, Sequence[str]]],
        progress: Progress,
    ) -> None:
        self._progress = progress
        self._activity, self._example, self._seed = activity, example, seed
        self._taken = {canonical_form(activity.rules, example.start)}
        self._uses: dict[Puzzle, _Use] = {}
        self._streams: dict[Level, Iterator[Deal]] = {}
        self._clock = 0
        self.shortages: dict[Level, Message] = {}
        for deal, players in issued:
            progress.poll()
            self._note(deal, players)

    def _note(self, deal: Deal, players: Sequence[str]) -> Deal:
        likeness = canonical_form(self._activity.rules, deal.start)
        self._taken.add(likeness)
        self._clock += 1
        use = self._uses.setdefault(likeness, _Use(deal))
        use.last = self._clock
        use.players.update(dict.fromkeys(players, self._clock))
        return deal

    def deal(self, level: Level, players: Sequence[str]) -> Deal:
        if level not in self._streams:
            self._streams[level] = unused_deals(
                self._activity, level, f"{self._seed}:{level}", self._taken, self._progress
            )
        return self._note(next(self._streams[level], None) or self._repeat(level, players), players)

    def _repeat(self, level: Level, players: Sequence[str]) -> Deal:
        pool = [use for use in self._uses.values() if use.deal.level == level]
        if level not in self.shortages:
            cause = shortage_message(
                self._activity, level, len(pool), self._example, self._progress
            )
            if not pool:
                raise BadInput(message("pool.empty", field="level", cause=cause))
            self.shortages[level] = message("pool.repeats", cause=cause)

        def familiarity(use: _Use) -> tuple[int, int, int]:
            seen = [use.players[player] for player in players if player in use.players]
            return len(seen), max(seen, default=0), use.last

        return min(pool, key=familiarity).deal
