"""The tables that players fill in: a list of moves, ticks for foundations, or a chain of cards."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from kitgen.art.lettering import LEADING, shrunk, text, text_box, width_of
from kitgen.art.marks import TICK, mark, tick_box
from kitgen.art.picture import POINT, Inset, Mark, Picture, Shape, centred, line, stacked
from kitgen.art.style import Style
from kitgen.document.blocks import (
    TABLE_EDGE,
    Cell,
    Decoration,
    Figure,
    Lettering,
    Space,
    TableBlock,
    WritingRows,
    column_widths,
    drawn,
)
from kitgen.families.cards.art.signs import sign
from kitgen.families.cards.model import Game, Rules
from kitgen.families.cards.rules.pile_heights import deepest_start
from kitgen.families.cards.wording.alt_text import suited_pile_alt
from kitgen.families.cards.wording.names import piece_word, pile_kinds, pile_label
from kitgen.families.cards.wording.sample_moves import column_prompts
from kitgen.printing.paper import Box
from kitgen.sheets.table_languages import Styles, in_each, label_in_each, marked, sentence
from kitgen.sheets.titles import padded_head
from kitgen.wording.language import Language, join_sentences

_SHARES = {"move": 0.4, "cards": 3, "from": 1.2, "to": 1.7, "result": 6, "undo": 0.4}
CHAIN_ACROSS = 10
TRIES = 3
PROMPT_SIZE = 9


class RecordTable(NamedTuple):
    heading: str
    help: Mapping[str, Style]  # how to fill it in, in each language
    table: TableBlock
    least_height: float
    liked_height: float  # with rows a little taller than the least, as a writer would like
    opening_height: float  # that it needs, to start on a page


def record_table(styles: Styles, game: Game, rows: int, width: float, light: bool) -> RecordTable:
    """Make the game's table. It shows no move, which could mislead or be a hint."""
    kind, style = "light" if light else game.record_kind, styles[0]
    writing = WritingRows(18, 22) if style.large else WritingRows(9, 15)
    if kind == "moves":
        table = _moves(styles, game, rows, width, writing)
    elif kind == "sequence":
        table = _chain(styles, game.rules, width, writing)
    elif kind == "pairs":
        table = _pairs(styles, game.rules, width, writing)
    elif kind == "ticks":
        writing = WritingRows(12, 14) if style.large else WritingRows(9, 12)
        table = _ticks(styles, game.rules, width, writing)
    else:
        writing = WritingRows(13, 20)
        table = _light(styles, game.rules, width, writing)
    head = max((height_of(cell, width) for cell in table.head), default=0)
    fixed = TABLE_EDGE + head + height_of(table.foot, width)
    # Further languages take room, which the rows can spare better than the start can.
    liked = writing.least + 1 if len(styles) == 1 else writing.least
    count = len(list(table.rows))
    has_undo = kind == "moves" and "undo" in game.record.columns

    def how_to_fill_in(language: Language) -> str:
        undo = language.say("record.undo_help") if has_undo else None
        return join_sentences([language.say(f"record.{kind}_help"), undo])

    return RecordTable(
        label_in_each(styles, f"record.{kind}"),
        in_each(styles, how_to_fill_in),
        table,
        least_height=fixed + count * writing.least,
        liked_height=fixed + count * liked,
        opening_height=fixed + 2 * writing.least,
    )


def height_of(blocks: Cell, width: float) -> float:
    """Measure lettering and spaces ahead of the writer."""
    spaces = sum(block.height for block in blocks if isinstance(block, Space))
    return spaces + sum(drawn(b.drawing, width).height for b in blocks if isinstance(b, Lettering))


def _quiet(style: Style, words: str, size: float) -> Cell:
    return [Lettering(text_box(style, words, 100, size, style.quiet), align="centre")]


def _example_label(styles: Styles, room: float, writing: WritingRows) -> Cell:
    """Label the example row, in as many of the languages as its first cell holds."""
    style = styles[0]
    for count in range(len(styles), 0, -1):
        words = label_in_each(styles[:count], "record.example")
        size = shrunk(style, words, room - 2, 12, 8, bold=False)
        if (
            picture := text_box(style, words, room - 2, size, style.label, align=0.5)
        ).height <= writing.least:
            break
    return [Lettering(picture, align="centre")]


def _prompt(style: Style, words: str, room: float, height: float) -> Cell:
    """Say what goes in a column, unless an author's long name for a pile would overfill the row."""
    box = text_box(style, words, room - 2, PROMPT_SIZE, style.quiet, align=0.5)
    return [Lettering(box, align="centre")] if box.height <= height else ()


