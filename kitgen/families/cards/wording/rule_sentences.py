"""Say each rule of a game in one or two short sentences."""

from collections.abc import Callable, Iterator
from functools import partial

from kitgen.wording.language import Language, join_sentences
from ..model import Deck, MoveKind, Pile, Removal, Rules
from ..rules.building import Objection
from ..rules.pile_roles import (
    builds_in_order,
    has_transfers,
    holds_one_card,
    is_parking_pile,
    max_dealt_height,
    one_of_each_kind,
    only_fills_gaps,
    stock_can_block,
)
from ..teaching.lesson import ShownMove, pictured_lowest
from ..teaching.rule_list import Rule, Topic, list_rules, name_usable_cards
from .pieces import name_rank_rule, order_word, piece_word, rank_word, suit_word
from .piles import GameWording, pile_kind, pile_words

# The rules that each objection is to: those of the move's source, and those of its target.
_OF_THE_SOURCE = {
    Objection.NOT_ON_TOP: (Topic.LIFT, Topic.TURN),
    Objection.COVERED: (Topic.COVERED,),
    Objection.FACE_DOWN: (Topic.TURN_UP,),
    Objection.PART_OF_A_PILE: (Topic.LIFT,),
    Objection.OUT_OF_REACH: (Topic.REACH,),
    Objection.NO_REDEAL: (Topic.REDEAL, Topic.WASTE),
    Objection.STOCK_NOT_EMPTY: (Topic.REDEAL, Topic.WASTE),
    Objection.ONE_AT_A_TIME: (Topic.LIFT,),
    Objection.NOT_A_RUN: (Topic.RUN,),
}
_OF_THE_TARGET = {
    Objection.CANNOT_START: (Topic.EMPTY, Topic.FOUNDATION),
    Objection.GAP: (Topic.ROW,),
    Objection.FULL: (Topic.CELL, Topic.CAPACITY),
}


def rule_words(language: Language, rules: Rules, rule: Rule) -> str:
    return join_sentences(list(_say_rule(GameWording(language, rules), rule)))


def rule_broken(language: Language, rules: Rules, shown: ShownMove) -> str:
    """Quote the rule that an illegal move breaks, as the rules sheet words it."""
    source, target = rules.piles[shown.move.source], rules.piles[shown.move.target]
    why = shown.objection
    if shown.stays or not shown.move.cards or not why:
        return ""
    landing = _OF_THE_TARGET.get(why, (Topic.BUILD, Topic.FOUNDATION, Topic.CELL))
    wanted = [(topic, source) for topic in _OF_THE_SOURCE.get(why, ())]
    wanted = wanted or [(topic, target) for topic in landing]
    if shown.owed:
        was_turned = rules.piles[shown.owed.source].rule.hidden
        wanted = [(Topic.TURN if was_turned else Topic.COMPULSORY, rules.piles[shown.owed.target])]
    elif shown.move.kind is MoveKind.REMOVAL:
        topics = _list_topics_of_removal(rules, shown)
        broken = (rule for topic in topics for rule in list_rules(rules) if rule.topic is topic)
        return next((rule_words(language, rules, rule) for rule in broken), "")
    elif why in (Objection.NOT_ON_TOP, Objection.ONE_AT_A_TIME) and only_fills_gaps(rules, source):
        wanted = [(Topic.BUILD, source)]
    elif why is Objection.NO_ROUTE:
        shift = [(Topic.NO_SHIFT, source)] if source.kind == target.kind else []
        wanted = [(Topic.NO_WAY_BACK, source), *shift, *wanted]
    for topic, pile in wanted:
        for rule in list_rules(rules):
            if rule.topic is topic and pile.kind in (own.kind for own in rule.piles):
                return rule_words(language, rules, rule)
    return ""


