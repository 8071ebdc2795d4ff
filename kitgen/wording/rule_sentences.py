"""Say each rule of a game in one or two short sentences."""

from collections.abc import Iterator

from kitgen.activity.model import Pile, Rules
from kitgen.play.lesson import ShownMove
from kitgen.play.pile_roles import one_of_each_kind, parks, stock_can_block
from kitgen.play.referee import Objection
from kitgen.play.rule_list import Rule, Topic, rule_list
from kitgen.wording.game_wording import GameWording
from kitgen.wording.language import Language, join_sentences
from kitgen.wording.names import rank_word
from kitgen.wording.rule_facts import rank_rule, suit_rule, suits_by_colour

_OF_THE_SOURCE = {
    Objection.NOT_ON_TOP: (Topic.LIFT, Topic.TURN),
    Objection.ONE_AT_A_TIME: (Topic.LIFT,),
    Objection.NOT_A_RUN: (Topic.RUN,),
}
_OF_THE_TARGET = {
    Objection.CANNOT_START: (Topic.EMPTY, Topic.FOUNDATION),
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
    if source is target or not shown.move.cards or not why:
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
        for rule in rule_list(rules):
            if rule.topic is topic and pile.kind in (own.kind for own in rule.piles):
                return rule_words(language, rules, rule)
    return ""


def _sentences(say: GameWording, rule: Rule) -> Iterator[str]:
    rules, language = say.rules, say.language
    if rule.topic is Topic.ORDER:
        yield say("order.courts" if rules.deck.ranks > 10 else "order.ace")
        return
    pile, piles = rule.piles[0], say.kinds(own.index for own in rule.piles)
    alone, take = len(rules.kinds) == 1, pile.rule.take
    first = pile.first_rank and rank_word(language, rules.deck, pile.first_rank)

    def says(name: str, **facts: object) -> str:
        return say(name, pile, piles=piles, first=first, **facts)

    match rule.topic:
        case Topic.LIFT:
            yield says(f"lift.{pile.rule.spread}")
            if runs := _numbers(rules, Topic.RUN, pile):
                yield says("lift.or_run", number=runs[0])
            elif take == "top":
                stacked = pile.rule.spread == "stacked" and rules.deck.pieces == "cards"
                yield says("lift.one_and_look" if stacked else "lift.one")
        case Topic.BUILD:
            ranks = "alone" if pile.rule.capacity == 1 else rank_rule(rules, pile)
            yield says(f"land.{ranks}" if alone else f"land_from.{ranks}")
            yield from _suits(say, pile)
        case Topic.RUN:
            yield from _run(say, pile)
        case Topic.EMPTY:
            which = "none" if pile.rule.empty == "none" else rules.deck.pieces if first else "any"
            yield says(f"empty.{which}")
            if which != "none" and any(_takes_runs_of(pile, rules.piles[n]) for n in pile.sources):
                yield says("empty.with_its_run")
        case Topic.CELL:
            yield says("cell.takes")
            yield says("cell.gives") if pile.index in rules.givers else ""
        case Topic.FOUNDATION:
            way = pile.rule.build.rank
            last = rank_word(language, rules.deck, rules.deck.ranks if way == "up" else 1)
            yield says(f"foundation.{way}{'_wrapping' if pile.rule.build.wrap else ''}", last=last)
            yield "" if pile.rule.compulsory else says("foundation.comes_from")
        case Topic.ENDS:
            several = sum(bool(other.sources) for other in one_of_each_kind(rules)) > 1
            yield says(
                f"ends.{'wrap' if pile.rule.build.wrap else 'stop'}{'_on' if several else ''}"
            )
        case Topic.CAPACITY:
            yield says("limit.capacity", count=pile.rule.capacity)
        case Topic.DEALT_ONTO:
            targets = say.kinds(p.index for p in rules.piles if pile.index in p.dealers)
            yield says("limit.dealt_onto", targets=targets)
        case Topic.COMPULSORY:
            bound = {n for own in rule.piles for n in own.sources if not rules.piles[n].rule.hidden}
            yield says("limit.compulsory", bound=say.kinds(bound))
        case Topic.TURN | Topic.PLACE:
            yield from _turning(say, rule)
        case Topic.REFILL:
            yield says("stock.refill")
        case Topic.NO_SHIFT:
            yield says("limit.no_shift")
        case Topic.NO_WAY_BACK:
            yield says("limit.no_way_back")
            yield says("stock.no_redeal") if rules.stock else ""


def _suits(say: GameWording, pile: Pile) -> Iterator[str]:
    suits, sets = suit_rule(say.rules, pile), suits_by_colour(say.language, say.rules.deck)
    if pile.rule.suits:
        yield say("suits.own", pile)
    elif suits == "sets":
        yield say("suits.sets", sets=[say("suits.set", suits=s) for s in sets if len(s) > 1])
    elif len(say.rules.deck.suits) > 1 and pile.rule.capacity != 1:
        yield say(f"suits.{suits}", one=sets[0], other=sets[-1])


def _takes_runs_of(pile: Pile, source: Pile) -> bool:
    return source.rule.take == "run" and source.rule.build == pile.rule.build


def _numbers(rules: Rules, topic: Topic, pile: Pile) -> list[int]:
    """Find the numbers that a pile's rules on this topic have on the sheet."""
    listed = enumerate(rule_list(rules), start=1)
    return [number for number, rule in listed if rule.topic is topic and pile in rule.piles]


def _run(say: GameWording, pile: Pile) -> Iterator[str]:
    if building := _numbers(say.rules, Topic.BUILD, pile):
        yield say("run.by_rule", pile, number=building[0])
    else:
        yield say(f"run.{pile.rule.build.rank}", pile)
        yield from _suits(say, pile)
    yield say("run.moves")


def _turning(say: GameWording, rule: Rule) -> Iterator[str]:
    rules, stock = say.rules, say.rules.stock
    assert stock
    must = all(pile.rule.compulsory and stock.index in pile.sources for pile in rule.piles)
    if rule.topic is Topic.TURN:
        waits = any(other.topic is Topic.COMPULSORY for other in rule_list(rules))
        bound = say.kinds(pile.index for pile in rules.compulsory)
        yield say("stock.turn_last" if waits else "stock.turn", bound=bound)
    opening = "put" if rule.topic is Topic.TURN else "else"
    takers = [pile for pile in rule.piles if stock.index not in pile.dealers]
    if takers:
        where = "anywhere" if all(parks(rules, pile) for pile in takers) else "fitting"
        name = "stock.must_go" if must else f"stock.{opening}_{where}"
        yield say(name, targets=say.kinds(pile.index for pile in takers))
    if targets := say.kinds(pile.index for pile in rule.piles if pile not in takers):
        yield say(f"stock.{'or' if takers else opening}_anywhere", targets=targets)
    is_last = rule.topic is Topic.PLACE or not any(r.topic is Topic.PLACE for r in rule_list(rules))
    if is_last and stock_can_block(rules):
        yield say("stock.put_back")
