"""Work out from the rules what does not matter to a game, so that a search meets fewer states."""

from collections.abc import Callable
from functools import partial

from kitgen.puzzle.caching import cached_on_owner
from ...model import Pile, Rules
from ...rules.symmetry import list_face_classes
from .codes import DOWN, Memo, State
from .encoding import encode_rules
from .free_runs import FreeRuns, find_free_runs
from .states import Talon

# What a state has that matters, and how much of the stock it has spent. Of two states with the
# same key, the one that has spent less can do all that the other can.
Summary = tuple[bytes, int]


@cached_on_owner
def make_summariser(rules: Rules, rows_unseen: bool = False) -> Callable[[State], Summary]:
    game, stock, waste = encode_rules(rules, rows_unseen), rules.stock, rules.waste
    classes, twins, runs = _merge_faces(rules), game.twins, find_free_runs(rules)
    sinks = [pile.index for pile in rules.piles if _is_sink(rules, pile)]
    sinks += game.only_tops_count
    only_draws = find_drawn_pile(rules) is not None
    columns = runs.columns if runs and runs.order_is_free else ()
    loose = slice(columns[0].index, columns[-1].index + 1) if columns else None
    drop_run = Memo(partial(_drop_run, runs)).__getitem__
    talons = Memo(partial(_summarise_talon, rules))

    def summarise(state: State) -> Summary:
        piles, spent = list(state), 0
        for index in sinks:
            piles[index] = piles[index][-1:]
        if loose:
            piles[loose] = map(drop_run, piles[loose])
        if classes:
            piles = b"\0".join(piles[:-1]).translate(classes).split(b"\0") + piles[-1:]
        for alike in twins:
            piles[alike] = sorted(piles[alike])
        if stock and waste and game.turns_freely:
            talon = piles[stock.index], piles[waste.index], piles[-1]
            piles[stock.index], piles[waste.index], piles[-1], spent = talons[talon]
        elif stock and only_draws:
            piles[stock.index], spent = b"", -len(piles[stock.index])
        return b"\0".join(piles), spent

    return summarise


def _drop_run(runs: FreeRuns | None, cards: bytes) -> bytes:
    """In a run that can be rearranged at will, only the bottom card has a place of its own."""
    length = len(runs.top_runs[cards]) if runs else 0
    return cards[: 1 - length] if length > 1 else cards


def _merge_faces(rules: Rules) -> bytes | None:
    """Give a table for bytes.translate, unless every card differs from every other."""
    classes = list_face_classes(rules)
    if len(set(classes)) == len(classes):
        return None
    first = [classes.index(each) + 1 for each in classes]
    face_up = bytes([0, *first, *range(len(first) + 1, DOWN)])
    return face_up + bytes(code + DOWN for code in face_up)


def _is_sink(rules: Rules, pile: Pile) -> bool:
    """See if a pile's buried cards are out of the game for good."""
    feeds = any(other.refill == pile.index for other in rules.piles)
    counts = pile.capacity or pile.rule.runs_leave or rules.goal.kind != "empty"
    counts = counts or pile.rule.closes_gaps
    return not (pile.index in rules.givers or pile is rules.waste or feeds or counts)


@cached_on_owner
def find_drawn_pile(rules: Rules) -> Pile | None:
    """Find the one sink that the stock is drawn onto, if a draw can always be put off."""
    if not (stock := rules.stock) or rules.waste or rules.row or rules.compulsory:
        return None
    takers = [pile for pile in rules.piles if stock.index in pile.dealers]
    has_other_uses = any(
        stock.index == pile.refill or stock.index in pile.sources - pile.dealers
        for pile in rules.piles
    )
    if has_other_uses or rules.removal or len(takers) != 1:
        return None
    taker = takers[0]
    if taker.covered_by or taker.spot or {taker.index, stock.index} & {*rules.goal.piles}:
        return None
    return taker if _is_sink(rules, taker) else None


def _summarise_talon(rules: Rules, talon: Talon) -> tuple[bytes, bytes, bytes, int]:
    """Give a talon's step, its cards as one row, its redeals, and how far it is turned."""
    assert rules.stock
    (unturned, turned, redeals), rule = talon, rules.stock.rule
    row, spent = turned + unturned[::-1], len(turned)
    # Out of step, it shows other cards. In step, it only shows fewer of the same.
    step = len(turned) % rule.turn if unturned else 0
    if rule.redeals == "unlimited":
        spent = spent if step else 0
        row = bytes(sorted(row)) if rule.turn == 1 else row
    elif rule.turn == 1:
        spent, redeals = redeals[0] * (len(row) + 1) + spent, b""
    return bytes([step + 1]), row, redeals, spent
