"""Say how a game is won and how it starts, from the same data that the referee plays by."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from kitgen.wording.language import Language, join_sentences
from ..model import Game, Pile, Rules
from ..rules.pile_roles import has_transfers, is_foundation, one_of_each_kind, stock_can_block
from .pieces import card_words, order_word
from .piles import GameWording, pile_words
from .rule_sentences import name_suit_rule


def goal_words(language: Language, rules: Rules, is_pictured: bool = True) -> str:
    say = GameWording(language, rules)
    is_runs = rules.goal.kind == "runs"
    sentences = list(_say_goal_of_runs(say)) if is_runs else [_say_goal(say, is_pictured)]
    lose = "goal.none_to_take" if rules.removal and not has_transfers(rules) else "goal.lose"
    if rules.waste:
        sentences.append(say(f"{lose}_after_turning"))
    elif rules.stock:
        blocks = stock_can_block(rules) or rules.stock.index not in rules.givers
        sentences.append(say(lose if blocks else f"{lose}_after_stock"))
    return join_sentences(sentences)


def stuck_words(game: Game, language: Language, light_record: bool) -> str | None:
    """Say what to do at a dead end, where nothing is hidden and so a player may start again."""
    if game.rules.hides_pieces:
        return None
    is_written = game.record_kind == "moves" and {"cards", "from", "to"} <= {*game.record.columns}
    say = GameWording(language, game.rules)
    return say("goal.stuck_undo" if is_written and not light_record else "goal.stuck")


def _say_goal(say: GameWording, is_pictured: bool) -> str:
    rules, goal = say.rules, say.rules.goal
    if goal.kind == "left":
        return say("goal.left", count=goal.left) if goal.left else say("goal.none_left")
    if goal.kind == "position":
        return say("goal.position")
    if goal.kind == "empty" and goal.piles == tuple(p.index for p in rules.piles if p.spot):
        left_over = say("goal.others_may_stay") if rules.stock else None
        return join_sentences([say("goal.overlapping", count=len(goal.piles)), left_over])
    first = rules.piles[goal.piles[0]]
    if goal.kind == "all_on" and first.rule.closes_gaps and first.number == 1:
        return say("goal.one_pile", first)
    others = {pile.index for pile in rules.piles} - set(goal.piles)
    if {rules.piles[i].kind for i in goal.piles} & {rules.piles[i].kind for i in others}:
        piles = [pile_words(say.language, rules.piles[index]) for index in goal.piles]
    else:
        piles = [say("goal.whole_kind", kind=kind) for kind in say.kinds(goal.piles)]
    if goal.kind == "all_on":
        return say("goal.all_on", piles=piles)
    if others and not rules.removal and all(_is_a_home(rules, rules.piles[n]) for n in others):
        is_fixed = rules.sets_lowest is None and all(rules.piles[n].suit for n in others)
        name = "goal.all_home" if is_fixed else "goal.all_home_somehow"
        return say(name if is_pictured else "brief.all_home", homes=say.kinds(others))
    return say("goal.cleared", piles=piles)


def _is_a_home(rules: Rules, pile: Pile) -> bool:
    return not pile.rule.hidden and (pile.index not in rules.givers or is_foundation(rules, pile))


def _say_goal_of_runs(say: GameWording) -> Iterator[str]:
    rules, deck = say.rules, say.rules.deck
    pile, runs = rules.piles[rules.goal.piles[0]], len(deck.cards) // deck.ranks
    build = pile.rule.build
    ranks = [order_word(say.language, rules, rank) for rank in range(1, deck.ranks + 1)]
    ranks = ranks if build.rank == "up" else ranks[::-1]
    if build.rank not in ("up", "down", "lower") or build.wrap or rules.sets_lowest is not None:
        yield say("goal.runs", pile, count=runs, length=deck.ranks)
    elif deck.ranks < 8:
        yield say("goal.runs_listed", pile, count=runs, ranks=ranks)
    else:
        yield say("goal.runs_from_to", pile, count=runs, first=ranks[0], last=ranks[-1])
    if name_suit_rule(deck, pile) in ("two_sets", "sets"):
        yield say("goal.by_the_suit_rule")
    elif build.suit != "any":
        lettered = "" if deck.ordinary else "_shapes"
        yield say(f"goal.{build.suit}{lettered}")


def _say_pinned(say: GameWording, piles: Sequence[Pile]) -> Iterator[str]:
    if len(piles) > 2 and all(len(pile.pinned) == 1 and not pile.deal for pile in piles):
        cards = [card_words(say.language, say.rules.deck, pile.pinned[0]) for pile in piles]
        yield say("setup.pinned_in_turn", piles[0], cards=cards)
        return
    for pile in (pile for pile in piles if pile.pinned):
        cards = [card_words(say.language, say.rules.deck, card) for card in pile.pinned]
        name = "setup.pinned_beneath" if pile.deal else "setup.pinned"
        yield say(name, place=pile_words(say.language, pile), cards=cards)


def _group_by_deal(piles: Sequence[Pile]) -> list[list[Pile]]:
    """Group the neighbours that are dealt alike, leaving out those that are dealt nothing."""
    return [list(alike) for count, alike in groupby(piles, key=lambda pile: pile.deal) if count]


def _say_dealt_alike(say: GameWording, piles: Sequence[Pile]) -> str:
    first, count = piles[0], piles[0].deal
    if len(piles) == 1:
        return say("setup.dealt_to_one", place=pile_words(say.language, first), count=count)
    name = "setup.dealt_to_two" if len(piles) == 2 else "setup.dealt_to_some"
    if first.number == 1:
        name = "setup.dealt_to_first"
    return say(name, first, count=count, first=first.number, last=piles[-1].number)


def _say_dealt(say: GameWording, piles: Sequence[Pile]) -> Iterator[str]:
    first, dealt = piles[0], [pile for pile in piles if pile.deal]
    some_down = any(pile.face_down for pile in piles)
    face = "down" if first.rule.hidden else "mixed" if some_down else "up"
    if first.spot:
        yield say("setup.overlapping", count=len(piles))
    elif first.deal == "rest":
        yield say(f"setup.rest_{face}", first)
    elif not dealt or isinstance(first.deal, str):
        return
    elif len({pile.deal for pile in piles}) == 1:
        yield say(f"setup.dealt_{face}", first, count=first.deal)
    elif len(groups := _group_by_deal(piles)) > 2 and len(dealt) == len(piles):
        yield say("setup.dealt_in_turn", first, counts=[pile.deal for pile in piles])
    else:
        yield from (_say_dealt_alike(say, group) for group in groups)
    if some_down:
        tops_only = all(pile.face_down + 1 == pile.deal for pile in dealt)
        yield say("setup.tops_up" if tops_only else "setup.as_pictured")


def setup_words(language: Language, rules: Rules) -> str:
    say = GameWording(language, rules)
    sentences = [say("setup.by_host" if rules.hides_pieces else "setup.own_start")]
    for piles in rules.kinds.values():
        sentences += [*_say_pinned(say, piles), *_say_dealt(say, piles)]
    # The pictures name piles, and the rules may call several kinds of them by one noun.
    kinds = one_of_each_kind(rules)
    for noun in dict.fromkeys(pile.rule.noun for pile in kinds if pile.rule.noun):
        sharing = [language.noun(pile.kind) for pile in kinds if pile.rule.noun == noun]
        if len(sharing) > 1:
            sentences.append(say("setup.shared_noun", names=sharing, noun=language.noun(noun)))
    return join_sentences(sentences)
