"""Best-first search for any activity: exact on small games, greedy on large ones.

A pile is a bytes object of card codes. What may land where is tabulated from play/.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from heapq import heappop, heappush
from itertools import pairwise
from random import Random

from kitgen.activity.caching import cached_on_owner
from kitgen.activity.model import Move, Position, Rules
from kitgen.play.deal import Outcome, Verdict
from kitgen.play.referee import build_objection, landing_objection
from kitgen.progress import Progress
from kitgen.solve.symmetry import interchangeable_piles

State = tuple[bytes, ...]
Lift = tuple[int, int, int]  # how many cards, from which pile, to which
Table = tuple[frozenset[int], ...]  # by the code of the top card, 0 for none: what may land

EXACT_SHARE = 20  # the search for a shortest key may spend one part in this many of the bound
EFFORT = 10  # a position here costs about this many of a specialised solver's


def supports(rules: Rules) -> bool:
    """Take any game: what may land where is asked of the referee."""
    return True


@dataclass(frozen=True)
class _Game:
    landing: tuple[Table, ...]
    running: tuple[Table, ...]
    routes: tuple[tuple[tuple[int, bool], ...], ...]  # by source: each target, and if it is dealt


@cached_on_owner
def _game(rules: Rules) -> _Game:
    coded = list(enumerate(rules.deck.faces, start=1))
    tops = (None, *rules.deck.faces)
    landing: list[Table] = [()] * len(rules.piles)
    running = list(landing)
    for group in interchangeable_piles(rules):
        pile = rules.piles[group[0]]
        land = tuple(
            frozenset(n for n, c in coded if not landing_objection(rules, pile, t, c)) for t in tops
        )
        run = tuple(
            frozenset(n for n, c in coded if t and not build_objection(rules, pile, t, c))
            for t in tops
        )
        for index in group:
            landing[index], running[index] = land, run
    routes = tuple(
        tuple((t.index, s in t.dealers) for t in rules.piles if s in t.sources | t.dealers)
        for s in range(len(rules.piles))
    )
    return _Game(tuple(landing), tuple(running), routes)


def encode(rules: Rules, position: Position) -> State:
    code = rules.deck.faces.index
    return tuple(bytes([code(card) + 1 for card in pile]) for pile in position)


def lifts(rules: Rules, state: State) -> list[Lift]:
    """List the legal moves."""
    game = _game(rules)
    found = []
    for source, cards in enumerate(state):
        if not cards or not game.routes[source]:
            continue
        longest = 1
        if rules.piles[source].rule.take == "run":
            run = game.running[source]
            while longest < len(cards) and cards[-longest] in run[cards[-longest - 1]]:
                longest += 1
        for target, dealt in game.routes[source]:
            held, landing = state[target], game.landing[target]
            allowed, capacity = landing[held[-1] if held else 0], rules.piles[target].rule.capacity
            for count in range(1, 2 if dealt else longest + 1):
                if not (dealt or cards[-count] in allowed):
                    continue
                if capacity and len(held) + count > capacity:
                    continue
                if count == 1 or all(b in landing[a] for a, b in pairwise(cards[-count:])):
                    found.append((count, source, target))
    return _compelled(rules, found) if rules.compulsory else found


def _compelled(rules: Rules, found: list[Lift]) -> list[Lift]:
    piles = rules.piles
    complying = [lift for lift in found if piles[lift[2]].rule.compulsory]
    owed = [s for count, s, t in complying if count == 1 and s in piles[t].sources]
    if any(not piles[source].rule.hidden for source in owed):
        return [lift for lift in complying if not piles[lift[1]].rule.hidden]
    return [lift for lift in found if lift[1] not in owed or lift in complying]


def _after(rules: Rules, state: State, lift: Lift) -> State:
    count, source, target = lift
    piles = list(state)
    piles[target] += piles[source][-count:]
    piles[source] = piles[source][:-count]
    stock = rules.piles[source].refill
    if stock is not None and not piles[source]:
        piles[source], piles[stock] = piles[stock][-1:], piles[stock][:-1]
    return tuple(piles)


def fewest_moves(rules: Rules, state: State) -> int:
    """Count moves that cannot be avoided. No move lowers the count by more than one."""
    running, goal = _game(rules).running, rules.goal
    total = 0
    for index, cards in enumerate(state):
        rule = rules.piles[index].rule
        must_go = (index in goal.piles) == (goal.kind == "empty")
        if not cards or not (must_go or goal.kind == "runs"):
            continue
        if rule.hidden and _refills(rules):
            continue  # its cards may leave as refills, which are not moves
        if must_go and rule.take == "top":
            total += len(cards)
            continue
        run = running[index]
        total += must_go + sum([b not in run[a] for a, b in pairwise(cards)])
        if not must_go:
            total += not _could_end_a_run(rules, index, cards[0])
    return total


@cached_on_owner
def _refills(rules: Rules) -> bool:
    return any(pile.refill is not None for pile in rules.piles)


@cached_on_owner
def _could_end_a_run(rules: Rules, index: int, code: int) -> bool:
    build, rank = rules.piles[index].rule.build, rules.deck.faces[code - 1].rank
    first = {"up": 1, "down": rules.deck.ranks, "lower": rules.deck.ranks}.get(build.rank)
    return build.wrap or first in (None, rank)


def _won(rules: Rules, state: State) -> bool:
    goal = rules.goal
    if goal.kind == "empty":
        return not any(state[index] for index in goal.piles)
    running = _game(rules).running
    return all(
        index in goal.piles
        and (
            goal.kind == "all_on"
            or (
                len(cards) == rules.deck.ranks
                and all(b in running[index][a] for a, b in pairwise(cards))
            )
        )
        for index, cards in enumerate(state)
        if cards
    )


def _disorder(rules: Rules, state: State) -> int:
    """Guess the work left: unavoidable moves, and cards lying on ones that are needed sooner."""
    faces = rules.deck.faces
    buried = 0
    for index in rules.givers:
        lowest = rules.deck.ranks
        for code in state[index]:
            rank = faces[code - 1].rank
            buried += rank > lowest
            lowest = min(lowest, rank)
    return 4 * (fewest_moves(rules, state) + buried)


def _best_first(
    rules: Rules, start: Position, bound: int, progress: Progress, exact: bool
) -> Outcome:
    groups = interchangeable_piles(rules)
    estimate = fewest_moves if exact else _disorder
    queue: list[tuple[int, int, int, State, _Trail]] = [(0, 0, 0, encode(rules, start), None)]
    seen: set[tuple[bytes, ...]] = set()
    visited = 0
    while queue:
        _, backwards, _, state, trail = heappop(queue)
        likeness = tuple(p for group in groups for p in sorted([state[i] for i in group]))
        if likeness in seen:
            continue
        seen.add(likeness)
        if _won(rules, state):
            key = tuple(_moves(rules, trail))[::-1]
            return Outcome(Verdict.SOLVED, key, shortest=exact, visited=visited)
        if visited >= bound:
            return Outcome(Verdict.UNKNOWN, visited=visited)
        progress.poll()
        depth = 1 - backwards
        for lift in lifts(rules, state):
            reached = _after(rules, state, lift)
            visited += 1
            # Among equal estimates the deepest goes first, so the search runs straight at a win.
            cost = depth + estimate(rules, reached)
            heappush(queue, (cost, -depth, visited, reached, (state, lift, trail)))
    return Outcome(Verdict.UNSOLVABLE, visited=visited)


_Trail = tuple[State, Lift, "_Trail"] | None


def _moves(rules: Rules, trail: _Trail) -> Iterator[Move]:
    while trail:
        state, (count, source, target), trail = trail
        cards = tuple(rules.deck.faces[code - 1] for code in state[source][-count:])
        yield Move(cards, source, target)


def solve(rules: Rules, start: Position, bound: int, progress: Progress) -> Outcome:
    """Find a shortest key, or failing that any key, or prove that there is none."""
    outcome = _best_first(rules, start, max(1, bound // EXACT_SHARE), progress, exact=True)
    if outcome.verdict is Verdict.UNKNOWN:
        spent = outcome.visited
        outcome = _best_first(rules, start, bound // EFFORT, progress, exact=False)
        outcome = replace(outcome, visited=outcome.visited + spent)
    saw_everything = not (rules.stock and start[rules.stock.index])
    return replace(outcome, no_peek=outcome.verdict is Verdict.SOLVED and saw_everything)


quick_solve = solve


def simple_play(rules: Rules, start: Position, chance: Random) -> float:
    """Play at random without going back, and give the share of the work that got done."""
    state = encode(rules, start)
    work = least = max(1, fewest_moves(rules, state))
    seen = {state}
    for _ in range(4 * len(rules.deck.cards)):
        if _won(rules, state):
            return 1.0
        options = [_after(rules, state, lift) for lift in lifts(rules, state)]
        if not (options := [option for option in options if option not in seen]):
            break
        state = options[int(chance.random() * len(options))]
        seen.add(state)
        least = min(least, max(1, fewest_moves(rules, state)))
    return 1 - least / work


tips_play = simple_play
