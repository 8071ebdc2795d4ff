"""Say why a move is allowed, or why it is not."""

from kitgen.wording.language import Language
from ..model import Card, MoveKind, Position, Rules, leading_card
from ..rules.building import Objection, landing_objection, renumber_ranks
from ..rules.referee import make_removal
from ..teaching.lesson import ShownMove
from ..teaching.rule_list import name_usable_cards
from .pieces import card_words, cards_words, name_rank_rule, order_word, piece_word, suit_word
from .piles import pile_kind, pile_words


def reason_words(language: Language, rules: Rules, shown: ShownMove, pictured: bool = False) -> str:
    """Give the reason. A `pictured` move's piles have no numbers, so its target is pointed at."""
    shown = _single_out_card(rules, shown)
    deck, move, owed = rules.deck, shown.move, shown.owed
    source, target = rules.piles[move.source], rules.piles[move.target]
    if not move.cards and shown.objection is Objection.STOCK_NOT_EMPTY:
        return language.say("refused.stock_not_empty", target=pile_words(language, target))
    if not move.cards:
        return language.say("refused.nothing_there", source=pile_words(language, source))
    top, card = _find_pair(rules, shown)
    to_kind = pile_kind(language, rules, target)
    this_pile = language.say("name.this_pile", kind=to_kind)
    return language.say(
        _choose_refusal(rules, shown) if shown.objection else _choose_approval(rules, shown),
        piece=piece_word(language, deck),
        cards=cards_words(language, deck, (card,) if source.rule.take == "pile" else move.cards),
        card=card_words(language, deck, card),
        suit=suit_word(language, deck, card.suit),
        top=top and card_words(language, deck, top),
        top_suit=top and suit_word(language, deck, top.suit),
        source=pile_words(language, source),
        target=this_pile if pictured else pile_words(language, target),
        from_kind=pile_kind(language, rules, source),
        to_kind=to_kind,
        pile_suit=target.suit and suit_word(language, deck, target.suit),
        first=target.first_rank and order_word(language, rules, target.first_rank),
        taken=[card_words(language, deck, each.cards[-1]) for each in move.lifted],
        sum=sum(each.cards[-1].rank for each in move.lifted),
        total=rules.removal and rules.removal.total,
        owed=owed and card_words(language, deck, owed.cards[0]),
        owed_to=owed and pile_words(language, rules.piles[owed.target]),
        way=_say_distance(language, target.number - source.number),
    )


def _single_out_card(rules: Rules, shown: ShownMove) -> ShownMove:
    """Of cards taken together, keep the one that is not on top, unless they are called free."""
    if shown.objection is Objection.NOT_ON_TOP and name_usable_cards(rules) != "free":
        for lifted in shown.move.lifted if shown.move.also else ():
            if shown.before.piles[lifted.source][-1:] != lifted.cards:
                return shown._replace(move=make_removal(lifted))
    return shown


def _say_distance(language: Language, shift: int) -> str:
    name = "limit.left" if shift < 0 else "limit.right"
    return language.say(name, steps=[abs(shift)], count=abs(shift))


def _find_pair(rules: Rules, shown: ShownMove) -> tuple[Card | None, Card]:
    """Find the card that a reason is about, and the one beneath it. A run can fail part-way."""
    cards, target = shown.move.cards, rules.piles[shown.move.target]
    held = shown.before.piles[target.index]
    if rules.piles[shown.move.source].rule.take == "pile":
        cards = cards[-1:]
    pairs = list(zip((held[-1] if held else None, *cards), cards, strict=False))
    table = Position((), (), 0, shown.before.lowest)  # only its lowest rank is looked at
    for top, card in pairs if shown.objection else ():
        ordered = renumber_ranks(rules, table, (top, card) if top else (card,))
        beneath = ordered[0] if top else None
        if landing_objection(rules, target, beneath, ordered[-1]) is shown.objection:
            return top, card
    return pairs[0]


