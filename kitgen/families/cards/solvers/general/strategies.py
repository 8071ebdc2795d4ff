"""Two players who are handed only what they have seen: our best, and one who follows the tips."""

from heapq import heappop, heappush
from operator import getitem
from random import Random
from typing import NamedTuple

from kitgen.families.cards.solvers.general.effects import played
from kitgen.families.cards.solvers.general.encoding import UNKNOWN, CodedRules, State
from kitgen.families.cards.solvers.general.plays import Play, plays, stock_play
from kitgen.families.cards.solvers.general.safe_plays import safe_cards, safe_play
from kitgen.families.cards.solvers.general.scores import Scores, Weights, pile_scores
from kitgen.families.cards.solvers.general.search import Trail, unwound
from kitgen.families.cards.solvers.general.states import state_key

STATES_WITH_A_GAIN = 40  # states that are weighed before a gain is taken
STATES_WITH_NONE = 400  # and before it is decided that there is none
WAVER = 60  # the most by which the tips' player misjudges a move
OVERLOOKED = 0.03  # the share of moves that it does not notice

# A play and the score that it leaves. One that gains nothing, or must be turned to, has no score.
Prospect = tuple[Play, int | None]


class Plan(NamedTuple):
    line: list[Play]
    then_draw: bool  # the line gains nothing, and only makes way for the stock


def planned(game: CodedRules, weights: Weights, sight: State, been: set[bytes]) -> Plan:
    """Look ahead for the line that gains most. It goes to no table that the game has `been` at."""
    safe, scores, stock = safe_cards(game.rules), pile_scores(game.rules, weights), game.rules.stock
    if safe and (play := safe_play(safe, sight)):
        return Plan([play], False)
    least = sum(map(getitem, scores, sight))
    queue: list[tuple[int, int, int, State, Trail]] = [(least, 0, 0, sight, None)]
    seen, best = {state_key(game, sight)}, None
    while queue and len(seen) < (STATES_WITH_A_GAIN if best else STATES_WITH_NONE):
        _, _, spent, state, trail = heappop(queue)

        for play in plays(game, state, part_runs=False):
            if not play[2] or (stock and play[0] == stock.index):
                continue
            reached = played(game, state, play)
            if (known_as := state_key(game, reached)) not in seen and known_as not in been:
                seen.add(known_as)
                cost = spent + weights.move + sum(map(getitem, scores, reached))
                heappush(queue, (cost, len(seen), spent + weights.move, reached, (play, trail)))
                if cost < least:
                    least, best = cost, (play, trail)
    return Plan(unwound(best), False) if best else making_way(game, scores, sight)


def making_way(game: CodedRules, scores: Scores, sight: State) -> Plan:
    """Fill any empty piles that hold up the next row, at the least cost, so as to draw."""
    stock, line = game.rules.stock, []
    while stock and stock.rule.no_gaps and sight[stock.index] and not can_draw(game, sight):
        gaps = [pile.index for pile in game.rules.row if not sight[pile.index]]
        fills = [p for p in plays(game, sight) if p[1] == gaps[0] and p[2] < len(sight[p[0]])]
        if not (fill := _cheapest(game, scores, sight, fills)):
            break
        line.append(fill)
        sight = played(game, sight, fill)
    return Plan(line, True) if can_draw(game, sight) else Plan([], False)


def _cheapest(game: CodedRules, scores: Scores, sight: State, options: list[Play]) -> Play | None:
    return min(
        options, key=lambda p: sum(map(getitem, scores, played(game, sight, p))), default=None
    )


def can_draw(game: CodedRules, sight: State) -> bool:
    """See if the stock has anything to give that planning has not already weighed."""
    rules = game.rules
    if not rules.stock:
        return False
    if game.turns_at_will:
        return UNKNOWN in sight[rules.stock.index]
    return bool(stock_play(game, sight) if rules.waste or rules.row else sight[rules.stock.index])


def drawn(game: CodedRules, scores: Scores, sight: State) -> Play | None:
    """Choose what to do with the stock, whose top card is in `sight` if it is to be placed."""
    assert game.rules.stock
    if game.turns_at_will:
        return stock_play(game, sight)
    stock = game.rules.stock.index
    return _cheapest(game, scores, sight, [p for p in plays(game, sight) if p[0] == stock])


def prospects(game: CodedRules, scores: Scores, sight: State) -> list[Prospect]:
    """List the plays that the tips' player might notice."""
    stock, waste, now = game.rules.stock, game.rules.waste, sum(map(getitem, scores, sight))
    found: list[Prospect] = []
    for play in plays(game, sight, part_runs=False):
        source, _, count, turns = play
        if not count or (stock and source == stock.index):
            continue
        if turns:
            found.append((play, None))
            continue
        cost = sum(map(getitem, scores, played(game, sight, play)))
        found.append((play, cost if cost < now or (waste and source == waste.index) else None))
    return found


def noticed(options: list[Prospect], chance: Random) -> Play | None:
    """Take a move that gains something at once, or else the next card that turning brings."""
    best, soonest, least = None, None, float("inf")
    for play, cost in options:
        turns = play[3]
        if (turns and soonest and soonest[3] <= turns) or chance.random() < OVERLOOKED:
            continue
        if turns:
            soonest = play
        elif cost is not None and (felt := cost + WAVER * chance.random()) < least:
            least, best = felt, play
    return best or soonest
