"""Solve deals, and give their keys without making a kit."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Literal, NamedTuple

from kitgen import progress
from kitgen.errors import NoKey, bad_input, check_number
from kitgen.library.load import load
from kitgen.messages import message
from kitgen.puzzle.deal import Deal, deal_json, explain_unsolvable, printed_lines
from kitgen.puzzle.game import Game
from kitgen.sheets.key_parts import key_summary
from kitgen.solve.prove import prove_layout, prove_name_or_number
from kitgen.solve.solvers import DEFAULT_BOUND
from kitgen.storage.package_data import DEFAULT_LANGUAGE
from kitgen.wording.captions import read_deal_name
from kitgen.wording.language import load_language


class FoundKey(NamedTuple):
    solved: bool
    # A front end shows one of these two, and each takes a while for many long keys.
    write_text: Callable[[], str]
    make_json: Callable[[], dict[str, Any]]


class KeyReport(NamedTuple):
    keys: list[FoundKey]
    verdict: NoKey | None  # set when a deal has no key


def find_keys(
    name: str, starts: Sequence[tuple[Literal["deal", "layout"], str]], bound: int | None
) -> KeyReport:
    check_number("bound", bound, 1)
    activity, found = load(name), list[FoundKey]()
    bound = bound or DEFAULT_BOUND
    if not starts:
        example = activity.deals[0].name if activity.deals else 1
        raise bad_input("request.no_deal", field="deal", example=example)
    for kind, text in starts:
        progress.step("solving", len(found), len(starts))
        if kind == "deal":
            deal = prove_name_or_number(activity, read_deal_name(text), bound)
        else:
            deal = prove_layout(activity, text, bound)
        write_text = partial(_write_key, activity.game, deal)
        found.append(FoundKey(deal.solved, write_text, partial(deal_json, activity.rules, deal)))
    keyless = sum(not key.solved for key in found)
    problem = message("verdict.keyless", keyless=keyless, asked=len(found))
    return KeyReport(found, NoKey(problem) if keyless else None)


def _write_key(game: Game, deal: Deal) -> str:
    rules, language = game.rules, load_language(DEFAULT_LANGUAGE)
    verdict = message(
        f"verdict.{deal.outcome.verdict}",
        deal=message("deal.named", name=deal.name) if deal.name else message("verdict.layout"),
        visited=deal.outcome.visited,
        why=explain_unsolvable(deal.outcome),
        summary=key_summary(language, game, deal) if deal.solved else "",
    )
    lines = [str(verdict), f"  Start: {rules.family.notation.layout_text(rules, deal.start)}"]
    for number, line in enumerate(printed_lines(rules, deal) if deal.solved else (), start=1):
        lines.append(f"  {number}. {rules.family.sentences.line_words(language, rules, line)}")
    return "\n".join(lines)
