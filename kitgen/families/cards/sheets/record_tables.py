"""What a card game's record asks for: moves, ticks for foundations, sums or a chain of cards."""

from kitgen.art.lettering import LEADING, measure_text, set_text, shrink_size, text_box
from kitgen.art.marks import TICK, draw_mark, tick_box
from kitgen.art.picture import POINT, Inset, Mark, Picture, Shape, centre_at, line, stack_pictures
from kitgen.art.style import Style
from kitgen.document.blocks import (
    Cell,
    Decoration,
    Figure,
    Lettering,
    TableBlock,
    WritingRows,
)
from kitgen.families.cards.art.signs import sign
from kitgen.families.cards.model import Game, Rules
from kitgen.families.cards.rules.pile_heights import max_dealt_height
from kitgen.families.cards.wording.alt_text import suited_pile_alt
from kitgen.families.cards.wording.names import piece_word, pile_kinds, pile_label
from kitgen.families.cards.wording.sample_moves import column_prompts
from kitgen.printing.options import PrintOptions
from kitgen.printing.paper import Box
from kitgen.puzzle.records import MeasuredRecord, RecordColumn
from kitgen.sheets.record_tables import heading_cell, measure_record, quiet_cell, writing_rows
from kitgen.sheets.table_languages import Styles, label_in_each
from kitgen.wording.language import Language

_SHARES = {"move": 0.4, "cards": 3, "from": 1.2, "to": 1.7, "result": 6, "undo": 0.4}
CHAIN_ACROSS = 10
TRIES = 3


def record_columns(language: Language, game: Game) -> list[RecordColumn]:
    prompts = column_prompts(language, game.rules)
    return [
        RecordColumn(
            name, _column_name(language, game.rules, name), prompts.get(name, ""), _SHARES[name]
        )
        for name in game.record.columns
    ]


def own_record(
    game: Game, styles: Styles, width: float, options: PrintOptions
) -> MeasuredRecord | None:
    """Make the game's table, unless it is a list of moves."""
    kind, writing = "light" if options.own_cards else game.record_kind, writing_rows(styles[0])
    if kind == "moves":
        return None
    if kind == "ticks":
        writing = WritingRows(12, 14) if styles[0].large else WritingRows(9, 12)
    elif kind == "light":
        writing = WritingRows(13, 20)
    make = {"sequence": _chain, "pairs": _pairs, "ticks": _ticks, "light": _light}[kind]
    return measure_record(styles, kind, make(styles, game.rules, width, writing), width)


def _example_label(styles: Styles, room: float, writing: WritingRows) -> Cell:
    """Label the example row, in as many of the languages as its first cell holds."""
    style = styles[0]
    for count in range(len(styles), 0, -1):
        words = label_in_each(styles[:count], "record.example")
        size = shrink_size(style, words, room - 2, 12, 8, bold=False)
        if (
            picture := text_box(style, words, room - 2, size, style.label, align=0.5)
        ).height <= writing.least:
            break
    return [Lettering(picture, align="centre")]


def _ticked_box(style: Style, side: float) -> Picture:
    tick = draw_mark(TICK, Box(0, 0, side, side).grown(-0.1 * side), style.label)
    return Picture(side, side, [*tick_box(style, side).marks, tick])


def _column_name(language: Language, rules: Rules, column: str) -> str:
    kinds = pile_kinds(language, rules, range(len(rules.piles)))
    runs = any(pile.rule.take == "run" for pile in rules.piles)
    return language.say(
        "record.card" if column == "cards" and not runs else f"record.{column}",
        piece=piece_word(language, rules.deck),
        pile=kinds[0] if len(kinds) == 1 else language.say("name.pile"),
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
    head = [heading_cell(styles, words, column) for words in by_column]
    box: Cell = [Decoration(tick_box(style, side), "centre")]
    ticked: Cell = [Figure(_ticked_box(style, side), style.language.say("light.ticked"), "centre")]
    rows = [[_example_label(styles, column, writing), box, ticked, box, box]]
    rows += [[quiet_cell(style, str(game), 14), *[box] * 4] for game in range(1, TRIES + 1)]
    return TableBlock([1] * 5, rows, head, True, "grid", middle=True, writing=writing)


def _ticks(styles: Styles, rules: Rules, width: float, writing: WritingRows) -> TableBlock:
    style, deck, piles = styles[0], rules.deck, rules.foundations
    labels = [pile_label(style.language, pile) for pile in piles]
    left = max(measure_text(style, label, 11, True) for label in labels) + 11
    pitch = min(1.6 * writing.most, (width - left) / deck.ranks)
    ranks = [quiet_cell(style, deck.rank_name(rank), 11) for rank in range(1, deck.ranks + 1)]
    tick = Picture(5, 5, [draw_mark(TICK, Box(0, 0, 5, 5), style.label)])
    ticked: list[Cell] = [[Figure(tick, style.language.say("light.ticked"), "centre")]] * 2
    rows = [[_example_label(styles, left, writing), *ticked, *ranks[2:]]]
    for pile, label in zip(piles, labels, strict=True):
        assert pile.first_rank
        suit = [sign(style, deck, deck.suit(pile.suit), 5.2)] if pile.suit else []
        marks: list[Mark] = [
            set_text(style, label, 7.5, 3, 11, style.label, bold=True),
            *(centre_at(picture, 2.8, 3) for picture in suit),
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
    held = sum(max_dealt_height(rules, rules.piles[index]) for index in rules.givers)
    across, em = CHAIN_ACROSS - 2 * style.large, style.size(7) * POINT
    cells: list[Cell] = []
    for number in range(1, min(len(rules.deck.cards), held) + 1):
        corner = set_text(style, str(number), 1.5, 1.1 + em / 2, 7, style.quiet)
        cells.append([Lettering(Picture(width / across, 1.1 + em, [corner]))])
    cells += [()] * (-len(cells) % across)
    rows = [cells[first : first + across] for first in range(0, len(cells), across)]
    foot = [Lettering(_score(styles, width))]
    return TableBlock([1] * across, rows, ruling="boxes", writing=writing, foot=foot)


def _pairs(styles: Styles, rules: Rules, width: float, writing: WritingRows) -> TableBlock:
    """Give a sum to fill in for each pair that a game can take."""
    assert rules.removal
    style = styles[0]
    to_clear = sum(max_dealt_height(rules, rules.piles[index]) for index in rules.goal.piles)
    deck, alone = rules.deck, rules.removal.total and rules.removal.total <= rules.deck.ranks
    pairs = (len(deck.cards) - bool(alone) * len(deck.cards) // deck.ranks) // 2
    count = min(to_clear or pairs, pairs)
    across = 3 if style.large or count <= 12 else 4
    wide, tall = width / across, writing.least

    def cell() -> Cell:
        total = set_text(
            style,
            f"= {rules.removal and rules.removal.total}",
            wide - 2,
            tall / 2,
            12,
            style.quiet,
            align=1,
        )
        gap = (total.x - 2) / 2
        marks: list[Mark] = [
            total,
            set_text(style, "+", gap + 1, tall / 2, 12, style.quiet, align=0.5),
        ]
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
            stack_pictures([text_box(style, label, each, 11) for label in labels]),
            left + place * each,
        )
        rule = Shape(line(x + name.width + 2, foot, x + each - 6, foot), None, style.rule)
        marks += [Inset(name, x, y), rule]
    return Picture(width, foot + 1.5, marks)
