"""The mistakes that people make with cards, disks and beads, and how a tower grows."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations, permutations

from kitgen.puzzle.question import Growth, Misplay, Questioning, Slip
from kitgen.wording.language import Language
from .model import Lifted, Move, MoveKind, Position, Rules, view
from .rules.building import Objection, is_run, suits_fit
from .rules.effects import after
from .rules.pile_roles import has_transfers
from .rules.referee import list_removals, make_removal, objection
from .teaching.lesson import ShownMove
from .wording.moves import lifted_words, name_both_piles, short_move
from .wording.pieces import piece_word
from .wording.reasons import reason_words

BELIEFS = {
    Objection.WRONG_RANK: "any_rank",
    Objection.WRONG_SUIT: "any_suit",
    Objection.CANNOT_START: "any_start",
    Objection.FULL: "any_room",
    Objection.WRONG_TOTAL: "any_total",
}


def _force(position: Position, move: Move) -> Position:
    """Make a move whatever the rules say, and from any depth."""
    piles = list(position.piles)
    for cards, source in move.lifted:
        piles[source] = tuple(card for card in piles[source] if card not in cards)
    if move.kind is MoveKind.TRANSFER:
        piles[move.target] += move.cards
    return replace(position, piles=tuple(piles))


def _close_gaps(rules: Rules, position: Position) -> Position:
    piles = list(position.piles)
    for row in rules.closing_rows:
        piles[row] = sorted(piles[row], key=lambda cards: not cards)
    return replace(position, piles=tuple(piles))


def _put_on_top(position: Position, lifted: Lifted) -> Position:
    return _force(position, Move(lifted.cards, lifted.source, lifted.source))


def _list_transfer_slips(rules: Rules, position: Position) -> Iterator[tuple[Move, str]]:
    for source, target in permutations(range(len(position)), 2):
        cards, below, pile = position[source], position[target][-1:], rules.piles[target]
        for count in range(1, len(cards) + 1):
            move = Move(cards[-count:], source, target)
            if (reason := objection(rules, position, move)) in BELIEFS:
                if pile.rule.closes_gaps and not below:
                    continue  # there is no such pile any more
                has_second_fault = {
                    Objection.WRONG_RANK: below and not suits_fit(pile, below[0], move.cards[0]),
                    Objection.FULL: not is_run(rules, pile, (*below, *move.cards)),
                }
                if not has_second_fault.get(reason):
                    yield move, BELIEFS[reason]
        if len(cards) > 1:
            buried = Move(cards[-2:-1], source, target)
            if not objection(rules, _put_on_top(position, buried.lifted[0]), buried):
                yield buried, "any_depth"


def _list_removal_slips(rules: Rules, position: Position) -> Iterator[tuple[Move, str]]:
    for move in list_removals(rules, position):
        if move.also and objection(rules, position, move) is Objection.WRONG_TOTAL:
            yield move, "any_total"
    total = rules.removal and rules.removal.total
    every = [
        Lifted((card,), source) for source, cards in enumerate(position) for card in cards[-2:]
    ]
    for first, second in combinations(every, 2):
        move = make_removal(first, second)
        adds_up = first.cards[0].rank + second.cards[0].rank == total
        is_covered = objection(rules, position, move) in (Objection.COVERED, Objection.NOT_ON_TOP)
        if adds_up and is_covered and first.source != second.source:
            yield move, "any_depth"


def list_slips(rules: Rules, position: Position) -> Iterator[Slip]:
    # A slip names its cards, so twins in one pile would make it unclear.
    if any(len(set(cards)) < len(cards) for cards in position):
        return
    for move, belief in (
        *_list_transfer_slips(rules, position),
        *_list_removal_slips(rules, position),
    ):
        yield Slip(move, _close_gaps(rules, _force(position, move)), belief)


def list_misplays(rules: Rules, position: Position, move: Move) -> Iterator[Misplay]:
    held = position[move.source]
    if move.kind is MoveKind.TRANSFER and len(held) > len(move.cards):
        more = move._replace(cards=held[-len(move.cards) - 1 :])
        reached, pile = after(rules, position, more), rules.piles[move.target]
        if len(reached[move.target]) <= (pile.capacity or len(rules.deck.cards)):
            yield Misplay(reached, "moves_all")


def list_growths(rules: Rules) -> list[Growth]:
    """Where a whole tower must move from the first peg to another, add a disk at a time."""
    deck = rules.deck
    if deck.pieces != "disks" or rules.goal.kind != "all_on" or 0 in rules.goal.piles:
        return []

    def stack(count: int) -> str:
        return " ".join(deck.card(rank, deck.suits[0]).name for rank in range(count, 0, -1))

    def label(language: Language) -> str:
        return language.say("growth.pieces", piece=piece_word(language, deck))

    sizes = [({"deck": {"ranks": max(count, deck.ranks)}}, stack(count)) for count in range(1, 6)]
    return [Growth("disks", label, sizes, stack(deck.ranks))]


def write_move(language: Language, rules: Rules, move: Move) -> str:
    """Name the piles in words, since a question has no room to explain bare numbers."""
    if move.kind is not MoveKind.TRANSFER:
        return short_move(language, rules, move)
    cards, piles = lifted_words(language, rules, move), name_both_piles(language, rules, move)
    name = "move.group_onto_pile" if move.cards[1:] else "move.onto_pile"
    return language.say(name, cards=cards, card=cards, **piles).rstrip(".")


def explain_slip(language: Language, rules: Rules, position: Position, move: Move) -> str:
    shown = ShownMove(move, view(rules, position), objection=objection(rules, position, move))
    return reason_words(language, rules, shown)


QUESTIONING = Questioning(
    list_slips,
    list_misplays,
    list_growths=list_growths,
    lengths_vary=has_transfers,
    write_move=write_move,
    explain_slip=explain_slip,
)