def _list_topics_of_removal(rules: Rules, shown: ShownMove) -> list[Topic]:
    """List the rules that a refused removal may break, the likeliest first."""
    removal, why = rules.removal, shown.objection
    if why in (Objection.COVERED, Objection.FACE_DOWN):
        return list(_OF_THE_SOURCE[why])
    piles = shown.before.piles
    if not removal or any(cards[0] not in piles[source] for cards, source in shown.move.lifted):
        return []  # no rule is about a card that is not there
    if why is Objection.NOT_ON_TOP and not has_transfers(rules):
        return [Topic.LIFT]
    is_a_set = why is Objection.NOT_A_SET or removal.is_in_a_set(shown.move.cards[0].rank)
    return [Topic.SET] if is_a_set else [Topic.REMOVE, Topic.SET]


def _say_rule(say: GameWording, rule: Rule) -> Iterator[str]:
    rules, language = say.rules, say.language
    if rule.topic is Topic.ORDER:
        yield from _say_order(say)
        return
    pile, take = rule.piles[0], rule.piles[0].rule.take
    tell = partial(_say_of_piles, say, rule)
    spread = "fanned" if pile.rule.is_fanned else "stacked"
    match rule.topic:
        case Topic.LIFT if not has_transfers(rules):
            is_alone = all(holds_one_card(rules, own) for own in rule.piles)
            yield tell("lift.free_alone" if is_alone else f"lift.free_{spread}")
        case Topic.LIFT if take == "pile":
            yield tell("lift.whole")
        case Topic.SET:
            yield from _say_sets(say)
        case Topic.REACH:
            yield from _say_reach(say, pile)
        case Topic.CLOSE_GAPS:
            yield tell("limit.close_gaps")
        case Topic.COVERED | Topic.TURN_UP:
            yield tell(f"lift.{rule.topic}")
        case Topic.REMOVE:
            yield from _say_removal(say)
        case Topic.STEP:
            steps = _say_of_each_pile(say, pile, "limit.own_step", lambda p: p.step)
            yield say(f"limit.step_{pile.rule.build.rank}", steps=steps)
        case Topic.RUN_LEAVES:
            yield tell(f"run.leaves_{pile.rule.build.rank}")
        case Topic.WASTE | Topic.REDEAL | Topic.ROW:
            yield from _say_stock_turn(say, rule.topic, pile)
        case Topic.LIFT:
            yield tell(f"lift.{spread}")
            if runs := _find_rule_numbers(rules, Topic.RUN, pile):
                yield tell("lift.or_group" if take == "group" else "lift.or_run", number=runs[0])
            elif take == "top":
                is_all_seen = not (rules.waste or any(own.rule.face_down for own in rule.piles))
                may_look = pile.rule.spread == "stacked" and is_all_seen
                yield tell("lift.one_and_look" if may_look else "lift.one")
        case Topic.BUILD if only_fills_gaps(rules, pile):
            yield tell("land.only_to_empty")
        case Topic.BUILD:
            ranks = "alone" if pile.capacity == 1 else name_rank_rule(rules, pile)
            if ranks == "any" and pile.rule.build.suit != "any":  # "any card" would be untrue
                ranks = "same_suit" if pile.rule.build.suit == "same" else "any_rank"
            if len(rules.kinds) == 1:
                yield tell(f"land.{ranks}")
            elif ranks in ("up", "down", "none") and _takes_only_from_its_kind(rules, rule):
                yield tell(f"land.between_{ranks}")
            elif ranks in ("up", "down", "adjacent") and _follows_suit(rules, pile):
                yield tell(f"land_from.{ranks}_in_suit")
                return
            else:
                yield tell(f"land_from.{ranks}")
            if ranks not in ("any", "same_suit", "rank_or_suit") or pile.rule.suits:
                yield from _say_suits(say, pile)
            if rules.deck.on_pegs and pile.capacity:
                yield tell("limit.room")
        case Topic.RUN:
            yield from _say_run(say, pile)
        case Topic.EMPTY:
            yield from _say_empty_pile(say, rule)
        case Topic.CELL:
            yield tell("cell.takes")
            if pile.index in rules.givers:
                yield tell("cell.gives")
        case Topic.FOUNDATION:
            way = pile.rule.build.rank
            last = order_word(language, rules, rules.deck.ranks if way == "up" else 1)
            suits = "one_suit" if pile.suit or pile.rule.build.suit == "same" else "any_suit"
            end = "_endless" if pile.rule.build.wrap or rules.sets_lowest is not None else ""
            yield tell(f"foundation.{suits}_{way}{end}", last=last)
            if not pile.rule.compulsory:
                yield tell("foundation.comes_from")
        case Topic.ENDS if pile.rule.build.rank == "down" and not pile.rule.build.wrap:
            yield tell("ends.nothing_on_lowest")
        case Topic.ENDS:
            several = sum(bool(other.sources) for other in one_of_each_kind(rules)) > 1
            name = "ends.wrap" if pile.rule.build.wrap else "ends.stop"
            yield tell(f"{name}_on" if several else name)
        case Topic.CAPACITY if isinstance(pile.rule.capacity, tuple):
            facts = _say_of_each_pile(say, pile, "limit.own_capacity", lambda p: p.capacity)
            yield say("limit.each", facts=facts)
        case Topic.CAPACITY:
            yield tell("limit.capacity", count=pile.capacity)
        case Topic.DEALT_ONTO:
            targets = say.kinds(p.index for p in rules.piles if pile.index in p.dealers)
            yield tell("limit.dealt_onto", targets=targets)
        case Topic.COMPULSORY:
            bound = {n for own in rule.piles for n in own.sources if not rules.piles[n].rule.hidden}
            yield tell("limit.compulsory", bound=say.kinds(bound))
        case Topic.TURN | Topic.PLACE:
            yield from _say_turned_card(say, rule)
        case Topic.REFILL:
            assert pile.refill is not None
            feeder = say.kinds([pile.refill])[0]
            yield tell("stock.refill", feeder=feeder)
            if not any(own.sources - {pile.refill} or own.rule.closes_gaps for own in rule.piles):
                yield tell("stock.gaps_stay", feeder=feeder)
        case Topic.NO_SHIFT:
            yield tell("limit.no_shift")
        case Topic.NO_WAY_BACK:
            yield tell("limit.no_way_back")
            if rules.stock and not rules.waste:
                yield tell("stock.no_redeal")


