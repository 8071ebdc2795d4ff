"""Work out which of a round's rules, mats and cards the class already has."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from typing import Any

from kitgen.classroom.class_file import Round
from kitgen.printing.options import resolve_options
from kitgen.printing.plan import (
    REUSABLE,
    Part,
    PrintPlan,
    SheetKind,
    joined_variant,
    variant_name,
    variant_options,
)
from kitgen.storage.languages import DEFAULT_LANGUAGE
from kitgen.storage.manifest import digest

_SHAPING = ("paper", "card_size", "mono", "large_print")


def editions(issued: Round) -> dict[str, str]:
    """Digest all that shapes each part, so that equal digests mean interchangeable paper."""
    found = {}
    languages = sorted({code for sheet in issued.issues for code in sheet.languages.values()})
    for variant in sorted({"", *(sheet.variant for sheet in issued.issues)}):
        options = asdict(variant_options(resolve_options(issued.options), variant))
        for sheet, edition in _editions(issued, options).items():
            found[variant_name(sheet, variant)] = edition
        for code in languages:
            own = _digest([found[variant_name(SheetKind.RULES, variant)], *_wording(issued, code)])
            found[variant_name(SheetKind.RULES, joined_variant(variant, code))] = own
    return found


def _editions(issued: Round, options: Mapping[str, Any]) -> dict[SheetKind, str]:
    source = {key: value for key, value in issued.source.items() if key != "translations"}
    style, format_message = (
        [options[name] for name in _SHAPING],
        _wording(issued, options["language"]),
    )
    backs = [bool(options["duplex"]), options["fold"]]
    shaping = {
        SheetKind.RULES: [source, issued.example.start, issued.shown, style, *format_message],
        SheetKind.CARDS: [source["deck"], style[1:], backs],
        SheetKind.MATS: [
            source["deck"],
            source["piles"],
            source["goal"],
            source.get("mat"),
            style[1:],
            *format_message,
        ],
    }
    if options["own_cards"]:
        shaping = {
            SheetKind.RULES: shaping[SheetKind.RULES],
            SheetKind.LABELS: shaping[SheetKind.MATS],
        }
    return {part: _digest(facts) for part, facts in shaping.items()}


def _wording(issued: Round, code: str) -> list[object]:
    """Give all that a language adds. English adds nothing, as it did not in release 0.1.0."""
    added: list[object] = [] if code == DEFAULT_LANGUAGE else [code]
    if authors := issued.source.get("translations", {}).get(code):
        added.append(authors)
    return added


def _digest(facts: object) -> str:
    return digest(json.dumps(facts, sort_keys=True).encode())[:16]


def _tables_with(past: Round, sheet: SheetKind, edition: str) -> set[int]:
    tables = ((i.group, i.variant) for i in past.issues if i.group)
    return {
        n for n, variant in tables if past.editions.get(variant_name(sheet, variant)) == edition
    }


def _copies_of_rules(past: Round, part: Part, edition: str) -> int:
    """Count the copies that a round had of some rules: one a table, or one for each reader."""
    if past.editions.get(part.name) != edition:
        return 0
    tables = [issue.table(1) for issue in past.issues if issue.group]
    alike = [table for table in tables if table.variant == part.tables[0].variant]
    if part.is_in_own_language:
        return sum(table.readers.count(part.language) for table in alike)
    return sum(not table.own_language for table in alike)


def without_reused(plan: PrintPlan, issued: Round, earlier: Sequence[Round]) -> PrintPlan:
    def topped_up(part: Part) -> Part:
        edition = issued.editions[part.name]
        if part.sheet is SheetKind.RULES:
            held = max((_copies_of_rules(past, part, edition) for past in earlier), default=0)
            return replace(part, copies=max(0, part.copies - held), reused=bool(held))
        supplied = [
            tables for past in earlier if (tables := _tables_with(past, part.sheet, edition))
        ]
        if not supplied:
            return part
        if part.sheet is not SheetKind.CARDS:
            return replace(part, copies=max(0, part.copies - max(map(len, supplied))), reused=True)
        # A set of cards carries its group's number, so only the missing numbers will do.
        had = set().union(*supplied)
        missing = tuple(table for table in part.tables if table.group not in had)
        if part.variant:  # its sets have no numbers
            missing = part.tables[max(map(len, supplied)) :]
        copies = part.copies if missing else 0
        return replace(part, tables=missing or part.tables, copies=copies, reused=True)

    return tuple(topped_up(part) if part.sheet in REUSABLE else part for part in plan)
