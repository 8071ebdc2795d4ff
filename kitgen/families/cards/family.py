"""The cards family, as the rest of kitgen sees it."""

from collections.abc import Sequence

from kitgen.art.picture import Picture
from kitgen.art.style import Style
from kitgen.families.cards import json_notation, notation
from kitgen.families.cards.art import piece_art, positions
from kitgen.families.cards.file import findings, variants
from kitgen.families.cards.file.resolve import resolve_game
from kitgen.families.cards.model import Game, Position, Rules
from kitgen.families.cards.rules import deal_numbers, effects, referee, starts, symmetry, view
from kitgen.families.cards.rules.key_lines import merge_stock_turns
from kitgen.families.cards.schema import CardsFile
from kitgen.families.cards.sheets import (
    booklet_pieces,
    guide,
    record_tables,
    rule_figures,
    size_check,
)
from kitgen.families.cards.sheets.cards import CARDS
from kitgen.families.cards.sheets.dealing_order import DEALING_ORDER
from kitgen.families.cards.sheets.labels import LABELS
from kitgen.families.cards.sheets.mats import MATS
from kitgen.families.cards.sheets.page_choices import choose_pages
from kitgen.families.cards.sheets.setup import SETUP
from kitgen.families.cards.solvers.choice import solver_for
from kitgen.families.cards.teaching import lesson
from kitgen.families.cards.wording import alt_text, goal_and_setup, hints, moves, own_cards, pieces
from kitgen.progress import Progress
from kitgen.puzzle.deal import Step
from kitgen.puzzle.family import Family
from kitgen.puzzle.logic import FileFormat, FollowedRecord
from kitgen.wording.language import Language


class _Referee:
    arrangements = staticmethod(deal_numbers.arrangements)
    numbered = staticmethod(deal_numbers.numbered)
    check_start = staticmethod(starts.check_start)
    legal_moves = staticmethod(referee.legal_moves)
    objection = staticmethod(referee.objection)
    after = staticmethod(effects.after)
    won = staticmethod(referee.won)
    view = staticmethod(view.view)
    canonical_form = staticmethod(symmetry.canonical_form)


class _Notation:
    parse_layout = staticmethod(notation.parse_layout)
    move_text = staticmethod(notation.move_text)
    parse_move = staticmethod(notation.parse_move)
    position_json = staticmethod(json_notation.position_json)
    read_position_json = staticmethod(json_notation.read_position_json)
    move_json = staticmethod(json_notation.move_json)
    read_move_json = staticmethod(json_notation.read_move_json)

    def layout_text(self, rules: Rules, position: Position) -> str:
        return notation.layout_text(position)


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

    def cover_picture(self, style: Style, games: Sequence[Game]) -> Picture:
        return piece_art.draw_cover(style, [game.rules.deck for game in games])

    def emblem(self, style: Style, game: Game) -> Picture:
        return piece_art.art_for(game.rules.deck).draw_emblem(style, game.rules.deck)


class _Teaching:
    rules_to_teach = staticmethod(rule_figures.rules_to_teach)
    quiz_scenes = staticmethod(rule_figures.quiz_scenes)
    lesson_for = staticmethod(lesson.lesson_for)
    table_figure = staticmethod(rule_figures.table_figure)
    step_words = staticmethod(moves.step_words)
    step_figure = staticmethod(rule_figures.step_figure)


class _Materials:
    sheets = CARDS, MATS, LABELS, SETUP, DEALING_ORDER
    check_fit = staticmethod(size_check.check_fit)
    what_is_needed = staticmethod(own_cards.what_is_needed)
    getting_ready = staticmethod(guide.getting_ready)
    cut_outs_sheet = staticmethod(booklet_pieces.write_cut_outs)
    record_columns = staticmethod(record_tables.record_columns)


def _follow_record(game: Game, start: Position, record: str, progress: Progress) -> FollowedRecord:
    from kitgen.families.cards.marking.record import follow_record  # only marking needs all this

    return follow_record(game, start, record, progress)


FAMILY = Family(
    FileFormat(
        CardsFile,
        ("deck", "piles", "remove", "goal"),
        resolve_game,
        summarise_game=findings.summarise_game,
        find_oddities=findings.find_oddities,
        merged_lists=("piles",),
        finish_variant=variants.finish_variant,
        path_in_variant=variants.path_in_variant,
        suggest_changes=variants.suggest_changes,
    ),
    _Referee(),
    _Notation(),
    _Sentences(),
    _Pictures(),
    _Teaching(),
    _Materials(),
    page_choices=choose_pages,
    solver_for=solver_for,
    make_move=effects.make_move,
    key_lines=merge_stock_turns,
    follow_record=_follow_record,
    small_start=lesson.two_disk_start,
    views_like=symmetry.views_like,
)
