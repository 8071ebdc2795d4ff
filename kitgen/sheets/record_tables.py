"""The tables that players fill in: a list of moves, ticks for foundations, or a chain of cards."""

from typing import NamedTuple

from kitgen.activity.model import Game, Rules
from kitgen.art.lettering import shrunk, text, text_box, width_of
from kitgen.art.look import Look
from kitgen.art.picture import POINT, Inset, Mark, Picture, Shape, centred, line
from kitgen.art.signs import TICK, mark, sign, tick_box
from kitgen.document.blocks import (
    TABLE_EDGE,
    Cell,
    Decoration,
    Figure,
    Lettering,
    Table,
    WritingRows,
    drawn,
)
from kitgen.play.pile_heights import deepest_start
from kitgen.printing.paper import Box
from kitgen.sheets.titles import padded_head
from kitgen.wording.alt_text import suited_pile_alt
from kitgen.wording.language import join_sentences
from kitgen.wording.names import piece_word, pile_kinds, pile_label
from kitgen.wording.sample_moves import column_prompts

_SHARES = {"move": 0.4, "cards": 3, "from": 1.2, "to": 1.7, "result": 6, "undo": 0.4}
CHAIN_ACROSS = 10
TRIES = 3
PROMPT_SIZE = 9


class RecordTable(NamedTuple):
    title: tuple[str, str]  # its heading, and how to fill it in
    table: Table
    least_height: float
    liked_height: float  # with rows a little taller than the least, as a writer would like


def record_table(look: Look, game: Game, rows: int, width: float, light: bool) -> RecordTable:
    """Make the game's table. It shows no move, which could mislead or be a hint."""
    kind, say = "light" if light else game.record_kind, look.language.say
    writing = WritingRows(18, 22) if look.large else WritingRows(9, 15)
    if kind == "moves":
        table = _moves(look, game, rows, width, writing)
    elif kind == "sequence":
        table = _chain(look, game.rules, width, writing)
    elif kind == "pairs":
        table = _pairs(look, game.rules, width, writing)
    elif kind == "ticks":
        writing = WritingRows(12, 14) if look.large else WritingRows(9, 12)
        table = _ticks(look, game.rules, width, writing)
    else:
        writing = WritingRows(13, 20)
        table = _light(look, game.rules, width, writing)
    fixed = TABLE_EDGE + sum(
        max((drawn(b.drawing, width).height for b in blocks if isinstance(b, Lettering)), default=0)
        for blocks in ([block for cell in table.head for block in cell], table.foot)
    )
    undo = say("record.undo_help") if kind == "moves" and "undo" in game.record.columns else None
    return RecordTable(
        (say(f"record.{kind}"), join_sentences([say(f"record.{kind}_help"), undo])),
        table,
        *(fixed + sum(tall for _ in table.rows) for tall in (writing.least, writing.least + 1)),
    )


def _quiet(look: Look, words: str, size: float) -> Cell:
    return [Lettering(text_box(look, words, 100, size, look.quiet), align="centre")]


def _written(look: Look, words: str, room: float) -> Cell:
    """Fill a cell of the example row, as a player would."""
    size = shrunk(look, words, room - 2, 12, 7, bold=False)
    picture = text_box(look, words, room - 2, size, look.label, align=0.5)
    return [Lettering(picture, align="centre")] if picture.height < 16 else ()


def _prompt(look: Look, words: str, room: float, height: float) -> Cell:
    """Say what goes in a column, unless an author's long name for a pile would overfill the row."""
    box = text_box(look, words, room - 2, PROMPT_SIZE, look.quiet, align=0.5)
    return [Lettering(box, align="centre")] if box.height <= height else ()


def _ticked_box(look: Look, side: float) -> Picture:
    tick = mark(TICK, Box(0, 0, side, side).grown(-0.1 * side), look.label)
    return Picture(side, side, [*tick_box(look, side).marks, tick])


def _moves(look: Look, game: Game, rows: int, width: float, writing: WritingRows) -> Table:
    rules, columns, language = game.rules, game.record.columns, look.language
    kinds = pile_kinds(language, rules, range(len(rules.piles)))
    runs = any(pile.rule.take == "run" for pile in rules.piles)
    heads = [
        language.say(
            "record.card" if column == "cards" and not runs else f"record.{column}",
            piece=piece_word(language, rules.deck),
            pile=kinds[0] if len(kinds) == 1 else language.say("name.pile"),
        )
        for column in columns
    ]
    prompts = column_prompts(language, rules)
    least = [max(width_of(look, word, 10, True) for word in head.split()) + 3 for head in heads]
    for place, column in enumerate(columns):
        for word in prompts.get(column, "").split():
            least[place] = max(least[place], width_of(look, word, PROMPT_SIZE, False) + 3)
    spare = (width - sum(least)) / sum(_SHARES[column] for column in columns)
    widths = [low + spare * _SHARES[column] for low, column in zip(least, columns, strict=True)]
    head: list[Cell] = [
        [Lettering(padded_head(look, words, room), align="centre")]
        for words, room in zip(heads, widths, strict=True)
    ]
    filled: dict[str, Cell] = {
        "undo": [Decoration(tick_box(look, 7 if look.large else 4.6), "centre")]
    }
    body = [
        [
            _prompt(look, prompts[column], room, writing.least) if column in prompts else ()
            for column, room in zip(columns, widths, strict=True)
        ]
    ]
    for number in range(1, rows + 1):
        filled["move"] = _quiet(look, str(number), 12)
        body.append([filled.get(column, ()) for column in columns])
    more = text_box(look, language.say("record.more"), width, 12, look.quiet)
    foot = [Lettering(Picture(width, more.height + 1, [Inset(more, 0, 1)]))]
    heads_rows = columns[0] == "move"
    return Table(widths, body, head, heads_rows, "grid", middle=True, writing=writing, foot=foot)


