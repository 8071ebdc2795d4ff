"""Pencil-only questions, under a reminder of the rules. They are handed no answer."""

from collections.abc import Sequence
from functools import cache, partial
from typing import NamedTuple

from kitgen.art.lettering import SMALLEST, text_box
from kitgen.art.marks import tick_box
from kitgen.art.paths import line
from kitgen.art.picture import POINT, Inset, Picture, Shape
from kitgen.art.style import Style
from kitgen.document.blocks import PANEL_PADDING, Block, Cell, Columns, TableBlock, Tiles, Together
from kitgen.document.elements import Figure, Lettering, Paragraph, Space, draw_at_width
from kitgen.document.page_frame import text_width
from kitgen.document.sections import Document, FewestPages, Flow, Masthead
from kitgen.printing.card_grid import fill_rows
from kitgen.printing.paper import Size
from kitgen.printing.plan import Table
from kitgen.puzzle.game import Game, Rules
from kitgen.puzzle.presentation import NO_LIMIT
from kitgen.puzzle.question import COUNTED, LETTERS, PICTURED, Asked, find_growth, read_layout
from kitgen.puzzle.sheet import ForPlayers, Sheet, one_for_each_language
from kitgen.sheets.records import name_lines
from kitgen.sheets.reminder import write_all_rules
from kitgen.sheets.titles import can_frame, keep_legible
from kitgen.wording.captions import group_words, join_with_dots, player_names, table_words
from kitgen.wording.language import Language

GAP = 3
# The size of the words, the most for a picture's lettering, and a picture's height.
SIZES = (
    (13, 22, 52),
    (12, 19, 44),
    (11.5, 17, 38),
    (11, 15, 33),
    (10.5, 13, 29),
    (10, 11, 25),
    (10, 9, 21),
)
ASKS_WHY = "best", "impossible"


class Fit(NamedTuple):
    words: float
    pictures: float
    height: float


class Card(NamedTuple):
    blocks: Cell
    is_wide: bool  # it needs a whole row
    is_tall: bool  # it may not fit a page


def write_moves(language: Language, rules: Rules, texts: Sequence[str]) -> list[str]:
    family = rules.family
    write = family.questioning.write_move or family.sentences.short_move
    return [write(language, rules, family.notation.parse_move(rules, text)) for text in texts]


def write_choices(language: Language, rules: Rules, asked: Asked) -> list[str]:
    if asked.kind in COUNTED:
        return list(asked.choices)
    first, *later = write_moves(language, rules, asked.choices)
    if asked.kind == "mistake":
        later = [language.say("ask.then", move=move) for move in later]
    return [first, *later]


def picture_layout(style: Style, game: Game, layout: str, size: float, height: float) -> Figure:
    family, rules = game.family, game.rules
    view = family.referee.view(rules, read_layout(rules, layout))
    draw = partial(
        family.pictures.fitted_position, keep_legible(style), game, view, size, height=height
    )
    return Figure(cache(draw), family.sentences.position_alt(style.language, rules, view), "centre")


def _draw_choice(style: Style, place: int, words: str, size: float, width: float) -> Picture:
    """Draw a letter, a box to tick, and any words. The box keeps the letter out of those."""
    em = style.size(size) * POINT
    letter = text_box(style, LETTERS[place], width, size, style.label, bold=True)
    parts = [(letter, 0.0, 0.0), (tick_box(style, 1.1 * em), 0.9 * em, 0.1 * em)]
    start, size_of_all = 2.45 * em, Size(2.1 * em, letter.height + 0.2 * em)
    if words:
        text = text_box(style, words, width - start, size)
        parts.append((text, start, 0))
        size_of_all = Size(start + text.width, text.height + 0.25 * em)
    return Picture(*size_of_all, [Inset(*part) for part in parts])


def _list_choices(style: Style, words: Sequence[str], size: float) -> list[Lettering]:
    return [
        Lettering(cache(partial(_draw_choice, style, n, text, size)))
        for n, text in enumerate(words)
    ]


