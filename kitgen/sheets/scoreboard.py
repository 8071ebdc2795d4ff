"""The host's scoreboard, for a round in which every table plays one deal."""

from collections.abc import Sequence
from functools import partial

from kitgen.art.lettering import set_names, text_box
from kitgen.art.picture import Inset, Picture, stack_pictures
from kitgen.art.style import Style
from kitgen.document.blocks import Cell, TableBlock
from kitgen.document.elements import Lettering, Paragraph
from kitgen.document.sections import Document, Flow, Masthead
from kitgen.printing.plan import Table
from kitgen.puzzle.sheet import ForHost, Sheet
from kitgen.sheets.titles import padded_head
from kitgen.wording.captions import deal_words, group_words, name_batches, player_names, round_words

LEAST_ROW = 14  # millimetres, to write in; a row grows to hold its names


def write_scoreboard(kit: ForHost) -> Document:
    game, language, style, say = kit.game, kit.language, kit.style, kit.language.say
    kind, first = kit.sheet_name, kit.part.tables[0]
    tally = "moves" if game.family.page_choices(game).counts_moves else "left"
    columns = "table", "solved", tally, "hints", "minutes"
    heads = (partial(padded_head, style, say(f"score.{name}")) for name in columns)
    head = [[Lettering(words, align="centre")] for words in heads]
    rows = [
        [name_cell(style, table, names), *[()] * 4]
        for table in kit.part.tables
        for names in name_batches(player_names(language, table))
    ]
    scores = TableBlock((4, 1, 1, 1, 1), rows, head, True, "grid", middle=True)
    badge, aside = deal_words(language, first), round_words(language, first)
    masthead = Masthead(kind, game.title, badge=badge, aside=aside, host=True)
    how_to_score = Paragraph(say("score.help"), 10.5, "quiet")
    return kit.make_document([Flow(masthead, [how_to_score, scores], kind)])


SCOREBOARD = Sheet(
    "scoreboard", write_scoreboard, is_wanted=lambda occasion: occasion.same_deal, audience="host"
)


def name_cell(style: Style, table: Table, names: Sequence[str]) -> Cell:
    def draw(room: float) -> Picture:
        words = group_words(style.language, table)
        group = text_box(style, words, room, 10, style.accent, bold=True)
        both = stack_pictures([group, set_names(style, names, room - 4, 9.5, bold=False)])
        height = max(LEAST_ROW, both.height + 2)
        return Picture(both.width + 2, height, [Inset(both, 2, (height - both.height) / 2)])

    return [Lettering(draw)]
