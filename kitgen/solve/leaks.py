"""Keep the worked example from giving a key away.

Of any key, a player's page may show the winning move at most, and nothing of a one-move key. So
the example moves from no position that a key passes through sooner, even in another guise.
"""

from collections.abc import Iterable, Iterator

from kitgen.families.cards.model import Position, Rules
from kitgen.families.cards.rules.effects import after
from kitgen.families.cards.rules.symmetry import Form, canonical_form
from kitgen.families.cards.rules.view import view
from kitgen.puzzle.deal import Deal
from kitgen.puzzle.example import Example

MOST_PASSED_OVER = 200  # in a row, before it is clear that the example touches every key


def positions_played(rules: Rules, deal: Deal, moves: int) -> Iterator[Form]:
    """Give the table before each of a key's first moves, as a player could recognise it."""
    position: Position = deal.start
    for move in deal.key[:moves]:
        yield canonical_form(rules, view(rules, position).piles)
        position = after(rules, position, move)


def taught_positions(rules: Rules, examples: Iterable[Example]) -> set[Form]:
    return {seen for e in examples for seen in positions_played(rules, e.deal, e.shown)}


def gives_away(rules: Rules, taught: set[Form], deal: Deal) -> bool:
    return not taught.isdisjoint(secret_positions(rules, deal, taught))


def secret_positions(rules: Rules, deal: Deal, like: set[Form]) -> Iterator[Form]:
    """Give the positions whose moves must not be shown, leaving out any unlike all of `like`."""
    # Comparing the piles' sizes first spares a long key most of the work.
    sizes = {tuple(sorted(map(len, puzzle))) for puzzle in like}
    most_seen = max(map(sum, sizes), default=0)
    stays_in_sight = not (
        rules.removal or rules.waste or any(p.rule.runs_leave for p in rules.piles)
    )
    position, all_but_the_winning_move = deal.start, max(1, len(deal.key) - 1)
    for move in deal.key[:all_but_the_winning_move]:
        seen = view(rules, position).piles
        if stays_in_sight and sum(map(len, seen)) > most_seen:
            return
        if tuple(sorted(map(len, seen))) in sizes:
            yield canonical_form(rules, seen)
        position = after(rules, position, move)


def kept_secret(
    rules: Rules, deals: Iterable[Deal], taught: set[Form], passed_over: list[Deal]
) -> Iterator[Deal]:
    """Yield the deals that nothing taught gives away, and put the others in `passed_over`."""
    in_a_row = 0
    for deal in deals:
        if not gives_away(rules, taught, deal):
            in_a_row = 0
            yield deal
            continue
        passed_over.append(deal)
        if (in_a_row := in_a_row + 1) == MOST_PASSED_OVER:
            return
