"""What `kitgen check` says of a card game that has no fault."""

from collections.abc import Iterator

from kitgen.families.cards.model import Game, Rules
from kitgen.messages import Message, message


def summarise_game(game: Game) -> Message:
    deck, piles = game.rules.deck, len(game.rules.piles)
    return message(
        "check.sound", title=game.title, cards=len(deck.cards), pieces=deck.pieces, piles=piles
    )


def find_oddities(rules: Rules) -> Iterator[Message]:
    """Point out what is allowed, but is more often a line left out."""
    for pile, *_ in rules.kinds.values():
        rule = pile.rule
        only_takes = pile.sources and pile.index not in rules.givers
        starts_empty = not (rule.deal or rule.pinned)
        has_an_end = rule.build.rank in ("up", "down") and not rule.build.wrap
        if only_takes and starts_empty and has_an_end and rule.empty == "any":
            first = "lowest" if rule.build.rank == "up" else "highest"
            yield message("check.any_start", pile=rule.name, first=first)
        if rule.deal == "rest" and not rule.hidden and rule.spread == "stacked":
            yield message("check.open_stock", pile=rule.name)
