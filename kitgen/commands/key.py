"""Solve deals, and give their keys without making a kit."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Literal, NamedTuple

from kitgen import progress
from kitgen.errors import NoKey, bad_input, check_number
from kitgen.library.load import load
from kitgen.messages import Message, message
from kitgen.puzzle.deal import Deal, deal_json, explain_unsolvable, printed_lines
from kitgen.puzzle.game import Game, Rules
from kitgen.sheets.key_parts import key_summary
from kitgen.solve.prove import prove_layout, prove_name_or_number
from kitgen.solve.solvers import DEFAULT_BOUND
from kitgen.storage.package_data import DEFAULT_LANGUAGE
from kitgen.wording.captions import read_deal_name
from kitgen.wording.language import Language, load_language


class FoundKey(NamedTuple):
    solved: bool
    verdict: Message
    start: str  # as a layout
    # A front end shows one of these two, and each takes a while for many long keys.
    write_moves: Callable[[], list[str]]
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
        found.append(_describe_key(activity.game, deal))
    keyless = sum(not key.solved for key in found)
    problem = message("verdict.keyless", keyless=keyless, asked=len(found))
    return KeyReport(found, NoKey(problem) if keyless else None)


def _describe_key(game: Game, deal: Deal) -> FoundKey:
    rules, language = game.rules, load_language(DEFAULT_LANGUAGE)
    verdict = message(
        f"verdict.{deal.outcome.verdict}",
        deal=message("deal.named", name=deal.name) if deal.name else message("verdict.layout"),
        visited=deal.outcome.visited,
        why=explain_unsolvable(deal.outcome),
        summary=key_summary(language, game, deal) if deal.solved else "",
    )
    start = rules.family.notation.layout_text(rules, deal.start)
    write_moves = partial(_write_moves, language, rules, deal)
    return FoundKey(deal.solved, verdict, start, write_moves, partial(deal_json, rules, deal))


def _write_moves(language: Language, rules: Rules, deal: Deal) -> list[str]:
    lines = printed_lines(rules, deal) if deal.solved else ()
    return [rules.family.sentences.line_words(language, rules, line) for line in lines]
