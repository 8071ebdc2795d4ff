"""Turn what a round works with into what the class file holds, and back."""

from collections.abc import Mapping
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from kitgen.classroom.class_file import Round, StoredDeal
from kitgen.classroom.reading import damaged
from kitgen.errors import BadInput
from kitgen.library.load import restore
from kitgen.messages import message
from kitgen.printing.options import PrintOptions, resolve_options
from kitgen.puzzle.deal import Deal, Outcome, Verdict
from kitgen.puzzle.example import MOST_SHOWN, Example
from kitgen.puzzle.game import Activity, Rules
from kitgen.puzzle.replay import replay


def stored_options(folder: Path, options: PrintOptions) -> dict[str, Any]:
    """Name a font that is inside the class's folder from there, so that the class can be moved."""
    font, home = options.font, folder.absolute()
    if font and Path(font).is_relative_to(home):
        font = Path(font).relative_to(home).as_posix()
    return asdict(replace(options, font=font, preview=False))


def restored_options(folder: Path, *layers: Mapping[str, Any]) -> PrintOptions:
    options = resolve_options(*layers)
    return replace(options, font=options.font and str(folder.absolute() / options.font))


def activity_of(folder: Path, past: Round) -> Activity:
    try:
        return restore(past.activity, past.source)
    except BadInput as error:
        raise damaged(folder, error.problem) from None


def stored_deal(rules: Rules, deal: Deal) -> StoredDeal:
    return StoredDeal(
        name=deal.name,
        level=deal.level,
        start=rules.family.notation.layout_text(rules, deal.start),
        key=[rules.family.notation.move_text(rules, move) for move in deal.key],
        shortest=deal.outcome.shortest,
        no_peek=deal.outcome.no_peek,
    )


def restored_deal(folder: Path, rules: Rules, stored: StoredDeal, is_whole: bool = True) -> Deal:
    try:
        start = rules.family.notation.parse_layout(rules, stored.start, is_whole=is_whole)
        key = tuple(rules.family.notation.parse_move(rules, move) for move in stored.key)
        if not replay(rules, start, key):
            raise BadInput(message("class_file.no_moves"))
    except BadInput as error:
        cause = message("class_file.bad_deal", name=stored.name, cause=error.problem)
        raise damaged(folder, cause) from None
    return Deal(
        stored.name,
        start,
        Outcome(Verdict.SOLVED, key, stored.shortest, stored.no_peek),
        stored.level,
    )


def restored_examples(folder: Path, rules: Rules, past: Round) -> list[Example]:
    """Give a round's example, and then any that it had before."""
    shown = [(past.example, past.shown), *((old, MOST_SHOWN) for old in past.withdrawn_examples)]
    return [
        Example(restored_deal(folder, rules, stored, is_whole=False), min(most, len(stored.key)))
        for stored, most in shown
    ]
