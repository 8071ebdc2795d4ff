"""Derive from the rules which starts are the same puzzle."""

from itertools import combinations, permutations

from kitgen.activity.caching import cached_on_owner
from kitgen.activity.model import Card, Position, Rules

Puzzle = tuple[bytes, ...]


@cached_on_owner
def interchangeable_piles(rules: Rules) -> tuple[tuple[int, ...], ...]:
    """Group the piles that neither a rule nor the goal tells apart."""
    groups: dict[object, list[int]] = {}
    for pile in rules.piles:
        likeness = pile.kind, pile.suit, pile.index in rules.goal.piles
        groups.setdefault(likeness, []).append(pile.index)
    return tuple(map(tuple, groups.values()))


@cached_on_owner
def _relabellings(rules: Rules) -> list[tuple[dict[Card, int], list[tuple[int, ...]]]]:
    """List each renaming of suits that the rules cannot notice, with the piles it exchanges."""
    deck, groups = rules.deck, list(interchangeable_piles(rules))
    suit_rules = {pile.rule.build.suit for pile in rules.piles}
    if suit_rules == {"any"} and not any(pile.suit for pile in rules.piles):
        return [({card: card.rank for card in deck.faces}, groups)]
    # Where only colour counts, two suits of one colour are as good as one.
    by_colour = "same" not in suit_rules and not any(pile.suit for pile in rules.piles)
    labels = {suit.id: suit.colour if by_colour else suit.id for suit in deck.suits}
    names = list(dict.fromkeys(labels.values()))
    colours = {labels[suit.id]: suit.colour for suit in deck.suits}
    found = []
    for order in permutations(names):
        renamed = dict(zip(names, order, strict=True))
        if "alternate" in suit_rules and any(
            (colours[a] == colours[b]) != (colours[renamed[a]] == colours[renamed[b]])
            for a, b in combinations(names, 2)
        ):
            continue
        if (moved := _exchanged(rules, renamed)) is not None:
            codes = {c: order.index(labels[c.suit]) * deck.ranks + c.rank for c in deck.faces}
            found.append((codes, moved))
    return found


def _exchanged(rules: Rules, renamed: dict[str, str]) -> list[tuple[int, ...]] | None:
    """Let piles follow their suits, if each has a like pile of the new suit."""
    groups = {}
    for group in interchangeable_piles(rules):
        pile = rules.piles[group[0]]
        groups[pile.kind, pile.suit, pile.index in rules.goal.piles] = group
    moved = [groups.get((kind, suit and renamed[suit], goal), ()) for kind, suit, goal in groups]
    return moved if list(map(len, moved)) == list(map(len, groups.values())) else None


def canonical_form(rules: Rules, start: Position) -> Puzzle:
    """Give equal values for starts that differ only by pile order or a swap of suits."""
    forms = []
    for codes, groups in _relabellings(rules):
        piles = [bytes([codes[card] for card in cards]) for cards in start]
        forms.append(tuple(p for group in groups for p in sorted([piles[i] for i in group])))
    return min(forms)
