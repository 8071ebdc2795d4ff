"""List the ways on from a state that a search needs. A step is one play, or a few."""

from collections.abc import Iterator

from kitgen.puzzle.caching import cached_on_owner
from ...model import Rules
from .codes import Play, State
from .encoding import CodedRules
from .free_runs import FreeRuns, find_free_runs
from .plays import Trail, list_plays
from .states import apply_play
from .summaries import find_drawn_pile

Step = tuple[tuple[Play, ...], State]  # some plays, and the state that they lead to


def list_steps(game: CodedRules, state: State) -> Iterator[Step]:
    if runs := find_free_runs(game.rules):
        return _list_needed_steps(game, runs, state, None)
    if pile := find_drawn_pile(game.rules):
        return _list_steps_after_draws(game, pile.index, state)
    return _make_each(game, state, list_plays(game, state))


def list_table_steps(game: CodedRules, view: State) -> Iterator[Step]:
    """List the steps that need no unseen card from the stock."""
    if runs := _find_table_runs(game.rules):
        return _list_needed_steps(game, runs, view, None)
    return _make_each(game, view, list_plays(game, view, split_runs=False, draws=False))


@cached_on_owner
def _find_table_runs(rules: Rules) -> FreeRuns | None:
    """To put off every card of the talon costs more than a short look ahead gains by it."""
    runs = find_free_runs(rules)
    return runs and runs._replace(open_waste=None)


def _make_each(game: CodedRules, state: State, plays: list[Play]) -> Iterator[Step]:
    for play in plays:
        yield (play,), apply_play(game, state, play)


def extend_trail(trail: Trail, plays: tuple[Play, ...]) -> Trail:
    for play in plays:
        trail = play, trail
    return trail


def _list_steps_after_draws(game: CodedRules, onto: int, state: State) -> Iterator[Step]:
    """Make each play after the fewest draws that allow it."""
    assert game.rules.stock
    draw = game.rules.stock.index, onto, 1, 0
    made, tried = {draw}, frozenset[int]()
    for draws in range(len(state[draw[0]]) + 1):
        state = apply_play(game, state, draw) if draws else state
        accepted = game.accepts[onto][state[onto]]
        if draws and accepted <= tried:
            continue
        tried |= accepted
        for play in list_plays(game, state):
            if play not in made:
                made.add(play)
                yield (*[draw] * draws, play), apply_play(game, state, play)


def _list_needed_steps(
    game: CodedRules, runs: FreeRuns, state: State, onto: int | None
) -> Iterator[Step]:
    """With `onto`, list only the steps that start by putting something on that pile."""
    is_table_clear = not any(state[pile.index] for pile in runs.heaps)
    for play in list_plays(game, state, split_runs=False, onto=onto):
        source, target, _, _ = play
        reached = apply_play(game, state, play)
        is_due = target in runs.homes and (is_table_clear or not state[target])
        if source == runs.open_waste and not is_due:
            yield from _continue_onto(game, runs, play, reached, target)
        else:
            yield (play,), reached
    if onto not in runs.homes:
        yield from _list_splits(game, runs, state, onto)


def _continue_onto(
    game: CodedRules, runs: FreeRuns, made: Play, state: State, onto: int
) -> Iterator[Step]:
    for later, end in _list_needed_steps(game, runs, state, onto):
        yield (made, *later), end


def _list_splits(
    game: CodedRules, runs: FreeRuns, state: State, onto: int | None
) -> Iterator[Step]:
    """Move the top of a run aside, and send the card that it uncovers home."""
    wanted = _find_wanted_cards(game, runs, state)
    for column in runs.columns:
        run = runs.top_runs[state[column.index]]
        if wanted.keys().isdisjoint(run):
            continue
        for count in range(1, len(run)):
            if (home := wanted.get(run[-count - 1])) is None:
                continue
            for target in [onto] if onto is not None else (each.index for each in runs.columns):
                if target != column.index and run[-count] in game.accepts[target][state[target]]:
                    aside = column.index, target, count, 0
                    reached = apply_play(game, state, aside)
                    yield from _continue_onto(game, runs, aside, reached, home)


def _find_wanted_cards(game: CodedRules, runs: FreeRuns, state: State) -> dict[int, int]:
    """Give the next card that each home needs from the table, and that home."""
    stock, wanted = game.rules.stock, {}
    stored = (
        state[runs.open_waste] + state[stock.index]
        if stock and runs.open_waste is not None
        else b""
    )
    for home in reversed(runs.homes):
        for code in game.accepts[home][state[home]]:
            while state[home] and code in stored and game.ranks[code] < game.rules.deck.ranks:
                code += 1
            wanted[code] = home
    return wanted
