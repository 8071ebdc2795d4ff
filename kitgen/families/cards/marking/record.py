"""Follow a whole record, and put its first fault into words."""

from kitgen.families.cards.marking.follow import Fault, follow
from kitgen.families.cards.marking.written_moves import read_moves
from kitgen.families.cards.model import Game, Position, Rules
from kitgen.families.cards.rules.building import Objection
from kitgen.families.cards.teaching.lesson import refused_move
from kitgen.families.cards.wording.reasons import nowhere_words, reason_words
from kitgen.families.cards.wording.rule_sentences import rule_broken
from kitgen.messages import Message, message
from kitgen.progress import Progress
from kitgen.puzzle.logic import FollowedRecord
from kitgen.storage.languages import DEFAULT_LANGUAGE
from kitgen.wording.language import load_language


def follow_record(game: Game, start: Position, record: str, progress: Progress) -> FollowedRecord:
    written = read_moves(game, record)
    moves, positions, fault, left_over = follow(game.rules, start, written, progress)
    why = _explain_fault(game.rules, positions[0], fault) if fault else None
    return FollowedRecord(moves, positions, why, left_over)


def _explain_fault(rules: Rules, position: Position, fault: Fault) -> Message:
    language = load_language(DEFAULT_LANGUAGE)
    shown = refused_move(rules, position, fault.move, fault.objection)
    rule, reason = rule_broken(language, rules, shown), reason_words(language, rules, shown)
    if not fault.aimed and fault.objection not in (Objection.COMPULSORY, Objection.NOT_A_RUN):
        rule, reason = "", nowhere_words(language, rules, shown)
    code = "mark.fault_and_rule" if rule else "mark.fault"
    return message(code, number=fault.number, text=fault.text, reason=reason, rule=rule)
