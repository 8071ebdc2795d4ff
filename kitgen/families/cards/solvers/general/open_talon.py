"""Relax a game so that any card of its talon can be had. What is lost even so is lost."""

from dataclasses import replace

from kitgen.puzzle.caching import cached_on_owner
from ...model import Rules
from .codes import State
from .encoding import CodedRules, encode_rules
from .plays import list_plays
from .states import apply_play, is_won
from .summaries import make_summariser

MOST_KNOWN = 100_000  # states of a relaxed game


@cached_on_owner
def with_open_talon(rules: Rules) -> Rules | None:
    """Give the same game, but with any card of its talon always to be had."""
    stock = rules.stock
    if not (stock and encode_rules(rules).turns_freely):
        return None
    changes = {"turn": 1, "redeals": "unlimited"}
    if stock.rule.model_dump(include=set(changes)) == changes:
        return None
    opened = replace(stock, rule=stock.rule.model_copy(update=changes))
    return replace(rules, piles=tuple(opened if pile is stock else pile for pile in rules.piles))


def is_lost_with_open_talon(relaxed: CodedRules, known: dict[bytes, bool], state: State) -> bool:
    """Search a relaxed game in which cards only leave, so that no state comes round again."""
    key, _ = make_summariser(relaxed.rules)((*state[:-1], b"\0"))
    if key not in known:
        if len(known) > MOST_KNOWN:
            return False
        reached = (apply_play(relaxed, state, play) for play in list_plays(relaxed, state))
        known[key] = not is_won(relaxed, state) and all(
            is_lost_with_open_talon(relaxed, known, each) for each in reached
        )
    return known[key]