def _light(look: Look, rules: Rules, width: float, writing: WritingRows) -> Table:
    """Ask for one tick a game, and no writing."""
    say, side, column = look.language.say, 8, width / 5
    few = max(2, round(len(rules.deck.cards) / 10))
    bands = (say("light.band", least=a, most=b) for a, b in ((1, few), (few + 1, 3 * few)))
    answers = say("light.won"), *bands, say("light.many")
    head = [
        [Lettering(padded_head(look, words, column), align="centre")]
        for words in (say("light.game"), *answers)
    ]
    box: Cell = [Decoration(tick_box(look, side), "centre")]
    ticked: Cell = [Figure(_ticked_box(look, side), say("light.ticked"), "centre")]
    rows = [[_written(look, say("record.example"), column), box, ticked, box, box]]
    rows += [[_quiet(look, str(game), 14), *[box] * len(answers)] for game in range(1, TRIES + 1)]
    return Table([1] * 5, rows, head, True, "grid", middle=True, writing=writing)


def _ticks(look: Look, rules: Rules, width: float, writing: WritingRows) -> Table:
    deck, piles = rules.deck, rules.foundations
    labels = [pile_label(look.language, pile) for pile in piles]
    left = max(width_of(look, label, 11, True) for label in labels) + 11
    pitch = min(1.6 * writing.most, (width - left) / deck.ranks)
    ranks = [_quiet(look, deck.rank_name(rank), 11) for rank in range(1, deck.ranks + 1)]
    tick = Picture(5, 5, [mark(TICK, Box(0, 0, 5, 5), look.label)])
    ticked: list[Cell] = [[Figure(tick, look.language.say("light.ticked"), "centre")]] * 2
    rows = [[_written(look, look.language.say("record.example"), left), *ticked, *ranks[2:]]]
    for pile, label in zip(piles, labels, strict=True):
        assert pile.first_rank
        suit = [sign(look, deck, deck.suit(pile.suit), 5.2)] if pile.suit else []
        marks: list[Mark] = [
            text(look, label, 7.5, 3, 11, look.label, bold=True),
            *(centred(picture, 2.8, 3) for picture in suit),
        ]
        step = -pile.step if pile.rule.build.rank == "down" else pile.step
        order = [
            (pile.first_rank + rules.lowest - 2 + step * place) % deck.ranks
            for place in range(deck.ranks)
        ]
        spoken = suited_pile_alt(look.language, deck, pile)
        rows.append(
            [[Lettering(Picture(left, 6, marks), spoken=spoken)], *(ranks[rank] for rank in order)]
        )
    return Table(
        [left, *[pitch] * deck.ranks],
        rows,
        row_heads=True,
        ruling="boxes",
        middle=True,
        writing=writing,
        foot=[Lettering(_score(look, width))],
        width=left + pitch * deck.ranks,
    )


def _chain(look: Look, rules: Rules, width: float, writing: WritingRows) -> Table:
    held = sum(deepest_start(rules, rules.piles[index]) for index in rules.givers)
    across, em = CHAIN_ACROSS - 2 * look.large, look.size(7) * POINT
    cells: list[Cell] = []
    for number in range(1, min(len(rules.deck.cards), held) + 1):
        corner = text(look, str(number), 1.5, 1.1 + em / 2, 7, look.quiet)
        cells.append([Lettering(Picture(width / across, 1.1 + em, [corner]))])
    cells += [()] * (-len(cells) % across)
    rows = [cells[first : first + across] for first in range(0, len(cells), across)]
    foot = [Lettering(_score(look, width))]
    return Table([1] * across, rows, ruling="boxes", writing=writing, foot=foot)


def _pairs(look: Look, rules: Rules, width: float, writing: WritingRows) -> Table:
    """Give a sum to fill in for each pair that a game can take."""
    assert rules.removal
    to_clear = sum(deepest_start(rules, rules.piles[index]) for index in rules.goal.piles)
    deck, alone = rules.deck, rules.removal.total and rules.removal.total <= rules.deck.ranks
    pairs = (len(deck.cards) - bool(alone) * len(deck.cards) // deck.ranks) // 2
    count = min(to_clear or pairs, pairs)
    across = 3 if look.large or count <= 12 else 4
    wide, tall = width / across, writing.least

    def cell() -> Cell:
        total = text(
            look,
            f"= {rules.removal and rules.removal.total}",
            wide - 2,
            tall / 2,
            12,
            look.quiet,
            align=1,
        )
        gap = (total.x - 2) / 2
        marks: list[Mark] = [total, text(look, "+", gap + 1, tall / 2, 12, look.quiet, align=0.5)]
        return [Lettering(Picture(wide, tall, marks))]

    cells = [cell()] * count
    cells += [()] * (-len(cells) % across)
    rows = [cells[first : first + across] for first in range(0, len(cells), across)]
    foot = [Lettering(_score(look, width))]
    return Table([1] * across, rows, ruling="boxes", middle=True, writing=writing, foot=foot)


def _score(look: Look, width: float) -> Picture:
    say = look.language.say
    words = text(look, say("record.left"), 0, 8, 11, look.accent, bold=True)
    left, y = (0.0, 22.0) if look.large else (words.width + 8, 8.0)
    pitch = (width - left) / TRIES
    marks: list[Mark] = [words]
    for number in range(TRIES):
        name = text(look, say("record.try", number=number + 1), left + number * pitch, y, 11)
        start, stop = name.x + name.width + 2, name.x + pitch - 6
        marks += [name, Shape(line(start, y + 2.5, stop, y + 2.5), None, look.rule)]
    return Picture(width, y + 4, marks)
