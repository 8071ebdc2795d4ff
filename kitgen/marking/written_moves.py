"""Read moves as people write them. Each gives every reading that its words allow."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from kitgen.activity.caching import cached_on_owner
from kitgen.activity.model import Cards, Move, MoveKind, Rules
from kitgen.activity.notation import parse_cards
from kitgen.errors import BadInput
from kitgen.messages import message
from kitgen.play.pile_roles import has_transfers
from kitgen.wording.language import Language
from kitgen.wording.names import card_words, numbered_piles, short_move, short_pile

MAX_TEXT = 50_000
MAX_MOVE = 200

_TO = re.compile(r" (?:and put it on|on ?to|to|on) | ?(?:-+>|=>|[-–—−>→]) ?")
_FILLER = re.compile(r"\b(?:move|turn over|with the cards on it|the|run)\b|…|\.\.\.")
_USES_THE_STOCK = re.compile(r"turn|draw|deal|row|deal a row(?: from .*)?")
_BETWEEN_MOVES = re.compile(
    r"[;\r\n]|(?<=[a-z] [0-9]\.|.[a-z]{2}\.) (?=Move |Turn (?!up)|Take |Deal )"
    r"|(?<=\w) (?=[0-9]+[.)] \w+ ?-)"
)
_NUMBERING = re.compile(r"^(?:move )?[0-9]{1,4}(?:[.):] ?(?=.)| (?=move |turn ))")


class Reading(NamedTuple):
    """What a move may mean. Whatever was not written is empty."""

    cards: Cards = ()
    sources: tuple[int, ...] = ()
    targets: tuple[int, ...] = ()
    kinds: tuple[MoveKind, ...] = (MoveKind.TRANSFER,)
    until: bool = False  # the stock is turned until its one card shows, or with none, goes round


class WrittenMove(NamedTuple):
    text: str
    readings: tuple[Reading, ...]  # none for "undo"


def read_moves(language: Language, rules: Rules, text: str) -> list[WrittenMove]:
    if len(text) > MAX_TEXT:
        raise BadInput(message("mark.too_long", field="moves", most=MAX_TEXT))
    moves: list[WrittenMove] = []
    for line in _BETWEEN_MOVES.split(text):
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
    if rules.removal and not has_transfers(rules):
        first, last = rules.deck.faces[0].name, rules.deck.faces[-2].name
        return [f"{first} + {last}" if rules.removal.total else f"{first} away"]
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
    words = re.split(r"\. (?:refill with|fill the gap|turn up|a whole run)", words)[0]
    # The key's own list numbers its lines, and shows after a + what comes into sight.
    words = re.sub(r"^[0-9]{1,3} (?=\w+[♣♦♥♠]|turn |go round|deal )", "", words)
    if "→" in words or words.startswith("deal a row") or " away" in words:
        words = re.sub(
            r"(?<=[^+]) \+ [^→]*$" if " away" not in words else r"(?<= away) \+ .*", "", words
        )
    if words == "undo":
        return WrittenMove(text, ())
    if reading := _of_the_stock(language, rules, words) or _of_a_removal(language, rules, words):
        return WrittenMove(text, (reading,))
    words = " ".join(_FILLER.sub(" ", words).split())
    readings = tuple(dict.fromkeys(_readings(language, rules, words)))
    likely = tuple(reading for reading in readings if _is_likely(rules, reading))
    return WrittenMove(text, likely or readings) if readings else None


def _of_the_stock(language: Language, rules: Rules, words: str) -> Reading | None:
    if not rules.stock:
        return None
    stock, kinds = (rules.stock.index,), (MoveKind.TURN, MoveKind.ROW, MoveKind.REDEAL)
    if _USES_THE_STOCK.fullmatch(words):
        return Reading(
            sources=stock, kinds=kinds if rules.waste or rules.row else (MoveKind.TRANSFER,)
        )
    if not rules.waste:
        return None
    if words == "redeal":
        return Reading(kinds=(MoveKind.REDEAL,))
    if words == "go round" or words.startswith("turn any cards left"):
        return Reading(kinds=kinds, until=True)
    found = re.fullmatch(r"turn (?:.*? )?(?:to|until) (.+?)(?: shows)?", words)
    cards = _cards(language, rules, " ".join(_FILLER.sub(" ", found[1]).split())) if found else ()
    return Reading(cards, kinds=kinds, until=True) if len(cards) == 1 else None


def _of_a_removal(language: Language, rules: Rules, words: str) -> Reading | None:
    """Read "7H + 6C", or "Take away the 7 of hearts from place 9 and the 6 of clubs"."""
    if not rules.removal:
        return None
    bare = re.sub(
        r"^(?:take away|take|remove|discard) | (?:away|to discard)$| ?= ?[0-9]+$", "", words
    )
    named = [part.partition(" from ") for part in re.split(r" ?[+&] ?| and ", bare)]
    cards = [
        _cards(language, rules, " ".join(_FILLER.sub(" ", card).split())) for card, _, _ in named
    ]
    places = (" ".join(_FILLER.sub(" ", place).split()) for _, _, place in named)
    sources = [_pile_names(rules).get(place) for place in places if place]
    is_marked = bare != words or len(named) > 1
    # Where cards also move, a bare card's name is taken for a move.
    if not (all(cards) and all(sources)) or (has_transfers(rules) and not is_marked):
        return None
    taken = tuple(card for some in cards for card in some)
    piles = tuple(n for some in sources for n in some or ()) if len(sources) == len(named) else ()
    return Reading(taken, piles, kinds=(MoveKind.REMOVAL,)) if len(taken) <= 2 else None


def _is_likely(rules: Rules, reading: Reading) -> bool:
    """See that a reading goes somewhere, and lifts several pieces only in a game with runs."""
    has_runs = any(pile.rule.take != "top" for pile in rules.piles) or bool(rules.waste)
    stays = len(reading.sources) == 1 and reading.sources == reading.targets
    return not stays and (has_runs or len(reading.cards) < 2)


def _readings(language: Language, rules: Rules, words: str) -> Iterator[Reading]:
    piles = _pile_names(rules)
    if len(cards := _cards(language, rules, words)) == 1:
        yield Reading(cards)
    if rules.stock and piles.get(words) == (rules.stock.index,):
        yield _of_the_stock(language, rules, "turn") or Reading()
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
    return re.sub("(?<=[a-z][0-9])(?=[a-z][0-9])", " ", re.sub("^(?:dis[ck]|bead)s? ?", "", words))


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
