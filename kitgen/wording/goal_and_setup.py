"""Say how a game is won and how it starts, from the same data that the referee plays by."""

from collections.abc import Iterator

from kitgen.activity.model import Game
from kitgen.play.pile_roles import one_of_each_kind, stock_can_block
from kitgen.wording.game_wording import GameWording
from kitgen.wording.language import join_sentences
from kitgen.wording.names import card_words, pile_words, rank_word
from kitgen.wording.rule_facts import suit_rule


def goal_words(say: GameWording) -> str:
    rules = say.rules
    sentences = list(_goal_of_runs(say)) if rules.goal.kind == "runs" else [_goal(say)]
    if rules.stock:
        blocks = stock_can_block(rules) or rules.stock.index not in rules.givers
        sentences.append(say("goal.lose" if blocks else "goal.lose_after_stock"))
    return join_sentences(sentences)


def stuck_words(say: GameWording, game: Game, light_record: bool) -> str | None:
    """Say what to do at a dead end, where nothing is hidden and so a player may start again."""
    written = game.record_kind == "moves" and {"cards", "from", "to"} <= {*game.record.columns}
    if game.rules.stock:
        return None
    return say("goal.stuck_undo" if written and not light_record else "goal.stuck")


def _goal(say: GameWording) -> str:
    rules, goal = say.rules, say.rules.goal
    others = {pile.index for pile in rules.piles} - set(goal.piles)
    if {rules.piles[i].kind for i in goal.piles} & {rules.piles[i].kind for i in others}:
        piles = [pile_words(say.language, rules.piles[index]) for index in goal.piles]
    else:
        piles = [say("goal.whole_kind", kind=kind) for kind in say.kinds(goal.piles)]
    if goal.kind == "all_on":
        return say("goal.all_on", piles=piles)
    if others and not others & rules.givers and not (rules.stock and rules.stock.index in others):
        return say("goal.all_home", homes=say.kinds(others))
    return say("goal.cleared", piles=piles)


def _goal_of_runs(say: GameWording) -> Iterator[str]:
    rules, deck = say.rules, say.rules.deck
    pile, runs = rules.piles[rules.goal.piles[0]], len(deck.cards) // deck.ranks
    build = pile.rule.build
    ranks = [rank_word(say.language, deck, rank) for rank in range(1, deck.ranks + 1)]
    ranks = ranks if build.rank == "up" else ranks[::-1]
    if build.rank not in ("up", "down", "lower") or build.wrap:
        yield say("goal.runs", pile, count=runs, length=deck.ranks)
    elif deck.ranks < 8:
        yield say("goal.runs_listed", pile, count=runs, ranks=ranks)
    else:
        yield say("goal.runs_from_to", pile, count=runs, first=ranks[0], last=ranks[-1])
    if suit_rule(rules, pile) in ("two_sets", "sets"):
        yield say("goal.by_the_suit_rule")
    elif build.suit != "any":
        lettered = "" if deck.ordinary else "_shapes"
        yield say(f"goal.{build.suit}{lettered}")


def setup_words(say: GameWording) -> str:
    return join_sentences(list(_setup(say)))


def _setup(say: GameWording) -> Iterator[str]:
    yield say("setup.by_host" if say.rules.stock else "setup.own_start")
    for pile in one_of_each_kind(say.rules):
        deal, face = pile.rule.deal, "down" if pile.rule.hidden else "up"
        if pile.pinned:
            cards = [card_words(say.language, say.rules.deck, card) for card in pile.pinned]
            yield say("setup.pinned_beneath" if deal else "setup.pinned", pile, cards=cards)
        if deal == "rest":
            yield say(f"setup.rest_{face}", pile)
        elif deal and isinstance(deal, int):
            yield say(f"setup.dealt_{face}", pile, count=deal)
    # The pictures name piles, and the rules may call several kinds of them by one noun.
    kinds = one_of_each_kind(say.rules)
    for noun in dict.fromkeys(pile.rule.noun for pile in kinds if pile.rule.noun):
        if len(sharing := [say.language.noun(p.kind) for p in kinds if p.rule.noun == noun]) > 1:
            yield say("setup.shared_noun", names=sharing, noun=say.language.noun(noun))
