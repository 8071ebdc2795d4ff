"""A booklet's answers, kept apart from it and as short as can be."""

from collections.abc import Iterator, Mapping, Sequence

from kitgen.art.style import Style
from kitgen.document.blocks import Block, Cell, TableBlock
from kitgen.document.elements import Paragraph, Space
from kitgen.document.sections import Document, Flow, Masthead
from kitgen.printing.paper import Size
from kitgen.puzzle.deal import Deal, replay_deal
from kitgen.sheets.puzzles import Puzzle, lines_across, write_move
from kitgen.wording.captions import join_with_dots
from kitgen.wording.language import join_sentences

SIZE = 10


def answers_sheet(
    style: Style, paper: Size, title: str, deals: Mapping[Puzzle, Deal], ending: Sequence[Block]
) -> Document:
    say, games = style.language.say, {puzzle.game: puzzle.language for puzzle in deals}
    how_to_read = [
        choices.explain_numbers(language, "booklet.numbers", game=game.title)
        for game, language in games.items()
        if not (choices := game.family.page_choices(game)).chain_length
    ]

    def row(puzzle: Puzzle, deal: Deal) -> list[Cell]:
        rules = puzzle.game.rules
        moves = [write_move(puzzle.language, puzzle.game, s.move) for s in replay_deal(rules, deal)]
        length = say("key.brief_with_level", level=say(f"level.{puzzle.level}"), count=len(moves))
        number = say("booklet.puzzle", number=puzzle.number)
        title = join_with_dots(number, say("sheet.deal", name=puzzle.deal))
        which = Paragraph(title, SIZE, "accent", bold=True, spaced=False)
        return [[which, Paragraph(length, 8.5, "quiet")], list(_solution(style, puzzle, moves))]

    rows = [row(puzzle, deal) for puzzle, deal in deals.items()]
    blocks: list[Block] = [
        Paragraph(join_sentences([say("booklet.answers_help"), *how_to_read]), SIZE, "quiet"),
        TableBlock((1, 3), rows, row_heads=True, padding=0.9, gap=2),
        Space(3),
        *ending,
    ]
    kind = say("booklet.answers")
    flow = Flow(Masthead(title, kind, host=True), blocks, kind)
    return Document(say("sheet.title", game=title, sheet=kind), style, paper, [flow])


def _solution(style: Style, puzzle: Puzzle, moves: list[str]) -> Iterator[Paragraph]:
    say, across = style.language.say, lines_across(style, puzzle.game)
    if not puzzle.game.family.page_choices(puzzle.game).chain_length:
        yield Paragraph(say("booklet.moves", moves=moves), SIZE)
        return
    for first in range(0, len(moves), across):  # as the puzzle's own lines run
        row = moves[first : first + across]
        lead = say("booklet.lines", first=first + 1, last=first + len(row))
        yield Paragraph(say("booklet.chain", cards=row), SIZE, lead=lead, spaced=False)
