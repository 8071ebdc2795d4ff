"""Tell states apart, and know a won one."""

from itertools import pairwise

from kitgen.families.cards.solvers.general.encoding import CodedRules, State


def state_key(game: CodedRules, state: State, shortcuts: bool = True) -> bytes:
    """Give equal values for states that differ in nothing that matters."""
    piles = list(state)
    for twins in game.twins:
        piles[twins] = sorted(piles[twins])
    if game.turns_at_will and shortcuts:
        stock, waste = game.rules.stock, game.rules.waste
        assert stock and waste
        unturned, turned = piles[stock.index], piles[waste.index]
        # Going round again would come to this very point, so where it stands does not matter.
        if stock.rule.redeals == "unlimited" and not (unturned and len(turned) % stock.rule.turn):
            piles[stock.index], piles[waste.index] = b"", turned + unturned[::-1]
    return b"\0".join(piles)


def is_won(game: CodedRules, state: State, goal_state: State = ()) -> bool:
    goal, piles = game.rules.goal, state[:-1]
    if goal.kind == "empty":
        return not any(map(state.__getitem__, goal.piles))
    if goal.kind == "left":
        return sum(map(len, piles)) <= goal.left
    if goal.kind == "position":
        return piles == goal_state[:-1]
    return all(
        index in goal.piles
        and (
            goal.kind == "all_on"
            or (
                len(cards) == game.rules.deck.ranks
                and all(above in game.running[index][below] for below, above in pairwise(cards))
            )
        )
        for index, cards in enumerate(piles)
        if cards
    )
