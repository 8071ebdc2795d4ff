"""The short lines that head and label sheets: whose sheet, which deal, what a place takes."""

import re
from collections.abc import Sequence

from kitgen.printing.plan import Table
from kitgen.wording.language import Language

MOST_IN_A_BATCH = 240  # characters


def join_with_dots(*parts: str | None) -> str:
    return " · ".join(filter(None, parts))


def range_words(bounds: tuple[int, ...]) -> str:
    return "–".join(map(str, dict.fromkeys(bounds)))


def deal_words(language: Language, table: Table) -> str:
    return language.say("sheet.deal" if table.deal else "sheet.own_deal", name=table.deal)


def bookmark_words(language: Language, table: Table) -> str:
    return join_with_dots(*player_names(language, table)[:3], deal_words(language, table))


def group_words(language: Language, table: Table) -> str:
    """Name a table's group, or the spare sheet that it is."""
    if table.spare:
        return language.say("sheet.spare", number=table.spare)
    return language.say("sheet.group", number=table.group) if table.group else ""


def round_words(language: Language, table: Table) -> str:
    return language.say("sheet.round", number=table.round) if table.round else ""


def table_words(language: Language, table: Table) -> str:
    return join_with_dots(round_words(language, table), group_words(language, table))


def name_batches(names: Sequence[str]) -> list[list[str]]:
    """Part a table's names into batches, each so short that it fits a page, however it is set."""
    batches: list[list[str]] = [[]]
    for name in names:
        if batches[-1] and len(join_with_dots(*batches[-1], name)) > MOST_IN_A_BATCH:
            batches.append([])
        batches[-1].append(name)
    return batches


def player_names(language: Language, table: Table) -> list[str]:
    """Give a table's names. A class with no list stores "Player 1" and so on in every language."""
    numbered = (re.fullmatch("Player ([0-9]+)", name) for name in table.players)
    return [
        language.say("name.player", number=found[1]) if found else name
        for name, found in zip(table.players, numbered, strict=True)
    ]
