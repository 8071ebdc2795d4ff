"""Put an activity's rules into words, from the same data that the referee plays by."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from kitgen.activity.model import Cards, Pile, Rules
from kitgen.play.lesson import Shown
from kitgen.play.rules import follows
from kitgen.wording.names import card_words, cards_words, nouns, pile_words, rank_word
from kitgen.wording.phrases import label, say


@dataclass(frozen=True)
class Rulebook:
    goal: str
    setup: list[str]
    moves: list[str]
    ending: str
    terms: list[tuple[str, str]]


@cache
def rulebook(rules: Rules) -> Rulebook:
    facts = _facts(rules)
    terms = [term.partition(": ") for term in say("rules/terms", **facts)]
    goal, ending = say("rules/goal", **facts)
    return Rulebook(
        goal=goal,
        setup=say("rules/setup", **facts),
        moves=say("rules/moves", **facts),
        ending=ending,
        terms=[(term, meaning) for term, _, meaning in terms],
    )


def _facts(rules: Rules) -> dict[str, Any]:
    deck, goal = rules.deck, rules.goal
    face_up = {pile.index for pile in rules.piles if not pile.rule.hidden}
    resting = {pile.index for pile in rules.piles} - rules.givers
    others = {pile.index for pile in rules.piles} - set(goal.piles)
    whole_kinds = not {rules.piles[i].kind for i in goal.piles} & {
        rules.piles[i].kind for i in others
    }
    stock = rules.stock and _kind(rules, rules.stock)
    compulsory = [pile.index for pile in rules.compulsory]
    owing = {source for pile in rules.compulsory for source in pile.sources}
    return {
        "deck": deck,
        "piece": deck.pieces[:-1],
        "total": len(deck.cards),
        "lowest": rank_word(deck, 1),
        "highest": rank_word(deck, deck.ranks),
        "rank_words": [rank_word(deck, rank) for rank in range(1, deck.ranks + 1)],
        "colours": [
            [suit.shape for suit in deck.suits if suit.colour == colour]
            for colour in dict.fromkeys(suit.colour for suit in deck.suits)
        ],
        "kinds": [_kind(rules, piles[0]) for piles in rules.kinds.values()],
        "stock": stock,
        "stock_can_block": _stock_can_block(rules),
        "compulsory": nouns(rules, compulsory),
        "owing": nouns(rules, owing & face_up),
        "stock_owes": bool(owing - face_up),
        "resting": nouns(rules, (i for i in resting if rules.piles[i].sources)),
        "goal": goal.kind,
        "goal_piles": [noun["all"] for noun in nouns(rules, goal.piles)]
        if whole_kinds
        else [pile_words(rules.piles[index]) for index in goal.piles],
        "goal_kind": _kind(rules, rules.piles[goal.piles[0]]),
        "goal_room": len(goal.piles),
        "homes": nouns(rules, others) if others and others <= resting else [],
    }


def _takes_anything(pile: Pile) -> bool:
    return (
        pile.rule.build.rank == pile.rule.build.suit == pile.rule.empty == "any" and not pile.suit
    )


def _parks(rules: Rules, pile: Pile) -> bool:
    """See if a pile takes any card of the stock, and no other."""
    return bool(rules.stock and pile.sources == {rules.stock.index}) and _takes_anything(pile)


def _stock_can_block(rules: Rules) -> bool:
    """See if the stock's top card may have nowhere to go."""
    stock = rules.stock
    return bool(stock and stock.index in rules.givers) and not any(
        stock
        and (stock.index in pile.dealers or (stock.index in pile.sources and _takes_anything(pile)))
        for pile in rules.piles
        if not pile.rule.capacity
    )


def _kind(rules: Rules, pile: Pile) -> dict[str, Any]:
    deck = rules.deck
    sources = {index for index in pile.sources if not rules.piles[index].rule.hidden}
    takers = [p.index for p in rules.piles if pile.index in p.sources and not p.rule.compulsory]
    return {
        **nouns(rules, [pile.index])[0],
        "rule": pile.rule,
        "gives": pile.index in rules.givers,
        "sources": nouns(rules, pile.sources),
        "shifts": any(
            rules.piles[index].kind == pile.kind for index in pile.sources | pile.dealers
        ),
        "parks": _parks(rules, pile),
        "cell": bool(sources)
        and pile.rule.capacity == 1
        and pile.rule.empty == "any"
        and not pile.suit,
        "takers": nouns(rules, takers),
        "deals_onto": nouns(rules, (p.index for p in rules.piles if pile.index in p.dealers)),
        "first": pile.first_rank and rank_word(deck, pile.first_rank),
        "can_be_empty": pile.index in rules.givers or not (pile.rule.deal or pile.pinned),
        "pinned": [card_words(deck, card) for card in pile.pinned],
        "run": [card.name for card in _a_run(rules, pile)],
    }


def _a_run(rules: Rules, pile: Pile) -> Cards:
    """Find a run of up to three cards to quote."""
    faces = rules.deck.faces
    runs = []
    for first in faces[: rules.deck.ranks]:
        run = [first]
        for _ in range(2):
            run += [c for c in faces if c not in run and not follows(rules, pile, run[-1], c)][:1]
        runs.append(tuple(run))
    return max(runs, key=len)


def verdict_words(rules: Rules, shown: Shown) -> str:
    """Say why a pictured move is allowed, or why not."""
    deck, move = rules.deck, shown.move
    source, target = rules.piles[move.source], rules.piles[move.target]
    held = shown.before.piles[move.target]
    return label(
        f"why.{shown.objection or 'legal'}",
        cards=cards_words(deck, move.cards),
        card=card_words(deck, move.cards[0]),
        top=held and card_words(deck, held[-1]),
        source=nouns(rules, [source.index])[0],
        target=nouns(rules, [target.index])[0],
        target_name=pile_words(target),
        build=target.rule.build,
        dealt=move.source in target.dealers,
        suit=target.suit and deck.suit(target.suit).shape,
        top_suit=held and deck.suit(held[-1].suit).shape,
        card_suit=deck.suit(move.cards[0].suit).shape,
        first=target.first_rank and rank_word(deck, target.first_rank),
        piece=deck.pieces[:-1],
        turning=source.rule.hidden,
        owed=shown.owed and card_words(deck, shown.owed.cards[0]),
        owed_to=shown.owed and pile_words(rules.piles[shown.owed.target]),
    )
