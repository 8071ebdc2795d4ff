"""Read moves as people write them. Each gives every reading that its words allow."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from kitgen.activity.caching import cached_on_owner
from kitgen.activity.model import Cards, Move, Rules
from kitgen.activity.notation import parse_cards
from kitgen.errors import BadInput
from kitgen.messages import message
from kitgen.wording.language import Language
from kitgen.wording.names import card_words, numbered_piles, short_move, short_pile

MAX_TEXT = 50_000
MAX_MOVE = 200

_TO = re.compile(r" (?:and put it on|on ?to|to|on) | ?(?:-+>|=>|[-–—−>→]) ?")
_FILLER = re.compile(r"\b(?:move|turn over|the|run)\b|…|\.\.\.")
_NUMBERING = re.compile(r"^(?:move )?[0-9]{1,4}(?:[.):] ?(?=.)| (?=move |turn ))")


class Reading(NamedTuple):
    """What a move may mean. Whatever was not written is empty."""

    cards: Cards = ()
    sources: tuple[int, ...] = ()
    targets: tuple[int, ...] = ()


class WrittenMove(NamedTuple):
    text: str
    readings: tuple[Reading, ...]  # none for "undo"


def read_moves(language: Language, rules: Rules, text: str) -> list[WrittenMove]:
    if len(text) > MAX_TEXT:
        raise BadInput(message("mark.too_long", field="moves", most=MAX_TEXT))
    moves: list[WrittenMove] = []
    for line in re.split(
        r"[;\r\n]|(?<=[a-z] [0-9]\.|.[a-z]{2}\.) (?=Move |Turn )|(?<=\w) (?=[0-9]+[.)] \w+ ?-)",
        text,
    ):
        if line := " ".join(line.split()).rstrip(".,"):
            found = _in_line(language, rules, line)
            if found is None:
                forms = _forms(language, rules)
                raise BadInput(
                    message(
                        "mark.unreadable",
                        field="moves",
                        number=len(moves) + 1,
                        text=line,
                        forms=forms,
                    )
                )
            moves += found
    return moves


def _forms(language: Language, rules: Rules) -> list[str]:
    target = next(pile for pile in reversed(rules.piles) if pile.sources or pile.dealers)
    move = Move(rules.deck.faces[:1], min(target.sources or target.dealers), target.index)
    ends = (short_pile(language, rules, pile) for pile in (move.source, move.target))
    return [short_move(language, rules, move), "-".join(ends)]


def _in_line(language: Language, rules: Rules, line: str) -> list[WrittenMove] | None:
    """Read a line as one move, or else as several with commas or spaces between."""
    for parts in [line], re.split(" ?, ?", line), re.split("[ ,]+", line):
        if parts and all(len(part) <= MAX_MOVE for part in parts):
            found = [_written(language, rules, part) for part in parts]
            if all(found):
                return [move for move in found if move]
    return None


def _written(language: Language, rules: Rules, text: str) -> WrittenMove | None:
    words = _NUMBERING.sub("", unicodedata.normalize("NFKC", text).casefold())
    words = words.partition(". refill with")[0]
    if words == "undo":
        return WrittenMove(text, ())
    if rules.stock and words in ("turn", "draw", "deal"):
        return WrittenMove(text, (Reading(sources=(rules.stock.index,)),))
    words = " ".join(_FILLER.sub(" ", words).split())
    readings = tuple(dict.fromkeys(_readings(language, rules, words)))
    likely = tuple(reading for reading in readings if _is_likely(rules, reading))
    return WrittenMove(text, likely or readings) if readings else None


def _is_likely(rules: Rules, reading: Reading) -> bool:
    """See that a reading goes somewhere, and lifts several pieces only in a game with runs."""
    has_runs = any(pile.rule.take == "run" for pile in rules.piles)
    stays = len(reading.sources) == 1 and reading.sources == reading.targets
    return not stays and (has_runs or len(reading.cards) < 2)


def _readings(language: Language, rules: Rules, words: str) -> Iterator[Reading]:
    piles = _pile_names(rules)
    if len(cards := _cards(language, rules, words)) == 1:
        yield Reading(cards)
    if rules.stock and piles.get(words) == (rules.stock.index,):
        yield Reading(sources=piles[words])
    # With no word or sign for "to", a row of the record reads "B1 4 3".
    for to in [*_TO.finditer(words)] or re.finditer(r",? (?=[0-9]+$)", words):
        before, targets = words[: to.start()], piles.get(words[to.end() :])
        if not targets:
            continue
        # "1-3" is from pile to pile, though "1 to 3" could be of a disk.
        is_short = before in piles and to[0].strip() not in ("to", "on", "onto")
        if not is_short and (cards := _cards(language, rules, before)):
            yield Reading(cards, (), targets)
        if sources := piles.get(before.removeprefix("from ")):
            yield Reading((), sources, targets)
        for gap in re.finditer(" from |[,:]? ", before):
            cards, sources = (
                _cards(language, rules, before[: gap.start()]),
                piles.get(before[gap.end() :]),
            )
            if cards and sources:
                yield Reading(cards, sources, targets)


def _cards(language: Language, rules: Rules, words: str) -> Cards:
    if card := _card_names(rules, language).get(words.replace(" of ", " ")):
        return card
    with suppress(BadInput):
        return () if "-" in words else parse_cards(rules.deck, _spaced(words))
    return ()


def _spaced(words: str) -> str:
    """Take "disk" off a size, and part a run written as "a2b1"."""
    return re.sub("(?<=[a-z][0-9])(?=[a-z][0-9])", " ", re.sub("^dis[ck]s? ?", "", words))


@cached_on_owner
def _card_names(rules: Rules, language: Language) -> dict[str, Cards]:
    spoken = ((card_words(language, rules.deck, card), card) for card in rules.deck.faces)
    return {
        _FILLER.sub("", words.casefold()).strip().replace(" of ", " "): (card,)
        for words, card in spoken
    }


@cached_on_owner
def _pile_names(rules: Rules) -> dict[str, tuple[int, ...]]:
    """List each way to write a pile, such as "column 4", "col4" and "4", with all that it fits."""
    found: dict[str, dict[int, None]] = {}
    for pile in rules.piles:
        kind, noun = pile.kind.casefold(), (pile.rule.noun or pile.kind).casefold()
        names = {noun, *(kind[:length].rstrip() for length in range(1, len(kind) + 1))}
        spellings = {f"{name}{gap}{pile.number}" for name in names for gap in ("", " ")} | names
        for spelling in (*spellings, *[str(pile.number)] * (pile.index in numbered_piles(rules))):
            found.setdefault(spelling, {})[pile.index] = None
    exact = {pile.name.casefold(): (pile.index,) for pile in rules.piles}
    return {spelling: tuple(indexes) for spelling, indexes in found.items()} | exact
