"""Where a card game's pages are not those of a small puzzle."""

from functools import partial

from kitgen.families.cards.art.piece_art import art_for
from kitgen.families.cards.model import Game, Rules
from kitgen.families.cards.rules.view import View
from kitgen.families.cards.sheets.cards import warn_of_white_strip
from kitgen.families.cards.sheets.key import make_key_writer
from kitgen.families.cards.sheets.record_tables import make_record_table
from kitgen.families.cards.sheets.rule_figures import is_narrow
from kitgen.families.cards.wording.goal_and_setup import stuck_words
from kitgen.families.cards.wording.hints import has_detour
from kitgen.families.cards.wording.moves import written_move
from kitgen.families.cards.wording.piles import explain_bare_numbers
from kitgen.families.cards.wording.sample_moves import sample_move
from kitgen.puzzle.presentation import PageChoices


def choose_pages(game: Game) -> PageChoices:
    rules, deck = game.rules, game.rules.deck
    is_a_chain = game.record_kind == "sequence"
    return PageChoices(
        is_narrow=is_narrow(game),
        is_shallow=len(game.mat) == 1,
        has_long_rules=deck.ordinary,
        picture_scale=art_for(deck).picture_scale,
        stuck_words=partial(stuck_words, game),
        record_rows=game.record.rows,
        longest_game=len(deck.cards) * (2 if rules.stock else 1),
        record_table=partial(make_record_table, game),
        counts_moves=game.record_kind == "moves",
        key_writer=partial(make_key_writer, game),
        has_longer_solution=partial(has_detour, rules),
        explain_numbers=partial(explain_bare_numbers, rules),
        chain_length=partial(_count_cards_to_move, rules) if is_a_chain else None,
        written_move=partial(written_move, game),
        is_always_solvable=len(rules.piles) > 2 and all(p.deal == "legal" for p in rules.piles),
        sample_move=lambda language: None if rules.removal else sample_move(language, rules),
        print_notices=partial(warn_of_white_strip, deck),
    )


def _count_cards_to_move(rules: Rules, start: View) -> int:
    return sum(len(start.piles[index]) for index in rules.givers)
