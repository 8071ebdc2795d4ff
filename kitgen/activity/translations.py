"""Pair each translation in an activity file with the words that it stands for."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from kitgen.activity.faults import Fault, Faults
from kitgen.activity.schema import ActivityFile, GuideTable, TranslationTable
from kitgen.messages import choices, message
from kitgen.storage.package_data import language_codes
from kitgen.storage.toml_file import Where


class Translation(NamedTuple):
    """An author's own words in one language, each by the original."""

    prose: Mapping[str, str]
    nouns: Mapping[str, Mapping[str, str]]


def read_translations(file: ActivityFile, faults: Faults) -> dict[str, Translation]:
    found = {}
    for code, table in file.translations.items():
        at = ("translations", code)
        if code not in language_codes():
            known = choices(code, language_codes())
            faults.append(Fault(at, message("language.unknown", code=code, choices=known)))
        pairs = [
            *_pairs(file, table, at, faults),
            *_pairs(file.guide, table.guide, (*at, "guide"), faults),
        ]
        found[code] = Translation(dict(pairs), table.nouns)
    return found


def _pairs(
    original: ActivityFile | GuideTable,
    table: TranslationTable | GuideTable,
    at: Where,
    faults: Faults,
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
