"""What a card game's record asks for: moves, ticks for foundations, sums or a chain of cards."""

from math import ceil

from kitgen.art.lettering import (
    LEADING,
    centred_lines,
    centred_text,
    measure_text,
    set_text,
    shrink_size,
    text_box,
)
from kitgen.art.marks import TICK, draw_mark, tick_box
from kitgen.art.paths import line, lines
from kitgen.art.picture import POINT, Inset, Mark, Picture, Shape, centre_at, stack_pictures
from kitgen.document.blocks import Cell, TableBlock, WritingRows
from kitgen.document.elements import Decoration, Figure, Lettering
from kitgen.printing.card_grid import fill_rows
from kitgen.printing.options import PrintOptions
from kitgen.printing.paper import Box
from kitgen.puzzle.presentation import MeasuredRecord, RecordColumn
from kitgen.sheets.record_tables import (
    heading_cell,
    measure_record,
    number_boxes,
    quiet_cell,
    writing_rows,
)
from kitgen.sheets.titles import Styles, label_in_each
from kitgen.wording.language import Language
from ..art.suit_signs import draw_sign
from ..model import Game, Rules
from ..rules.pile_roles import max_dealt_height
from ..wording.alt_text import suited_pile_alt
from ..wording.pieces import piece_word
from ..wording.piles import pile_kinds, pile_label
from ..wording.sample_moves import column_prompts

_SHARES = {"move": 0.4, "cards": 3, "from": 1.2, "to": 1.7, "result": 6, "undo": 0.4}
TRIES = 3


def record_columns(language: Language, game: Game) -> list[RecordColumn]:
    prompts = column_prompts(language, game.rules)
    columns = []
    for name in game.record.columns:
        heading = _name_column(language, game.rules, name)
        columns.append(RecordColumn(name, heading, prompts.get(name, ""), _SHARES[name]))
    return columns


def make_record_table(
    game: Game, styles: Styles, width: float, options: PrintOptions
) -> MeasuredRecord | None:
    """Make the game's table, unless it is a list of moves."""
    kind = "light" if options.own_cards else game.record_kind
    if kind == "moves":
        return None
    return measure_record(styles, kind, _TABLES[kind](styles, game.rules, width), width)


def _label_example(styles: Styles, room: float, writing: WritingRows) -> Cell:
    """Label the example row, in as many of the languages as its first cell holds."""
    style = styles[0]
    for count in range(len(styles), 0, -1):
        words = label_in_each(styles[:count], "record.example")
        size = shrink_size(style, words, room - 2, 12, 8, bold=False)
        picture = centred_lines(style, words, room - 2, size, style.label)
        if picture.height <= writing.least:
            break
    return [Lettering(picture, align="centre")]


def _name_column(language: Language, rules: Rules, column: str) -> str:
    kinds = pile_kinds(language, rules, range(len(rules.piles)))
    runs = any(pile.rule.take == "run" for pile in rules.piles)
    return language.say(
        "record.card" if column == "cards" and not runs else f"record.{column}",
        piece=piece_word(language, rules.deck),
        pile=kinds[0] if len(kinds) == 1 else language.say("name.pile"),
    )


def _make_results(styles: Styles, rules: Rules, width: float) -> TableBlock:
    """Ask for one tick a game, and no writing."""
    style, side, column, writing = styles[0], 8, width / 5, WritingRows(13, 20)
    won = rules.goal.left  # so many cards may stay in a game that is won
    few = max(2, round((len(rules.deck.cards) - won) / 10))
    spans = (won + 1, won + few), (won + few + 1, won + 3 * few)

    def name_columns(language: Language) -> list[str]:
        say = language.say
        bands = (say("light.band", least=a, most=b) for a, b in spans)
        return [say("light.game"), say("light.won"), *bands, say("light.many")]

    by_column = zip(*(name_columns(own.language) for own in styles), strict=True)
    head = [heading_cell(styles, words, column) for words in by_column]
    box: Cell = [Decoration(tick_box(style, side), "centre")]
    tick = draw_mark(TICK, Box(0, 0, side, side).grown(-0.1 * side), style.label)
    ticked_box = Picture(side, side, [*tick_box(style, side).marks, tick])
    ticked: Cell = [Figure(ticked_box, style.language.say("light.ticked"), "centre")]
    rows = [[_label_example(styles, column, writing), box, ticked, box, box]]
    rows += [[quiet_cell(style, str(game), 14), *[box] * 4] for game in range(1, TRIES + 1)]
    return TableBlock([1] * 5, rows, head, True, "grid", middle=True, writing=writing)