def _follows_suit(rules: Rules, pile: Pile) -> bool:
    """See if all there is to say of a pile's suits is that they must be the same."""
    has_suits = len(rules.deck.suits) > 1 and not rules.deck.on_pegs
    return has_suits and pile.rule.build.suit == "same" and not pile.rule.suits


def _takes_only_from_its_kind(rules: Rules, rule: Rule) -> bool:
    kinds = {rules.piles[index].kind for index in rule.piles[0].sources}
    return kinds == {pile.kind for pile in rule.piles} and len(kinds) == 1


def _say_of_piles(say: GameWording, rule: Rule, name: str, **facts: object) -> str:
    pile = rule.piles[0]
    first = pile.first_rank and order_word(say.language, say.rules, pile.first_rank)
    return say(name, pile, piles=say.kinds(own.index for own in rule.piles), first=first, **facts)


def _say_empty_pile(say: GameWording, rule: Rule) -> Iterator[str]:
    pile, tell = rule.piles[0], partial(_say_of_piles, say, rule)
    takes = "none" if pile.rule.empty == "none" else "only" if pile.first_rank else "any"
    feeder = None if pile.refill is None else say.kinds([pile.refill])[0]
    if feeder and takes != "any":
        yield tell("empty.once_used_up", feeder=feeder)
    yield tell("empty.any_later" if feeder and takes == "any" else f"empty.{takes}", feeder=feeder)
    sources = [say.rules.piles[index].rule for index in pile.sources]
    if takes != "none" and any(s.take != "top" and s.build == pile.rule.build for s in sources):
        yield tell("empty.with_its_group" if pile.rule.take == "group" else "empty.with_its_run")


