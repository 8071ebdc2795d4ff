"""Say each rule of a game in one or two short sentences."""

from collections.abc import Callable, Iterator

from kitgen.families.cards.model import Pile, Rules
from kitgen.families.cards.rules.building import Objection
from kitgen.families.cards.rules.pile_heights import max_dealt_height
from kitgen.families.cards.rules.pile_roles import (
    has_transfers,
    is_parking_pile,
    one_of_each_kind,
    stock_can_block,
)
from kitgen.families.cards.teaching.lesson import ShownMove
from kitgen.families.cards.teaching.rule_list import Rule, Topic, list_rules
from kitgen.families.cards.teaching.staging import pictured_lowest
from kitgen.families.cards.wording.game_wording import GameWording
from kitgen.families.cards.wording.names import order_word, pile_words, rank_word
from kitgen.families.cards.wording.rule_facts import rank_rule, suit_rule, suits_by_colour
from kitgen.wording.language import Language, join_sentences

_OF_THE_SOURCE = {
    Objection.NOT_ON_TOP: (Topic.LIFT, Topic.TURN),
    Objection.COVERED: (Topic.COVERED,),
    Objection.FACE_DOWN: (Topic.TURN_UP,),
    Objection.WRONG_TOTAL: (Topic.REMOVE,),
    Objection.NOT_BEATEN: (Topic.REMOVE,),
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
    return join_sentences(list(_sentences(GameWording(language, rules), rule)))


def rule_broken(language: Language, rules: Rules, shown: ShownMove) -> str:
    """Quote the rule that an illegal move breaks, as the rules sheet words it."""
    source, target, why = (
        rules.piles[shown.move.source],
        rules.piles[shown.move.target],
        shown.objection,
    )
    if shown.stays or not shown.move.cards or not why:
        return ""
    landing = _OF_THE_TARGET.get(why, (Topic.BUILD, Topic.FOUNDATION, Topic.CELL))
    wanted = [(topic, source) for topic in _OF_THE_SOURCE.get(why, ())]
    wanted = wanted or [(topic, target) for topic in landing]
    if shown.owed:
        was_turned = rules.piles[shown.owed.source].rule.hidden
        wanted = [(Topic.TURN if was_turned else Topic.COMPULSORY, rules.piles[shown.owed.target])]
    elif why is Objection.NO_ROUTE:
        shift = [(Topic.NO_SHIFT, source)] if source.kind == target.kind else []
        wanted = [(Topic.NO_WAY_BACK, source), *shift, *wanted]
    for topic, pile in wanted:
        for rule in list_rules(rules):
            if rule.topic is topic and pile.kind in (own.kind for own in rule.piles):
                return rule_words(language, rules, rule)
    return ""


def _sentences(say: GameWording, rule: Rule) -> Iterator[str]:
    rules, language = say.rules, say.language
    if rule.topic is Topic.ORDER:
        yield from _order(say)
        return
    pile, piles = rule.piles[0], say.kinds(own.index for own in rule.piles)
    alone, take = len(rules.kinds) == 1, pile.rule.take
    first = pile.first_rank and order_word(language, rules, pile.first_rank)

    def says(name: str, **facts: object) -> str:
        return say(name, pile, piles=piles, first=first, **facts)

    match rule.topic:
        case Topic.LIFT if not has_transfers(rules):
            yield says(f"lift.free_{pile.rule.spread}")
        case Topic.COVERED | Topic.TURN_UP:
            yield says(f"lift.{rule.topic}")
        case Topic.REMOVE:
            yield from _removing(say)
        case Topic.STEP:
            yield from _each_pile(say, pile, f"limit.step_{pile.rule.build.rank}", lambda p: p.step)
        case Topic.RUN_LEAVES:
            yield says(f"run.leaves_{pile.rule.build.rank}")
        case Topic.WASTE | Topic.REDEAL | Topic.ROW:
            yield from _turning_in_bulk(say, rule.topic, pile)
        case Topic.LIFT:
            yield says(f"lift.{pile.rule.spread}")
            if runs := _numbers(rules, Topic.RUN, pile):
                yield says("lift.or_group" if take == "group" else "lift.or_run", number=runs[0])
            elif take == "top":
                stacked = pile.rule.spread == "stacked" and not rules.deck.on_pegs
                stacked &= not (rules.waste or any(own.rule.face_down for own in rule.piles))
                yield says("lift.one_and_look" if stacked else "lift.one")
        case Topic.BUILD:
            ranks = "alone" if pile.capacity == 1 else rank_rule(rules, pile)
            yield says(f"land.{ranks}" if alone else f"land_from.{ranks}")
            yield from _suits(say, pile)
            yield says("limit.room") if rules.deck.on_pegs and pile.capacity else ""
        case Topic.RUN:
            yield from _run(say, pile)
        case Topic.EMPTY:
            which = "none" if pile.rule.empty == "none" else "only" if first else "any"
            which = rules.deck.pieces if which == "only" and rules.deck.on_pegs else which
            feeders = [] if pile.refill is None else say.kinds([pile.refill])
            if feeders and which == "any":
                yield says("empty.any_later", feeder=feeders[0])
            else:
                yield from (says("empty.once_used_up", feeder=feeder) for feeder in feeders)
                yield says(f"empty.{which}")
            if which != "none" and any(_takes_runs_of(pile, rules.piles[n]) for n in pile.sources):
                yield says("empty.with_its_group" if take == "group" else "empty.with_its_run")
        case Topic.CELL:
            yield says("cell.takes")
            yield says("cell.gives") if pile.index in rules.givers else ""
        case Topic.FOUNDATION:
            way = pile.rule.build.rank
            last = order_word(language, rules, rules.deck.ranks if way == "up" else 1)
            endless = pile.rule.build.wrap or rules.sets_lowest is not None
            one_suit = pile.suit or pile.rule.build.suit == "same"
            suits = "one_suit" if one_suit else "any_suit"
            yield says(f"foundation.{suits}_{way}{'_endless' * endless}", last=last)
            yield "" if pile.rule.compulsory else says("foundation.comes_from")
        case Topic.ENDS if pile.rule.build.rank == "down" and not pile.rule.build.wrap:
            yield says("ends.nothing_on_lowest")
        case Topic.ENDS:
            several = sum(bool(other.sources) for other in one_of_each_kind(rules)) > 1
            yield says(
                f"ends.{'wrap' if pile.rule.build.wrap else 'stop'}{'_on' if several else ''}"
            )
        case Topic.CAPACITY if isinstance(pile.rule.capacity, tuple):
            yield from _each_pile(say, pile, "limit.own_capacity", lambda p: p.capacity)
        case Topic.CAPACITY:
            yield says("limit.capacity", count=pile.capacity)
        case Topic.DEALT_ONTO:
            targets = say.kinds(p.index for p in rules.piles if pile.index in p.dealers)
            yield says("limit.dealt_onto", targets=targets)
        case Topic.COMPULSORY:
            bound = {n for own in rule.piles for n in own.sources if not rules.piles[n].rule.hidden}
            yield says("limit.compulsory", bound=say.kinds(bound))
        case Topic.TURN | Topic.PLACE:
            yield from _turning(say, rule)
        case Topic.REFILL:
            assert pile.refill is not None
            feeder = say.kinds([pile.refill])[0]
            yield says("stock.refill", feeder=feeder)
            if not any(own.sources - {pile.refill} for own in rule.piles):
                yield says("stock.gaps_stay", feeder=feeder)
        case Topic.NO_SHIFT:
            yield says("limit.no_shift")
        case Topic.NO_WAY_BACK:
            yield says("limit.no_way_back")
            yield says("stock.no_redeal") if rules.stock and not rules.waste else ""


def _order(say: GameWording) -> Iterator[str]:
    rules, deck = say.rules, say.rules.deck
    if rules.sets_lowest is not None:
        ends = (
            rank_word(say.language, deck, rank) for rank in (1, deck.ranks, pictured_lowest(rules))
        )
        setter = pile_words(say.language, rules.piles[rules.sets_lowest])
        yield say(
            "order.dealt",
            setter=setter,
            **dict(zip(("bottom", "top", "pictured"), ends, strict=True)),
        )
    elif rules.removal and rules.removal.total:
        yield say("order.values" if deck.ranks > 10 else "order.ace")
    elif deck.ordinary and deck.ranks > 10:
        yield say("order.courts")
    else:
        yield say("order.ace" if rules.lowest == 1 else "order.plain")


def _removing(say: GameWording) -> Iterator[str]:
    removal, deck = say.rules.removal, say.rules.deck
    assert removal
    if not removal.total:
        yield say("remove.beaten", sources=say.kinds(removal.sources))
        return
    yield say("remove.pair", sum=removal.total)
    if say.rules.givers - removal.sources - {say.rules.stock and say.rules.stock.index}:
        yield say("remove.only_from", sources=say.kinds(removal.sources))
    if removal.total <= deck.ranks:
        yield say("remove.alone", first=rank_word(say.language, deck, removal.total))


def _each_pile(
    say: GameWording, kind: Pile, name: str, count: Callable[[Pile], int | None]
) -> Iterator[str]:
    piles = say.rules.kinds[kind.kind]
    facts = [say(name, place=pile_words(say.language, p), count=count(p)) for p in piles]
    yield say("limit.each", facts=facts)


def _turning_in_bulk(say: GameWording, topic: Topic, fed: Pile) -> Iterator[str]:
    assert say.rules.stock
    rule = say.rules.stock.rule
    if topic is Topic.ROW:
        yield say("stock.row", fed)
        stock, row = say.rules.stock, say.rules.row
        yield say("stock.short_row", fed) if max_dealt_height(say.rules, stock) % len(row) else ""
        yield say("stock.no_gaps", fed) if rule.no_gaps else ""
    elif topic is Topic.WASTE:
        yield say("stock.onto_waste", fed, count=rule.turn)
        yield "" if rule.redeals else say("stock.no_redeal")
    else:
        yield say("stock.redeal", fed)
        limited = rule.redeals != "unlimited"
        yield say("stock.redeals", count=rule.redeals) if limited else say("stock.any_redeals")


def _suits(say: GameWording, pile: Pile) -> Iterator[str]:
    suits, sets = suit_rule(say.rules, pile), suits_by_colour(say.language, say.rules.deck)
    if pile.rule.suits:
        yield say("suits.own", pile)
    elif suits == "sets":
        yield say("suits.sets", sets=[say("suits.set", suits=s) for s in sets if len(s) > 1])
    elif len(say.rules.deck.suits) > 1 and pile.capacity != 1 and pile.rule.build.rank != "none":
        yield say(f"suits.{suits}", one=sets[0], other=sets[-1])


def _takes_runs_of(pile: Pile, source: Pile) -> bool:
    return source.rule.take != "top" and source.rule.build == pile.rule.build


def _numbers(rules: Rules, topic: Topic, pile: Pile) -> list[int]:
    """Find the numbers that a pile's rules on this topic have on the sheet."""
    listed = enumerate(list_rules(rules), start=1)
    return [number for number, rule in listed if rule.topic is topic and pile in rule.piles]


def _run(say: GameWording, pile: Pile) -> Iterator[str]:
    if pile.rule.take == "group":
        yield say("run.group", pile)
        return
    if building := _numbers(say.rules, Topic.BUILD, pile):
        yield say("run.by_rule", pile, number=building[0])
    else:
        yield say("run.step" if pile.rule.build.step != 1 else f"run.{pile.rule.build.rank}", pile)
        yield from _suits(say, pile)
    yield say("run.suited_moves" if pile.rule.take == "suited run" else "run.moves")


def _turning(say: GameWording, rule: Rule) -> Iterator[str]:
    rules, stock = say.rules, say.rules.stock
    assert stock
    must = all(pile.rule.compulsory and stock.index in pile.sources for pile in rule.piles)
    if rule.topic is Topic.TURN:
        waits = any(other.topic is Topic.COMPULSORY for other in list_rules(rules))
        bound = say.kinds(pile.index for pile in rules.compulsory)
        yield say("stock.turn_last" if waits else "stock.turn", bound=bound)
    opening = "put" if rule.topic is Topic.TURN else "else"
    takers = [pile for pile in rule.piles if stock.index not in pile.dealers]
    if takers:
        where = "anywhere" if all(is_parking_pile(rules, pile) for pile in takers) else "fitting"
        name = "stock.must_go" if must else f"stock.{opening}_{where}"
        yield say(name, targets=say.kinds(pile.index for pile in takers))
    if targets := say.kinds(pile.index for pile in rule.piles if pile not in takers):
        yield say(f"stock.{'or' if takers else opening}_anywhere", targets=targets)
    is_last = rule.topic is Topic.PLACE or not any(
        r.topic is Topic.PLACE for r in list_rules(rules)
    )
    if is_last and stock_can_block(rules):
        yield say("stock.put_back")
