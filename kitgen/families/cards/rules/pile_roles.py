"""What the rules imply of a pile: the part that it plays, and how deep it can be."""

from ..model import Pile, Rules

_IN_EVERY_GAME = "name", "noun", "count", "spread", "build"


def one_of_each_kind(rules: Rules) -> list[Pile]:
    return [piles[0] for piles in rules.kinds.values()]


def find_homes(rules: Rules) -> list[int]:
    """Find the piles that take cards and give none back."""
    return [pile.index for pile in rules.piles if pile.sources and pile.index not in rules.givers]


def is_foundation(rules: Rules, pile: Pile) -> bool:
    """See if a pile is built in order from one rank: in its own suit, or keeping its cards."""
    build = pile.rule.build
    in_steps = build.rank in ("up", "down") and build.step == 1
    keeps_its_cards = pile.index not in rules.givers and build.suit != "alternate"
    return bool(pile.sources and pile.first_rank and (pile.suit or keeps_its_cards)) and in_steps


def has_transfers(rules: Rules) -> bool:
    return any(pile.sources or pile.dealers for pile in rules.piles)


def is_cell(rules: Rules, pile: Pile) -> bool:
    holds_any_one = pile.rule.capacity == 1 and pile.rule.empty == "any" and not pile.suit
    return holds_any_one and any(not rules.piles[index].rule.hidden for index in pile.sources)


def takes_anything(pile: Pile) -> bool:
    build = pile.rule.build
    return build.rank == build.suit == pile.rule.empty == "any" and not pile.suit


def is_parking_pile(rules: Rules, pile: Pile) -> bool:
    """See if a pile takes any card of the stock, and no other."""
    return bool(rules.stock and pile.sources == {rules.stock.index}) and takes_anything(pile)


def has_endless_talon(rules: Rules) -> bool:
    return bool(rules.stock and rules.waste and rules.stock.rule.redeals == "unlimited")


def only_fills_gaps(rules: Rules, pile: Pile) -> bool:
    """See if a kind of pile has just one move to or from it: a top card, to an empty one."""
    rule, own = pile.rule, {other.index for other in rules.kinds[pile.kind]}
    is_plain = rule.build.rank == "none" and rule.empty == "any" and rule.take == "top"
    has_more_rules = pile.suit or pile.spot or rule.refill or rule.closes_gaps or rule.deals_onto
    takers = {other.index for other in rules.piles if other.sources & own}
    keeps_to_itself = takers == own and pile.sources <= own
    return is_plain and keeps_to_itself and not (has_more_rules or is_cell(rules, pile))


def stock_can_block(rules: Rules) -> bool:
    """See if the stock's top card may have nowhere to go."""
    if rules.waste or rules.row or not rules.stock or rules.stock.index not in rules.givers:
        return False
    stock = rules.stock.index
    return not any(
        stock in pile.dealers or (stock in pile.sources and takes_anything(pile))
        for pile in rules.piles
        if not pile.capacity
    )


def gets_unchecked_cards(rules: Rules, pile: Pile) -> bool:
    """See if play can put cards on a pile in an order that its build rule does not allow."""
    takes_any_order = pile.rule.take in ("group", "pile")
    return bool(pile.dealers) or pile in (rules.waste, *rules.row) or takes_any_order


def is_never_split(rules: Rules, pile: Pile) -> bool:
    """See if a pile only ever moves whole, so that a covered card never shows again."""
    is_removed_from = rules.removal and pile.index in rules.removal.sources
    is_feeder = any(other.refill == pile.index for other in rules.piles)
    gives_some = is_removed_from or is_feeder or pile.rule.runs_leave or pile is rules.waste
    return pile.rule.take == "pile" and not gives_some


def uses_rank_order(rules: Rules) -> bool:
    """See if a player needs to know which rank is higher, or what it counts for."""
    if rules.removal and (rules.removal.total or rules.removal.beaten):
        return True
    return builds_in_order(rules)


def builds_in_order(rules: Rules) -> bool:
    builds = (pile.rule.build.rank for pile in rules.piles)
    return rules.sets_lowest is not None or any(b not in ("same", "any", "none") for b in builds)


def shows_only_its_top(rules: Rules, pile: Pile) -> bool:
    """See if what lies beneath a pile's top card is out of play, or too much to picture."""
    if rules.deck.on_pegs or pile.rule.is_fanned:
        return False
    if is_never_split(rules, pile):
        return True
    return pile.index not in rules.givers or pile is rules.waste or is_foundation(rules, pile)


def max_dealt_height(rules: Rules, pile: Pile) -> int:
    """Count the most cards that any numbered deal gives a pile."""
    if isinstance(pile.deal, int):
        return len(pile.pinned) + pile.deal
    left = len(rules.deck.cards)
    for other in rules.piles:
        if other is not pile:
            fewest = 1 if other.deal == "scatter" else 0
            left -= len(other.pinned) + (other.deal if isinstance(other.deal, int) else fewest)
    return min(left, pile.capacity or left)


def max_height(rules: Rules, pile: Pile) -> int:
    """Count the most cards that a pile can ever hold."""
    deck, build, start = rules.deck, pile.rule.build, max_dealt_height(rules, pile)
    if pile in (rules.waste, *rules.row):
        return len(deck.cards)
    if pile.rule.closes_gaps:  # any pile of its kind may come to lie here
        start = max(max_dealt_height(rules, other) for other in rules.kinds[pile.kind])
    if not (pile.sources or pile.dealers):
        return max(1, start)
    has_an_end = build.rank in ("up", "down", "lower") and not build.wrap
    is_bounded = has_an_end and not (pile.dealers or pile.rule.take in ("group", "pile"))
    most = max(1, start) + deck.ranks - 1 if is_bounded else len(deck.cards)
    return min(most, len(deck.cards), pile.capacity or most)


def holds_one_card(rules: Rules, kind: Pile) -> bool:
    return all(max_height(rules, pile) == 1 for pile in rules.kinds[kind.kind])


def usual_height(rules: Rules, pile: Pile) -> int:
    """Count the cards to leave room for. A pile with no end to its rule could hold them all."""
    return min(max_height(rules, pile), max_dealt_height(rules, pile) + rules.deck.ranks)


def features_used(rules: Rules) -> set[str]:
    """Give each key that a pile sets to other than its default, and each rule of the whole game."""
    found = {f"goal.{rules.goal.kind}"}
    for pile in rules.piles:
        found.update(pile.rule.model_dump(exclude_defaults=True, warnings=False))
        if pile.step != 1:
            found.add("step")
    if rules.removal:
        found.add("remove")
    if rules.lowest != 1 or rules.sets_lowest is not None:
        found.add("lowest")
    return found.difference(_IN_EVERY_GAME)
