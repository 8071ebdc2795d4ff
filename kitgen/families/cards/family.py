"""The cards family, as the rest of kitgen sees it."""

from collections.abc import Iterator
from functools import partial

from kitgen.activity.faults import Faults
from kitgen.messages import Message
from kitgen.puzzle.deal import Step
from kitgen.puzzle.family import Family
from kitgen.puzzle.logic import FileFormat, FollowedRecord
from kitgen.puzzle.presentation import PageChoices
from kitgen.wording.language import Language
from . import model, notation
from .art import positions
from .file import consistency, variants
from .file.resolve import resolve_game
from .model import Game, Position, Rules, View
from .questions import QUESTIONING
from .rules import deal_numbers, effects, referee, symmetry
from .rules.effects import merge_stock_turns
from .rules.pile_roles import has_transfers
from .rules.stranded_cards import check_goal_is_possible, warn_of_stranded_cards
from .schema import CardsFile
from .sheets import guide, mat_layout, record_tables, rule_figures
from .sheets.cards import CARDS, DEALING_ORDER, warn_of_white_strip, write_cut_outs
from .sheets.key import SETUP, make_key_writer
from .sheets.mats import LABELS, MATS
from .sheets.record_tables import make_record_table
from .sheets.rule_figures import is_narrow
from .solvers.choice import solver_for
from .teaching import lesson
from .wording import alt_text, goal_and_setup, hints, moves, own_cards, pieces
from .wording.goal_and_setup import stuck_words
from .wording.hints import has_detour
from .wording.moves import written_move
from .wording.piles import explain_bare_numbers
from .wording.sample_moves import sample_move


def _resolve_and_check(file: CardsFile, family: Family, faults: Faults) -> Game | None:
    game = resolve_game(file, family, faults)
    if game and not faults:  # only sound rules can be followed to their end
        faults += check_goal_is_possible(game.rules)
    return game


def _find_oddities(rules: Rules) -> Iterator[Message]:
    yield from warn_of_stranded_cards(rules)
    yield from consistency.find_oddities(rules)


def choose_pages(game: Game) -> PageChoices:
    rules, deck = game.rules, game.rules.deck
    is_a_chain = game.record_kind == "sequence"

    def count_cards_to_move(start: View) -> int:
        return sum(len(start.piles[index]) for index in rules.givers)

    def say_goal_alone(language: Language) -> str:
        return goal_and_setup.goal_words(language, rules, is_pictured=False)

    return PageChoices(
        is_narrow=is_narrow(game),
        is_shallow=len(game.mat) == 1,
        unpictured_goal=say_goal_alone if rules.goal.kind == "empty" else None,
        reminders=partial(rule_figures.list_reminders, game),
        stuck_words=partial(stuck_words, game),
        record_rows=game.record.rows,
        longest_game=_count_longest_game(rules),
        record_table=partial(make_record_table, game),
        counts_moves=game.record_kind == "moves",
        key_writer=partial(make_key_writer, game),
        has_longer_solution=partial(has_detour, rules),
        explain_numbers=partial(explain_bare_numbers, rules),
        chain_length=count_cards_to_move if is_a_chain else None,
        written_move=partial(written_move, game),
        is_always_solvable=len(rules.piles) > 2 and all(p.deal == "legal" for p in rules.piles),
        sample_move=lambda language: None if rules.removal else sample_move(language, rules),
        print_notices=partial(warn_of_white_strip, deck),
    )


def _count_longest_game(rules: Rules) -> int:
    if rules.stock:
        return 2 * rules.piece_count
    takes_pairs = rules.removal and not rules.removal.beaten and not rules.lone_rank
    return rules.piece_count // 2 if takes_pairs and not has_transfers(rules) else rules.piece_count


class _Referee:
    arrangements = staticmethod(deal_numbers.arrangements)
    numbered = staticmethod(deal_numbers.numbered)
    check_start = staticmethod(referee.check_start)
    legal_moves = staticmethod(referee.legal_moves)
    objection = staticmethod(referee.objection)
    after = staticmethod(effects.after)
    won = staticmethod(referee.won)
    view = staticmethod(model.view)
    canonical_form = staticmethod(symmetry.canonical_form)


class _Sentences:
    goal_words = staticmethod(goal_and_setup.goal_words)
    setup_words = staticmethod(goal_and_setup.setup_words)
    position_alt = staticmethod(alt_text.position_alt)
    short_move = staticmethod(moves.short_move)
    hints = staticmethod(hints.write_hints)

    def piece_word(self, language: Language, rules: Rules) -> str:
        return pieces.piece_word(language, rules.deck)

    def line_words(self, language: Language, rules: Rules, line: Step) -> str:
        return moves.move_words(language, rules, line.move, line.by_itself)


class _Pictures:
    fitted_position = staticmethod(positions.draw_position)
    largest_start = staticmethod(positions.largest_start)


class _Teaching:
    rules_to_teach = staticmethod(rule_figures.rules_to_teach)
    quiz_scenes = staticmethod(rule_figures.quiz_scenes)
    lesson_for = staticmethod(lesson.lesson_for)
    table_figure = staticmethod(rule_figures.table_figure)
    step_words = staticmethod(moves.step_words)
    step_figure = staticmethod(rule_figures.step_figure)


class _Materials:
    sheets = CARDS, MATS, LABELS, SETUP, DEALING_ORDER
    check_fit = staticmethod(mat_layout.check_fit)
    what_is_needed = staticmethod(own_cards.what_is_needed)
    getting_ready = staticmethod(guide.getting_ready)
    cut_outs_sheet = staticmethod(write_cut_outs)
    record_columns = staticmethod(record_tables.record_columns)


def _follow_record(game: Game, start: Position, record: str) -> FollowedRecord:
    from .marking.follow import follow_record  # only marking needs all this

    return follow_record(game, start, record)


FAMILY = Family(
    FileFormat(
        CardsFile,
        ("deck", "piles", "remove", "goal"),
        _resolve_and_check,
        summarise_game=consistency.summarise_game,
        find_oddities=_find_oddities,
        merged_lists=("piles",),
        finish_variant=variants.finish_variant,
        path_in_variant=variants.path_in_variant,
        suggest_changes=variants.suggest_changes,
    ),
    _Referee(),
    notation,
    _Sentences(),
    _Pictures(),
    _Teaching(),
    _Materials(),
    page_choices=choose_pages,
    solver_for=solver_for,
    questioning=QUESTIONING,
    make_move=effects.make_move,
    key_lines=merge_stock_turns,
    follow_record=_follow_record,
    small_start=lesson.two_disk_start,
    count_untaught=lesson.count_untaught,
    views_like=symmetry.views_like,
)
