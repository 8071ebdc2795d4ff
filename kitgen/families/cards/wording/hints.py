"""Three hints at a key, from gentle to telling."""

from collections.abc import Iterator, Sequence

from kitgen.puzzle.deal import SHORT_KEY, Deal, Step, replay_deal
from kitgen.wording.language import Language
from ..model import Card, Move, MoveKind, Rules, leading_card, view
from ..rules.effects import after, merge_stock_turns, only_looks
from ..rules.referee import legal_moves, objection
from ..teaching.rule_list import name_usable_cards
from .moves import lifted_words, move_words, name_both_piles
from .pieces import card_words, cards_words, piece_word
from .piles import pile_words


def has_detour(rules: Rules, deal: Deal) -> bool:
    """See if a move can be made and taken back on the key's way, making a longer solution."""
    if not any(pile.sources and pile.index in rules.givers for pile in rules.piles):
        return False
    for step in replay_deal(rules, deal):
        for move in legal_moves(rules, step.before):
            reached = after(rules, step.before, move)
            back = Move(move.cards, move.target, move.source)
            if not objection(rules, reached, back) and after(rules, reached, back) == step.before:
                return True
    return False


def write_hints(language: Language, rules: Rules, steps: Sequence[Step]) -> list[str]:
    parked = [step for step in _find_first_turns(rules, steps) if _parks(rules, step)]
    if len(parked) > 1:
        return _hint_at_parking(language, rules, parked)
    steps = merge_stock_turns(steps)
    if _moves_a_seen_card(rules, steps[0].move):
        return _hint_at_transfer(language, rules, steps)
    return _hint_at_removal_or_stock(language, rules, steps)


def _hint_at_transfer(language: Language, rules: Rules, steps: Sequence[Step]) -> list[str]:
    say, first, options = language.say, 0, legal_moves(rules, steps[0].before)
    if len(steps) > SHORT_KEY:
        if len(options) < 2:  # a long game may open with forced moves, which need no hint
            choices = (n for n, s in enumerate(steps) if len(legal_moves(rules, s.before)) > 1)
            choice = next(choices, 0)
            first = choice if _moves_a_seen_card(rules, steps[choice].move) else 0
        told = first + 4
    else:
        told = max(2, len(steps) // 2) if len(steps) > 2 else 1
    move, opening = steps[first].move, _say_opening(language, rules, steps[: min(told, 6)])
    cards, piles = lifted_words(language, rules, move), name_both_piles(language, rules, move)
    # Where only one pile can move, naming it is no hint, so point to the move that it leads to.
    sources = {option.source for option in options}
    if not first and len(sources) == 1 and (aim := _find_buried_move(rules, steps)):
        card = card_words(language, rules.deck, leading_card(rules, aim))
        gentle = say("hint.aim", cards=card, **name_both_piles(language, rules, aim))
        return [gentle, say("hint.first", cards=cards, target=piles["target"]), opening]
    look, lift = ("hint.look_later", "hint.lift_later") if first else ("hint.look", "hint.lift")
    gentle = say(look, pile=piles["source"], piece=piece_word(language, rules.deck))
    return [gentle, say(lift, cards=cards), opening]


def _moves_a_seen_card(rules: Rules, move: Move) -> bool:
    return move.kind is MoveKind.TRANSFER and not rules.piles[move.source].rule.hidden


def _find_buried_move(rules: Rules, steps: Sequence[Step]) -> Move | None:
    """Find the key's move of the highest card that a player can see at the start, but not yet play.

    A hint names only its first card, since the run that moves with it may not be built yet.
    """
    if rules.closing_rows:  # by then its piles would have other numbers
        return None
    start = steps[0].before
    seen = view(rules, start).piles
    moves = (step.move for step in steps[1:] if step.move.kind is MoveKind.TRANSFER)
    waiting = (
        move
        for move in moves
        if move.cards[0] in seen[move.source] and move.cards[0] != steps[0].move.cards[0]
    )
    return max(waiting, key=lambda move: move.cards[0].rank, default=None)


def _say_opening(language: Language, rules: Rules, steps: Sequence[Step]) -> str:
    sentences = []
    for step in steps:
        sentences.append(move_words(language, rules, step.move))
        if only_looks(step):
            sentences.append(language.say("hint.only_looking"))
    return language.say("hint.opening", moves=sentences)


def _hint_at_removal_or_stock(language: Language, rules: Rules, steps: Sequence[Step]) -> list[str]:
    say, deck, move = language.say, rules.deck, steps[0].move
    opening = _say_opening(language, rules, steps[: max(1, min(4, len(steps) // 2))])
    source = pile_words(language, rules.piles[move.source])
    if move.kind is MoveKind.REMOVAL:
        cards = [cards_words(language, deck, lifted.cards) for lifted in move.lifted]
        if rules.piles[move.source].spot or move.also[1:]:
            gentle = say("hint.watch_for", cards=cards[0])
        elif move.also:
            gentle = say(f"hint.partner_{name_usable_cards(rules)}", pile=source)
        else:
            gentle = say("hint.look_to_take", pile=source, piece=piece_word(language, deck))
        return [gentle, say("hint.take", cards=cards), opening]
    plays = (s.move for s in steps if not rules.piles[s.move.source].rule.hidden)
    used = next((play for play in plays if play.kind is not MoveKind.REDEAL), move)
    card = card_words(language, deck, used.cards[0])
    stock = pile_words(language, rules.stock or rules.piles[move.source])
    return [say("hint.stock_first", stock=stock), say("hint.watch_for", cards=card), opening]


def _find_first_turns(rules: Rules, steps: Sequence[Step]) -> Iterator[Step]:
    """Give the moves from the stock whose card has no twin that came off it sooner."""
    seen = set[Card]()
    for step in steps:
        if rules.piles[step.move.source].rule.hidden:
            if step.move.cards[0] not in seen:
                yield step
            seen.update(step.move.cards)
        seen.update(step.by_itself.refills)


def _parks(rules: Rules, step: Step) -> bool:
    """See if a move lays a stock card on a pile that it must leave again."""
    source, target = step.move.source, step.move.target
    waits = target in rules.givers and source in rules.piles[target].sources
    return rules.piles[source].rule.hidden and waits and step.move.kind is MoveKind.TRANSFER


def _hint_at_parking(language: Language, rules: Rules, parked: Sequence[Step]) -> list[str]:
    def say(name: str, step: Step) -> str:
        card = card_words(language, rules.deck, step.move.cards[0])
        pile = pile_words(language, rules.piles[step.move.target])
        return language.say(name, card=card, pile=pile)

    telling = language.say("hint.parking", places=[say("hint.place", step) for step in parked[:4]])
    return [say("hint.ponder", parked[0]), say("hint.park", parked[0]), telling]
