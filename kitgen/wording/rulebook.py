"""Put a game's rules into words, from the same data that the referee plays by."""

from collections.abc import Iterator
from dataclasses import dataclass

from kitgen.activity.model import Cards, Game, Pile, Rules
from kitgen.play.referee import build_objection
from kitgen.wording.game_wording import GameWording
from kitgen.wording.language import Language, join_sentences
from kitgen.wording.move_rules import move_rules
from kitgen.wording.names import card_words, pile_words, rank_word
from kitgen.wording.rule_facts import (
    families,
    homes,
    one_of_each_kind,
    parks,
    stock_can_block,
    suit_rule,
)


@dataclass(frozen=True)
class Rulebook:
    goal: str
    ending: str  # what to do when the goal is out of reach
    setup: str
    moves: list[str]
    terms: list[tuple[str, str]]


def rulebook(game: Game, language: Language) -> Rulebook:
    rules, say = game.rules, GameWording(language, game.rules)
    if not rules.stock:
        retraces = game.record_kind == "moves" and {"cards", "from", "to"} <= {*game.record.columns}
        ending = "goal.stuck_undo" if retraces else "goal.stuck"
    elif stock_can_block(rules) or rules.stock.index not in rules.givers:
        ending = "goal.lose"
    else:
        ending = "goal.lose_after_stock"
    return Rulebook(
        goal=join_sentences(list(_goal_of_runs(say))) if rules.goal.kind == "runs" else _goal(say),
        ending=say(ending),
        setup=join_sentences(list(_setup(say))),
        moves=move_rules(say),
        terms=list(_terms(say)),
    )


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
        yield say("goal.runs", count=runs, length=deck.ranks)
    elif deck.ranks < 8:
        yield say("goal.runs_listed", count=runs, ranks=ranks)
    else:
        yield say("goal.runs_from_to", count=runs, first=ranks[0], last=ranks[-1])
    if build.suit != "any":
        yield say(f"goal.{suit_rule(rules, pile)}")
    yield say("goal.own_pile", pile)
    if len(rules.goal.piles) > runs:
        yield say("goal.any_piles", pile, count=runs)


def _setup(say: GameWording) -> Iterator[str]:
    yield say("setup.own_start")
    for pile in one_of_each_kind(say.rules):
        deal, face = pile.rule.deal, "down" if pile.rule.hidden else "up"
        if pile.pinned:
            cards = [card_words(say.language, say.rules.deck, card) for card in pile.pinned]
            yield say("setup.pinned_beneath" if deal else "setup.pinned", pile, cards=cards)
        if deal in ("scatter", "legal"):
            yield say(f"setup.{deal}", pile)
        elif deal == "rest":
            yield say(f"setup.rest_{face}", pile)
        elif deal:
            yield say(f"setup.dealt_{face}", pile, count=deal)


def _terms(say: GameWording) -> Iterator[tuple[str, str]]:
    rules, deck, piles = say.rules, say.rules.deck, one_of_each_kind(say.rules)
    if deck.ordinary:
        courts = say("meaning.courts") if deck.ranks == 13 else None
        yield say("term.rank"), join_sentences([say("meaning.rank"), courts])
    elif deck.pieces == "cards":
        yield say("term.rank_and_suit"), say("meaning.rank_and_suit")
    if any(suit_rule(rules, pile) == "alternate_family" for pile in piles):
        named = [say("meaning.family", suits=suits) for suits in families(say.language, deck)]
        yield say("term.family"), join_sentences(named)
    if any(pile.rule.spread == "fanned" for pile in piles):
        yield say("term.free"), say("meaning.free")
    for pile in piles:
        holds_runs = (
            rules.goal.kind == "runs" and pile.kind == rules.piles[rules.goal.piles[0]].kind
        )
        if pile.rule.take == "run" or holds_runs:
            yield say("term.run"), _run_meaning(say, pile)
    if rules.stock:
        yield say("term.pile", rules.stock), say("meaning.stock")
    for pile in piles:
        if parks(rules, pile):
            yield say("term.pile", pile), say("meaning.parking")
    for kind in say.kinds(homes(say.rules)):
        yield say("term.pile", pile=kind), say("meaning.home")
    if deck.copies == 2:
        yield say("term.twin"), say("meaning.twin")


def _run_meaning(say: GameWording, pile: Pile) -> str:
    suits, ranks = suit_rule(say.rules, pile), pile.rule.build.rank
    meaning = say(f"run_{suits}.{ranks}", run=[card.name for card in _a_run(say.rules, pile)])
    if ranks == "any" or pile.rule.build.suit != "alternate":
        return meaning
    broken = "meaning.broken_by_suit" if suits == "alternate_suit" else "meaning.broken_by_family"
    return join_sentences([meaning, say(broken)])


def _a_run(rules: Rules, pile: Pile) -> Cards:
    """Find a run of up to three cards to quote."""
    faces = rules.deck.faces
    runs = []
    for first in faces[: rules.deck.ranks]:
        run = [first]
        for _ in range(2):
            run += [
                c for c in faces if c not in run and not build_objection(rules, pile, run[-1], c)
            ][:1]
        runs.append(tuple(run))
    return max(runs, key=len)
