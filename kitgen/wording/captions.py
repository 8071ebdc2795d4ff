"""The short lines that head a sheet, such as its deal and its group, written and read back."""

import re
from collections.abc import Sequence

from kitgen.printing.plan import Table, variant_size
from kitgen.storage.package_data import language_codes
from kitgen.text import plain_text, strip_marks
from kitgen.wording.language import Language, load_language

MOST_IN_A_BATCH = 240  # characters
_NUMBER_SIGN = r"(?:no\.? |nr\.? |n\.?[o°] |n°)"
_NUMBER = re.compile(r"(?:# ?)?([0-9]+|[1-9][0-9]{0,2}([ ,.'’٬،])[0-9]{3}(?:\2[0-9]{3})*)")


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
    if table.step:
        return language.say("ladder.step", number=table.step)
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


def read_deal_name(text: str) -> str:
    """Give the plain name or number in "Deal 445501", "Easy · Deal classic" or "445,501".

    A name is one word, so it is never taken for a caption. Text that is neither comes back whole.
    """
    text = strip_marks(text)
    if number := _read_number(text):
        return number
    if len(words := text.replace("#", " #").split()) < 2:
        return text
    for caption in " ".join(words).split("·"):
        if name := _name_in_caption(caption.split()):
            return name
    return text


def _read_number(text: str) -> str | None:
    found = _NUMBER.fullmatch(plain_text(text))
    return re.sub("[^0-9]", "", found[1]) if found else None


def _name_in_caption(words: list[str]) -> str | None:
    if len(words) < 2:
        return None
    # Copied from a right-to-left page, the label may come last.
    for word, rest in (words[0], words[1:]), (words[-1], words[:-1]):
        if _is_label(word):
            digits = re.sub(f"^{_NUMBER_SIGN}", "", plain_text(" ".join(rest)))
            return _read_number(digits) or (rest[0] if len(rest) == 1 else None)
    return None


def _is_label(word: str) -> bool:
    labels = (load_language(code).say("sheet.deal", name="") for code in language_codes())
    return plain_text(word).rstrip(":") in map(plain_text, labels)


def variant_words(language: Language, table: Table) -> str:
    """Name the larger type that a table has, if it has any."""
    if table.variant in ("", "large"):
        return table.variant and language.say("variant.large")
    return language.say("variant.size", size=variant_size(table.variant))
