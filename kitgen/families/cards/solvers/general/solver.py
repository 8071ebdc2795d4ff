"""Try each way to a key in turn: play without peeking, search for a shortest, search for any."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from random import Random

from kitgen.puzzle.caching import cached_on_owner
from kitgen.puzzle.deal import Outcome, Verdict
from ...model import Position, Rules
from ...rules.deal_numbers import numbered
from .codes import State
from .encoding import CodedRules, encode, encode_rules
from .free_runs import find_free_runs
from .greedy_search import greedy_search
from .hidden_cards import play_by_tips, play_with_lookahead
from .keys import decode_plays, shorten_key
from .open_talon import with_open_talon
from .plays import list_plays
from .safe_plays import find_safe_cards
from .scores import choose_lookahead_weights, fewest_moves
from .search import Result, a_star_search, best_first_search
from .states import apply_play, is_won

EFFORT = 10  # a position here costs about this many of a specialised solver's
MAX_A_STAR_CARDS = 32  # with more, a shortest key is out of reach
MAX_A_STAR_CARDS_TO_HOMES = 24  # where they go to foundations, in any of very many orders
MAX_A_STAR_STATES = 10_000  # a larger bound adds none, so that it finds the same key
GREEDY_STATES = 1000
OPEN_TALON_EFFORT = 5  # such a game's steps are chains of plays, and take this many times as long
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
    if rules.hides_any(start) and (outcome := _solve_without_peeking(rules, start)).key:
        return outcome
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
    line, visited = play_with_lookahead(game, state, choose_lookahead_weights(rules))
    if line is None:
        return Outcome(Verdict.UNKNOWN, visited=visited * EFFORT)
    # Only its ending is shortened: a move that just shows a card looks pointless, but is needed.
    played = decode_plays(game, start, line)
    key = shorten_key(rules, played, kept=_count_moves_to_see_all(rules, played.positions))
    return Outcome(Verdict.SOLVED, key, no_peek=True, visited=visited)


def _count_moves_to_see_all(rules: Rules, positions: list[Position]) -> int:
    has_seen_the_stock = False
    for done, position in enumerate(positions):
        has_seen_the_stock |= not (rules.stock and position[rules.stock.index])
        if has_seen_the_stock and not any(position.face_down):
            return done
    return len(positions)


def _solve_by_search(rules: Rules, start: Position, bound: int) -> Outcome:
    game, state = encode_deal(rules, start)
    verdict, line, visited = Result(Verdict.UNKNOWN, [], 0)
    most_cards = MAX_A_STAR_CARDS_TO_HOMES if find_safe_cards(rules) else MAX_A_STAR_CARDS
    if len(rules.deck.cards) <= most_cards:
        most = min(MAX_A_STAR_STATES, bound // EFFORT + 1)
        verdict, line, visited = a_star_search(game, state, most)
    is_shortest = verdict is Verdict.SOLVED
    searches = _search_each_way(game, state, start, bound // EFFORT)
    while verdict is Verdict.UNKNOWN and (result := next(searches, None)):
        verdict, line, more = result
        visited += more
    if verdict is not Verdict.SOLVED:
        return Outcome(verdict, visited=visited)
    played = decode_plays(game, start, line)
    key = tuple(played.moves) if is_shortest else shorten_key(rules, played)
    return Outcome(verdict, key, is_shortest, not rules.hides_any(start), visited)


def _search_each_way(
    game: CodedRules, state: State, start: Position, bound: int
) -> Iterator[Result]:
    """Try the quick ways first. Only the last is sure to end with a verdict, given time."""
    rules = game.rules
    yield greedy_search(game, state, min(bound, GREEDY_STATES))
    runs = find_free_runs(rules)
    if runs and (relaxed := with_open_talon(rules)):
        most = bound // OPEN_TALON_EFFORT // 2
        verdict, _, visited = best_first_search(*encode_deal(relaxed, start), most)
        yield Result(verdict if verdict is Verdict.UNSOLVABLE else Verdict.UNKNOWN, [], visited)
    if runs and runs.open_waste is not None:
        bound //= OPEN_TALON_EFFORT
    yield best_first_search(game, state, bound)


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
