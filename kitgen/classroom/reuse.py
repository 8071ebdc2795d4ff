"""Work out which of a round's rules, mats and cards the class already has."""

import json
from collections.abc import Sequence
from dataclasses import replace

from kitgen.classroom.class_file import Round
from kitgen.printing.options import page_shaping, resolve_options
from kitgen.printing.plan import joined_variant, variant_name, variant_options
from kitgen.puzzle.sheet import Edition, Part, PrintPlan
from kitgen.storage.languages import DEFAULT_LANGUAGE
from kitgen.storage.manifest import digest


def editions(issued: Round, plan: PrintPlan) -> dict[str, str]:
    """Digest all that shapes each part, so that equal digests mean interchangeable paper."""
    reusable = {part.sheet.name: part.sheet.reuse for part in plan if part.sheet.reuse}
    languages = sorted({code for sheet in issued.issues for code in sheet.languages.values()})
    source = {key: value for key, value in issued.source.items() if key != "translations"}
    example, found = [issued.example.start, issued.shown], {}
    for size in sorted({"", *(sheet.variant for sheet in issued.issues)}):
        options = variant_options(resolve_options(issued.options), size)
        wording = _wording(issued, options.language)
        edition = Edition(source, example, page_shaping(options), options, wording)
        for name, reuse in reusable.items():
            found[variant_name(name, size)] = _digest(reuse.shaped_by(edition))
        for name in (name for name, reuse in reusable.items() if reuse.counted_by == "readers"):
            for code in languages:
                own = _digest([found[variant_name(name, size)], *_wording(issued, code)])
                found[variant_name(name, joined_variant(size, code))] = own
    return found


def _wording(issued: Round, code: str) -> list[object]:
    """Give all that a language adds. English adds nothing, as it did not in release 0.1.0."""
    added: list[object] = [] if code == DEFAULT_LANGUAGE else [code]
    if authors := issued.source.get("translations", {}).get(code):
        added.append(authors)
    return added


def _digest(facts: object) -> str:
    return digest(json.dumps(facts, sort_keys=True).encode())[:16]


def _tables_with(past: Round, sheet: str, edition: str) -> set[int]:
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
        if not (reuse := part.sheet.reuse):
            return part
        edition = issued.editions[part.name]
        if reuse.counted_by == "readers":
            held = max((_copies_of_rules(past, part, edition) for past in earlier), default=0)
            return replace(part, copies=max(0, part.copies - held), reused=bool(held))
        supplied = [
            tables for past in earlier if (tables := _tables_with(past, part.sheet.name, edition))
        ]
        if not supplied:
            return part
        if reuse.counted_by == "tables":
            return replace(part, copies=max(0, part.copies - max(map(len, supplied))), reused=True)
        # A set of cards carries its group's number, so only the missing numbers will do.
        had = set().union(*supplied)
        missing = tuple(table for table in part.tables if table.group not in had)
        if part.variant:  # its sets have no numbers
            missing = part.tables[max(map(len, supplied)) :]
        copies = part.copies if missing else 0
        return replace(part, tables=missing or part.tables, copies=copies, reused=True)

    return tuple(map(topped_up, plan))
