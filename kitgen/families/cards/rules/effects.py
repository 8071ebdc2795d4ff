"""What a move does, what then happens by itself, and which moves a key prints as one line."""

from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple

from kitgen.puzzle.deal import Step
from ..model import Card, Cards, Move, MoveKind, Position, Rules
from .building import is_suited_run, renumber_ranks


class ByItself(NamedTuple):
    """What follows a move, in this order. None of it is a move."""

    finished: tuple[int, ...] = ()  # the piles that a finished run left
    refills: Cards = ()
    turned_up: Cards = ()


NOTHING = ByItself()


def after(rules: Rules, position: Position, move: Move) -> Position:
    return make_move(rules, position, move)[0]


def make_move(rules: Rules, position: Position, move: Move) -> tuple[Position, ByItself]:
    piles, down, redeals = list(position.piles), position.face_down, position.redeals
    piles[move.source] = piles[move.source][: -len(move.cards)]
    for cards, source in move.also:
        piles[source] = piles[source][: -len(cards)]
    landed = [move.target]
    if move.kind is MoveKind.TRANSFER or move.kind is MoveKind.TURN:
        piles[move.target] += move.cards
    elif move.kind is MoveKind.REDEAL:
        piles[move.target] += move.cards[::-1]
        redeals += rules.piles[move.target].rule.redeals != "unlimited"
    elif move.kind is MoveKind.ROW:
        landed = [pile.index for pile in rules.row[: len(move.cards)]]
        for target, card in zip(landed, move.cards, strict=True):
            piles[target] += (card,)
    elif move.kind is MoveKind.REMOVAL:
        landed = []
    by_itself = NOTHING
    if rules.moves_cards_by_itself or any(down):
        down, by_itself = _apply_side_effects(rules, position, move, piles, landed)
    return Position(tuple(piles), down, redeals, position.lowest), by_itself


def _apply_side_effects(
    rules: Rules, position: Position, move: Move, piles: list[Cards], landed: list[int]
) -> tuple[tuple[int, ...], ByItself]:
    """Change the piles by what follows a move. Give how many of each are then face down."""
    down, sources = list(position.face_down), [move.source, *[each.source for each in move.also]]

    ranks, finished = rules.deck.ranks, []
    for index in landed:
        if rules.piles[index].rule.runs_leave and len(piles[index]) - down[index] >= ranks:
            run = renumber_ranks(rules, position, piles[index][-ranks:])
            if is_suited_run(rules, rules.piles[index], run):
                piles[index] = piles[index][:-ranks]
                finished.append(index)

    refills: Cards = ()
    for index in sorted(sources) + finished:
        if (feeder := rules.piles[index].refill) is not None and not piles[index]:
            piles[index], piles[feeder] = piles[feeder][-1:], piles[feeder][:-1]
            down[feeder] = min(down[feeder], len(piles[feeder]))
            refills += piles[index]

    turned_up: Cards = ()
    for pile in compress(rules.piles, position.face_down):
        index = pile.index
        if 0 < down[index] == len(piles[index]) and not any(piles[n] for n in pile.covered_by):
            down[index] -= 1
            turned_up += piles[index][-1:]

    for row in rules.closing_rows:
        order = sorted(range(row.start, row.stop), key=lambda index: not piles[index])
        piles[row], down[row] = [piles[n] for n in order], [down[n] for n in order]

    if not (finished or refills or turned_up):
        return tuple(down), NOTHING
    return tuple(down), ByItself(tuple(finished), refills, turned_up)


def merge_stock_turns(steps: Sequence[Step]) -> list[Step]:
    """Take turns of the stock together, up to a redeal or a card that is used, and renumber."""
    lines: list[Step] = []
    shown = set[Card]()
    for step in steps:
        goes_on = lines and lines[-1].move.kind is MoveKind.TURN
        # "Until this card shows" would stop too soon at its twin.
        is_clear = step.move.kind is MoveKind.REDEAL or (
            step.move.kind is MoveKind.TURN and step.move.cards[-1] not in shown
        )
        if goes_on and is_clear:
            lines[-1] = Step(len(lines), step.move, lines[-1].before, step.after, step.by_itself)
        else:
            lines.append(Step(len(lines) + 1, step.move, step.before, step.after, step.by_itself))
            shown.clear()
        shown.add(step.move.cards[-1])
    return lines


def only_looks(line: Step) -> bool:
    """See if a line goes right round the stock, and changes nothing."""
    return line.move.kind is MoveKind.REDEAL and line.before == line.after
