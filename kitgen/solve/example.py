"""Choose the worked example, and how much of it the rules sheet may show."""

from collections.abc import Iterable, Iterator

from kitgen.activity.model import Activity, Rules
from kitgen.errors import NoKey
from kitgen.messages import message
from kitgen.play.deal import Deal, Outcome, Verdict
from kitgen.play.lesson import SHOWN_MOVES, Lesson, lesson
from kitgen.play.replay import replay
from kitgen.progress import Progress
from kitgen.solve.levels import sample
from kitgen.solve.prove import prove_named_deal, require_playable
from kitgen.solve.symmetry import canonical_form


def _candidates(activity: Activity, progress: Progress) -> Iterator[Deal]:
    """Offer worked examples: the file's own first, then short deals."""
    if activity.example:
        yield require_playable(prove_named_deal(activity.rules, activity.example, progress))
    solved = sample(activity, progress=progress)
    for number, start, key in sorted(solved, key=lambda deal: (len(deal[2]) < 2, len(deal[2]))):
        yield Deal(str(number), start, Outcome(Verdict.SOLVED, key))


def example_for(activity: Activity, dealt: Iterable[Deal], progress: Progress) -> Deal:
    """Pick a worked example that is none of the puzzles dealt."""
    puzzles = {canonical_form(activity.rules, deal.start) for deal in dealt}
    for example in _candidates(activity, progress):
        if canonical_form(activity.rules, example.start) not in puzzles:
            return example
    raise NoKey(message("deal.no_example", activity=activity.name))


def lesson_for(rules: Rules, example: Deal, dealt: Iterable[Deal]) -> Lesson:
    """Stop the worked example short of any position that a player is asked to solve."""
    steps = replay(rules, example.start, example.key)
    puzzles = {canonical_form(rules, deal.start) for deal in dealt}
    reached = (s.number for s in steps[:SHOWN_MOVES] if canonical_form(rules, s.after) in puzzles)
    return lesson(rules, steps, next(reached, len(steps)))
