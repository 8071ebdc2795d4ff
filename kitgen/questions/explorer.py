"""Find positions to ask about, and how far each is from the goal."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import islice
from math import inf
from typing import TypeVar

from kitgen.errors import BadInput
from kitgen.puzzle.deal import Deal, Outcome, Verdict, play, replay_deal, replay_once
from kitgen.puzzle.game import Activity, Form, Move, Position
from kitgen.puzzle.question import Question, read_layout
from kitgen.puzzle.shuffling import hash_below, shuffled
from kitgen.solve.choose import HIGHEST_CHOSEN
from kitgen.solve.solvers import quick_solve, solve, solver_for

BOUND = 50_000
MOST_DEALS = 120  # that are solved in search of positions
FARTHEST = 8  # moves from the goal
Item = TypeVar("Item")


class Chance:
    """Choices that a label fixes, the same on every platform."""

    def __init__(self, label: str) -> None:
        self._label, self._drawn = label, 0

    def below(self, size: int) -> int:
        self._drawn += 1
        return hash_below(f"{self._label}:{self._drawn}", size)

    def shuffle(self, items: Iterable[Item]) -> list[Item]:
        listed, self._drawn = list(items), self._drawn + 1
        return [listed[n] for n in shuffled(len(listed), f"{self._label}:{self._drawn}")]


class Explorer:
    """One game's positions. It keeps clear of the `deals` that go out with the questions."""

    def __init__(
        self, activity: Activity, deals: Sequence[Deal], taught: set[Form], seed: str
    ) -> None:
        self.activity, self.rules, self.family = activity, activity.rules, activity.family
        self.outcome, self.form = cache(self._solve), cache(self._find_form)
        steps = [step for deal in deals for step in replay_deal(self.rules, deal)]
        self.dealt = {self.form(step.before) for step in steps} | taught
        self._dealt_steps = {(self.form(step.before), self.form(step.after)) for step in steps}
        self._taught, self._starts_dealt = taught, {self.form(deal.start) for deal in deals}
        self.avoided: set[Form] = set()  # by the question that is being made up
        self._by_distance: dict[int, dict[Form, Position]] = {n: {} for n in range(1, FARTHEST + 1)}
        count = min(self.family.referee.arrangements(self.rules), HIGHEST_CHOSEN)
        numbers = islice(shuffled(count, f"questions:{seed}"), 40 * MOST_DEALS)
        starts = (self.family.referee.numbered(self.rules, number + 1) for number in numbers)
        self._starts = islice(filter(self._may_be_short, starts), MOST_DEALS)

    def _may_be_short(self, start: Position) -> bool:
        """Pass over deals that are known to be long: they are slow to solve, and crowded."""
        return (solver_for(self.rules).known_length(self.rules, start) or 0) <= FARTHEST + 2

    def _find_form(self, position: Position) -> Form:
        referee = self.family.referee
        return referee.canonical_form(self.rules, referee.view(self.rules, position))

    def _solve(self, position: Position) -> Outcome:
        return solve(self.rules, position, BOUND)

    def distance(self, position: Position) -> float | None:
        """Give the fewest moves that win, infinity if none do, or None if that is not proved."""
        outcome = self.outcome(position)
        if outcome.verdict is Verdict.UNSOLVABLE:
            return inf
        is_proved = outcome.shortest or not self.family.questioning.lengths_vary(self.rules)
        return len(outcome.key) if outcome.verdict is Verdict.SOLVED and is_proved else None

    def list_steps(self, position: Position) -> list[tuple[Move, Position]]:
        referee = self.family.referee
        moves = referee.legal_moves(self.rules, position)
        return [(move, referee.after(self.rules, position, move)) for move in moves]

    def is_secret(self, before: Position, after: Position) -> bool:
        """See if a move is one of a key that is being handed out, or could be the example's."""
        return (self.form(before), self.form(after)) in self._dealt_steps or self.form(
            before
        ) in self._taught

    def clashes(self, question: Question) -> bool:
        """See if a question gives a dealt key away, or a dealt puzzle gives its answer."""
        asked, rules = question.asked, self.rules
        if asked.kind in ("fewest", "impossible"):
            layouts = asked.choices if asked.kind == "impossible" else [asked.layout]
            return any(
                self.form(read_layout(rules, each)) in self._starts_dealt for each in layouts
            )
        position = read_layout(rules, asked.layout)
        if asked.kind == "best":
            return self.form(position) in self.dealt
        played = {
            "allowed": asked.choices[question.answer :][:1],
            "mistake": asked.choices[: question.answer],
        }
        texts = played.get(asked.kind, asked.moves)
        steps = play(rules, position, [self.family.notation.parse_move(rules, t) for t in texts])
        return any(self.is_secret(step.before, step.after) for step in steps)

    def is_free(self, position: Position) -> bool:
        return self.form(position) not in self.avoided

    def text(self, position: Position) -> str:
        return self.family.notation.layout_text(self.rules, position)

    def move_text(self, move: Move) -> str:
        return self.family.notation.move_text(self.rules, move)

    def can_picture(self, position: Position) -> bool:
        try:
            return bool(read_layout(self.rules, self.text(position)) == position)
        except BadInput:
            return False

    def list_positions(self, distances: Sequence[int], chance: Chance) -> Iterator[Position]:
        """Yield positions so many moves from the goal: those that are known, and then new ones."""
        given: set[Form] = set()
        while True:
            found = [
                each
                for n in distances
                for each in self._by_distance[n].items()
                if each[0] not in given
            ]
            given.update(form for form, _ in found)
            yield from (position for _, position in chance.shuffle(found))
            if not self._solve_more():
                return

    def _solve_more(self) -> bool:
        """Note the end of a few more deals' keys, and say if there were any."""
        starts = list(islice(self._starts, 6))
        for start in starts:
            if (outcome := quick_solve(self.rules, start)).key:
                last_steps = replay_once(outcome, self.rules, start)[::-1][:FARTHEST]
                for distance, step in enumerate(last_steps, start=1):
                    self._by_distance[distance].setdefault(self.form(step.before), step.before)
        return bool(starts)
