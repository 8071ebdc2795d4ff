"""A family is a kind of puzzle. This is all that the rest of kitgen knows of one."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from kitgen.puzzle.deal import Step
from kitgen.puzzle.game import Form, Move, OwnGame, OwnRules, Position, View
from kitgen.puzzle.logic import FileFormat, FollowedRecord, Notation, Referee, Solver
from kitgen.puzzle.presentation import Materials, PageChoices, Pictures, Sentences, Teaching
from kitgen.puzzle.question import Questioning


@dataclass(frozen=True, eq=False)
class Family:
    file: FileFormat
    referee: Referee
    notation: Notation
    sentences: Sentences
    pictures: Pictures
    teaching: Teaching
    materials: Materials

    # A family may leave out all of the rest.
    page_choices: Callable[[OwnGame], PageChoices] = lambda game: PageChoices()
    questioning: Questioning = field(default_factory=Questioning)
    solver_for: Callable[[OwnRules], Solver] | None = None  # in place of breadth-first search
    # Gives `after`, and what then happened with no move, for a key to mention.
    make_move: Callable[[OwnRules, Position, Move], tuple[Position, Any]] | None = None
    # Takes together the steps that a key prints as one line.
    key_lines: Callable[[Sequence[Step]], Sequence[Step]] = lambda steps: steps
    # Reads a record as people write it, and not only one whole move at a time.
    follow_record: Callable[[OwnGame, Position, str], FollowedRecord] | None = None
    # A start with fewer pieces, to teach on where every whole deal's key meets the rest.
    small_start: Callable[[OwnRules], Position | None] = lambda rules: None
    # Counts what an example's opening leaves untaught. The fewer, the better an example it is.
    count_untaught: Callable[[OwnRules, Sequence[Step]], int] = lambda rules, steps: 0
    # Passes over views that plainly have none of these forms, to spare a long key the work.
    views_like: Callable[[OwnRules, Iterable[View], set[Form]], Iterable[View]] = (
        lambda rules, views, forms: views
    )
