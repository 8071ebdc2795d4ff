"""Keep a class's worked examples and its keys apart, over all of its rounds."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from kitgen.classroom.class_file import Round, StoredDeal
from kitgen.classroom.restoring import restored_deal, restored_examples
from kitgen.errors import BadInput, NoKey
from kitgen.progress import Progress
from kitgen.puzzle.deal import Deal
from kitgen.puzzle.example import Example
from kitgen.puzzle.game import Activity, Form
from kitgen.solve.example import example_for
from kitgen.solve.leaks import gives_away, taught_positions


class History(NamedTuple):
    """What a class has been handed of one game."""

    issued: list[tuple[Deal, Sequence[int]]]  # under these very rules, with who had each deal
    keys: list[Deal]  # those, and any from a game that plays alike
    taught: set[Form]  # the positions that its examples have moved from


def class_history(
    folder: Path, rounds: Sequence[Round], activity: Activity, progress: Progress
) -> History:
    """Replay every deal and example that the class has had."""
    rules, history = activity.rules, History([], [], set())
    versions = [version for past in rounds for version in past.versions]
    for done, past in enumerate(versions):
        same_rules = past.has_rules_of(activity)
        # An edit may only have changed a suit's shape, so other rounds count while they replay.
        with suppress(*(() if same_rules else (BadInput,))):
            history.taught.update(taught_positions(rules, restored_examples(folder, rules, past)))
            for issue in *past.withdrawn, *past.issues:
                progress.step("history", done, len(versions))
                history.keys.append(restored_deal(folder, rules, issue.deal))
                if same_rules:
                    history.issued.append((history.keys[-1], issue.ids))
    return history


def class_example(
    activity: Activity, history: History, dealt: Sequence[Deal], progress: Progress
) -> Example:
    """Pick an example that spares every key, or failing that all that are still secret."""
    with suppress(NoKey):
        return example_for(activity, [*history.keys, *dealt], progress, lasting=True)
    secret = [deal for deal in history.keys if not gives_away(activity.rules, history.taught, deal)]
    return example_for(activity, [*secret, *dealt], progress, lasting=True)


def withdrawn_examples(old: Round, in_use: StoredDeal, shown: int) -> list[StoredDeal]:
    """List what a round's rules showed before it was built again, and show no longer."""
    still_shown = old.example == in_use and min(old.shown, len(in_use.key)) <= shown
    return old.withdrawn_examples if still_shown else [*old.withdrawn_examples, old.example]
