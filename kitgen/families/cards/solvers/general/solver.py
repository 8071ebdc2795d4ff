"""Try each way to a key in turn: play without peeking, search for a shortest, search for any."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from random import Random

from kitgen.puzzle.caching import cached_on_owner
from kitgen.puzzle.deal import Outcome, Verdict
from ...model import Position, Rules
from ...rules.deal_numbers import numbered
from ...rules.effects import after
from .encoding import CodedRules, State, encode, encode_rules
from .hidden_cards import play_by_tips, play_with_lookahead
from .keys import decode_plays, shorten_key
from .plays import list_plays
from .scores import LOOKAHEAD_WEIGHTS, Weights, fewest_moves
from .search import a_star_search, best_first_search
from .states import apply_play, is_won

EFFORT = 10  # a position here costs about this many of a specialised solver's
MAX_A_STAR_CARDS = 32  # with more, a shortest key is out of reach
MAX_A_STAR_STATES = 10_000  # a larger bound adds none, so that it finds the same key
MAX_RETRIES = 12  # games with random weights
RETRY_COST = 40_000  # what each counts for against the bound
NO_PEEK_TRIES = 50  # deals; if the fixed strategy wins none, the game's keys may use hindsight


def supports(rules: Rules) -> bool:
    """Take any game. A test holds its plays against the referee's on random rules."""
    return True


def encode_deal(
    rules: Rules, start: Position, rows_unseen: bool = False
) -> tuple[CodedRules, State]:
    game = encode_rules(rules, rows_unseen)
    if rules.goal.position:
        game = replace(game, goal=encode(rules, replace(start, piles=rules.goal.position)))
    return game, encode(rules, start)


def solve(rules: Rules, start: Position, bound: int) -> Outcome:
    if rules.hides_any(start):
        if (outcome := _solve_without_peeking(rules, start)).key:
            return outcome
        is_large = len(rules.deck.cards) > MAX_A_STAR_CARDS
        if is_large and _strategy_ever_wins(rules):
            # A win that is picked from several games has used hindsight.
            game, state = encode_deal(rules, start, rows_unseen=True)
            for retry in range(min(MAX_RETRIES, bound // RETRY_COST)):
                line, _ = play_with_lookahead(game, state, _make_random_weights(retry))
                if line:
                    key = shorten_key(rules, start, decode_plays(game, start, line))
                    return Outcome(Verdict.SOLVED, tuple(key))
    return _solve_by_search(rules, start, bound)


def quick_solve(rules: Rules, start: Position, bound: int) -> Outcome:
    """Solve without hindsight: where cards are hidden, by the fixed strategy if it ever wins."""
    if rules.hides_any(start):
        outcome = _solve_without_peeking(rules, start)
        if outcome.key or _strategy_ever_wins(rules):
            return outcome
    return _solve_by_search(rules, start, bound)


@cached_on_owner
def _strategy_ever_wins(rules: Rules) -> bool:
    starts = (numbered(rules, number) for number in range(NO_PEEK_TRIES))
    return any(_solve_without_peeking(rules, start).key for start in starts)


def _solve_without_peeking(rules: Rules, start: Position) -> Outcome:
    game, state = encode_deal(rules, start, rows_unseen=True)
    line, visited = play_with_lookahead(game, state, LOOKAHEAD_WEIGHTS)
    if line is None:
        return Outcome(Verdict.UNKNOWN, visited=visited * EFFORT)
    # Only its ending is shortened: a move that just shows a card looks pointless, but is needed.
    key, position, has_seen_the_stock = decode_plays(game, start, line), start, False
    for done, move in enumerate(key):
        has_seen_the_stock |= not (rules.stock and position[rules.stock.index])
        if has_seen_the_stock and not any(position.face_down):
            key[done:] = shorten_key(rules, position, key[done:])
            break
        position = after(rules, position, move)
    return Outcome(Verdict.SOLVED, tuple(key), no_peek=True, visited=visited)


def _make_random_weights(seed: int) -> Weights:
    chance = Random(seed)
    return Weights(*(int((w + 2) * 3 * chance.random() ** 2) + 1 for w in LOOKAHEAD_WEIGHTS))


def _solve_by_search(rules: Rules, start: Position, bound: int) -> Outcome:
    game, state = encode_deal(rules, start)
    verdict, visited = Verdict.UNKNOWN, 0
    if len(rules.deck.cards) <= MAX_A_STAR_CARDS:
        most = min(MAX_A_STAR_STATES, bound // EFFORT + 1)
        verdict, line, visited = a_star_search(game, state, most)
    is_shortest = verdict is Verdict.SOLVED
    if verdict is Verdict.UNKNOWN:
        verdict, line, more = best_first_search(game, state, bound // EFFORT)
        visited += more
    if verdict is not Verdict.SOLVED:
        return Outcome(verdict, visited=visited)
    key = decode_plays(game, start, line)
    if not is_shortest:
        key = shorten_key(rules, start, key)
    return Outcome(verdict, tuple(key), is_shortest, not rules.hides_any(start), visited)


def simple_games(rules: Rules, start: Position, chances: Iterable[Random]) -> Iterator[float]:
    game, state = encode_deal(rules, start)
    return (_play_at_random(game, state, chance) for chance in chances)


def _play_at_random(game: CodedRules, state: State, chance: Random) -> float:
    """Play without ever going back, and give the share of the work that got done."""
    rules, seen = game.rules, {state}
    work = least_left = max(1, fewest_moves(rules, state))
    for _ in range(4 * len(rules.deck.cards)):
        if is_won(game, state):
            return 1.0
        plays = sorted(list_plays(game, state, shortcuts=False))
        reached = (apply_play(game, state, play) for play in plays)
        if not (options := [option for option in reached if option not in seen]):
            break
        state = options[int(chance.random() * len(options))]
        seen.add(state)
        least_left = min(least_left, max(1, fewest_moves(rules, state)))
    return 1 - least_left / work


def tips_games(rules: Rules, start: Position, chances: Iterable[Random]) -> Iterator[float]:
    game, state = encode_deal(rules, start, rows_unseen=True)
    return map(float, play_by_tips(game, state, chances))
