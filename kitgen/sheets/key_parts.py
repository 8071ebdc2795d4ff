"""The parts of a key: its summary, its first moves, and the table after each move."""

from collections.abc import Sequence
from functools import partial

from kitgen.art.style import Style
from kitgen.document.blocks import Block, Cell, Tiles
from kitgen.document.elements import Figure, Heading, Paragraph, Space
from kitgen.puzzle.deal import Deal, Step, printed_lines
from kitgen.puzzle.game import Game, Move, Position, Rules
from kitgen.puzzle.presentation import KeyWriter
from kitgen.solve.solvers import FirstMoves
from kitgen.wording.language import Language, join_sentences

LEAST_TYPE = 10  # points: a host reads a key at arm's length, beside a player
SIZE = 10.5  # points, of a key's words


def level_word(language: Language, deal: Deal) -> str | None:
    return deal.level and language.say(f"level.{deal.level}")


def key_summary(language: Language, game: Game, deal: Deal) -> str:
    say, outcome, sentences = language.say, deal.outcome, []
    if level := level_word(language, deal):
        sentences.append(say("key.level", level=level))
    # Where every solution is as long as the next, calling one the shortest would mislead.
    is_shortest = outcome.shortest and game.family.page_choices(game).has_longer_solution(deal)
    count = len(printed_lines(game.rules, deal))
    sentences.append(say("key.shortest" if is_shortest else "key.length", count=count))
    if game.rules.hides_any(deal.start):
        sentences.append(say("key.no_peek" if outcome.no_peek else "key.hindsight"))
    return join_sentences(sentences)


def write_first_moves(
    language: Language, rules: Rules, firsts: FirstMoves | None
) -> dict[str, list[str]]:
    """Write the first moves that are "winning" and those that are "losing", if there are any."""
    write = partial(rules.family.sentences.short_move, language, rules)
    kinds = firsts._asdict() if firsts else {}
    return {name: [write(move) for move in moves] for name, moves in kinds.items() if moves}


def position_figure(
    style: Style, game: Game, position: Position, size: float, tall: float, move: Move | None = None
) -> Figure:
    family = game.family
    seen = family.referee.view(game.rules, position)
    draw = partial(family.pictures.fitted_position, style, game, seen, size, height=tall, move=move)
    return Figure(draw, family.sentences.position_alt(style.language, game.rules, seen), "centre")


def pictured_moves(
    style: Style, game: Game, lines: Sequence[Step], across: int, size: float
) -> list[Block]:
    start = Paragraph(style.language.say("rules.start"), SIZE, bold=True)
    items: list[Cell] = [
        [start, Space(0.5), position_figure(style, game, lines[0].before, size, 90)]
    ]
    for line in lines:
        words = game.family.sentences.line_words(style.language, game.rules, line)
        picture = position_figure(style, game, line.after, size, 90, line.move)
        items.append([Paragraph(words, SIZE, marker=str(line.number)), Space(0.5), picture])
    return [Space(3), Tiles(items, across, gap=4, row_gap=3, panel="rule")]


def short_moves(style: Style, game: Game, steps: Sequence[Step]) -> list[Paragraph]:
    write = partial(game.family.sentences.short_move, style.language, game.rules)
    return [
        Paragraph(write(step.move), LEAST_TYPE, marker=str(step.number), spaced=False)
        for step in steps
    ]


def usual_key_writer(game: Game, style: Style) -> KeyWriter:
    """Picture every move of a deal's own key, and list those of a class's in columns."""

    def whole(deal: Deal, width: float) -> list[Block]:
        pictures = pictured_moves(style, game, printed_lines(game.rules, deal), 3, 14)
        return [Heading(style.language.say("key.moves"), SIZE), *pictures]

    def listed(steps: Sequence[Step], width: float) -> Block:
        return Tiles([[move] for move in short_moves(style, game, steps)], 3, downward=True)

    return KeyWriter(whole, listed)
