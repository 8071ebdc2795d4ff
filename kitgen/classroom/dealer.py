"""Give each group a deal that the class has not had, or failing that the least familiar one."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from kitgen.activity.level import Level
from kitgen.errors import bad_input
from kitgen.messages import Message, message
from kitgen.progress import Progress
from kitgen.puzzle.deal import Deal
from kitgen.puzzle.game import Activity, Form
from kitgen.solve.choose import shortage_message, unused_deals
from kitgen.solve.example import filter_secret, gives_away


@dataclass
class _Use:
    deal: Deal
    last: int = 0  # when it was last given to anyone
    players: dict[int, int] = field(default_factory=dict)  # and to each pupil


class Dealer:
    """`taught` holds the positions that the class's worked examples have moved from."""

    def __init__(
        self,
        activity: Activity,
        taught: set[Form],
        seed: str,
        issued: Iterable[tuple[Deal, Sequence[int]]],
        progress: Progress,
    ) -> None:
        self._activity, self._taught, self._seed, self._progress = activity, taught, seed, progress
        self._taken: set[Form] = set()
        self._uses: dict[Form, _Use] = {}
        self._streams: dict[Level, Iterator[Deal]] = {}
        self._passed_over: dict[Level, list[Deal]] = defaultdict(list)
        self._pools: dict[Level, list[_Use]] = {}
        self._clock = 0
        self.shortages: list[Message] = []
        for deal, players in issued:
            progress.poll()
            self._record_use(deal, players)

    def _use_of(self, deal: Deal) -> _Use:
        form = self._activity.family.referee.canonical_form(self._activity.rules, deal.start)
        self._taken.add(form)
        return self._uses.setdefault(form, _Use(deal))

    def _record_use(self, deal: Deal, players: Sequence[int]) -> None:
        self._clock += 1
        use = self._use_of(deal)
        use.last = self._clock
        use.players.update(dict.fromkeys(players, self._clock))

    def deal(self, level: Level, players: Sequence[int]) -> Deal:
        if level not in self._streams:
            seed, rules = f"{self._seed}:{level}", self._activity.rules
            unused = unused_deals(self._activity, level, seed, self._taken, self._progress)
            passed_over = self._passed_over[level]
            self._streams[level] = filter_secret(rules, unused, self._taught, passed_over)
        deal = next(self._streams[level], None) or self._choose_repeat(level, players)
        self._record_use(deal, players)
        return deal

    def _choose_repeat(self, level: Level, players: Sequence[int]) -> Deal:
        def familiarity(use: _Use) -> tuple[int, int, int]:
            seen = [use.players[player] for player in players if player in use.players]
            return len(seen), max(seen, default=0), use.last

        if level not in self._pools:
            self._pools[level] = self._repeatable_deals(level)
        return min(self._pools[level], key=familiarity).deal

    def _repeatable_deals(self, level: Level) -> list[_Use]:
        """List the deals to repeat: those still secret, or if there are none, all."""
        for deal in self._passed_over[level]:
            self._use_of(deal)
        uses = self._uses.values()
        of_level = [use for use in uses if use.deal.level == level and len(use.deal.key) > 1]
        pool = [u for u in of_level if not gives_away(self._activity.rules, self._taught, u.deal)]
        cause = shortage_message(self._activity, level, len(of_level))
        if not of_level:
            raise bad_input("pool.empty", field="level", cause=cause)
        code = "pool.repeats_secret" if 0 < len(pool) < len(of_level) else "pool.repeats"
        self.shortages.append(message(code, cause=cause, count=len(pool)))
        return pool or of_level
