"""Find the cards that the goal needs gone, and that no deal and no play could ever get rid of.

Every doubt is settled in the game's favour, so a game that can be won is never refused.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain

from kitgen.activity.faults import Fault
from kitgen.messages import Message, message
from ..model import Card, Cards, Deck, Pile, Position, Rules
from .building import landing_objection, renumber_ranks
from .pile_roles import gets_unchecked_cards, max_dealt_height, max_height

MOST_NAMED = 13  # ranks or cards in one message
MOST_WAYS = 5000  # of making sets, beyond which they are taken to use every card


def check_goal_is_possible(rules: Rules) -> Iterator[Fault]:
    goal = rules.goal
    if goal.kind == "position":
        return
    where, keepers = ("goal", goal.kind), _list_keepers(rules)
    shut = [pile for pile in _list_shut_piles(rules) if _count_dealt(rules, pile)]
    if sum(_count_dealt(rules, pile) for pile in shut) > goal.left:
        yield Fault(where, message("stranded.pile", name=shut[0].kind))
        return
    stranded = _list_stranded_cards(rules)
    # Some may be dealt where they can stay.
    excused = goal.left + sum(max_dealt_height(rules, pile) for pile in keepers if pile.deal)
    spare = {} if keepers else _count_spare_cards(rules)
    staying = len(stranded) + sum(spare.values())
    if len(stranded) > excused:
        code = "stranded.cards" if keepers else "stranded.never_taken"
        names = _name_cards(rules.deck, stranded)
        yield Fault(where, message(code, cards=names, need=_say_need(rules, len(stranded))))
    elif staying > excused:
        ranks = [_name_rank(rules.deck, rank) for rank in sorted(chain(*spare))]
        plurals = [message("stranded.plural", rank=rank) for rank in ranks]
        held, need = sum(spare.values()), _say_need(rules, staying)
        yield Fault(where, message("stranded.left_over", cards=plurals, held=held, need=need))
    elif not _can_cards_leave(rules) and not {rules.stock, rules.waste} & {*keepers}:
        room = sum(max_height(rules, pile) for pile in keepers)
        if room < (held := len(rules.deck.cards)):
            yield Fault(where, message("stranded.no_room", room=room, held=held))


def warn_of_stranded_cards(rules: Rules) -> Iterator[Message]:
    """Name the cards that lose the game whenever the deal puts one in a pile to be cleared."""
    keepers = _list_keepers(rules)
    is_at_risk = any(pile.deal for pile in rules.piles if pile not in keepers)
    names_piles = rules.goal.kind not in ("left", "position")
    if names_piles and is_at_risk and (stranded := _list_stranded_cards(rules)):
        yield message("stranded.sometimes", cards=_name_cards(rules.deck, stranded))


def _say_need(rules: Rules, staying: int) -> Message:
    if rules.goal.left:
        return message("stranded.need_few", left=rules.goal.left, held=staying)
    names_every_card = rules.goal.kind == "left" or len(rules.goal.piles) == len(rules.piles)
    return message("stranded.need_none" if names_every_card else "stranded.need_refills")


def _list_keepers(rules: Rules) -> list[Pile]:
    """List the piles that may hold cards when the game is won."""
    named, names_empty = rules.goal.piles, rules.goal.kind == "empty"
    cleared = [pile for pile in rules.piles if (pile.index in named) == names_empty]
    # A pile that is refilled is empty only once its feeder is, which stays so if nothing feeds it.
    feeders = {pile.refill for pile in cleared if _count_dealt(rules, pile)}
    drained = [p for p in rules.piles if p.index in feeders and not _list_feeders(rules, p)]
    return [pile for pile in rules.piles if pile not in cleared and pile not in drained]


def _can_cards_leave(rules: Rules) -> bool:
    return bool(rules.removal) or any(pile.rule.runs_leave for pile in rules.piles)


def _count_dealt(rules: Rules, pile: Pile) -> int:
    """Count the cards that every deal gives a pile."""
    if pile.deal == "rest" or isinstance(pile.deal, int):
        return max_dealt_height(rules, pile)
    return int(pile.deal == "scatter")


def _list_feeders(rules: Rules, pile: Pile) -> set[int]:
    """List the piles from which a card can come to this one, in any way."""
    feeders = {*pile.sources, *pile.dealers}
    if pile.refill is not None:
        feeders.add(pile.refill)
    if pile.rule.closes_gaps:
        feeders.update(other.index for other in rules.kinds[pile.kind])
    if rules.stock and pile in (rules.waste, *rules.row):
        feeders.add(rules.stock.index)
    if rules.waste and pile.rule.redeals:
        feeders.add(rules.waste.index)
    return feeders


def _list_shut_piles(rules: Rules) -> list[Pile]:
    """List the piles from which no route leads off the table, or to a pile that may keep cards."""
    waiting = {pile.index for pile in _list_keepers(rules)}
    waiting.update(pile.index for pile in rules.piles if pile.rule.runs_leave)
    waiting.update(rules.removal.sources if rules.removal else ())
    reached = set[int]()
    while waiting:
        reached.add(index := waiting.pop())
        waiting |= _list_feeders(rules, rules.piles[index]) - reached
    return [pile for pile in rules.piles if pile.index not in reached]


def _list_stranded_cards(rules: Rules) -> Cards:
    """List the cards that cannot be removed, and cannot come to a pile that may keep them."""
    if rules.sets_lowest is not None or any(pile.rule.runs_leave for pile in rules.piles):
        return ()
    stranded = _count_unremovable(rules)
    for pile in _list_keepers(rules):
        stranded -= Counter(pile.pinned)
        for card in _list_arrivals(rules, pile) if stranded else ():
            del stranded[card]
    return tuple(stranded.elements())


def _count_unremovable(rules: Rules) -> Counter[Card]:
    deck, removal = rules.deck, rules.removal
    if not removal:
        return Counter(deck.cards)
    if removal.beaten:
        highest = (rules.lowest - 2) % deck.ranks + 1
        return Counter(card for card in deck.cards if card.rank == highest)
    left = Counter[Card]()
    for rank in range(1, deck.ranks + 1):
        cards = [card for card in deck.cards if card.rank == rank]
        partner = (removal.total or 0) - rank
        if removal.is_in_a_set(rank):
            continue
        if partner < 0 or partner > deck.ranks or removal.is_in_a_set(partner):
            left.update(cards)
    return left


def _count_spare_cards(rules: Rules) -> dict[frozenset[int], int]:
    """Of each group of ranks that go in sets together, count the cards that must be left over."""
    removal, deck = rules.removal, rules.deck
    if not removal or any(pile.rule.runs_leave for pile in rules.piles):
        return {}
    sets = list(removal.sets)
    for rank in range(1, deck.ranks + 1):
        if 2 * rank == removal.total and not removal.is_in_a_set(rank):
            sets.append((rank, rank))  # they pair off among themselves
    groups: list[frozenset[int]] = []
    for ranks in sets:
        linked = [group for group in groups if group.intersection(ranks)]
        groups = [group for group in groups if group not in linked]
        groups.append(frozenset(ranks).union(*linked))
    each = len(deck.cards) // deck.ranks
    spare = {g: _count_fewest_left([s for s in sets if s[0] in g], each) for g in groups}
    return {group: count for group, count in spare.items() if count}


def _count_fewest_left(sets: Sequence[tuple[int, ...]], each: int) -> int:
    """Try every way to make these sets from so many cards of each of their ranks."""
    ranks = sorted(set(chain(*sets)))
    start = (each,) * len(ranks)
    seen, waiting = {start}, [start]
    while waiting:
        held = waiting.pop()
        if not any(held) or len(seen) > MOST_WAYS:
            return 0
        for taken in sets:
            left = tuple(n - taken.count(rank) for n, rank in zip(held, ranks, strict=True))
            if min(left) >= 0 and left not in seen:
                seen.add(left)
                waiting.append(left)
    return min(map(sum, seen))


def _list_arrivals(rules: Rules, pile: Pile) -> Cards:
    """List the cards that can come to a pile, by building on it as far as it has room."""
    faces = rules.deck.faces
    if gets_unchecked_cards(rules, pile) or _list_feeders(rules, pile) - pile.sources:
        return faces
    if not pile.sources:
        return ()
    ordered = renumber_ranks(rules, Position((), (), lowest=rules.lowest), faces)
    in_order = dict(zip(faces, ordered, strict=True))
    waiting = [card for card in faces if pile.suit in (None, card.suit)]
    tops: list[Card | None] = [in_order[card] for card in (faces if pile.deal else pile.pinned)]
    is_uncovered = pile.index in rules.givers or any(p.refill == pile.index for p in rules.piles)
    if not tops or is_uncovered or isinstance(pile.deal, str):
        tops.append(None)
    arrivals: list[Card] = []
    room = (pile.capacity or len(rules.deck.cards)) - (0 if is_uncovered else len(pile.pinned))
    for _ in range(room):
        landed = [
            card
            for card in waiting
            if any(not landing_objection(rules, pile, top, in_order[card]) for top in tops)
        ]
        if not landed:
            break
        arrivals += landed
        waiting = [card for card in waiting if card not in landed]
        tops = [in_order[card] for card in landed]
    return tuple(arrivals)


def _name_rank(deck: Deck, rank: int) -> Message | str:
    sign = deck.rank_name(rank)
    return sign if sign.isdecimal() else message(f"stranded.{sign}")


def _name_cards(deck: Deck, cards: Cards) -> list[Message | str]:
    """Name whole ranks and whole suits as such, and any other card by itself."""
    left = set(cards)
    names: list[Message | str] = []
    for rank in range(1, deck.ranks + 1) if len(deck.suits) > 1 else ():
        if (whole := {card for card in deck.faces if card.rank == rank}) <= left:
            names.append(_name_rank(deck, rank))
            left -= whole
    for suit in deck.suits if len(deck.suits) > 1 else ():
        if (whole := {card for card in deck.faces if card.suit == suit.id}) <= set(cards):
            names += [suit.shape] if whole & left else []
            left -= whole
    names += [card.name for card in deck.faces if card in left]
    return names[:MOST_NAMED]