def _ticked_box(style: Style, side: float) -> Picture:
    tick = mark(TICK, Box(0, 0, side, side).grown(-0.1 * side), style.label)
    return Picture(side, side, [*tick_box(style, side).marks, tick])


def _heads(styles: Styles, words: Sequence[str], room: float) -> Cell:
    """Head a column with its word in each language, the page's own first and in bold."""
    page, cell = styles[0], [Lettering(padded_head(styles[0], words[0], room), align="centre")]
    for place, (own, word) in enumerate(zip(styles, words, strict=True)):
        if place and word not in words[:place]:
            box = text_box(own, word, room - 2, 10, own.label, align=0.5)
            padded = Picture(box.width, box.height + 0.6, [Inset(box, 0, -0.4)])
            cell.append(marked(Lettering(padded, align="centre"), page, own))
    return cell


def _column_name(language: Language, rules: Rules, column: str) -> str:
    kinds = pile_kinds(language, rules, range(len(rules.piles)))
    runs = any(pile.rule.take == "run" for pile in rules.piles)
    return language.say(
        "record.card" if column == "cards" and not runs else f"record.{column}",
        piece=piece_word(language, rules.deck),
        pile=kinds[0] if len(kinds) == 1 else language.say("name.pile"),
    )


def _moves(styles: Styles, game: Game, rows: int, width: float, writing: WritingRows) -> TableBlock:
    style, rules, columns = styles[0], game.rules, game.record.columns
    heads = [[_column_name(own.language, rules, column) for own in styles] for column in columns]
    prompts = column_prompts(style.language, rules)
    least = [
        max(width_of(style, word, 10, True) for word in " ".join(names).split()) + 3
        for names in heads
    ]
    for place, column in enumerate(columns):
        for word in prompts.get(column, "").split():
            least[place] = max(least[place], width_of(style, word, PROMPT_SIZE, False) + 3)
    spare = (width - sum(least)) / sum(_SHARES[column] for column in columns)
    widths = [low + spare * _SHARES[column] for low, column in zip(least, columns, strict=True)]
    if spare < 0:  # some words must break, but no column is squeezed away
        widths = column_widths(width, least, 0)
    head = [_heads(styles, names, room) for names, room in zip(heads, widths, strict=True)]
    filled: dict[str, Cell] = {
        "undo": [Decoration(tick_box(style, 7 if style.large else 4.6), "centre")]
    }
    body = [
        [
            _prompt(style, prompts[column], room, writing.least) if column in prompts else ()
            for column, room in zip(columns, widths, strict=True)
        ]
    ]
    for number in range(1, rows + 1):
        filled["move"] = _quiet(style, str(number), 12)
        body.append([filled.get(column, ()) for column in columns])
    more = in_each(styles, lambda language: language.say("record.more"))
    foot: Cell = [
        Space(1),
        *(sentence(style, own, words, width, 12, style.quiet) for words, own in more.items()),
    ]
    heads_rows = columns[0] == "move"
    return TableBlock(
        widths, body, head, heads_rows, "grid", middle=True, writing=writing, foot=foot
    )


def _light(styles: Styles, rules: Rules, width: float, writing: WritingRows) -> TableBlock:
    """Ask for one tick a game, and no writing."""
    style, side, column = styles[0], 8, width / 5
    few = max(2, round(len(rules.deck.cards) / 10))

    def names(language: Language) -> list[str]:
        say = language.say
        bands = (say("light.band", least=a, most=b) for a, b in ((1, few), (few + 1, 3 * few)))
        return [say("light.game"), say("light.won"), *bands, say("light.many")]

    by_column = zip(*(names(own.language) for own in styles), strict=True)
    head = [_heads(styles, words, column) for words in by_column]
    box: Cell = [Decoration(tick_box(style, side), "centre")]
    ticked: Cell = [Figure(_ticked_box(style, side), style.language.say("light.ticked"), "centre")]
    rows = [[_example_label(styles, column, writing), box, ticked, box, box]]
    rows += [[_quiet(style, str(game), 14), *[box] * 4] for game in range(1, TRIES + 1)]
    return TableBlock([1] * 5, rows, head, True, "grid", middle=True, writing=writing)


