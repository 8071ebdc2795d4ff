"""Follow a record that has one whole move after another. Any family gets this."""

import re

from kitgen.errors import bad_input
from kitgen.messages import message
from kitgen.progress import Progress
from kitgen.puzzle.deal import Step
from kitgen.puzzle.game import Game, Move, Position
from kitgen.puzzle.logic import FollowedRecord
from kitgen.puzzle.translated import language_for
from kitgen.storage.package_data import language_codes
from kitgen.text import plain_text

MOST_CHARACTERS = 100_000


def follow_whole_moves(
    game: Game, start: Position, record: str, progress: Progress
) -> FollowedRecord:
    if len(record) > MOST_CHARACTERS:
        raise bad_input("mark.too_long", field="moves", most=MOST_CHARACTERS)
    rules, referee = game.rules, game.family.referee
    written = [text.strip() for text in re.split(r"[;\n]", record) if text.strip()]
    moves: list[Move] = []
    positions = [start]
    for number, text in enumerate(written, start=1):
        progress.poll()
        if referee.won(rules, positions[-1]):
            return FollowedRecord(moves, positions[-1:], left_over=len(written) - number + 1)
        if text.lower() == "undo":
            if not moves:
                raise bad_input("mark.nothing_to_undo", field="moves", number=number)
            del moves[-1], positions[-1]
            continue
        move = _read_move(game, positions[-1], number, text)
        if objection := referee.objection(rules, positions[-1], move):
            why = message(f"objection.{objection}")
            fault = message("move.illegal", number=number, move=text, why=why)
            return FollowedRecord(moves, positions[-1:], fault)
        moves.append(move)
        positions.append(referee.after(rules, positions[-1], move))
    return FollowedRecord(moves, positions[-1:])


def _read_move(game: Game, position: Position, number: int, text: str) -> Move:
    """Take a legal move as any sheet prints it, numbered or not, or else its notation."""
    rules, family = game.rules, game.family
    spellings = plain_text(text), plain_text(re.sub(rf"^{number}[.)]?\s+", "", text))
    for code in language_codes():
        language = language_for(code, game)
        for move in family.referee.legal_moves(rules, position):
            line = Step(number, move, position, family.referee.after(rules, position, move))
            short = family.sentences.short_move(language, rules, move)
            in_full = family.sentences.line_words(language, rules, line)
            if plain_text(short) in spellings or plain_text(in_full) in spellings:
                return move
    return family.notation.parse_move(rules, text)
