"""Choose the sentences under "How to move". Each list of them is one numbered rule."""

from collections.abc import Iterator, Sequence

from kitgen.activity.model import Pile, Rules
from kitgen.play.lesson import ShownMove
from kitgen.play.referee import Objection
from kitgen.wording.game_wording import GameWording
from kitgen.wording.language import Language, join_sentences
from kitgen.wording.names import rank_word
from kitgen.wording.rule_facts import (
    homes,
    is_cell,
    one_of_each_kind,
    parks,
    rank_rule,
    stock_can_block,
    suit_rule,
)

Rule = Sequence[str | None]


def move_rules(say: GameWording) -> list[str]:
    return [text for rule in _rules(say) if (text := join_sentences(rule))]


def rule_broken(language: Language, rules: Rules, shown: ShownMove) -> str:
    """Quote the rule that an illegal move breaks, as the rules sheet words it."""
    say = GameWording(language, rules)
    source, target = rules.piles[shown.move.source], rules.piles[shown.move.target]
    landing = [*_landing(say, target)] if target.sources and not parks(rules, target) else []
    lifts = source.index in rules.givers and not (source.rule.hidden or is_cell(rules, source))
    match shown.objection:
        case _ if source is target or not shown.move.cards:
            return ""
        case Objection.NOT_ON_TOP | Objection.ONE_AT_A_TIME | Objection.NOT_A_RUN:
            return join_sentences(_lifting(say, source)) if lifts else ""
        case Objection.COMPULSORY:
            return join_sentences(next(_compulsory_and_stock(say), []))
        case Objection.CANNOT_START:
            return join_sentences(landing[-1])
    return join_sentences(landing[0]) if landing else ""


def _rules(say: GameWording) -> Iterator[Rule]:
    rules, piles = say.rules, one_of_each_kind(say.rules)
    face_up = [pile for pile in piles if not pile.rule.hidden]
    for pile in face_up:
        if pile.index in rules.givers and not is_cell(rules, pile):
            yield _lifting(say, pile)
    for pile in piles:
        if pile.sources and not parks(rules, pile):
            yield from _landing(say, pile)
            yield [_end_ranks(say, pile)]
    yield from _compulsory_and_stock(say)
    for pile in face_up:
        if targets := say.kinds(p.index for p in rules.piles if pile.index in p.dealers):
            yield [say("land.dealt_onto", pile, targets=targets)]
    for pile in piles:
        if pile.rule.capacity and not is_cell(rules, pile):
            yield [say("land.capacity", pile, count=pile.rule.capacity)]
    yield from ([say("stock.refill", pile)] for pile in piles if pile.rule.refill)
    finishing = say.kinds(homes(rules))
    yield [
        say("land.no_way_back", piles=finishing) if finishing else None,
        say("stock.no_redeal") if rules.stock else None,
    ]


def _compulsory_and_stock(say: GameWording) -> Iterator[Rule]:
    rules = say.rules
    bound = {source for pile in rules.compulsory for source in pile.sources}
    compulsory = say.kinds(pile.index for pile in rules.compulsory)
    if owing := say.kinds(index for index in bound if not rules.piles[index].rule.hidden):
        yield [say("land.compulsory", sources=owing, targets=compulsory)]
    if rules.stock and rules.stock.index in rules.givers:
        must_go = rules.stock.index in bound
        yield [
            say("stock.turn_last" if owing else "stock.turn"),
            say("stock.must_go", targets=compulsory) if must_go else None,
            *_placing_the_turned_card(say, rules.stock, "else" if must_go else "put"),
        ]


def _lifting(say: GameWording, pile: Pile) -> Rule:
    rule, feeders = pile.rule, pile.sources | pile.dealers
    shifts = any(say.rules.piles[index].kind == pile.kind for index in feeders)
    return [
        say(f"lift.{rule.take}_{rule.spread}", pile),
        say("lift.run_is_whole") if rule.take == "run" else None,
        say("lift.never_between", pile) if rule.count > 1 and not shifts else None,
    ]


def _landing(say: GameWording, pile: Pile) -> Iterator[Rule]:
    rules, rule, build = say.rules, pile.rule, pile.rule.build
    gives = pile.index in rules.givers
    first = pile.first_rank and rank_word(say.language, rules.deck, pile.first_rank)
    if is_cell(rules, pile):
        yield [say("land.cell", pile), say("land.cell_gives") if gives else None]
        return
    if rule.suits and first and build.rank in ("up", "down"):
        last = rank_word(say.language, rules.deck, rules.deck.ranks if build.rank == "up" else 1)
        name = f"land.suited_{build.rank}_wrapping" if build.wrap else f"land.suited_{build.rank}"
        comes_from = None if rule.compulsory else say("land.comes_from", pile)
        yield [say(name, pile, first=first, last=last), comes_from]
        return
    yield [*_building(say, pile), say("land_suit.on_the_mat", pile) if rule.suits else None]
    if rule.empty == "none":
        yield [say("empty.none", pile)]
    elif first:
        yield [say(f"empty.{rules.deck.pieces}_{rule.take}", pile, rank=first)]
    elif rule.capacity != 1 and (gives or not (rule.deal or pile.pinned)):
        yield [say(f"empty.any_{rule.take}", pile)]


def _building(say: GameWording, pile: Pile) -> Iterator[str]:
    """Say what a card may land on: its rank, then its suit."""
    rules, ranks, suits = say.rules, rank_rule(say.rules, pile), suit_rule(say.rules, pile)
    if pile.rule.capacity == 1:
        yield say("land_from.alone", pile)
        return
    if len(rules.kinds) > 1:
        yield say(f"land_from.{ranks}", pile)
    else:
        yield say(f"land_run.{ranks}" if pile.rule.take == "run" else f"land_single.{ranks}")
    if suits != "any" or (len(rules.deck.suits) > 1 and not pile.rule.suits):
        yield say(f"land_suit.{suits}")


def _end_ranks(say: GameWording, pile: Pile) -> str | None:
    """Say whether the lowest and highest ranks are neighbours, where a player would wonder."""
    build = pile.rule.build
    if not build.wrap and (build.rank != "adjacent" or say.rules.deck.ranks == 2):
        return None
    name = "land.wraps" if build.wrap else "land.ends"
    several = sum(bool(other.sources) for other in one_of_each_kind(say.rules)) > 1
    return say(f"{name}_on" if several else name, pile)


def _placing_the_turned_card(say: GameWording, stock: Pile, opening: str) -> Iterator[str]:
    rules = say.rules
    takers = [p for p in rules.piles if stock.index in p.sources and not p.rule.compulsory]
    if takers:
        where = "anywhere" if all(parks(rules, pile) for pile in takers) else "fitting"
        yield say(f"stock.{opening}_{where}", targets=say.kinds(p.index for p in takers))
    if targets := say.kinds(p.index for p in rules.piles if stock.index in p.dealers):
        yield say(f"stock.{'or' if takers else opening}_regardless", targets=targets)
    if stock_can_block(rules):
        yield say("stock.put_back")
