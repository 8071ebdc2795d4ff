"""Each group's three hints, on slips for the host to cut off, in each language at its table."""

from collections.abc import Iterator
from functools import partial

from kitgen.art.lettering import text_box
from kitgen.art.paths import line
from kitgen.art.picture import Inset, Picture, Shape, stack_pictures
from kitgen.art.style import Style
from kitgen.document.blocks import Block, Cell, TableBlock, Together
from kitgen.document.elements import Lettering, Paragraph, Space
from kitgen.document.sections import Document, Flow
from kitgen.printing.plan import Table
from kitgen.puzzle.deal import list_hints
from kitgen.puzzle.sheet import ForHost, Sheet, one_for_each_language
from kitgen.sheets.titles import marked, round_masthead, runs_against, styles_at
from kitgen.storage.package_data import own_name
from kitgen.wording.captions import deal_words, group_words, join_with_dots, player_names
from kitgen.wording.language import Language

SHARES = (0.28, 0.28, 0.44)  # the telling hint is the longest
INSET = 2.5
LARGE_TITLE_WIDTH = 38


def write_hints(kit: ForHost) -> Document:
    game, deals, style, language = kit.game, kit.deals, kit.style, kit.language
    sets = [(table, own) for table in deals for own in styles_at(table, style, kit.languages)]

    def slips(table: Table, own: Style) -> Iterator[Cell]:
        hints = list_hints(own.language, game.rules, deals[table])
        draw = _large_slip if style.large else _slip
        for number, hint in enumerate(hints, start=1):
            slip = partial(draw, own, runs_against(style, own), table, number, hint)
            yield [marked(Lettering(slip), style, own)]

    blocks: list[Block] = [Paragraph(language.say("hint.slips_help"), 9.5, "quiet")]
    if style.large:
        # Here a name would be as large as the hint, so it stands once, above the slips.
        for table, own in sets:
            tongue = None if own is style else own_name(own.language.code)
            whose = join_with_dots(group_words(language, table), _whose(language, table), tongue)
            column = TableBlock([1], [[s] for s in slips(table, own)], ruling="cuts", padding=2)
            blocks.append(Together([Space(3), Paragraph(whose, 12, bold=True), column]))
    else:
        rows = (list(slips(table, own)) for table, own in sets)
        blocks.append(TableBlock(SHARES, rows, ruling="cuts", padding=2))
    return kit.make_document([Flow(round_masthead(kit), blocks, kit.sheet_name)], "between pages")


HINTS = Sheet(
    "hints",
    write_hints,
    one_for_each_language,
    is_wanted=lambda occasion: occasion.is_a_class,
    is_handed_round=True,
    reaches_players=True,
)


def _whose(language: Language, table: Table) -> str:
    names = player_names(language, table)
    return join_with_dots(names[0] if len(names) == 1 else None, deal_words(language, table))


def _slip(
    style: Style, is_turned: bool, table: Table, number: int, hint: str, width: float
) -> Picture:
    """Draw a slip. One that `is_turned` runs the other way from its page."""
    language, room, side = style.language, width - 2 * INSET, int(is_turned)
    title = join_with_dots(language.say("hint.number", number=number), group_words(language, table))
    heading = text_box(style, title, room, 12, style.label, bold=True, align=side)
    whose = text_box(style, _whose(language, table), room, 8, style.quiet, align=side)
    words = stack_pictures([heading, text_box(style, hint, room, 12, align=side), whose], 0, side)
    return Picture(width, words.height, [Inset(words, INSET + side * (room - words.width), 0)])


def _large_slip(
    style: Style, is_turned: bool, table: Table, number: int, hint: str, width: float
) -> Picture:
    """Draw a slip as wide as the page, with its title ruled off from the hint."""
    language, side, rule = style.language, int(is_turned), LARGE_TITLE_WIDTH + 2 * INSET
    titles = language.say("hint.number", number=number), group_words(language, table)
    lines = [text_box(style, t, LARGE_TITLE_WIDTH, 12, bold=True, align=side) for t in titles]
    title = stack_pictures(lines, align=side)
    words = text_box(style, hint, width - rule - 2 * INSET, 12, align=side)
    height = max(title.height, words.height)
    bar = Picture(0, height, [Shape(line(0, 0, 0, height), None, style.ink, 0.3)])
    parts = (title, INSET), (bar, rule), (words, rule + INSET)
    marks = [Inset(part, width - x - part.width if is_turned else x, 0) for part, x in parts]
    return Picture(width, height, marks)
