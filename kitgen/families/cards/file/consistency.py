"""Checks that an activity's parts agree with each other."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain

from kitgen.activity.faults import Fault
from kitgen.messages import Message, choices, message
from kitgen.storage.toml_file import Where
from ..model import Game, Pile, Rules
from ..schema import ORDINARY_RANKS, CardsFile, DeckTable
from .piles import list_spots

MAX_BEADS = 6  # there are no more patterns

PileFaults = Iterator[tuple[str, Message]]  # each with the key that is at fault


def check_deck(deck: DeckTable) -> Iterator[Fault]:
    if deck.pieces != "cards" and (deck.suits or deck.copies > 1):
        yield Fault(("deck", "pieces"), message("deck.disks_with_suits", pieces=deck.pieces))
    for part in "id", "shape":
        values = [getattr(suit, part) for suit in deck.suits or ()]
        for value, count in Counter(values).items():
            if count > 1:
                alike = message("deck.suits_alike", count=count, part=part, value=value)
                second = values.index(value, values.index(value) + 1)
                yield Fault(("deck", "suits", second), alike)


def check_rules(file: CardsFile, rules: Rules) -> Iterator[Fault]:
    yield from _check_order(rules)
    for entry, rule in enumerate(file.piles):
        if rule.name.casefold() in (earlier.name.casefold() for earlier in file.piles[:entry]):
            yield Fault(("piles", entry, "name"), message("pile.same_name", name=rule.name))
        elif rule.count:
            if rule.closes_gaps and rule.empty != "none" and "empty" in rule.model_fields_set:
                yield Fault(("piles", entry, "empty"), message("pile.closing_has_no_empty"))
            for where, problem in _check_kind(rules, rule.name):
                yield Fault(("piles", entry, *where), problem)
    if miscount := _check_card_count(rules):
        dealt = next((n for n, rule in enumerate(file.piles) if rule.deal), 0)
        yield Fault(("piles", dealt, "deal"), miscount)
    yield from _check_goal_and_removal(file, rules)
    if not (file.remove or any(rule.sources or rule.deals_onto for rule in file.piles)):
        yield Fault(("piles", 0), message("pile.nothing_moves"))
    if file.record.kind == "ticks" and not rules.foundations:
        yield Fault(("record", "kind"), message("activity.nothing_to_tick"))
    if file.record.kind == "pairs" and not (file.remove and file.remove.total):
        yield Fault(("record", "kind"), message("activity.no_pairs"))


def _check_kind(rules: Rules, kind: str) -> Iterator[tuple[Where, Message]]:
    """Give each fault of a kind of pile once. Where a list has an item for each, name the item."""
    checks = (
        _check_list_lengths,
        _check_building,
        _check_deal,
        _check_stock,
        _check_overlap,
        _check_whole_piles,
        _check_row,
    )
    found: dict[tuple[str, str], list[tuple[int, Message]]] = {}
    for item, pile in enumerate(piles := rules.kinds[kind]):
        for key, problem in chain(*(check(pile, rules) for check in checks)):
            found.setdefault((key, problem.code), []).append((item, problem))
    for (key, _), ((item, problem), *others) in found.items():
        is_of_all = len(others) + 1 >= len(piles)
        yield (key,) if is_of_all else (key, item), problem


def _check_order(rules: Rules) -> Iterator[Fault]:
    deck = rules.deck
    lettered = deck.pieces == "cards" and not deck.ordinary
    most = MAX_BEADS if deck.pieces == "beads" else ORDINARY_RANKS
    if deck.ranks > most and not lettered:
        yield Fault(("deck", "ranks"), message("deck.too_many_ranks", ranks=deck.ranks, most=most))
    if rules.lowest > deck.ranks:
        yield Fault(("deck", "lowest"), message("deck.lowest_too_high", highest=deck.ranks))
    if rules.sets_lowest is not None:
        pile = rules.piles[rules.sets_lowest]
        if pile.deal != 1 or pile.pinned or pile.rule.hidden or pile.index in rules.givers:
            yield Fault(("deck", "lowest"), message("deck.lowest_needs", pile=pile.name))
    by_number = all(isinstance(pile.deal, int) and not pile.pinned for pile in rules.piles)
    whole = deck.ordinary and len(deck.cards) == len(deck.faces) == 4 * ORDINARY_RANKS
    if rules.numbering == "microsoft" and not (whole and by_number):
        yield Fault(("deck", "numbering"), message("deck.microsoft_needs"))


def _check_goal_and_removal(file: CardsFile, rules: Rules) -> Iterator[Fault]:
    cards_leave = file.remove or any(pile.rule.runs_leave for pile in rules.piles)
    if rules.goal.kind == "left" and not cards_leave:
        yield Fault(("goal", "left"), message("remove.nothing_leaves"))
    if rules.goal.kind == "left" and rules.goal.left >= len(rules.deck.cards):
        yield Fault(("goal", "left"), message("remove.left_too_many", held=len(rules.deck.cards)))
    for pile, cards in zip(rules.piles, rules.goal.position, strict=False):
        if len(cards) > (pile.capacity or len(cards)):
            yield Fault(("goal", "position"), message("remove.position_overfull", pile=pile.name))
    if rules.goal.kind == "position" and (cards_leave or rules.hides_pieces):
        yield Fault(("goal", "position"), message("remove.position_needs"))
    if not (file.remove and rules.removal):
        return
    if bool(file.remove.total or file.remove.sets) == file.remove.beaten:
        yield Fault(("remove",), message("remove.one_way"))
    if not file.remove.sources:
        yield Fault(("remove", "from"), message("remove.from_nowhere"))
    if file.remove.total and file.remove.total > (most := 2 * rules.deck.ranks):
        yield Fault(("remove", "total"), message("remove.total_too_high", most=most))
    if file.remove.total and file.deck.lowest != 1:
        yield Fault(("remove", "total"), message("remove.total_and_lowest"))
    if file.remove.sets and file.deck.lowest != 1:
        yield Fault(("remove", "sets"), message("remove.sets_and_lowest"))
    each_rank = len(rules.deck.cards) // rules.deck.ranks
    for ranks in rules.removal.sets:
        if ranks[-1] > rules.deck.ranks or max(Counter(ranks).values()) > each_rank:
            names = [rules.deck.rank_name(rank) for rank in ranks]
            yield Fault(("remove", "sets"), message("remove.set_not_in_deck", ranks=names))
        elif 0 < (piles := len(rules.removal.sources)) < len(ranks):
            problem = message("remove.set_too_large", cards=len(ranks), piles=piles)
            yield Fault(("remove", "sets"), problem)
    if rules.stock and rules.stock.index in rules.removal.sources:
        yield Fault(("remove", "from"), message("remove.from_hidden"))


def _check_list_lengths(pile: Pile, _: Rules) -> PileFaults:
    rule = pile.rule
    lists = {"deal": rule.deal, "face_down": rule.face_down, "capacity": rule.capacity}
    lists["build"] = rule.build.step
    if rule.count > 1:  # a single pile has all that are listed
        lists["pinned"] = tuple(map(len, rule.pinned))
    for key, value in lists.items():
        if isinstance(value, tuple) and len(value) not in (0, rule.count):
            name = "build.step" if key == "build" else key
            yield key, message("pile.list_length", key=name, given=len(value), piles=rule.count)
    if rule.suits and len(rule.suits) != rule.count:
        yield "suits", message("pile.suit_count", suits=len(rule.suits), piles=rule.count)


def _check_building(pile: Pile, rules: Rules) -> PileFaults:
    deck, rule, build = rules.deck, pile.rule, pile.rule.build
    ids = [suit.id for suit in deck.suits]
    if (suit := pile.suit) and suit not in ids:
        yield "suits", message("pile.unknown_suit", suit=suit, choices=choices(suit, ids))
    if pile.first_rank and pile.first_rank > deck.ranks:
        yield "empty", message("pile.first_rank_too_high", rank=rule.empty, highest=deck.ranks)
    if isinstance(rule.empty, int) and (rules.lowest != 1 or rules.sets_lowest is not None):
        yield "empty", message("pile.rank_and_lowest")
    if build.suit == "alternate" and len({suit.colour for suit in deck.suits}) < 2:
        yield "build", message("pile.one_colour")
    if build.rank in ("any", "lower", "same", "none") and (build.wrap or pile.step > 1):
        yield "build", message("pile.wrap_without_steps", key="wrap" if build.wrap else "step")
    if build.rank in ("same", "none") and rule.take in ("run", "suited run"):
        yield "take", message("pile.no_runs", rank=build.rank)
    if build.either and not build.rank == build.suit == "same":
        yield "build", message("pile.either_needs")
    needs_a_twin = (build.suit == "same" or len(deck.suits) == 1) and not build.either
    if build.rank == "same" and needs_a_twin and deck.copies == 1:
        yield "build", message("pile.no_twins")
    if rule.spread == "sideways" and (deck.on_pegs or rule.overlap):
        yield "spread", message("pile.sideways_needs")
    if pile.step >= deck.ranks:
        yield "build", message("pile.step_too_long", ranks=deck.ranks)
    if rule.runs_leave and build.rank not in ("up", "down"):
        yield "runs_leave", message("pile.leaving_needs")
    if rule.compulsory and not rule.sources:
        yield "compulsory", message("pile.compulsory_unreachable")


def _check_deal(pile: Pile, rules: Rules) -> PileFaults:
    deck, rule, deal = rules.deck, pile.rule, pile.deal
    if deal == "rest" and rule.count > 1:
        yield "deal", message("pile.rest_to_many")
    is_tower = rule.build.rank == "lower" and len(deck.cards) == deck.ranks and rule.count > 1
    if deal == "legal" and not is_tower:
        yield "deal", message("pile.legal_deal_needs")
    if deal == "legal" and rules.lowest != 1:
        yield "deal", message("pile.legal_deal_and_lowest")
    is_dealt_several = not isinstance(deal, int) or deal + len(pile.pinned) > 1
    if pile == rules.waste and is_dealt_several and not rule.is_fanned:
        yield "deal", message("pile.waste_buries")
    if pile.capacity and isinstance(deal, int) and deal + len(pile.pinned) > pile.capacity:
        yield "capacity", message("pile.over_capacity")
    if pile.capacity and isinstance(deal, str) and deal != "any":
        yield "capacity", message("pile.capacity_of_unknown_deal", deal=deal)
    if rule.suits and deal:
        yield "deal", message("pile.suited_and_dealt")
    dealt = deal + len(pile.pinned) if isinstance(deal, int) else 0
    covered = dealt if pile.covered_by else dealt - 1
    if pile.face_down and (pile.face_down > covered or rule.hidden or deck.on_pegs):
        yield "face_down", message("pile.nothing_covers", pile=pile.name)
    if pile.refill is not None:
        feeder = rules.piles[pile.refill]
        if feeder.rule.count > 1 or feeder.refill is not None:
            yield "refill", message("pile.refill_needs", name=rule.refill)
        if not deal:
            yield "refill", message("pile.refilled_starts_empty")


def _check_stock(pile: Pile, rules: Rules) -> PileFaults:
    rule = pile.rule
    if not rule.hidden:
        if rule.turns_onto or rule.deals_row:
            yield "turns_onto" if rule.turns_onto else "deals_row", message("pile.not_the_stock")
    elif rule.count > 1 or pile != rules.stock:
        yield "hidden", message("pile.many_hidden")
    elif pile.sources or pile.dealers or rule.take != "top" or rule.refill:
        yield "hidden", message("pile.hidden_is_fed")
    elif rule.is_fanned:
        yield "spread", message("pile.hidden_is_fanned")
    else:
        plays = any(pile.index in other.sources | other.dealers for other in rules.piles)
        if plays + bool(rule.turns_onto) + bool(rule.deals_row) > 1:
            yield "hidden", message("pile.stock_two_ways")
        waste = rules.waste
        fed = [*rules.row, waste] if waste else rules.row
        is_restricted = any(p.capacity or p.suit or p.spot or p.rule.hidden for p in fed)
        if is_restricted or (waste and (waste.rule.count > 1 or waste.face_down)):
            yield "turns_onto" if rules.waste else "deals_row", message("pile.cannot_be_fed")
    if (rule.turn > 1 or rule.redeals) and not rule.turns_onto:
        yield "redeals" if rule.redeals else "turn", message("pile.needs_a_waste")
    if rule.no_gaps and not rule.deals_row:
        yield "no_gaps", message("pile.needs_a_row")


def _check_overlap(pile: Pile, _: Rules) -> PileFaults:
    rule = pile.rule
    if not rule.overlap:
        return
    if (places := len(list_spots(rule))) != rule.count:
        yield "overlap", message("pile.overlap_count", places=places, piles=rule.count)
    if any("xx" in row for row in rule.overlap):
        yield "overlap", message("pile.overlap_touches")
    if pile.deal != 1 or pile.pinned or pile.sources or pile.dealers or rule.refill or rule.hidden:
        yield "overlap", message("pile.overlap_needs")


def _check_whole_piles(pile: Pile, rules: Rules) -> PileFaults:
    rule = pile.rule
    if rule.take != "pile":
        return
    if pile.face_down or rule.compulsory or rule.deals_onto or rules.deck.on_pegs:
        yield "take", message("pile.whole_needs")
    for taker in rules.piles:
        if pile.index in taker.sources and taker.rule.take != "pile":
            yield "take", message("pile.whole_goes_to", name=taker.kind)
            break


def _check_row(pile: Pile, rules: Rules) -> PileFaults:
    rule = pile.rule
    if rule.reach:
        distances = *rule.reach.left, *rule.reach.right
        if rule.name not in rule.sources or not distances:
            yield "reach", message("pile.reach_needs", name=rule.name)
        elif max(distances) >= rule.count:
            yield "reach", message("pile.reach_too_far", piles=rule.count)
    if not rule.closes_gaps:
        return
    differ = isinstance(rule.capacity, tuple) or isinstance(rule.build.step, tuple) or rule.suits
    sets_lowest = pile.index == rules.sets_lowest
    if differ or rule.overlap or rule.count < 2 or sets_lowest:
        yield "closes_gaps", message("pile.closing_needs")
    elif pile.deal in ("legal", "any") or not (pile.deal or pile.pinned):
        yield "closes_gaps", message("pile.closing_starts_full")


def _check_card_count(rules: Rules) -> Message | None:
    deck = rules.deck
    pinned = Counter(card for pile in rules.piles for card in pile.pinned)
    if extra := pinned - Counter(deck.cards):
        return message("dealing.pinned_twice", card=next(iter(extra)).name)
    dealt = pinned.total() + sum(p.deal for p in rules.piles if isinstance(p.deal, int))
    left = len(deck.cards) - dealt
    takers = [piles for piles in rules.kinds.values() if isinstance(piles[0].deal, str)]
    if len(takers) > 1:
        return message("dealing.two_take_the_rest")
    if left < 0 or (left and not takers):
        return message("dealing.miscounted", dealt=dealt, pieces=deck.pieces, held=len(deck.cards))
    way, piles = (takers[0][0].deal, takers[0]) if takers else (None, ())
    if way == "scatter" and left < len(piles):
        return message("dealing.too_few", left=left, pieces=deck.pieces, piles=len(piles))
    if way == "any" and sum(pile.capacity or left for pile in piles) < left:
        return message("dealing.no_room", left=left, pieces=deck.pieces)
    if way in ("legal", "any") and dealt:
        return message("dealing.legal_with_others", way=way)
    return None


def summarise_game(game: Game) -> Message:
    count, pieces, piles = game.rules.piece_count, game.rules.deck.pieces, len(game.rules.piles)
    return message("check.sound", title=game.title, cards=count, pieces=pieces, piles=piles)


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
