"""Work out which of a round's rules, mats and pieces the class already has."""

import json
from collections.abc import Mapping

from kitgen.classroom.class_file import StoredRound
from kitgen.classroom.round import Round
from kitgen.printing.options import page_shaping
from kitgen.printing.plan import joined_variant, variant_name, variant_options
from kitgen.puzzle.sheet import Edition, Part, PrintPlan
from kitgen.storage.folders import digest
from kitgen.storage.package_data import DEFAULT_LANGUAGE


def digest_editions(issued: Round, plan: PrintPlan) -> dict[str, str]:
    """Digest all that shapes each part, so that equal digests mean interchangeable paper."""
    reusable = {part.sheet.name: part.sheet.reuse for part in plan if part.sheet.reuse}
    rules, source = issued.activity.rules, json.loads(issued.activity.source)
    translations = source.pop("translations", {})
    start = rules.family.notation.layout_text(rules, issued.example.deal.start)
    languages = sorted({code for table in issued.deals for code in table.readers})
    found = {}
    for size in sorted({"", *(table.variant for table in issued.deals)}):
        options = variant_options(issued.options, size)
        example, wording = [start, issued.example.shown], _wording(translations, options.language)
        edition = Edition(source, example, page_shaping(options), options, wording)
        for name, reuse in reusable.items():
            found[variant_name(name, size)] = _digest(reuse.shaped_by(edition))
        for name in (name for name, reuse in reusable.items() if reuse.counted_by == "readers"):
            for code in languages:
                own = _digest([found[variant_name(name, size)], *_wording(translations, code)])
                found[variant_name(name, joined_variant(size, code))] = own
    return found


def _wording(translations: Mapping[str, object], code: str) -> list[object]:
    """Give all that a language adds. English adds nothing, as it did not in release 0.1.0."""
    added: list[object] = [] if code == DEFAULT_LANGUAGE else [code]
    if translated := translations.get(code):
        added.append(translated)
    return added


def _digest(facts: object) -> str:
    return digest(json.dumps(facts, sort_keys=True).encode())[:16]


def leave_out_reused(part: Part, editions: dict[str, str], earlier: list[StoredRound]) -> Part:
    """Leave of a reusable part only the copies that the class lacks."""
    if not part.sheet.reuse:
        return part
    counted_by, edition = part.sheet.reuse.counted_by, editions[part.name]
    if counted_by == "readers":
        held = max((_count_readers(past, part, edition) for past in earlier), default=0)
        return part._replace(copies=max(0, part.copies - held), reused=bool(held))
    supplied = [_groups_supplied(past, part, edition) for past in earlier]
    if not (held := max(map(len, supplied), default=0)):
        return part
    if counted_by == "tables":
        return part._replace(copies=max(0, part.copies - held), reused=True)
    # A set of pieces carries its group's number, so only the missing numbers will do.
    had = set().union(*supplied)
    missing = tuple(table for table in part.tables if table.group not in had)
    if part.variant:  # its sets have no numbers
        missing = part.tables[held:]
    copies = part.copies if missing else 0
    return part._replace(tables=missing or part.tables, copies=copies, reused=True)


def _groups_supplied(past: StoredRound, part: Part, edition: str) -> set[int]:
    names = {s.group: variant_name(part.sheet.name, s.variant) for s in past.issues if s.group}
    return {group for group, name in names.items() if past.editions.get(name) == edition}


def _count_readers(past: StoredRound, part: Part, edition: str) -> int:
    """Count the copies that a round had of some rules: one a table, or one for each reader."""
    if past.editions.get(part.name) != edition:
        return 0
    alike = [s.table(1) for s in past.issues if s.group and s.variant == part.tables[0].variant]
    if part.is_in_own_language:
        return sum(table.readers.count(part.language) for table in alike)
    return sum(not table.own_language for table in alike)
