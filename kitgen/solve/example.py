"""Choose the worked example, and keep it from giving a key away.

Of any key, a player's page may show the winning move at most, and nothing of a one-move key. So
the example moves from no position that a key passes through sooner, even up to symmetry.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, takewhile

from kitgen import progress
from kitgen.errors import NoKey
from kitgen.messages import message
from kitgen.puzzle.deal import MOST_SHOWN, Deal, Example, Outcome, Verdict, play, replay
from kitgen.puzzle.game import Activity, Form, Move, Position, Rules, View
from kitgen.solve.levels import sample_deals
from kitgen.solve.prove import prove_named_deal, require_playable
from kitgen.solve.solvers import quick_solve

MOST_DETOURS = 20  # first moves that are tried, for an example that teaches more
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
    return bool(taught) and not taught.isdisjoint(secret_positions(rules, deal, taught))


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


def example_for(activity: Activity, dealt: Sequence[Deal], *, lasting: bool = False) -> Example:
    """Pick the first example that gives none of these keys away, or the most that is safe of one.

    A `lasting` example must leave room for deals still to be chosen.
    """
    rules, best = activity.rules, None
    own, small = _authors_example(activity), _small_example(rules)
    preferred = chain(small, own) if lasting else chain(own, small)
    for deal in chain(preferred, _sampled_examples(activity)):
        example = Example(deal, safe_moves(rules, deal, dealt))
        if example.shown == min(MOST_SHOWN, len(deal.key)):
            return example
        if example.shown > (best.shown if best else 0):
            best = example
    if not (best or dealt or activity.deals or sample_deals(activity)):
        raise NoKey(message("deal.none_solved", activity=activity.name))
    if not best:
        raise NoKey(message("deal.no_example", activity=activity.name))
    return best


def safe_moves(rules: Rules, example: Deal, dealt: Sequence[Deal]) -> int:
    """Count the first moves of an example that give none of these keys away."""
    taught = list(positions_played(rules, example, MOST_SHOWN))
    secret: set[Form] = set()
    for deal in dealt:
        progress.poll()
        secret.update(secret_positions(rules, deal, set(taught)))
        if taught[0] in secret:
            break
    return len(list(takewhile(lambda position: position not in secret, taught)))


def _authors_example(activity: Activity) -> Iterator[Deal]:
    if activity.example:
        yield require_playable(prove_named_deal(activity.rules, activity.example))


def _small_example(rules: Rules) -> Iterator[Deal]:
    start = rules.family.small_start(rules)
    if start is not None and (outcome := quick_solve(rules, start)).key:
        yield Deal("example", start, outcome)


def _count_untaught(rules: Rules, start: Position, key: Sequence[Move]) -> int:
    return rules.family.count_untaught(rules, play(rules, start, key[:MOST_SHOWN]))


def _add_detours(rules: Rules, deals: Sequence[Deal]) -> Iterator[Deal]:
    """Where even the first deal's key leaves something untaught, try other first moves."""
    referee, untaught = rules.family.referee, _count_untaught(rules, deals[0].start, deals[0].key)
    if not untaught:
        return
    openings = ((deal, move) for deal in deals for move in referee.legal_moves(rules, deal.start))
    for deal, move in islice(openings, MOST_DETOURS):
        rest = quick_solve(rules, referee.after(rules, deal.start, move)).key
        if rest and _count_untaught(rules, deal.start, (move, *rest)) < untaught:
            yield Deal(deal.name, deal.start, Outcome(Verdict.SOLVED, (move, *rest)))


def _sampled_examples(activity: Activity) -> Iterator[Deal]:
    """Offer short deals, first those that teach the most, and then the ends of their keys."""

    def rank(deal: Deal) -> tuple[bool, int, int]:
        return (
            len(deal.key) < 2,
            _count_untaught(activity.rules, deal.start, deal.key),
            len(deal.key),
        )

    deals = sorted(sample_deals(activity), key=rank)
    # Where every start looks the same, any opening is that of the players' own deal.
    views = {activity.family.referee.view(activity.rules, deal.start) for deal in deals}
    if len(views) > 1 or len(deals) == 1:
        yield from _add_detours(activity.rules, deals)
        yield from deals
    for last in 2, 1:
        for deal in deals:
            if len(deal.key) > last:
                step = replay(activity.rules, deal.start, deal.key)[-last]
                yield Deal(None, step.before, Outcome(Verdict.SOLVED, deal.key[-last:]))
