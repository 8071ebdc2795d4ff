"""Say a game's goal and its chief rules in a few words each, for the reminder."""

from collections.abc import Iterator

from kitgen.wording.language import Language, join_sentences
from ..model import Rules
from ..rules.pile_roles import holds_one_card, only_fills_gaps
from ..teaching.rule_list import Rule, Topic, list_rules
from .goal_and_setup import goal_words
from .pieces import name_rank_rule, order_word, rank_word
from .piles import GameWording
from .rule_sentences import name_suit_rule, rule_words

# The weightiest first, since a crowded page leaves out the last.
_TOPICS = (
    Topic.REMOVE,
    Topic.SET,
    Topic.BUILD,
    Topic.REACH,
    Topic.CLOSE_GAPS,
    Topic.FOUNDATION,
    Topic.COMPULSORY,
    Topic.CELL,
    Topic.WASTE,
    Topic.TURN,
    Topic.ROW,
    Topic.EMPTY,
    Topic.REFILL,
    Topic.COVERED,
    Topic.RUN,
    Topic.ENDS,
    Topic.LIFT,
)


def brief_goal(language: Language, rules: Rules) -> str:
    say, homes = GameWording(language, rules), rules.foundations
    if homes and rules.goal.kind == "empty":
        return say("brief.all_home", homes=say.kinds(pile.index for pile in homes))
    return goal_words(language, rules).partition(". ")[0].removesuffix(".") + "."


def list_brief_rules(language: Language, rules: Rules) -> Iterator[tuple[Rule, str]]:
    say, said = GameWording(language, rules), set[str]()
    for topic in _TOPICS:
        for rule in list_rules(rules):
            if topic is Topic.LIFT and all(holds_one_card(rules, pile) for pile in rule.piles):
                continue  # nothing is ever covered
            if rule.topic == topic and (words := _say_briefly(say, rule)) not in said:
                said.add(words)
                yield rule, words


def _say_briefly(say: GameWording, rule: Rule) -> str:
    rules, pile = say.rules, rule.piles[0]
    names = [say.language.noun(own.kind) for own in rule.piles]
    first = pile.first_rank and order_word(say.language, rules, pile.first_rank)
    match rule.topic:
        case Topic.BUILD | Topic.FOUNDATION if not only_fills_gaps(rules, pile):
            facts = [say("brief.first", first=first)] if rule.topic is Topic.FOUNDATION else []
            facts.append(say(f"brief.{name_rank_rule(rules, pile)}"))
            if (suits := name_suit_rule(rules.deck, pile)) != "any" and not pile.rule.build.either:
                kind = suits if suits in ("same", "red_and_black") else "shapes"
                facts.append(say(f"brief.{kind}"))
        case Topic.CELL | Topic.COMPULSORY:
            facts = [say(f"brief.{rule.topic}")]
        case Topic.WASTE | Topic.TURN | Topic.ROW if rules.stock:
            names = [say.language.noun(rules.stock.kind)]
            name = "brief.row" if rule.topic is Topic.ROW else "brief.turn"
            facts = [say(name, number=rules.stock.rule.turn)]
        case Topic.EMPTY:
            takes = "none" if pile.rule.empty == "none" else "only" if first else "any"
            return say(f"brief.gap_{takes}", first=first)
        case Topic.REMOVE if rules.removal and rules.removal.total:
            total = rules.removal.total
            lone = rules.lone_rank and rank_word(say.language, rules.deck, total)
            alone = say("remove.alone", first=lone) if lone else None
            return join_sentences([say("brief.pairs", sum=total), alone])
        case Topic.LIFT | Topic.COVERED if pile.rule.take != "pile":
            return say("brief.uncovered")
        case Topic.RUN | Topic.REFILL:
            return say(f"brief.{rule.topic}")
        case _:
            return rule_words(say.language, rules, rule)
    return say("brief.pile", names=names, facts=facts)