def _make_ticks(styles: Styles, rules: Rules, width: float) -> TableBlock:
    """Give each foundation a row of its ranks, to tick off."""
    style, deck, piles = styles[0], rules.deck, rules.foundations
    writing = WritingRows(12, 14) if style.large else WritingRows(9, 12)
    labels = [pile_label(style.language, pile) for pile in piles]
    left = max(measure_text(style, label, 11, True) for label in labels) + 11
    if left + deck.ranks * (measure_text(style, "10", 11) + 1.5) > width:
        labels = [str(pile.number) for pile in piles]
        left = measure_text(style, "00", 11, True) + 11
    pitch = min(1.6 * writing.most, (width - left) / deck.ranks)
    ranks = [quiet_cell(style, deck.rank_name(rank), 11) for rank in range(1, deck.ranks + 1)]
    tick = Picture(5, 5, [draw_mark(TICK, Box(0, 0, 5, 5), style.label)])
    ticked: list[Cell] = [[Figure(tick, style.language.say("light.ticked"), "centre")]] * 2
    rows = [[_label_example(styles, left, writing), *ticked, *ranks[2:]]]
    middle = max(3, 0.6 * style.size(11) * POINT)
    for pile, label in zip(piles, labels, strict=True):
        assert pile.first_rank
        marks: list[Mark] = [set_text(style, label, 7.5, middle, 11, style.label, bold=True)]
        if pile.suit:
            marks.append(centre_at(draw_sign(style, deck, pile.suit, 5.2), 2.8, middle))
        spoken = suited_pile_alt(style.language, deck, pile)
        name = Lettering(Picture(left, 2 * middle, marks), spoken=spoken)
        first = pile.first_rank + rules.lowest - 2  # counted from 0
        step = -pile.step if pile.rule.build.rank == "down" else pile.step
        rows.append([[name], *(ranks[(first + step * n) % deck.ranks] for n in range(deck.ranks))])
    return TableBlock(
        [left, *[pitch] * deck.ranks],
        rows,
        row_heads=True,
        ruling="boxes",
        middle=True,
        writing=writing,
        foot=[Lettering(_draw_score_lines(styles, width))],
        width=left + pitch * deck.ranks,
    )


def _make_chain(styles: Styles, rules: Rules, width: float) -> TableBlock:
    """Give a numbered box for each card that is played."""
    held = sum(max_dealt_height(rules, rules.piles[index]) for index in rules.givers)
    count, most = min(len(rules.deck.cards), held), 9 if styles[0].large else 13
    across = ceil(count / ceil(count / most))  # so that no box is left alone in a row
    return _make_boxes(styles, number_boxes(styles[0], count, width / across), across, width, False)


def _make_sums(styles: Styles, rules: Rules, width: float) -> TableBlock:
    """Give a sum to fill in for each pair that a game can take."""
    assert rules.removal
    style, deck, total = styles[0], rules.deck, rules.removal.total
    to_clear = sum(max_dealt_height(rules, rules.piles[index]) for index in rules.goal.piles)
    in_sets = sum(rules.removal.is_in_a_set(card.rank) for card in deck.cards)
    go_alone = sum(card.rank == rules.lone_rank for card in deck.cards)
    pairs = max(1, (len(deck.cards) - go_alone - in_sets) // 2)
    count = min(to_clear or pairs, pairs)
    across = 3 if style.large or count <= 12 else 4
    wide, tall = width / across, writing_rows(style).least
    equals = set_text(style, f"= {total}", wide - 2, tall / 2, 15, style.ink, align=1)
    plus = centred_text(style, "+", equals.x / 2, tall / 2, 15, style.ink)
    y = tall - 0.5
    blanks = lines([(2.5, y, plus.x - 1.5, y), (plus.x + plus.width + 1.5, y, equals.x - 1.5, y)])
    cell = [Lettering(Picture(wide, tall, [Shape(blanks, None, style.rule, 0.15), equals, plus]))]
    return _make_boxes(styles, [cell] * count, across, width, middle=True)


def _make_boxes(
    styles: Styles, cells: list[Cell], across: int, width: float, middle: bool
) -> TableBlock:
    rows, writing = fill_rows(cells, across), writing_rows(styles[0])
    foot = [Lettering(_draw_score_lines(styles, width))]
    return TableBlock([1] * across, rows, ruling="boxes", middle=middle, writing=writing, foot=foot)


def _draw_score_lines(styles: Styles, width: float) -> Picture:
    style = styles[0]
    label = label_in_each(styles, "record.left")
    words = text_box(style, label, width, 11, style.accent, bold=True)
    pitch = style.size(11) * POINT * LEADING
    top, is_above = 8 - pitch / 2, style.large or len(styles) > 1
    left, y = (0.0, top + words.height + pitch / 2) if is_above else (words.width + 8, top)
    each = (width - left) / TRIES
    foot = y + pitch * (len(styles) - 0.5) + 2.5
    marks: list[Mark] = [Inset(words, 0, top)]
    for place in range(TRIES):
        labels = (own.language.say("record.try", number=place + 1) for own in styles)
        name = stack_pictures([text_box(style, label, each, 11) for label in labels])
        x = left + place * each
        rule = Shape(line(x + name.width + 2, foot, x + each - 6, foot), None, style.rule)
        marks += [Inset(name, x, y), rule]
    return Picture(width, max(foot + 1.5, y + pitch * len(styles)), marks)


_TABLES = {
    "sequence": _make_chain,
    "pairs": _make_sums,
    "ticks": _make_ticks,
    "light": _make_results,
}
