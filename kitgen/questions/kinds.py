"""The kinds of question about one position. Each gives None where that position makes none."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from math import inf
from typing import NamedTuple

from kitgen.activity.level import LEVELS, Level
from kitgen.puzzle.game import Move, Position
from kitgen.puzzle.question import Asked, Kind, Misplay, Question
from kitgen.questions.explorer import Chance, Explorer
from kitgen.solve.solvers import map_positions

INVARIANTS = "pairs", "pairs_and_rows", "multiples", "never_fits"  # that [proof] has words for
VAGUE = "other_move", "skips_one"  # mistakes that say less than a family's own do
MOST_SUSPECTS = 12


class Wish(NamedTuple):
    """What is settled before a question is made up, so that none of it follows from the answer."""

    kind: Kind
    level: Level
    answer: int
    choices: int
    chance: Chance

    def by_level(self, easy: int, medium: int, hard: int) -> int:
        return (easy, medium, hard)[LEVELS.index(self.level)]


class Choice(NamedTuple):
    text: str
    after: Position | None
    belief: str = ""


class Made(NamedTuple):
    question: Question
    shown: Sequence[Position]  # all that it pictures, or makes a player pass through


def _assemble(
    explorer: Explorer,
    wish: Wish,
    position: Position,
    choices: Sequence[Choice],
    moves: Sequence[Move] = (),
) -> Question:
    texts, written = tuple(choice.text for choice in choices), tuple(map(explorer.move_text, moves))
    asked = Asked(wish.kind, wish.level, explorer.text(position), texts, written)
    afters = tuple(None if c.after is None else explorer.text(c.after) for c in choices)
    return Question(asked, wish.answer, afters, tuple(choice.belief for choice in choices))


def _mix(wish: Wish, right: Choice, wrong: Iterable[Choice]) -> list[Choice] | None:
    """Put the right choice in its place among wrong ones, with mistakes as varied as can be."""
    distinct = {
        choice.after: choice for choice in reversed(list(wrong)) if choice.after != right.after
    }
    in_order, seen = list(reversed(distinct.values())), Counter[str]()

    def count_repeats(choice: Choice) -> int:
        seen[choice.belief] += 1
        return seen[choice.belief]

    chosen = wish.chance.shuffle(sorted(in_order, key=count_repeats)[: wish.choices - 1])
    if len(chosen) < wish.choices - 1:
        return None
    return [*chosen[: wish.answer], right, *chosen[wish.answer :]]


def _most_alike(right: Choice, wrong: Iterable[Choice]) -> list[Choice]:
    """Put first the choices that are as long as the right one, so that its length tells nothing."""
    return sorted(wrong, key=lambda choice: abs(len(choice.text) - len(right.text)))


def _list_open_steps(
    explorer: Explorer, position: Position, chance: Chance
) -> list[tuple[Move, Position]]:
    steps = chance.shuffle(explorer.list_steps(position))
    return [(move, after) for move, after in steps if not explorer.is_secret(position, after)]


def ask_allowed(explorer: Explorer, wish: Wish, position: Position) -> Made | None:
    for move, after in _list_open_steps(explorer, position, wish.chance)[:1]:
        right = Choice(explorer.move_text(move), after)
        slips = wish.chance.shuffle(
            explorer.family.questioning.list_slips(explorer.rules, position)
        )
        wrong = (Choice(explorer.move_text(slip.move), slip.after, slip.belief) for slip in slips)
        if choices := _mix(wish, right, _most_alike(right, wrong)):
            return Made(_assemble(explorer, wish, position, choices), [position])
    return None


def _wander(
    explorer: Explorer, seen: Sequence[Position], chance: Chance
) -> tuple[Move, Position] | None:
    """Make any legal move from the last of these positions, to none of them and not to a win."""
    is_won = partial(explorer.family.referee.won, explorer.rules)
    steps = _list_open_steps(explorer, seen[-1], chance)
    return next((step for step in steps if step[1] not in seen and not is_won(step[1])), None)


def ask_mistake(explorer: Explorer, wish: Wish, position: Position) -> Made | None:
    seen, choices = [position], []
    for place in range(wish.choices):
        if place == wish.answer:
            slips = wish.chance.shuffle(
                explorer.family.questioning.list_slips(explorer.rules, seen[-1])
            )
            if not (slip := next((each for each in slips if each.after not in seen), None)):
                return None
            move, after, missed = slip
        elif step := _wander(explorer, seen, wish.chance):
            move, after = step
        else:
            return None
        choices.append(Choice(explorer.move_text(move), after))
        seen.append(after)
    beliefs = ["too_strict"] * wish.answer + [""] + [missed] * (wish.choices - wish.answer - 1)
    choices = [
        choice._replace(belief=belief) for choice, belief in zip(choices, beliefs, strict=True)
    ]
    return Made(_assemble(explorer, wish, position, choices), seen[: wish.answer + 1])


def _list_wrong_results(
    explorer: Explorer, seen: Sequence[Position], moves: Sequence[Move], chance: Chance
) -> Iterator[Choice]:
    """Misplay one move, or play another in its place, and then go on as if nothing were wrong."""
    rules, referee = explorer.rules, explorer.family.referee
    for place in chance.shuffle(range(len(moves))):
        misplays = chance.shuffle(
            explorer.family.questioning.list_misplays(rules, seen[place], moves[place])
        )
        others = (
            Misplay(after, "other_move")
            for _, after in chance.shuffle(explorer.list_steps(seen[place]))
        )
        skipped = [Misplay(seen[place], "skips_one")] if moves[1:] else []
        for after, belief in *misplays, *others, *skipped:
            for later in moves[place + 1 :]:
                if not explorer.can_picture(after) or referee.objection(rules, after, later):
                    break
                after = referee.after(rules, after, later)
            else:
                if after != seen[0] and explorer.can_picture(after):
                    yield Choice(explorer.text(after), after, belief)


def ask_result(explorer: Explorer, wish: Wish, position: Position) -> Made | None:
    seen, moves = [position], []
    for _ in range(wish.by_level(1, 2, 3)):
        if not (step := _wander(explorer, seen, wish.chance)):
            return None
        moves.append(step[0])
        seen.append(step[1])
    right = Choice(explorer.text(seen[-1]), seen[-1])
    wrong = list(_list_wrong_results(explorer, seen, moves, wish.chance))
    # One misplay at most comes first, since several could all differ from the answer in one way.
    own, vague = ([c for c in wrong if (c.belief in VAGUE) == side] for side in (False, True))
    choices = _mix(wish, right, [*own[:1], *vague]) or _mix(wish, right, wrong)
    return Made(_assemble(explorer, wish, position, choices, moves), seen) if choices else None


def ask_best(explorer: Explorer, wish: Wish, position: Position) -> Made | None:
    if not (distance := explorer.distance(position)):
        return None
    right, wrong = None, list[Choice]()
    for move, after in wish.chance.shuffle(explorer.list_steps(position)):
        if (left := explorer.distance(after)) is None:
            return None
        if left >= distance:
            wrong.append(
                Choice(explorer.move_text(move), after, "dead_end" if left == inf else "detour")
            )
        elif not explorer.is_secret(position, after):
            right = Choice(explorer.move_text(move), after)
        if right and len(wrong) > wish.choices:
            break
    if not (right and (choices := _mix(wish, right, _most_alike(right, wrong)))):
        return None
    key = right.text, *map(explorer.move_text, explorer.outcome(right.after).key)
    return Made(
        replace(_assemble(explorer, wish, position, choices), key=key), [position, right.after]
    )


def _find_least_offered(wish: Wish) -> int:
    return wish.by_level(1, 3, 5)


def ask_fewest(explorer: Explorer, wish: Wish, position: Position) -> Made | None:
    numbers = range(_find_least_offered(wish), _find_least_offered(wish) + wish.choices)
    if explorer.distance(position) != (right := numbers[wish.answer]):
        return None
    choices = [
        Choice(str(n), None, "too_few" if n < right else "too_many" if n > right else "")
        for n in numbers
    ]
    key = tuple(map(explorer.move_text, explorer.outcome(position).key))
    return Made(replace(_assemble(explorer, wish, position, choices), key=key), [position])


def _prove_impossible(
    explorer: Explorer, position: Position, most: int
) -> tuple[str, dict[str, int | str]] | None:
    """Prove it by a map of up to so many positions, or else by an invariant."""
    if (mapped := map_positions(explorer.rules, position, most)) is not None:
        is_won = partial(explorer.family.referee.won, explorer.rules)
        return None if any(map(is_won, mapped)) else ("map" if len(mapped) > 1 else "stuck", {})
    why = explorer.family.questioning.find_invariant(explorer.rules, position)
    if why and (name := why.code.rpartition(".")[2]) in INVARIANTS:
        return name, {key: fact for key, fact in why.facts.items() if isinstance(fact, int | str)}
    return None


def ask_impossible(explorer: Explorer, wish: Wish, position: Position) -> Made | None:
    """The others are one move nearer the goal than `position`, as its own dead ends look."""
    rules, questioning = explorer.rules, explorer.family.questioning
    suspects = wish.chance.shuffle(after for _, after in explorer.list_steps(position))
    suspects += wish.chance.shuffle(questioning.list_suspects(rules, position))
    for suspect in filter(explorer.can_picture, suspects[:MOST_SUSPECTS]):
        proof = _prove_impossible(explorer, suspect, wish.by_level(3, 5, 8))
        if not proof or (proof[0] == "stuck" and wish.level == "hard"):
            continue
        distance = wish.by_level(2, 3, 4)
        solvable = islice(explorer.list_positions([distance], wish.chance), MOST_SUSPECTS)
        others = [each for each in solvable if explorer.is_free(each) and each != position]
        # Pictures of one size, so that the odd one does not stand out.
        others.sort(key=lambda other: abs(len(explorer.text(other)) - len(explorer.text(suspect))))
        right = Choice(explorer.text(suspect), suspect)
        if choices := _mix(
            wish, right, (Choice(explorer.text(each), each, "gives_up") for each in others)
        ):
            question = _assemble(explorer, wish, choices[0].after, choices)
            return Made(
                replace(question, proof=proof[0], facts=proof[1]), [c.after for c in choices]
            )
    return None


class Maker(NamedTuple):
    ask: Callable[[Explorer, Wish, Position], Made | None]
    distances: Callable[[Wish], Sequence[int]]  # from the goal, of the positions to ask about


def _spread(least: int, most: int) -> range:
    return range(least, most + 1)


MAKERS: dict[Kind, Maker] = {
    "allowed": Maker(ask_allowed, lambda wish: _spread(2, wish.by_level(4, 6, 8))),
    "mistake": Maker(ask_mistake, lambda wish: _spread(3, wish.by_level(6, 7, 8))),
    "result": Maker(
        ask_result, lambda wish: _spread(wish.by_level(2, 3, 4), wish.by_level(4, 6, 8))
    ),
    "best": Maker(ask_best, lambda wish: _spread(wish.by_level(2, 3, 4), wish.by_level(3, 4, 6))),
    "fewest": Maker(ask_fewest, lambda wish: [_find_least_offered(wish) + wish.answer]),
    "impossible": Maker(ask_impossible, lambda wish: [wish.by_level(3, 4, 5)]),
}
