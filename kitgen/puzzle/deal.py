"""A deal as the host knows it, the worked example, a key's replay, and their JSON."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, NamedTuple

from kitgen.activity.level import Level
from kitgen.errors import BadInput
from kitgen.messages import Message, format_message, message
from kitgen.puzzle.caching import cached_on_owner
from kitgen.puzzle.game import Key, Move, Position, Rules, View
from kitgen.wording.language import Language

SHORT_KEY = 16  # the most lines of a key that is pictured move by move
MOST_SHOWN = 4


class Verdict(StrEnum):
    SOLVED = "solved"
    UNSOLVABLE = "unsolvable"  # the search was exhaustive
    UNKNOWN = "unknown"


@dataclass(frozen=True)
class Outcome:
    verdict: Verdict
    key: Key = ()
    shortest: bool = False
    no_peek: bool = False
    visited: int = 0
    why: Message | None = (
        None  # it is unsolvable, where there is more to say than that all was tried
    )
    cache: dict[object, Any] = field(default_factory=dict, init=False, repr=False, compare=False)


class Step(NamedTuple):
    """A move of a key that has been replayed."""

    number: int
    move: Move
    before: Position
    after: Position
    by_itself: Any = None  # what then happened with no move, in its family's own terms


class Deal(NamedTuple):
    """Holds the key and whatever is hidden, so it is never handed to a player's sheet."""

    name: str | None  # its name or number; None for a typed layout
    start: Position
    outcome: Outcome
    level: Level | None = None

    @property
    def key(self) -> Key:
        return self.outcome.key

    @property
    def solved(self) -> bool:
        return self.outcome.verdict is Verdict.SOLVED


Ladder = tuple[Deal, ...]  # the puzzles of one sheet, from the easiest


class Example(NamedTuple):
    deal: Deal
    shown: int  # how many of its moves are printed


class Lesson(NamedTuple):
    """What the rules sheet teaches from: the worked example, seen as a player would see it."""

    start: View  # a whole deal, though the steps may be played with fewer pieces or start later
    finish: View
    steps: tuple[Any, ...]  # in its family's own terms; each has its `move`
    solved: View | None  # where the steps reach the goal
    unlike_start: str | None = None  # how the steps' start differs, as a key of [rules]


def start_and_key_json(rules: Rules, deal: Deal) -> dict[str, Any]:
    notation, key = rules.family.notation, []
    for step in replay_deal(rules, deal) if deal.solved else ():
        move = notation.move_json(rules, step.move) | {"text": notation.move_text(rules, step.move)}
        if rules.kind == "puzzle":
            move["after"] = notation.layout_text(rules, step.after)
        key.append(move)
    layout = notation.layout_text(rules, deal.start)
    return {"start": notation.position_json(rules, deal.start), "layout": layout, "key": key}


def example_json(rules: Rules, example: Example) -> dict[str, Any]:
    return start_and_key_json(rules, example.deal) | {"shown": example.shown}


def deal_json(rules: Rules, deal: Deal) -> dict[str, Any]:
    described = {
        "deal": deal.name,
        "level": deal.level,
        "players": [],  # a kit names those of its own sheets
        "verdict": deal.outcome.verdict.value,
        "shortest": deal.outcome.shortest,
        "no_peek": deal.outcome.no_peek,
        **start_and_key_json(rules, deal),
    }
    if deal.outcome.verdict is Verdict.UNSOLVABLE:
        described["why"] = format_message(explain_unsolvable(deal.outcome))
    return described


def explain_unsolvable(outcome: Outcome) -> Message:
    return outcome.why or message("impossible.all_tried")


class BadKey(BadInput):
    """A key breaks a rule, or stops short of the goal."""


def play(rules: Rules, start: Position, moves: Sequence[Move]) -> tuple[Step, ...]:
    """Play the moves in order, refusing the first that breaks a rule."""
    family, position, steps = rules.family, start, []
    for number, move in enumerate(moves, start=1):
        if reason := family.referee.objection(rules, position, move):
            text, why = family.notation.move_text(rules, move), message(f"objection.{reason}")
            raise BadKey(message("move.illegal", number=number, move=text, why=why))
        if family.make_move:
            reached, by_itself = family.make_move(rules, position, move)
        else:
            reached, by_itself = family.referee.after(rules, position, move), None
        steps.append(Step(number, move, position, reached, by_itself))
        position = reached
    return tuple(steps)


def replay(rules: Rules, start: Position, moves: Sequence[Move]) -> tuple[Step, ...]:
    """Play a key, refusing one that does not win."""
    steps = play(rules, start, moves)
    if not rules.family.referee.won(rules, steps[-1].after if steps else start):
        raise BadKey(message("move.not_won", moves=len(moves)))
    return steps


@cached_on_owner
def replay_once(outcome: Outcome, rules: Rules, start: Position) -> tuple[Step, ...]:
    """Keep a replay, which then serves the solver's check and every sheet that prints the key."""
    return replay(rules, start, outcome.key)


def replay_deal(rules: Rules, deal: Deal) -> tuple[Step, ...]:
    return replay_once(deal.outcome, rules, deal.start)


def printed_lines(rules: Rules, deal: Deal) -> Sequence[Step]:
    return _make_lines(deal.outcome, rules, deal.start)


@cached_on_owner
def _make_lines(outcome: Outcome, rules: Rules, start: Position) -> Sequence[Step]:
    return rules.family.key_lines(replay_once(outcome, rules, start))


def list_hints(language: Language, rules: Rules, deal: Deal) -> Sequence[str]:
    return _make_hints(deal.outcome, language, rules, deal.start)


@cached_on_owner  # for the key, and again for the slips
def _make_hints(
    outcome: Outcome, language: Language, rules: Rules, start: Position
) -> Sequence[str]:
    return rules.family.sentences.hints(language, rules, replay_once(outcome, rules, start))