def _draw_why_line(style: Style, size: float, width: float) -> Picture:
    words = text_box(style, style.language.say("ask.why"), width, size - 1, style.quiet)
    is_beside = words.width < 0.6 * width
    y = words.height + (1.5 if is_beside else 7)
    rule = Shape(line(words.width + 2 if is_beside else 0, y, width, y), None, style.rule, 0.15)
    return Picture(width, y + 0.3, [Inset(words, 0, 1.5), rule])


def _tabulate_growth(style: Style, game: Game, asked: Asked, size: float) -> TableBlock:
    say, label = style.language.say, find_growth(game.rules, asked.growth).label(style.language)
    sizes = [*(str(number) for number, _ in asked.table), str(len(asked.table) + 1)]
    counts = [*(str(moves) for _, moves in asked.table), "?"]

    def write_row(head: str, numbers: Sequence[str]) -> list[Cell]:
        cells = (
            Lettering(text_box(style, n, 30, size, bold=n == "?"), align="centre") for n in numbers
        )
        return [
            [Lettering(partial(text_box, style, head, size=size - 1.5, align=0.5), align="centre")],
            *([c] for c in cells),
        ]

    rows = [write_row(label, sizes), write_row(say("ask.fewest_row"), counts)]
    return TableBlock([3.4, *[1] * len(sizes)], rows, (), True, "grid", 0.6, middle=True)


def _set_pictures(
    style: Style, game: Game, asked: Asked, fit: Fit, most_across: int
) -> list[Block]:
    """Give the pictures to choose from, after the start if there is one."""
    picture = partial(picture_layout, style, game, size=fit.pictures, height=0.85 * fit.height)
    boxes = _list_choices(style, [""] * len(asked.choices), fit.words)
    pairs = zip(boxes, asked.choices, strict=True)
    cells: list[Cell] = [
        [box._replace(align="centre"), picture(layout=each)] for box, each in pairs
    ]
    if asked.moves:
        start = text_box(style, style.language.say("rules.start"), 100, fit.words, style.quiet)
        cells.insert(0, [Lettering(start, align="centre"), picture(layout=asked.layout)])
    across = 2 if (most_across, len(cells)) == (3, 4) else max(1, min(len(cells), most_across))
    rows = (Columns(row, gap=GAP) for row in fill_rows(cells, across))
    spaced: list[Block] = [block for row in rows for block in (Space(2.5), row)]
    return spaced[1:]


