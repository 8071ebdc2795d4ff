"""Pair each translation in an activity file with the words that it stands for."""

from collections.abc import Iterator

from kitgen.activity.faults import Fault
from kitgen.activity.schema import GuideTable
from kitgen.families.cards.file.schema import ActivityFile, TranslationTable
from kitgen.families.cards.model import Translation
from kitgen.messages import choices, message
from kitgen.storage.languages import language_codes
from kitgen.storage.toml_file import Where


def translations(file: ActivityFile, faults: list[Fault]) -> dict[str, Translation]:
    found = {}
    nouns = [name for rule in file.piles for name in (rule.name, rule.noun) if name]
    for code, table in file.translations.items():
        at = ("translations", code)
        if code not in language_codes():
            faults.append(
                Fault(
                    at,
                    message("language.unknown", code=code, choices=choices(code, language_codes())),
                )
            )
        for name in table.piles.keys() - set(nouns):
            problem = message("pile.unknown_kind", name=name, choices=choices(name, nouns))
            faults.append(Fault((*at, "piles", name), problem))
        pairs = [
            *_pairs(file, table, at, faults),
            *_pairs(file.guide, table.guide, (*at, "guide"), faults),
        ]
        found[code] = Translation(dict(pairs), table.piles)
    return found


def _pairs(
    original: ActivityFile | GuideTable,
    table: TranslationTable | GuideTable,
    at: Where,
    faults: list[Fault],
) -> Iterator[tuple[str, str]]:
    for key, own in table:
        if own and isinstance(own, str | list):
            texts = [own] if isinstance(own, str) else own
            theirs = [getattr(original, key)] if isinstance(own, str) else getattr(original, key)
            if len(theirs := [*filter(None, theirs)]) == len(texts):
                yield from zip(theirs, texts, strict=True)
            else:
                problem = message(
                    "language.unpaired", key=key, given=len(texts), wanted=len(theirs)
                )
                faults.append(Fault((*at, key), problem))
