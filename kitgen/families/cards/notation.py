"""Cards, layouts and moves as typed text, and as the JSON that docs/programs.md describes."""

import re
import unicodedata
from collections import Counter
from typing import Any

from kitgen.art.signs import SIGN_CHARACTERS
from kitgen.errors import BadInput, bad_input
from kitgen.messages import choices, message
from .model import Card, Cards, Deck, Lifted, Move, MoveKind, Position, Rules, as_dealt

MAX_LAYOUT = 5000
DISCARD = "discard"  # where a removal goes, in a key

SUIT_SIGNS = str.maketrans("♣♧♦♢♥♡♠♤", "CCDDHHSS", "\ufe0e\ufe0f\ufeff\u200b")


def card_spellings(deck: Deck) -> dict[str, Card]:
    spellings = {}
    for card in deck.faces:
        ranks = {str(card.rank), deck.rank_name(card.rank)}
        if deck.ordinary and card.rank == 10:
            ranks.add("T")
        for rank in ranks:
            spellings[rank + card.suit] = spellings[card.suit + rank] = card
        spellings[written_name(deck, card).translate(SUIT_SIGNS)] = card
    return spellings


def parse_cards(deck: Deck, text: str) -> tuple[Card, ...]:
    text = unicodedata.normalize("NFKC", text).translate(SUIT_SIGNS)
    words = [word for word in re.findall(r"[^\s,;]+", text) if word != "-"]
    spellings = card_spellings(deck)
    if unknown := [word for word in dict.fromkeys(words) if word.upper() not in spellings]:
        first, last = deck.faces[0].name, deck.faces[-1].name
        piece, words = message(f"piece.{deck.pieces}"), unknown[:10]
        raise bad_input("layout.unknown_card", words=words, first=first, last=last, piece=piece)
    return tuple(spellings[word.upper()] for word in words)


def parse_layout(rules: Rules, text: str, *, is_whole: bool = True) -> Position:
    """Read piles in the file's order, each bottom to top. With no "/", each line is a pile."""
    if len(text) > MAX_LAYOUT:
        raise bad_input("layout.too_long", most=MAX_LAYOUT)
    if label := re.search(r"[^\W\d_][\w ]*:", text):
        raise bad_input("layout.labelled", label=label[0], order=pile_order(rules))
    if is_whole:
        _check_whole_deck(rules.deck, Counter(parse_cards(rules.deck, text.replace("/", " "))))
    parts = text.split("/") if "/" in text else text.strip().splitlines()
    piles = [parse_cards(rules.deck, part) for part in parts]
    while piles and not piles[-1]:
        piles.pop()
    if len(piles) > len(rules.piles):
        found, order = len(piles), pile_order(rules)
        raise bad_input("layout.piles", found=found, piles=len(rules.piles), order=order)
    piles += [() for _ in rules.piles[len(piles) :]]
    return as_dealt(rules, tuple(piles))


def _check_whole_deck(deck: Deck, held: Counter[Card]) -> None:
    faults = []
    if extra := [card for card in deck.faces if held[card] > deck.copies]:
        cards = [message("layout.times", card=card.name, count=held[card]) for card in extra]
        faults.append(message("layout.extra", cards=cards))
    if short := [card.name for card in deck.faces if held[card] < deck.copies]:
        faults.append(message("layout.short", cards=short))
    if faults:
        raise bad_input(
            "layout.miscounted" if deck.copies == 1 else "layout.miscounted_copies",
            found=held.total(),
            pieces=deck.pieces,
            faults=faults,
            faces=len(deck.faces),
            copies=deck.copies,
        )


def pile_order(rules: Rules) -> str:
    return ", ".join(
        kind if len(piles) == 1 else f"{kind} 1-{len(piles)}" for kind, piles in rules.kinds.items()
    )


def layout_text(rules: Rules, position: Position) -> str:
    return " / ".join(" ".join(card.name for card in pile) for pile in position).rstrip(" /")


