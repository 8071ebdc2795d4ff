"""Find the round and the record sheet that a host means."""

import difflib
from collections.abc import Iterator
from typing import NamedTuple

from kitgen.classroom.class_file import ClassFile, StoredRound, StoredSheet
from kitgen.classroom.pupils import remembered_names
from kitgen.errors import bad_input
from kitgen.messages import Message, message
from kitgen.storage.package_data import DEFAULT_LANGUAGE, language_codes
from kitgen.text import normalise, tidy_text
from kitgen.wording.captions import group_words, read_deal_name
from kitgen.wording.language import load_language


class FoundSheet(NamedTuple):
    number: int
    round: StoredRound  # as it was when the sheet was issued, if its rules have changed since
    sheet: StoredSheet
    is_replaced: bool


def check_round_number(number: int, last: int) -> None:
    if not last:
        raise bad_input("class.no_rounds", field="round")
    if not 1 <= number <= last:
        raise bad_input("class.no_round", field="round", number=number, last=last)


def _choose_round(stored: ClassFile, asked: int | None) -> int:
    """Take the round asked for, or else the latest if that is surely the one being played."""
    last = len(stored.rounds)
    if asked is None and last and stored.rounds[-1].in_batch:
        raise bad_input("class.which_round", field="round", last=last)
    number = last if asked is None else asked
    check_round_number(number, last)
    return number


def find_sheets(
    stored: ClassFile, asked: int | None, player: str | None, deal: str | None
) -> list[FoundSheet]:
    """Give the sheet that is meant, and then any with another deal that it has replaced."""
    if (player is None) == (deal is None):
        raise bad_input("class.player_or_deal", field="player")
    if player is None:
        return [_find_by_deal(stored, asked, deal or "")]
    by_start: dict[tuple[str, ...], FoundSheet] = {}
    for found in _find_by_player(stored, _choose_round(stored, asked), tidy_text(player)):
        by_start.setdefault(tuple(deal.start for deal in found.sheet.deals), found)
    return list(by_start.values())


def _all_sheets(stored: ClassFile, number: int) -> Iterator[FoundSheet]:
    """Give every sheet that a round has had, the newest first."""
    current = stored.rounds[number - 1]
    for past in reversed(current.versions):
        for sheet in past.issues:
            yield FoundSheet(number, past, sheet, past is not current)
        for sheet in reversed(past.withdrawn):
            yield FoundSheet(number, past, sheet, True)


def _find_by_deal(stored: ClassFile, asked: int | None, typed: str) -> FoundSheet:
    names = typed.strip(), read_deal_name(typed)

    def with_deal(number: int) -> list[FoundSheet]:
        sheets = _all_sheets(stored, number)
        return [found for found in sheets if any(d.name in names for d in found.sheet.deals)]

    if asked is None:
        rounds = [number for number in range(1, len(stored.rounds) + 1) if with_deal(number)]
        asked = rounds[0] if len(rounds) == 1 else None
    number = _choose_round(stored, asked)
    if not (sheets := with_deal(number)):
        known = list(
            dict.fromkeys(d.name for f in _all_sheets(stored, number) for d in f.sheet.deals)
        )
        raise bad_input("class.no_deal", field="deal", number=number, name=typed, known=known)
    return sheets[0]


def _find_by_player(stored: ClassFile, number: int, player: str) -> list[FoundSheet]:
    """Take a pupil's name as it was or is printed, or a table's or a spare sheet's."""
    sheets, ids = list(_all_sheets(stored, number)), remembered_names(stored.pupils)
    # A name means whoever bore it in this round, and failing that whoever bore it last.
    for past in *stored.rounds, stored.rounds[number - 1]:
        for sheet in *past.withdrawn, *past.issues:
            ids |= dict(zip(sheet.players, sheet.ids, strict=True))
    here = {pupil for found in sheets for pupil in found.sheet.ids}
    numbered = load_language(DEFAULT_LANGUAGE).say("name.player", number=player)
    spellings = normalise(player), normalise(numbered)
    alike = [name for name in ids if normalise(name) in spellings]
    meant = {ids[player]} if player in ids else {ids[name] for name in alike}
    if len(meant & here) == 1:
        return [found for found in sheets if meant.intersection(found.sheet.ids)]
    if not meant and (at_table := _find_by_table(sheets, player)):
        return at_table
    names: dict[int, str] = {}  # of each pupil, as their newest sheet has it
    for found in sheets:
        for pupil, name in zip(found.sheet.ids, found.sheet.players, strict=True):
            names.setdefault(pupil, name)
    fix = _suggest_player(stored, meant - here, player, list(names.values()))
    raise bad_input("class.no_player", field="player", number=number, name=player, fix=fix)


def _find_by_table(sheets: list[FoundSheet], typed: str) -> list[FoundSheet]:
    """Find the sheets of a table or a spare that is named in any language, as "Grupo 2" is."""
    for language in map(load_language, language_codes()):
        names = [normalise(group_words(language, found.sheet.table(0))) for found in sheets]
        if alike := [found for n, found in enumerate(sheets) if names[n] == normalise(typed)]:
            return alike
    return []


def _suggest_player(stored: ClassFile, absent: set[int], typed: str, names: list[str]) -> Message:
    rounds = enumerate(stored.rounds, start=1)
    if others := [number for number, past in rounds if absent.intersection(past.ids)]:
        return message("class.in_other_rounds", rounds=others)
    wanted, plain = normalise(typed), {normalise(name): name for name in names}
    close = [name for name in names if wanted and wanted in normalise(name)]
    close += [plain[name] for name in difflib.get_close_matches(wanted, plain, n=3)]
    if close:
        return message("class.close_names", names=list(dict.fromkeys(close))[:4])
    return message("class.see_groups")
