"""The short lines that head and label sheets: whose sheet, which deal, what a place takes."""

import re
from collections.abc import Sequence

from kitgen.activity.model import Game, Pile, Rules
from kitgen.printing.plan import Seat
from kitgen.wording.language import Language
from kitgen.wording.names import card_words, order_word

MOST_IN_A_BATCH = 240  # characters


def dotted(*parts: str | None) -> str:
    return " · ".join(filter(None, parts))


def range_words(bounds: tuple[int, ...]) -> str:
    return "–".join(map(str, dict.fromkeys(bounds)))


def game_facts(language: Language, game: Game) -> str:
    say, players, minutes = language.say, range_words(game.players), range_words(game.minutes)
    return dotted(
        players and say("sheet.players", range=players, count=game.players[-1]),
        minutes and say("sheet.minutes", range=minutes),
        game.skill,
    )


def deal_words(language: Language, seat: Seat) -> str:
    return language.say("sheet.deal" if seat.deal else "sheet.own_deal", name=seat.deal)


def bookmark_words(language: Language, seat: Seat) -> str:
    return dotted(*player_names(language, seat)[:3], deal_words(language, seat))


def group_words(language: Language, seat: Seat) -> str:
    """Name a seat's group, or the spare sheet that it is."""
    if seat.spare:
        return language.say("sheet.spare", number=seat.spare)
    return language.say("sheet.group", number=seat.group) if seat.group else ""


def round_words(language: Language, seat: Seat) -> str:
    return language.say("sheet.round", number=seat.round) if seat.round else ""


def seat_words(language: Language, seat: Seat) -> str:
    return dotted(round_words(language, seat), group_words(language, seat))


def place_words(language: Language, rules: Rules, pile: Pile) -> str | None:
    """Say on the mat what a pile starts with."""
    deck, build = rules.deck, pile.rule.build
    if pile.rule.hidden:
        return language.say("mat.face_down")
    if pile.pinned:
        return language.say("mat.first", first=card_words(language, deck, pile.pinned[0]))
    if pile.index == rules.sets_lowest:
        return language.say("mat.sets_lowest")
    if not pile.first_rank or pile.deal:
        return None
    first = order_word(language, rules, pile.first_rank)
    if rules.sets_lowest is not None:
        return language.say("mat.first_of_any", first=first)
    if build.rank not in ("up", "down") or build.wrap or pile.step != 1:
        return language.say("mat.first", first=first)
    last = order_word(language, rules, deck.ranks if build.rank == "up" else 1)
    return language.say(f"mat.{build.rank}", first=first, last=last)


def name_batches(names: Sequence[str]) -> list[list[str]]:
    """Part a table's names into batches, each so short that it fits a page, however it is set."""
    batches: list[list[str]] = [[]]
    for name in names:
        if batches[-1] and len(dotted(*batches[-1], name)) > MOST_IN_A_BATCH:
            batches.append([])
        batches[-1].append(name)
    return batches


def player_names(language: Language, seat: Seat) -> list[str]:
    """Give a seat's names. A class with no list stores "Player 1" and so on in every language."""
    numbered = (re.fullmatch("Player ([0-9]+)", name) for name in seat.players)
    return [
        language.say("name.player", number=found[1]) if found else name
        for name, found in zip(seat.players, numbered, strict=True)
    ]
