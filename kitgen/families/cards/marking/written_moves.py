"""Read moves as people write them, in whichever language. Each gives every reading of its words."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kitgen.errors import BadInput
from kitgen.families.cards.marking.forms import Reading, forms_for
from kitgen.families.cards.marking.lines import lines_of, record_words
from kitgen.families.cards.marking.pasted_key import is_pasted_key, read_key
from kitgen.families.cards.marking.scanner import Match, Scanner, Unreadable
from kitgen.families.cards.marking.vocabulary import Vocabulary, vocabulary_for
from kitgen.families.cards.marking.words import Word, quoted, tokens_of, words_of
from kitgen.families.cards.model import Game
from kitgen.families.cards.wording.names import short_move
from kitgen.families.cards.wording.sample_moves import sample_move, sample_scene
from kitgen.messages import message
from kitgen.puzzle.translated import language_for
from kitgen.storage.languages import language_codes

MAX_TEXT = 50_000


class WrittenMove(NamedTuple):
    number: int  # as the record counts its moves
    text: str
    readings: tuple[Reading, ...]  # none for "undo"
    may_be_misplaced: bool = False  # by the viewer that it was copied from


def read_moves(game: Game, text: str) -> list[WrittenMove]:
    if len(text) > MAX_TEXT:
        raise BadInput(message("mark.too_long", field="moves", most=MAX_TEXT))
    vocabulary = _best_vocabulary(game, text)
    try:
        return _read(game, vocabulary, text)
    except Unreadable as fault:
        number, words, forms = fault.number, quoted(fault.words), _samples(game, vocabulary)
        problem = message("mark.unreadable", field="moves", number=number, text=words, forms=forms)
        raise BadInput(problem) from None


def _best_vocabulary(game: Game, text: str) -> Vocabulary:
    """Find the language that knows most of the words. An English record opens no other."""
    words = words_of(tokens_of(text))
    fewest: tuple[int, Vocabulary] | None = None
    for code in language_codes():
        vocabulary = vocabulary_for(game.rules, language_for(code, game))
        unknown = vocabulary.count_unknown(words)
        if not fewest or unknown < fewest[0]:
            fewest = unknown, vocabulary
        if not unknown:
            break
    assert fewest
    return fewest[1]


def _samples(game: Game, vocabulary: Vocabulary) -> list[str]:
    language, shown = vocabulary.language, sample_scene(game.rules)
    in_full = [short_move(language, game.rules, shown.move)] if shown else []
    return list(dict.fromkeys([*in_full, sample_move(language, game.rules)]))


def _read(game: Game, vocabulary: Vocabulary, text: str) -> list[WrittenMove]:
    forms = forms_for(game)
    lines = lines_of(vocabulary, forms, text)
    words, is_numbered = record_words(vocabulary, lines)
    try:
        matches = _record_matches(Scanner(vocabulary, forms, words, is_numbered))
    except Unreadable:
        if not is_pasted_key(vocabulary, lines):
            raise
        key = read_key(vocabulary, forms, lines)
        moves = _written(game, key.words, key.matches)
        return [move._replace(may_be_misplaced=key.may_be_jumbled) for move in moves]
    return list(_written(game, words, matches))


def _record_matches(scanner: Scanner) -> list[Match]:
    """Read every word as part of a move, going back on a match that leaves words over."""
    path: list[Match] = []
    untried: dict[int, Iterator[Match]] = {}
    furthest = 0, 0  # the last break reached, and the moves before it
    while (at := path[-1].end if path else 0) < len(scanner.words):
        if at not in untried:
            untried[at] = iter(scanner.matches(at))
            if scanner.is_break(at):
                furthest = max(furthest, (at, len(path)))
        if match := next(untried[at], None):
            path.append(match)
        elif path:
            path.pop()
        else:
            raise Unreadable(furthest[1] + 1, _piece(scanner, furthest[0]))
    return path


def _piece(scanner: Scanner, start: int) -> Sequence[Word]:
    """Give the words from here to the next semicolon, or to the line's end."""
    words = scanner.words
    ends = range(start + 1, len(words) + 1)
    return words[
        start : next(n for n in ends if scanner.starts_line(n) or ";" in words[n - 1].then)
    ]


def _written(game: Game, words: Sequence[Word], matches: Sequence[Match]) -> Iterator[WrittenMove]:
    has_undo_column = game.record_kind == "moves" and "undo" in game.record.columns
    for number, match in enumerate(matches, start=1):
        text = quoted(words[match.start : match.end])
        yield WrittenMove(number, text, match.readings)
        if match.is_ticked and has_undo_column:
            yield WrittenMove(number, text, ())