def parse_move(rules: Rules, text: str) -> Move:
    """Read "A2 B1 from column 3 to column 1", or "7H from place 9 and 6C from waste to discard"."""
    found = re.fullmatch(r"(.+? from .+?) to (.+)", " ".join(text.split()), re.IGNORECASE)
    if not found:
        raise _make_unreadable_error(rules, text)
    parts = re.split(r" and (?=\S+ from )", found[1]) if rules.removal else [found[1]]
    (cards, source), *also = (_parse_lifted(rules, part, text) for part in parts)
    if rules.removal and found[2].casefold() == DISCARD:
        return Move(cards, source, source, MoveKind.REMOVAL, tuple(also))
    if also:
        raise _make_unreadable_error(rules, text)
    if rules.row and rules.piles[source] is rules.stock:
        return Move(cards, source, rules.row[0].index, MoveKind.ROW)
    target = _parse_pile(rules, found[2])
    kinds = {(rules.stock, rules.waste): MoveKind.TURN, (rules.waste, rules.stock): MoveKind.REDEAL}
    kind = kinds.get((rules.piles[source], rules.piles[target]), MoveKind.TRANSFER)
    return Move(cards, source, target, kind)


def _parse_lifted(rules: Rules, words: str, whole: str) -> Lifted:
    found = re.fullmatch("(.+?) from (.+)", words, re.IGNORECASE)
    if not found or not (cards := parse_cards(rules.deck, found[1])):
        raise _make_unreadable_error(rules, whole)
    return Lifted(cards, _parse_pile(rules, found[2]))


def _make_unreadable_error(rules: Rules, text: str) -> BadInput:
    card, first, last = rules.deck.faces[0].name, rules.piles[0].name, rules.piles[-1].name
    return bad_input("move.unreadable", text=text, card=card, first=first, last=last)


def _parse_pile(rules: Rules, name: str) -> int:
    piles = {pile.name.casefold(): pile.index for pile in rules.piles}
    if name.casefold() not in piles:
        raise bad_input("pile.unknown", name=name, fix=choices(name, piles))
    return piles[name.casefold()]


def target_name(rules: Rules, move: Move) -> str:
    target = rules.piles[move.target]
    if move.kind is MoveKind.REMOVAL:
        return DISCARD
    return target.kind if move.kind is MoveKind.ROW else target.name


def move_text(rules: Rules, move: Move) -> str:
    lifted = _lifted_text(rules, move.cards, move.source)
    for cards, source in move.also:
        lifted += f" and {_lifted_text(rules, cards, source)}"
    return f"{lifted} to {target_name(rules, move)}"


def _lifted_text(rules: Rules, cards: Cards, source: int) -> str:
    return f"{' '.join([card.name for card in cards])} from {rules.piles[source].name}"


def position_json(rules: Rules, position: Position) -> dict[str, list[str]]:
    piles = zip(rules.piles, position, strict=True)
    return {pile.name: [card.name for card in cards] for pile, cards in piles}


def read_position_json(rules: Rules, data: Any) -> Position:
    return parse_layout(rules, " / ".join(map(" ".join, data.values())))


def move_json(rules: Rules, move: Move) -> dict[str, Any]:
    data = _lifted_json(rules, move.cards, move.source) | {"to": target_name(rules, move)}
    if move.also:
        data["also"] = [_lifted_json(rules, cards, source) for cards, source in move.also]
    return data


def _lifted_json(rules: Rules, cards: Cards, source: int) -> dict[str, Any]:
    return {"cards": [card.name for card in cards], "from": rules.piles[source].name}


def read_move_json(rules: Rules, data: Any) -> Move:
    parts = data, *data.get("also", ())
    lifted = (f"{' '.join(part['cards'])} from {part['from']}" for part in parts)
    return parse_move(rules, f"{' and '.join(lifted)} to {data['to']}")


def written_name(deck: Deck, card: Card) -> str:
    """Write a card as its face shows it: K♠, A3, or in a game of sums, 3●."""
    if deck.shows_letters or deck.on_pegs:
        return card.name
    return deck.rank_name(card.rank) + SIGN_CHARACTERS[deck.suit(card.suit).shape]
