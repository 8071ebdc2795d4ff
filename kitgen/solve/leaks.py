"""Keep the worked example from giving a key away.

Of any key, a player's page may show the winning move at most, and nothing of a one-move key. So
the example moves from no position that a key passes through sooner, even up to symmetry.
"""

from collections.abc import Iterable, Iterator

from kitgen.puzzle.deal import Deal
from kitgen.puzzle.example import Example
from kitgen.puzzle.game import Form, Rules, View

MOST_PASSED_OVER = 200  # in a row, before it is clear that the example touches every key


def _views_before(rules: Rules, deal: Deal, moves: int) -> Iterator[View]:
    """Give what a player sees before each of a key's first moves."""
    referee, position = rules.family.referee, deal.start
    for move in deal.key[:moves]:
        yield referee.view(rules, position)
        position = referee.after(rules, position, move)


def positions_played(rules: Rules, deal: Deal, moves: int) -> Iterator[Form]:
    for view in _views_before(rules, deal, moves):
        yield rules.family.referee.canonical_form(rules, view)


def taught_positions(rules: Rules, examples: Iterable[Example]) -> set[Form]:
    return {seen for e in examples for seen in positions_played(rules, e.deal, e.shown)}


def gives_away(rules: Rules, taught: set[Form], deal: Deal) -> bool:
    return not taught.isdisjoint(secret_positions(rules, deal, taught))


def secret_positions(rules: Rules, deal: Deal, like: set[Form]) -> Iterator[Form]:
    """Give the positions whose moves must not be shown, leaving out any unlike all of `like`."""
    all_but_the_winning_move = max(1, len(deal.key) - 1)
    views = _views_before(rules, deal, all_but_the_winning_move)
    for view in rules.family.views_like(rules, views, like):
        yield rules.family.referee.canonical_form(rules, view)


def filter_secret(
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
