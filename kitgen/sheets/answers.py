"""A booklet's answers, kept apart from it, with each move a numbered step."""

from collections.abc import Mapping, Sequence
from math import ceil

from kitgen.art.lettering import measure_text
from kitgen.art.style import Style
from kitgen.document.blocks import Block, Cell, TableBlock, Tiles
from kitgen.document.elements import Heading, Paragraph, Space
from kitgen.document.page_frame import text_width
from kitgen.document.sections import Document, Flow, Masthead
from kitgen.printing.paper import Size
from kitgen.puzzle.deal import Deal, replay_deal
from kitgen.sheets.key_parts import LEAST_TYPE
from kitgen.sheets.puzzles import Puzzle, PuzzleSet, write_move
from kitgen.wording.captions import join_with_dots

CHAIN_ROW = 13  # the most pieces to a line, where each is a move


def answers_sheet(
    style: Style,
    paper: Size,
    title: str,
    sets: Sequence[PuzzleSet],
    deals: Mapping[int, Deal],
    ending: Sequence[Block],
) -> Document:
    say, width = style.language.say, text_width(paper)
    blocks: list[Block] = [Paragraph(say("booklet.answers_help"), LEAST_TYPE, "quiet")]
    for game, own, _, puzzles in sets:
        choices, rows = game.family.page_choices(game), []
        blocks.append(Heading(game.title, LEAST_TYPE))
        numbers = choices.explain_numbers(own.language, "key.number_means")
        if numbers and choices.counts_moves:
            blocks.append(Paragraph(numbers, LEAST_TYPE, "quiet", leads_on=True))
        keys = [
            [write_move(own.language, game, step.move) for step in replay_deal(game.rules, deal)]
            for deal in (deals[puzzle.number] for puzzle in puzzles)
        ]
        # Every answer has the same columns, so that the eye can run down them.
        widest = max(measure_text(style, f"00    {m}", LEAST_TYPE) for key in keys for m in key)
        across = max(1, min(5, int(0.76 * width / widest)))
        for puzzle, key in zip(puzzles, keys, strict=True):
            first, *more = (
                [_list_chain(style, key)] if choices.chain_length else _list_steps(key, across)
            )
            rows += [[_name_puzzle(style, puzzle), first], *([[], rest] for rest in more)]
        blocks.append(TableBlock((0.22, 0.78), rows, row_heads=True, padding=0.9, gap=2))
    kind = say("booklet.answers")
    flow = Flow(Masthead(title, kind, host=True), [*blocks, Space(3), *ending], kind)
    return Document(say("sheet.title", game=title, sheet=kind), style, paper, [flow])


def _name_puzzle(style: Style, puzzle: Puzzle) -> Cell:
    say = style.language.say
    facts = join_with_dots(
        say("name.level", level=say(f"level.{puzzle.level}")), say("sheet.deal", name=puzzle.deal)
    )
    return [
        Paragraph(
            say("booklet.puzzle", number=puzzle.number),
            LEAST_TYPE,
            "accent",
            bold=True,
            spaced=False,
        ),
        Paragraph(facts, LEAST_TYPE, "quiet", spaced=False),
    ]


def _list_steps(moves: Sequence[str], across: int) -> list[Cell]:
    """Number the moves, in parts that are short enough to turn a page between."""
    items = [
        [Paragraph(move, LEAST_TYPE, marker=str(number), is_ringed=number < 100, spaced=False)]
        for number, move in enumerate(moves, start=1)
    ]
    starts = range(0, len(items), 10 * across)
    return [[Tiles(items[n : n + 10 * across], across, row_gap=0.6)] for n in starts]


def _list_chain(style: Style, moves: Sequence[str]) -> Cell:
    say, lines = style.language.say, []
    length = ceil(len(moves) / ceil(len(moves) / CHAIN_ROW))
    for first in range(0, len(moves), length):
        row = moves[first : first + length]
        lead = say("booklet.lines", first=first + 1, last=first + len(row))
        lines.append(
            Paragraph(say("booklet.chain", cards=row), LEAST_TYPE, lead=lead, spaced=False)
        )
    return lines