def nowhere_words(language: Language, rules: Rules, shown: ShownMove) -> str:
    """Say that what was lifted has no legal move at all."""
    source = pile_words(language, rules.piles[shown.move.source])
    if not shown.move.cards:
        return language.say("refused.nothing_there", source=source)
    card = card_words(language, rules.deck, leading_card(rules, shown.move))
    return language.say("refused.nowhere", card=card, source=source)


def _choose_approval(rules: Rules, shown: ShownMove) -> str:
    target = rules.piles[shown.move.target]
    ranks = name_rank_rule(rules, target)
    says_free = name_usable_cards(rules) == "free"
    if shown.stays:
        return "allowed.free" if says_free else "allowed.uncovered"
    if shown.move.kind is MoveKind.REMOVAL and rules.removal and not rules.removal.beaten:
        if rules.removal.is_in_a_set(shown.move.cards[0].rank):
            return "allowed.set"
        return "allowed.pair" if shown.move.also else "allowed.alone"
    if shown.move.kind is MoveKind.REMOVAL:
        return "allowed.beaten" if says_free else "allowed.beaten_top"
    if len(shown.move.cards) > 1 and rules.piles[shown.move.source].rule.take != "pile":
        is_group = rules.piles[shown.move.source].rule.take == "group"
        return "allowed.group" if is_group else "allowed.run"
    if not shown.before.piles[target.index]:
        return "allowed.starts"
    if ranks == "any" or shown.move.source in target.dealers:
        return "allowed.anything"
    if target.rule.build.rank == "same":
        top, card = _find_pair(rules, shown)
        return "allowed.same_rank" if top and top.rank == card.rank else "allowed.same_suit"
    if ranks in ("lower", "smaller", "step"):
        return f"allowed.{ranks}"
    return f"allowed.{ranks}_{target.rule.build.suit}"


def _choose_refusal(rules: Rules, shown: ShownMove) -> str:
    source, target = rules.piles[shown.move.source], rules.piles[shown.move.target]
    is_removal = shown.move.kind is MoveKind.REMOVAL
    is_in_sight = any(shown.move.cards[0] in cards for cards in shown.before.piles)
    match shown.objection:
        case Objection.NOT_ON_TOP | Objection.COVERED if shown.move.also:
            return "refused.not_all_free" if shown.move.also[1:] else "refused.not_both_free"
        case Objection.NOT_ON_TOP if is_removal and not is_in_sight:
            return "refused.not_in_sight"
        case Objection.NOT_BEATEN if name_usable_cards(rules) != "free":
            return "refused.not_beaten_top"
        case Objection.NOT_A_SET if not shown.move.also:
            return "refused.not_alone"
        case Objection.NO_ROUTE if is_removal:
            return "refused.not_removed"
        case Objection.WRONG_TOTAL if not shown.move.also:
            return "refused.needs_a_partner"
        case Objection.NOT_A_RUN if source.rule.take == "suited run":
            return "refused.not_a_suited_run"
        case Objection.NOT_ON_TOP if not {*shown.move.cards} <= {*shown.before.piles[source.index]}:
            return "refused.not_turned" if source.rule.hidden else "refused.not_there"
        case Objection.NO_ROUTE if source is target:
            return "refused.same_pile"
        case Objection.WRONG_RANK:
            return f"refused.not_{name_rank_rule(rules, target)}"
        case Objection.WRONG_SUIT if target.suit not in (None, _find_pair(rules, shown)[1].suit):
            return "refused.not_the_piles_suit"
        case Objection.CANNOT_START if not target.first_rank:
            return "refused.nothing_starts"
        case Objection.NO_ROUTE if source.kind == target.kind:
            return "refused.no_route_between"
        case Objection.COMPULSORY if (
            source.rule.hidden and shown.owed and shown.owed.source != source.index
        ):
            return "refused.turned_too_soon"
    return f"refused.{shown.objection}"