def _ticks(styles: Styles, rules: Rules, width: float, writing: WritingRows) -> TableBlock:
    style, deck, piles = styles[0], rules.deck, rules.foundations
    labels = [pile_label(style.language, pile) for pile in piles]
    left = max(width_of(style, label, 11, True) for label in labels) + 11
    pitch = min(1.6 * writing.most, (width - left) / deck.ranks)
    ranks = [_quiet(style, deck.rank_name(rank), 11) for rank in range(1, deck.ranks + 1)]
    tick = Picture(5, 5, [mark(TICK, Box(0, 0, 5, 5), style.label)])
    ticked: list[Cell] = [[Figure(tick, style.language.say("light.ticked"), "centre")]] * 2
    rows = [[_example_label(styles, left, writing), *ticked, *ranks[2:]]]
    for pile, label in zip(piles, labels, strict=True):
        assert pile.first_rank
        suit = [sign(style, deck, deck.suit(pile.suit), 5.2)] if pile.suit else []
        marks: list[Mark] = [
            text(style, label, 7.5, 3, 11, style.label, bold=True),
            *(centred(picture, 2.8, 3) for picture in suit),
        ]
        step = -pile.step if pile.rule.build.rank == "down" else pile.step
        order = [
            (pile.first_rank + rules.lowest - 2 + step * place) % deck.ranks
            for place in range(deck.ranks)
        ]
        spoken = suited_pile_alt(style.language, deck, pile)
        rows.append(
            [[Lettering(Picture(left, 6, marks), spoken=spoken)], *(ranks[rank] for rank in order)]
        )
    return TableBlock(
        [left, *[pitch] * deck.ranks],
        rows,
        row_heads=True,
        ruling="boxes",
        middle=True,
        writing=writing,
        foot=[Lettering(_score(styles, width))],
        width=left + pitch * deck.ranks,
    )


def _chain(styles: Styles, rules: Rules, width: float, writing: WritingRows) -> TableBlock:
    style = styles[0]
    held = sum(deepest_start(rules, rules.piles[index]) for index in rules.givers)
    across, em = CHAIN_ACROSS - 2 * style.large, style.size(7) * POINT
    cells: list[Cell] = []
    for number in range(1, min(len(rules.deck.cards), held) + 1):
        corner = text(style, str(number), 1.5, 1.1 + em / 2, 7, style.quiet)
        cells.append([Lettering(Picture(width / across, 1.1 + em, [corner]))])
    cells += [()] * (-len(cells) % across)
    rows = [cells[first : first + across] for first in range(0, len(cells), across)]
    foot = [Lettering(_score(styles, width))]
    return TableBlock([1] * across, rows, ruling="boxes", writing=writing, foot=foot)


def _pairs(styles: Styles, rules: Rules, width: float, writing: WritingRows) -> TableBlock:
    """Give a sum to fill in for each pair that a game can take."""
    assert rules.removal
    style = styles[0]
    to_clear = sum(deepest_start(rules, rules.piles[index]) for index in rules.goal.piles)
    deck, alone = rules.deck, rules.removal.total and rules.removal.total <= rules.deck.ranks
    pairs = (len(deck.cards) - bool(alone) * len(deck.cards) // deck.ranks) // 2
    count = min(to_clear or pairs, pairs)
    across = 3 if style.large or count <= 12 else 4
    wide, tall = width / across, writing.least

    def cell() -> Cell:
        total = text(
            style,
            f"= {rules.removal and rules.removal.total}",
            wide - 2,
            tall / 2,
            12,
            style.quiet,
            align=1,
        )
        gap = (total.x - 2) / 2
        marks: list[Mark] = [total, text(style, "+", gap + 1, tall / 2, 12, style.quiet, align=0.5)]
        return [Lettering(Picture(wide, tall, marks))]

    cells = [cell()] * count
    cells += [()] * (-len(cells) % across)
    rows = [cells[first : first + across] for first in range(0, len(cells), across)]
    foot = [Lettering(_score(styles, width))]
    return TableBlock([1] * across, rows, ruling="boxes", middle=True, writing=writing, foot=foot)


def _score(styles: Styles, width: float) -> Picture:
    style = styles[0]
    words = text_box(
        style, label_in_each(styles, "record.left"), width, 11, style.accent, bold=True
    )
    pitch = style.size(11) * POINT * LEADING
    top, is_above = 8 - pitch / 2, style.large or len(styles) > 1
    left, y = (0.0, top + words.height + pitch / 2) if is_above else (words.width + 8, top)
    each = (width - left) / TRIES
    foot = y + pitch * (len(styles) - 0.5) + 2.5
    marks: list[Mark] = [Inset(words, 0, top)]
    for place in range(TRIES):
        labels = (own.language.say("record.try", number=place + 1) for own in styles)
        name, x = (
            stacked([text_box(style, label, each, 11) for label in labels]),
            left + place * each,
        )
        rule = Shape(line(x + name.width + 2, foot, x + each - 6, foot), None, style.rule)
        marks += [Inset(name, x, y), rule]
    return Picture(width, foot + 1.5, marks)
