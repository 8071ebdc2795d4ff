"""Read moves as people write them, in whichever language. Each gives every reading of its words."""

from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from kitgen.errors import BadInput, bad_input
from kitgen.messages import message
from kitgen.puzzle.translated import language_for
from kitgen.storage.package_data import language_codes
from ..model import Game
from ..wording.moves import short_move
from ..wording.sample_moves import sample_move, sample_scene
from .forms import Reading
from .lines import extract_record_words, read_lines
from .pasted_key import is_pasted_key, read_key
from .scanner import Match, Scanner, Unreadable
from .vocabulary import Vocabulary, make_vocabulary
from .words import make_words, quote_words, split_tokens

MAX_TEXT = 50_000


class WrittenMove(NamedTuple):
    number: int  # as the record counts its moves
    text: str
    readings: tuple[Reading, ...]  # none for "undo"
    may_be_misplaced: bool = False  # by the viewer that it was copied from


def read_moves(game: Game, text: str) -> list[WrittenMove]:
    if len(text) > MAX_TEXT:
        raise bad_input("mark.too_long", field="moves", most=MAX_TEXT)
    vocabulary = _choose_vocabulary(game, text)
    try:
        return list(_read_record_or_key(game, vocabulary, text))
    except Unreadable as fault:
        number, words, forms = fault.number, quote_words(fault.words), _list_samples(vocabulary)
        problem = message("mark.unreadable", field="moves", number=number, text=words, forms=forms)
        raise BadInput(problem) from None


def _choose_vocabulary(game: Game, text: str) -> Vocabulary:
    """Find the language that knows most of the words. An English record loads no other."""
    words, tried = make_words(split_tokens(text)), []
    for code in language_codes():
        vocabulary = make_vocabulary(game, language_for(code, game))
        if not (unknown := vocabulary.count_unknown(words)):
            return vocabulary
        tried.append((unknown, vocabulary))
    return min(tried, key=lambda pair: pair[0])[1]


def _list_samples(vocabulary: Vocabulary) -> list[str]:
    """Write a move or two in forms that are read."""
    language, rules = vocabulary.language, vocabulary.rules
    in_full = [short_move(language, rules, shown.move)] if (shown := sample_scene(rules)) else []
    return list(dict.fromkeys([*in_full, sample_move(language, rules)]))


def _read_record_or_key(game: Game, vocabulary: Vocabulary, text: str) -> Iterator[WrittenMove]:
    lines, may_be_jumbled = read_lines(vocabulary, text), False
    words, is_numbered = extract_record_words(vocabulary, lines)
    try:
        matches = _match_every_word(Scanner(vocabulary, words, is_numbered))
    except Unreadable:
        if not is_pasted_key(vocabulary, lines):
            raise
        words, matches, may_be_jumbled = read_key(vocabulary, lines)
    has_undo_column = game.record_kind == "moves" and "undo" in game.record.columns
    for number, match in enumerate(matches, start=1):
        typed = quote_words(words[match.start : match.end])
        yield WrittenMove(number, typed, match.readings, may_be_jumbled)
        if match.is_ticked and has_undo_column:
            yield WrittenMove(number, typed, (), may_be_jumbled)


def _match_every_word(scanner: Scanner) -> list[Match]:
    """Read every word as part of a move, backtracking from a match that leaves words over."""
    path: list[Match] = []
    untried: dict[int, Iterator[Match]] = {}
    furthest = 0, 0  # the last break reached, and the moves before it
    while (at := path[-1].end if path else 0) < len(scanner.words):
        if at not in untried:
            untried[at] = iter(scanner.find_matches(at))
            if scanner.is_break(at):
                furthest = max(furthest, (at, len(path)))
        if match := next(untried[at], None):
            path.append(match)
        elif path:
            path.pop()
        else:
            start, moves_read = furthest
            last = next(n for n in count(start) if scanner.ends_row(n))
            raise Unreadable(moves_read + 1, scanner.words[start : last + 1])
    return path
