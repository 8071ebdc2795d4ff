"""How two players choose: one who looks ahead, and one who follows the tips.

Each is handed a `view`, which is a state with every unseen card masked.
"""

from functools import partial
from heapq import heappop, heappush
from math import inf
from random import Random

from kitgen.puzzle.caching import cached_on_owner
from ...model import Rules
from ...rules.pile_roles import is_foundation
from .codes import DOWN, UNKNOWN, Play, State
from .encoding import CodedRules
from .plays import Trail, find_stock_play, list_plays, unwind_trail
from .safe_plays import find_safe_cards, find_safe_play
from .scores import PileScores, Weights, count_cost, make_scorer, score_play
from .states import apply_play
from .steps import extend_trail, list_table_steps
from .summaries import Summary, make_summariser

STATES_WITH_A_GAIN = 24  # states that are compared before a gain is taken
STATES_WITH_NO_GAIN = 1000  # and before it is decided that there is none
MAX_MISJUDGEMENT = 60  # of a play's score, by the player who follows the tips
SHARE_OVERLOOKED = 0.03  # of the plays, by the same player

# A play and what it adds to the score, unless it gains nothing or must be turned to.
Option = tuple[Play, int | None]


def plan_line(game: CodedRules, weights: Weights, view: State, past: set[Summary]) -> list[Play]:
    """Look ahead for the line that gains most, and returns to no `past` state.

    Once the stock has nothing new to show, a gain that turns no card up is a last resort.
    """
    if play := find_safe_play(find_safe_cards(game.rules), view):
        return [play]
    score, summarise = make_scorer(game.rules, weights), make_summariser(game.rules, True)
    best, best_cost, most = None, score(view), STATES_WITH_NO_GAIN
    queue: list[tuple[int, int, int, State, Trail]] = [(best_cost, 0, 0, view, None)]
    met, seen, any_gain_will_do = {view}, {summarise(view)}, can_draw(game, view)
    # With nothing left to turn up, to draw is better than to take cards back from the foundations.
    is_all_up = DOWN + UNKNOWN not in b"".join(view)
    keeping = _list_foundations(game.rules) if any_gain_will_do and is_all_up else []
    while queue and len(seen) < most:
        _, _, spent, state, trail = heappop(queue)
        for plays, reached in list_table_steps(game, state):
            if plays[0][0] in keeping:
                continue
            if reached in met:  # as many are, and this is quicker than a summary
                continue
            met.add(reached)
            if (key := summarise(reached)) in seen or key in past:
                continue
            seen.add(key)
            longer, so_far = extend_trail(trail, plays), spent + count_cost(weights, plays)
            cost = so_far + score(reached)
            heappush(queue, (cost, len(seen), so_far, reached, longer))
            if cost < best_cost:
                best, best_cost = longer, cost
                if any_gain_will_do or UNKNOWN in b"".join(reached):
                    most = STATES_WITH_A_GAIN
    return unwind_trail(best)


@cached_on_owner
def _list_foundations(rules: Rules) -> list[int]:
    return [pile.index for pile in rules.piles if is_foundation(rules, pile)]


def plan_way_to_draw(game: CodedRules, scores: PileScores, view: State) -> list[Play] | None:
    """Fill any empty piles that hold up the next row. Give None if there can be no draw."""
    stock, line = game.rules.stock, []
    while stock and stock.rule.no_gaps and view[stock.index] and not can_draw(game, view):
        gap = next(pile.index for pile in game.rules.row if not view[pile.index])
        fills = [
            (source, target, count, turns)
            for source, target, count, turns in list_plays(game, view)
            if target == gap and count < len(view[source])
        ]
        if not (fill := _pick_cheapest(game, scores, view, fills)):
            break
        line.append(fill)
        view = apply_play(game, view, fill)
    return line if can_draw(game, view) else None


def _pick_cheapest(
    game: CodedRules, scores: PileScores, view: State, plays: list[Play]
) -> Play | None:
    if len(plays) == 1:
        return plays[0]
    return min(plays, key=partial(score_play, game, scores, view), default=None)


def can_draw(game: CodedRules, view: State) -> bool:
    """See if the stock has anything to give that planning has not already weighed."""
    rules = game.rules
    if not rules.stock:
        return False
    if game.turns_freely:
        return UNKNOWN in view[rules.stock.index]
    return bool(
        find_stock_play(game, view) if rules.waste or rules.row else view[rules.stock.index]
    )


def choose_draw(game: CodedRules, scores: PileScores, view: State) -> Play | None:
    """Choose what to do with the stock, whose top card is in view if it is to be placed."""
    assert game.rules.stock
    if game.turns_freely or (game.rules.row and not game.rules.compulsory):
        return find_stock_play(game, view)
    draws = [play for play in list_plays(game, view) if play[0] == game.rules.stock.index]
    return _pick_cheapest(game, scores, view, draws)


def list_options(game: CodedRules, scores: PileScores, view: State) -> list[Option]:
    """List the plays that the player who follows the tips might notice."""
    waste, options = game.rules.waste.index if game.rules.waste else None, list[Option]()
    for play in list_plays(game, view, split_runs=False, draws=False):
        source, _, _, turns = play
        if turns:
            options.append((play, None))
            continue
        cost = score_play(game, scores, view, play)
        options.append((play, cost if cost < 0 or source == waste else None))
    return options


def choose_by_tips(options: list[Option], chance: Random) -> Play | None:
    """Take a play that gains something at once, or else the next card that turning brings."""
    best, best_cost = None, inf
    for play, cost in options:
        if chance.random() < SHARE_OVERLOOKED:
            continue
        if play[3]:  # the plays that need turns come last, the soonest first
            return best or play
        if cost is not None and (guess := cost + MAX_MISJUDGEMENT * chance.random()) < best_cost:
            best, best_cost = play, guess
    return best
