"""Choose the worked example, and how much of it the rules sheet may show."""

from collections.abc import Iterator, Sequence
from itertools import chain, takewhile

from kitgen.errors import NoKey
from kitgen.families.cards.model import Activity, Rules, as_dealt
from kitgen.families.cards.rules.view import view
from kitgen.messages import message
from kitgen.progress import Progress
from kitgen.puzzle.deal import Deal, Outcome, Verdict
from kitgen.puzzle.example import MOST_SHOWN, Example
from kitgen.puzzle.replay import replay
from kitgen.solve.leaks import positions_played, secret_positions
from kitgen.solve.levels import sample
from kitgen.solve.prove import prove_named_deal, require_playable
from kitgen.solve.solvers import quick_solve


def example_for(
    activity: Activity, dealt: Sequence[Deal], progress: Progress, *, lasting: bool = False
) -> Example:
    """Pick the first example that gives none of these keys away, or the most that is safe of one.

    A `lasting` example must leave room for deals still to be chosen.
    """
    rules, best = activity.rules, None
    own, small = _authors(activity, progress), _two_disks(rules, progress)
    for deal in chain(*((small, own) if lasting else (own, small)), _sampled(activity, progress)):
        example = Example(deal, safe_moves(rules, deal, dealt, progress))
        if example.shown == min(MOST_SHOWN, len(deal.key)):
            return example
        if example.shown > (best.shown if best else 0):
            best = example
    if not best:
        raise NoKey(message("deal.no_example", activity=activity.name))
    return best


def safe_moves(rules: Rules, example: Deal, dealt: Sequence[Deal], progress: Progress) -> int:
    """Count the first moves of an example that give none of these keys away."""
    taught = list(positions_played(rules, example, MOST_SHOWN))
    secret = set()
    for deal in dealt:
        progress.poll()
        secret |= set(secret_positions(rules, deal, set(taught)))
        if taught[0] in secret:
            break
    return len(list(takewhile(lambda position: position not in secret, taught)))


def _authors(activity: Activity, progress: Progress) -> Iterator[Deal]:
    if activity.example:
        yield require_playable(prove_named_deal(activity.rules, activity.example, progress))


def _two_disks(rules: Rules, progress: Progress) -> Iterator[Deal]:
    """Teach a tower on its two smallest disks, since every path of a whole one meets the rest."""
    pegs = [p for p in rules.piles if p.deal == "legal" and p.index not in rules.goal.piles]
    if pegs and rules.deck.ranks > 2 and rules.goal.kind in ("empty", "all_on"):
        piles = tuple(rules.deck.faces[1::-1] if pile is pegs[0] else () for pile in rules.piles)
        start = as_dealt(rules, piles)
        if (outcome := quick_solve(rules, start, progress)).key:
            yield Deal("example", start, outcome)


def _sampled(activity: Activity, progress: Progress) -> Iterator[Deal]:
    """Offer short deals, and then the ends of their keys."""
    solved = sorted(sample(activity, progress=progress), key=lambda s: (len(s[2]) < 2, len(s[2])))
    # Where every start looks the same, any opening is that of the players' own deal.
    looks = {view(activity.rules, start).piles for _, start, _ in solved}
    for number, start, key in solved if len(looks) > 1 or len(solved) == 1 else ():
        yield Deal(str(number), start, Outcome(Verdict.SOLVED, key))
    for last in 2, 1:
        for _, start, key in solved:
            if len(key) > last:
                step = replay(activity.rules, start, key)[-last]
                yield Deal(None, step.before, Outcome(Verdict.SOLVED, key[-last:]))
