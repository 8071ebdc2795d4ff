"""Follow a record of one deal, and judge it: won, unfinished or illegal."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, Literal, NamedTuple

from kitgen import progress
from kitgen.errors import BadInput, bad_input
from kitgen.messages import Message, format_message, message
from kitgen.puzzle.deal import Deal, Step, Verdict
from kitgen.puzzle.game import Activity, Game, Move, Position, Rules
from kitgen.puzzle.logic import FollowedRecord
from kitgen.puzzle.translated import language_for
from kitgen.solve.solvers import can_be_won
from kitgen.storage.package_data import language_codes
from kitgen.text import plain_text

MOST_SEARCHED = 4  # of the tables that a record of sums may have led to


class Marked(NamedTuple):
    subject: Message  # the deal, and the round that it is from
    verdict: Literal["won", "unfinished", "illegal"]
    legal: int  # moves, before the first fault
    why: Message
    can_still_win: bool | None

    @property
    def lines(self) -> list[Message]:
        lines = [message(f"mark.{self.verdict}", deal=self.subject, why=self.why)]
        when = "before" if self.verdict == "illegal" else "now"
        outlook = {True: "open", False: "lost", None: "unknown"}[self.can_still_win]
        return lines if self.verdict == "won" else [*lines, message(f"mark.{when}_{outlook}")]

    @property
    def json(self) -> dict[str, Any]:
        facts = {"verdict": self.verdict, "legal": self.legal, "why": format_message(self.why)}
        return facts | {"can_still_win": self.can_still_win}


def mark_deal(activity: Activity, deal: Deal, record: str, subject: Message, bound: int) -> Marked:
    followed = follow_record(activity, deal.start, record)
    return judge_record(activity, deal, followed, subject, bound)


def follow_record(activity: Activity, start: Position, record: str) -> FollowedRecord:
    follow = activity.family.follow_record or follow_whole_moves
    return follow(activity.game, start, record)


def judge_record(
    activity: Activity, deal: Deal, followed: FollowedRecord, subject: Message, bound: int
) -> Marked:
    rules = activity.rules
    moves, positions, fault, left_over = followed
    if activity.family.referee.won(rules, positions[0]):
        why = _compare_with_key(deal, len(moves), left_over)
        return Marked(subject, "won", len(moves), why, can_still_win=True)
    if deal.solved and list(deal.key[: len(moves)]) == moves:
        outlook: bool | None = True
    elif deal.outcome.verdict is Verdict.UNSOLVABLE:
        outlook = False
    else:
        outlook = _can_any_be_won(rules, positions, bound)
    why = fault or message("mark.so_far", count=len(moves))
    return Marked(subject, "illegal" if fault else "unfinished", len(moves), why, outlook)


def _can_any_be_won(rules: Rules, positions: Sequence[Position], bound: int) -> bool | None:
    """Say if any table that the record may have led to can be won."""
    outlook: bool | None = False if len(positions) <= MOST_SEARCHED else None
    for position in positions[:MOST_SEARCHED]:
        found = can_be_won(rules, position, bound)
        if found is not False:
            outlook = found
        if found:
            break
    return outlook


def _compare_with_key(deal: Deal, count: int, left_over: int) -> Message:
    best = len(deal.key)
    if deal.outcome.shortest:
        code = "mark.shortest" if count == best else "mark.longer"
    else:
        code = "mark.against_key" if deal.solved else "mark.no_key"
    why = message(code, count=count, best=best)
    return message("mark.left_over", why=why) if left_over else why


MOST_CHARACTERS = 100_000


def follow_whole_moves(game: Game, start: Position, record: str) -> FollowedRecord:
    if len(record) > MOST_CHARACTERS:
        raise bad_input("mark.too_long", field="moves", most=MOST_CHARACTERS)
    rules, referee = game.rules, game.family.referee
    written = _split_record(game, record)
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


def _split_record(game: Game, record: str) -> list[str]:
    """Split at semicolons and lines, and then at commas or spaces if that leaves only moves."""

    def is_a_move(text: str) -> bool:
        try:
            game.family.notation.parse_move(game.rules, text)
        except BadInput:
            return text.lower() == "undo"
        return True

    parts = [part.strip() for part in re.split(r"[;\n]", record) if part.strip()]
    # A bare number can be a move, so it counts the moves only where every line has its own.
    counted = (re.match(rf"{n}\s+\S", part) for n, part in enumerate(parts, start=1))
    is_numbered = len(parts) > 1 and all(counted)
    written: list[str] = []
    for part in parts:
        ways = [[text.strip() for text in part.split(",")], [part]]
        if not (is_numbered or re.match(r"[0-9]+[.):]\s", part)):
            ways.append(part.split())
        written += next((way for way in ways if all(map(is_a_move, way))), [part])
    return written


def _read_move(game: Game, position: Position, number: int, text: str) -> Move:
    """Take a move's notation, or a legal move as any sheet prints it. Either may be numbered."""
    rules, family = game.rules, game.family
    with suppress(BadInput):
        return family.notation.parse_move(rules, text)
    unnumbered = re.sub(rf"^{number}[.):]?\s+", "", text)
    spellings = plain_text(text), plain_text(unnumbered)
    for code in language_codes():
        language = language_for(code, game)
        for move in family.referee.legal_moves(rules, position):
            line = Step(number, move, position, family.referee.after(rules, position, move))
            short = family.sentences.short_move(language, rules, move)
            in_full = family.sentences.line_words(language, rules, line)
            if plain_text(short) in spellings or plain_text(in_full) in spellings:
                return move
    try:
        return family.notation.parse_move(rules, unnumbered)
    except BadInput as error:
        raise bad_input("mark.no_move", field="moves", number=number, cause=error.problem) from None