def _write_question(
    style: Style, game: Game, asked: Asked, number: int, fit: Fit, width: float
) -> Card:
    language, rules = style.language, game.rules
    moves = write_moves(language, rules, asked.moves)
    is_any_win_best = asked.kind == "best" and not game.family.questioning.lengths_vary(rules)
    words = language.say(
        "ask.best_of_equals" if is_any_win_best else f"ask.{asked.kind}",
        moves=moves,
        count=len(moves),
    )
    head = Paragraph(words, fit.words, bold=True, marker=str(number), is_ringed=True, leads_on=True)
    whole, half = width - 2 * PANEL_PADDING, (width - GAP) / 2 - 2 * PANEL_PADDING
    layouts = [asked.layout, *asked.choices] if asked.kind in PICTURED else [asked.layout]
    smallest = (picture_layout(style, game, each, SMALLEST, NO_LIMIT) for each in layouts)
    least = max(draw_at_width(figure.drawing, whole).width for figure in smallest)
    is_wide = style.large or least > half or asked.kind in PICTURED
    if asked.kind in PICTURED:
        body = _set_pictures(style, game, asked, fit, int((whole + GAP) // (least + GAP)))
    elif asked.kind == "pattern":
        body = _set_pattern(style, game, asked, fit)
    else:
        body = _set_written_choices(style, game, asked, fit, whole if is_wide else half)
    if asked.kind in ASKS_WHY:
        body.append(Lettering(partial(_draw_why_line, style, fit.words)))
    is_tall = bool(style.least_type) and asked.kind in PICTURED and 2 * least > whole - GAP
    return Card([head, *body], is_wide, is_tall)


def _set_pattern(style: Style, game: Game, asked: Asked, fit: Fit) -> list[Block]:
    figure = picture_layout(style, game, asked.layout, fit.pictures, 0.55 * fit.height)
    choices = Columns([[each] for each in _list_choices(style, asked.choices, fit.words)], gap=2)
    return [figure, Space(1), _tabulate_growth(style, game, asked, fit.words), Space(2), choices]


def _set_written_choices(
    style: Style, game: Game, asked: Asked, fit: Fit, room: float
) -> list[Block]:
    """Set the choices beside the picture, unless that would shrink it much."""
    choices = _list_choices(style, write_choices(style.language, game.rules, asked), fit.words)
    figure = picture_layout(style, game, asked.layout, fit.pictures, fit.height)
    needed = max(draw_at_width(choice.drawing, room).width for choice in choices)
    listed = min(needed + 0.1, 0.56 * room)
    left = room - listed - GAP
    beside, alone = (draw_at_width(figure.drawing, each).width for each in (left, room))
    if 0.72 * alone <= beside <= left and (listed > needed or not style.large):
        return [Columns([[figure], choices], (left, listed), GAP)]
    across = len(choices) if needed * len(choices) < room - 6 else 2 if needed * 2 < room - 2 else 1
    under = fill_rows([[choice] for choice in choices], across)
    return [figure, Space(1.5), Together([Columns(row, gap=2) for row in under])]


def _find_wide(need_a_row: Sequence[bool]) -> set[int]:
    """Give a whole row to each card that needs one, and to each that would stand alone in one."""
    wide, place = set(), 0
    while place < len(need_a_row):
        has_partner = need_a_row[place : place + 2] == [False, False]
        if not has_partner:
            wide.add(place)
        place += 2 if has_partner else 1
    return wide


def list_ways_to_ask(
    style: Style, game: Game, paper: Size, questions: Sequence[Asked], first: int = 1
) -> FewestPages:
    """Give ways to set a game's questions under its rules, each smaller than the last."""
    width, is_framed = text_width(paper), can_frame(style, paper)

    @cache
    def write(fit: Fit) -> list[Block]:
        rules = write_all_rules(style, game, width, fit.words - 1, min(11, 0.65 * fit.pictures))
        numbered = enumerate(questions, start=first)
        cards = [_write_question(style, game, asked, n, fit, width) for n, asked in numbered]
        if not is_framed or any(card.is_tall for card in cards):
            return [*rules, *(block for card in cards for block in (Space(8), *card.blocks))]
        cells, wide = [card.blocks for card in cards], _find_wide([card.is_wide for card in cards])
        return [*rules, Space(2), Tiles(cells, 2, GAP, row_gap=2.5, panel="accent", wide=wide)]

    large = Fit(16, 1.5 * style.least_type, 75), Fit(16, 16, 48)
    fits = large if style.large else map(Fit._make, SIZES)
    return FewestPages([partial(write, fit) for fit in fits], chosen={})


def make_question_flow(
    style: Style, game: Game, paper: Size, table: Table | None, ways: FewestPages
) -> Flow:
    """Head a game's questions, with a line for a name if they are for a `table`."""
    language = style.language
    foot = "" if style.large else language.say("ask.pencil")  # it would take lines of every page
    masthead = Masthead(language.say("sheet.questions"), game.title, foot)
    if not table:
        return Flow(masthead, ways)
    names, reminder = name_lines((style,), table, text_width(paper))
    masthead = masthead._replace(aside=table_words(language, table), reminder=reminder)
    whose = join_with_dots(*player_names(language, table)) or group_words(language, table)
    return Flow(masthead, ways._replace(opening=[*map(Lettering, names)]), whose or None)


def write_questions(kit: ForPlayers) -> Document:
    style, paper = kit.style, kit.options.paper_size
    ways_for = cache(partial(list_ways_to_ask, style, kit.game, paper))
    flows = (
        make_question_flow(style, kit.game, paper, t, ways_for(kit.asked[t]))
        for t in kit.part.tables
    )
    return kit.make_document(flows, "after sections")


QUESTIONS = Sheet(
    "questions",
    write_questions,
    one_for_each_language,
    is_wanted=lambda occasion: bool(occasion.askers),
    is_for_each_pupil=True,
    audience="players",
    is_handed_round=True,
    page_owners=lambda kit: range(len(kit.part.tables)),
)