def _say_order(say: GameWording) -> Iterator[str]:
    rules, deck = say.rules, say.rules.deck
    if rules.sets_lowest is not None:
        ranks = 1, deck.ranks, pictured_lowest(rules)
        bottom, top, pictured = (rank_word(say.language, deck, rank) for rank in ranks)
        setter = pile_words(say.language, rules.piles[rules.sets_lowest])
        yield say("order.dealt", setter=setter, bottom=bottom, top=top, pictured=pictured)
    elif rules.removal and rules.removal.total:
        courts_count = not all(map(rules.removal.is_in_a_set, range(11, deck.ranks + 1)))
        if courts_count:
            yield say("order.values")
        else:
            yield say("order.ace" if builds_in_order(rules) else "order.ace_value")
        return
    elif deck.ordinary and deck.ranks > 10:
        yield say("order.courts")
    else:
        yield say("order.ace" if rules.lowest == 1 else "order.plain")
    if deck.ordinary and rules.lowest == 2:
        yield say("order.ace_high")


def _say_removal(say: GameWording) -> Iterator[str]:
    removal, deck = say.rules.removal, say.rules.deck
    assert removal
    usable = name_usable_cards(say.rules)
    if not removal.total:
        name = "remove.beaten" if usable == "free" else "remove.beaten_top"
        yield say(name, sources=say.kinds(removal.sources))
        return
    yield say("remove.pair" if usable == "free" else "remove.any_pair", sum=removal.total)
    if usable == "top":
        yield say("remove.use_top")
    yield from _say_where_removed(say, removal)
    if say.rules.lone_rank:
        yield say("remove.alone", first=rank_word(say.language, deck, removal.total))


def _say_where_removed(say: GameWording, removal: Removal) -> Iterator[str]:
    if say.rules.givers - removal.sources - {say.rules.stock and say.rules.stock.index}:
        yield say("remove.only_from", sources=say.kinds(removal.sources))


def _say_sets(say: GameWording) -> Iterator[str]:
    """Name each mixed set. Sets of one rank are told together, by their size."""
    removal, deck = say.rules.removal, say.rules.deck
    assert removal
    alike: dict[int, list[int]] = {}
    for ranks in removal.sets:
        if len(set(ranks)) == 1:
            alike.setdefault(len(ranks), []).append(ranks[0])
        else:
            yield say("remove.set", ranks=[rank_word(say.language, deck, rank) for rank in ranks])
    for count, own in alike.items():
        values = [rank_word(say.language, deck, rank) for rank in sorted(own)]
        groups = [say("remove.of_a_rank", count=count, value=value) for value in values]
        name = "remove.alike" if len(own) == deck.ranks else "remove.alike_of"
        yield say(name, count=count, groups=groups)
    if removal.total:
        yield say("remove.only_in_sets")
    if (usable := name_usable_cards(say.rules)) != "any":
        yield say(f"remove.use_{usable}")
    yield from _say_where_removed(say, removal)


def _say_reach(say: GameWording, pile: Pile) -> Iterator[str]:
    reach = pile.rule.reach
    assert reach
    sides = ("limit.left", sorted(set(reach.left))), ("limit.right", sorted(set(reach.right)))
    ways = [say(name, steps=steps, count=steps[-1]) for name, steps in sides if steps]
    yield say("limit.one_row", pile)
    language, rules = say.language, say.rules
    is_whole = pile.rule.take == "pile"
    mover = pile_kind(language, rules, pile) if is_whole else piece_word(language, rules.deck)
    # A move to another kind of pile may be of any length.
    yield say(
        "limit.reach" if len(rules.kinds) == 1 else "limit.reach_along", mover=mover, ways=ways
    )


def _say_of_each_pile(
    say: GameWording, kind: Pile, name: str, count: Callable[[Pile], int | None]
) -> list[str]:
    piles = say.rules.kinds[kind.kind]
    return [say(name, place=pile_words(say.language, p), count=count(p)) for p in piles]


