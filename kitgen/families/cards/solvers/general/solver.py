"""Try each way to a key in turn: fair play where cards are hidden, a shortest key, and any key."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from random import Random

from kitgen.families.cards.model import Key, Position, Rules
from kitgen.families.cards.rules.deal_numbers import numbered
from kitgen.families.cards.rules.effects import after
from kitgen.families.cards.rules.view import hides_any
from kitgen.families.cards.solvers.general.effects import played
from kitgen.families.cards.solvers.general.encoding import State, coded, encode
from kitgen.families.cards.solvers.general.fair_games import fair_line, tips_wins
from kitgen.families.cards.solvers.general.lower_bound import fewest_moves
from kitgen.families.cards.solvers.general.plays import plays
from kitgen.families.cards.solvers.general.referee_moves import as_moves
from kitgen.families.cards.solvers.general.scores import PLAYING, Weights
from kitgen.families.cards.solvers.general.search import Found, any_line, shortest_line
from kitgen.families.cards.solvers.general.states import is_won
from kitgen.families.cards.solvers.general.tidy_keys import tidied
from kitgen.progress import Progress
from kitgen.puzzle.caching import cached_on_owner
from kitgen.puzzle.deal import Outcome, Verdict

EFFORT = 10  # a position here costs about this many of a specialised solver's
# States searched for a shortest key. A larger bound adds none, so that it finds the same key.
MOST_EXACT = 10_000
MOST_RETRIES, RETRY_COST = 12, 40_000  # such games, and what each counts for against the bound
FAIR_TRIES = 50  # deals; a game of which the strategy wins none makes do with hindsight
MOST_FOR_EXACT = 32  # cards; with more, a shortest key is out of reach


def supports(rules: Rules) -> bool:
    """Take any game. A test holds its plays against the referee's on random rules."""
    return True


def solve(rules: Rules, start: Position, bound: int, progress: Progress) -> Outcome:
    if hides_any(rules, start):
        if (fair := _fair(rules, start, progress)).key:
            return fair
        retries = len(rules.deck.cards) > MOST_FOR_EXACT and _can_be_won_fairly(
            rules, progress=progress
        )
        if retries and (key := _retried_with_random_weights(rules, start, bound, progress)):
            return Outcome(Verdict.SOLVED, key)
    return _with_every_card_known(rules, start, bound, progress)


def quick_solve(rules: Rules, start: Position, bound: int, progress: Progress) -> Outcome:
    """Solve without hindsight: where cards are hidden, by the fixed strategy if it ever wins."""
    if hides_any(rules, start):
        fair = _fair(rules, start, progress)
        if fair.key or _can_be_won_fairly(rules, progress=progress):
            return fair
    return _with_every_card_known(rules, start, bound, progress)


@cached_on_owner
def _can_be_won_fairly(rules: Rules, *, progress: Progress) -> bool:
    starts = (numbered(rules, number) for number in range(FAIR_TRIES))
    return any(_fair(rules, start, progress).key for start in starts)


def _fair(rules: Rules, start: Position, progress: Progress) -> Outcome:
    game = coded(rules, True)
    line, effort = fair_line(game, encode(rules, start), progress)
    if line is None:
        return Outcome(Verdict.UNKNOWN, visited=effort * EFFORT)
    # Only its ending is tidied: a move that just shows a card looks pointless, but is needed.
    key, position, has_seen_the_stock = as_moves(game, start, line), start, False
    for done, move in enumerate(key):
        has_seen_the_stock |= not (rules.stock and position[rules.stock.index])
        if has_seen_the_stock and not any(position.face_down):
            key[done:] = tidied(rules, position, key[done:])
            break
        position = after(rules, position, move)
    return Outcome(Verdict.SOLVED, tuple(key), no_peek=True, visited=effort)


def _retried_with_random_weights(
    rules: Rules, start: Position, bound: int, progress: Progress
) -> Key:
    """Play again with other weights. A win that is picked from several games has used hindsight."""
    game, state = coded(rules, True), encode(rules, start)
    for attempt in range(min(MOST_RETRIES, bound // RETRY_COST)):
        if line := fair_line(game, state, progress, _random_weights(attempt))[0]:
            return tuple(tidied(rules, start, as_moves(game, start, line)))
    return ()


def _random_weights(attempt: int) -> Weights:
    chance = Random(attempt)
    return Weights(*(int((weight + 2) * 3 * chance.random() ** 2) + 1 for weight in PLAYING))


def _with_every_card_known(
    rules: Rules, start: Position, bound: int, progress: Progress
) -> Outcome:
    game, state, goal = coded(rules), encode(rules, start), _goal(rules, start)
    found = Found(Verdict.UNKNOWN, [], 0)
    if len(rules.deck.cards) <= MOST_FOR_EXACT:
        found = shortest_line(game, state, goal, min(MOST_EXACT, bound // EFFORT + 1), progress)
    if not (is_shortest := found.verdict is not Verdict.UNKNOWN):
        spent, found = found.visited, any_line(game, state, goal, bound // EFFORT, progress)
        found = found._replace(visited=found.visited + spent)
    if found.verdict is not Verdict.SOLVED:
        return Outcome(found.verdict, visited=found.visited)
    key = as_moves(game, start, found.line)
    key = key if is_shortest else tidied(rules, start, key)
    no_peek = not hides_any(rules, start)
    return Outcome(Verdict.SOLVED, tuple(key), is_shortest, no_peek, found.visited)


def _goal(rules: Rules, start: Position) -> State:
    return encode(rules, replace(start, piles=rules.goal.position)) if rules.goal.position else ()


def simple_games(rules: Rules, start: Position, chances: Iterable[Random]) -> Iterator[float]:
    return (_random_game(rules, start, chance) for chance in chances)


def _random_game(rules: Rules, start: Position, chance: Random) -> float:
    """Play at random without going back, and give the share of the work that got done."""
    game, state, goal = coded(rules), encode(rules, start), _goal(rules, start)
    work = least = max(1, fewest_moves(rules, state))
    seen = {state}
    for _ in range(4 * len(rules.deck.cards)):
        if is_won(game, state, goal):
            return 1.0
        options = [
            played(game, state, play) for play in sorted(plays(game, state, shortcuts=False))
        ]
        if not (options := [option for option in options if option not in seen]):
            break
        state = options[int(chance.random() * len(options))]
        seen.add(state)
        least = min(least, max(1, fewest_moves(rules, state)))
    return 1 - least / work


def tips_games(rules: Rules, start: Position, chances: Iterable[Random]) -> Iterator[float]:
    wins = tips_wins(coded(rules, True), encode(rules, start), _goal(rules, start), chances)
    return map(float, wins)