def _say_stock_turn(say: GameWording, topic: Topic, fed: Pile) -> Iterator[str]:
    assert say.rules.stock
    rule = say.rules.stock.rule
    if topic is Topic.ROW:
        yield say("stock.row", fed)
        if max_dealt_height(say.rules, say.rules.stock) % len(say.rules.row):
            yield say("stock.short_row", fed)
        if rule.no_gaps:
            yield say("stock.no_gaps", fed)
    elif topic is Topic.WASTE:
        yield say("stock.onto_waste", fed, count=rule.turn)
        if not rule.redeals:
            yield say("stock.no_redeal")
    else:
        yield say("stock.redeal", fed)
        limited = rule.redeals != "unlimited"
        yield say("stock.redeals", count=rule.redeals) if limited else say("stock.any_redeals")


def name_suit_rule(deck: Deck, pile: Pile) -> str:
    """Give a pile's rule for suits, and for suits that alternate, how a player tells them."""
    if pile.rule.build.suit != "alternate":
        return pile.rule.build.suit
    if deck.ordinary:
        return "red_and_black"
    colours = len({suit.colour for suit in deck.suits})
    if colours == len(deck.suits):
        return "shapes"
    return "two_sets" if colours == 2 else "sets"


def _say_suits(say: GameWording, pile: Pile) -> Iterator[str]:
    deck, suits = say.rules.deck, name_suit_rule(say.rules.deck, pile)
    sets = [
        [suit_word(say.language, deck, suit.id) for suit in deck.suits if suit.colour == colour]
        for colour in dict.fromkeys(suit.colour for suit in deck.suits)
    ]
    if pile.rule.suits:
        yield say("suits.own", pile)
    elif suits == "sets":
        yield say("suits.sets", sets=[say("suits.set", suits=s) for s in sets if len(s) > 1])
    elif len(deck.suits) > 1 and pile.capacity != 1 and pile.rule.build.rank != "none":
        yield say(f"suits.{suits}", one=sets[0], other=sets[-1])


def _find_rule_numbers(rules: Rules, topic: Topic, pile: Pile) -> list[int]:
    """Find the numbers that a pile's rules on this topic have on the sheet."""
    listed = enumerate(list_rules(rules), start=1)
    return [number for number, rule in listed if rule.topic is topic and pile in rule.piles]


def _say_run(say: GameWording, pile: Pile) -> Iterator[str]:
    if pile.rule.take == "group":
        yield say("run.group", pile)
        return
    if building := _find_rule_numbers(say.rules, Topic.BUILD, pile):
        yield say("run.by_rule", pile, number=building[0])
    else:
        yield say("run.step" if pile.rule.build.step != 1 else f"run.{pile.rule.build.rank}", pile)
        yield from _say_suits(say, pile)
    yield say("run.suited_moves" if pile.rule.take == "suited run" else "run.moves")


def _say_turned_card(say: GameWording, rule: Rule) -> Iterator[str]:
    rules, stock, topics = say.rules, say.rules.stock, [r.topic for r in list_rules(say.rules)]
    assert stock
    must = all(pile.rule.compulsory and stock.index in pile.sources for pile in rule.piles)
    if rule.topic is Topic.TURN:
        bound = say.kinds(pile.index for pile in rules.compulsory)
        yield say("stock.turn_last" if Topic.COMPULSORY in topics else "stock.turn", bound=bound)
    opening = "put" if rule.topic is Topic.TURN else "else"
    takers = [pile for pile in rule.piles if stock.index not in pile.dealers]
    if takers:
        where = "anywhere" if all(is_parking_pile(rules, pile) for pile in takers) else "fitting"
        name = "stock.must_go" if must else f"stock.{opening}_{where}"
        yield say(name, targets=say.kinds(pile.index for pile in takers))
    if targets := say.kinds(pile.index for pile in rule.piles if pile not in takers):
        yield say(f"stock.{'or' if takers else opening}_anywhere", targets=targets)
    is_last = rule.topic is Topic.PLACE or Topic.PLACE not in topics
    if is_last and stock_can_block(rules):
        yield say("stock.put_back")
