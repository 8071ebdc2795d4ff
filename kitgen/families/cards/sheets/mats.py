"""The mat, over as many sheets as the table needs, or labels for players with their own decks."""

from collections.abc import Iterator
from functools import partial
from math import inf
from string import ascii_uppercase

from kitgen.art.lettering import centred_lines, set_text, shrink_size
from kitgen.art.marks import draw_pointer, draw_stripes
from kitgen.art.paths import rect
from kitgen.art.picture import Mark, Picture, Shape, centre_at, stack_pictures
from kitgen.art.style import Style
from kitgen.document.blocks import Block, Cell, TableBlock
from kitgen.document.elements import Figure, Heading, Lettering, Paragraph, Space
from kitgen.document.page_frame import caption_strip, strip_depth
from kitgen.document.sections import Document, FixedPage, Flow, Masthead, Placed
from kitgen.printing.card_grid import fill_rows
from kitgen.printing.options import PrintOptions
from kitgen.printing.paper import INK_MARGIN, Box, Size, printable_area
from kitgen.puzzle.sheet import Edition, ForPlayers, Reuse, Sheet, a_copy_for_each_table
from ..art.piece_art import draw_mat_place, name_depth
from ..art.suit_signs import draw_sign
from ..model import Game, Pile, Rules
from ..wording.alt_text import place_alt
from ..wording.own_cards import decks_needed_words
from ..wording.piles import GameWording, pile_label, pile_words, place_words
from .mat_layout import MAP, MatLayout, join_depth, lay_out_mat
from .tiling import Tile, Tiling, draw_overlapping_places


def write_mats(kit: ForPlayers) -> Document:
    game, style, say, paper = kit.game, kit.style, kit.language.say, kit.options.paper_size
    kind, layout = kit.sheet_name, lay_out_mat(game, kit.options, kit.language)
    assert layout
    tiling, pages = layout.tiling, []
    page = printable_area(paper.turned() if tiling.landscape else paper)
    for_map, top = (
        (MAP.width + 4, page.top + join_depth(style)) if layout.is_joined else (0, page.top)
    )
    strip = Box(
        page.left, page.bottom - strip_depth(style.least_type), page.right - for_map, page.bottom
    )
    for number, sheet in enumerate(tiling.tiles, start=1):
        name = say("sheet.numbered", sheet=kind, number=number, total=len(tiling.tiles))
        placed = caption_strip(style, strip, (game.title, name))
        if layout.overlapping:
            figure = draw_overlapping_places(style, game.rules, layout.overlapping, sheet, page)
            placed.append(Placed(figure, page.left, top))
        else:
            placed += _place_piles(style, game, layout, sheet, page)
        if layout.is_joined:
            alt = say("alt.map", row=sheet.down + 1, column=sheet.across + 1)
            corner = page.right - MAP.width, page.bottom - MAP.height
            placed.append(Placed(Figure(_draw_map(style, tiling, sheet), alt), *corner))
            placed += _place_join_marks(style, tiling, sheet, page)
        pages.append(FixedPage(placed, name, tiling.landscape))
    return kit.make_document(pages, "after sections")


def mat_shaped_by(edition: Edition) -> list[object]:
    source, (_, *but_the_paper) = edition.source, edition.shaping.values()
    table = [source["deck"], source["piles"], source["goal"], source.get("mat")]
    return [*table, but_the_paper, *edition.wording]


MATS = Sheet(
    "mats",
    write_mats,
    a_copy_for_each_table,
    is_wanted=lambda occasion: not occasion.options.own_cards,
    audience="players",
    is_handed_round=True,
    reuse=Reuse("tables", mat_shaped_by),
)


def draw_mat_row(style: Style, game: Game, options: PrintOptions, room: float) -> list[Figure]:
    """Draw a table of one row, for a page that has other things too. A wider one gives none."""
    rules, layout = game.rules, lay_out_mat(game, options, style.language)
    if not layout or layout.overlapping or len(game.mat) > 1:
        return []
    if layout.place_width * len(game.mat[0]) > room:
        return []
    piles = [rules.piles[index] for index in game.mat[0] if index is not None]
    draw, alt = partial(_draw_place, style, rules), partial(place_alt, style.language, rules)
    return [Figure(draw(pile, layout), alt(pile), "centre") for pile in piles]


def _place_piles(
    style: Style, game: Game, layout: MatLayout, sheet: Tile, page: Box
) -> Iterator[Placed]:
    tiling, rules, language = layout.tiling, game.rules, style.language
    left = page.left + (page.width - tiling.pitch * tiling.columns) / 2
    spare = page.height - strip_depth(style.least_type) - sum(map(layout.measure_row, game.mat))
    top = page.top + (join_depth(style) if layout.is_joined else spare / 2)
    for band in sheet.bands:
        indexes = game.mat[band.row][sheet.columns.start : sheet.columns.stop]
        for column, index in enumerate(indexes):
            if index is None or layout.heights[index] <= band.start:
                continue
            pile = rules.piles[index]
            part = _draw_place(style, rules, pile, layout, band.start, band.end)
            goes_on = language.say("alt.place_goes_on", pile=pile_words(language, pile))
            figure = Figure(part, goes_on if band.start else place_alt(language, rules, pile))
            x, y = left + (column + 0.5) * tiling.pitch - part.width / 2, top + band.top
            yield Placed(
                figure, x, y, [Box(x, y + name_depth(style), x + part.width, y + part.height)]
            )


def _draw_place(
    style: Style, rules: Rules, pile: Pile, layout: MatLayout, start: float = 0, end: float = inf
) -> Picture:
    room = Size(layout.place_width, layout.heights[pile.index])
    return draw_mat_place(style, rules, pile, layout.piece, room, layout.name_width, start, end)


def _draw_map(style: Style, tiling: Tiling, sheet: Tile) -> Picture:
    """Show how the sheets meet, with this one shaded."""
    across = max(other.across for other in tiling.tiles) + 1
    down = max(other.down for other in tiling.tiles) + 1
    shape = 1.4 if tiling.landscape else 0.7
    tall = min((MAP.height - 0.6) / down, (MAP.width - 0.6) / across / shape)
    wide = tall * shape
    marks: list[Mark] = []
    for other in tiling.tiles:
        x, y = MAP.width - 0.3 - (across - other.across) * wide, 0.3 + other.down * tall
        outline = rect(Box(x, y, x + wide, y + tall))
        if other == sheet:
            marks += [Shape(outline, style.gold), draw_stripes(outline, style.accent, 1.8, 0.2)]
        marks.append(Shape(outline, None, style.accent, 0.25))
    return Picture(*MAP, marks)


def _place_join_marks(style: Style, tiling: Tiling, sheet: Tile, page: Box) -> Iterator[Placed]:
    """Letter each edge that meets another sheet; the other sheet has the same letter."""
    here, sheets = (sheet.across, sheet.down), [(each.across, each.down) for each in tiling.tiles]
    neighbours = [((x, y), after) for x, y in sheets for after in ((x + 1, y), (x, y + 1))]
    joins = [(first, second) for first, second in neighbours if second in sheets]
    for number, (first, second) in enumerate(joins):
        if here not in (first, second):
            continue
        # A capital I could be taken for a 1. After Z come A1, B1 and so on.
        letter = ascii_uppercase[number % 26].replace("I", "i") + str(number // 26 or "")
        tall = join_depth(style) - 1
        name = set_text(style, letter, 0, tall / 2, 11, style.accent, bold=True)
        width, pointer_x, name_x = name.width + 6.5, 2.5, 6.0
        if first[1] == second[1] and here == first:  # on the right edge
            turns, x, y = 1, page.right - width, INK_MARGIN
            pointer_x, name_x = width - 2, 0.5
        elif first[1] == second[1]:  # on the left
            turns, x, y = 3, page.left, INK_MARGIN
        elif here == first:  # at the foot
            turns = 2
            x = page.centre[0] - 2.5
            y = page.bottom - max(MAP.height, strip_depth(style.least_type)) - tall
        else:
            turns, x, y = 0, page.centre[0] - 2.5, page.top
        pointer = centre_at(draw_pointer(style.accent), pointer_x, tall / 2, turns)
        picture = Picture(width, tall, [pointer, name._replace(x=name_x)])
        yield Placed(Figure(picture, style.language.say("alt.join", letter=letter)), x, y)


SIZE = 13
FEW = 12  # piles, whose labels can be large


def write_labels(kit: ForPlayers) -> Document:
    style, rules, say = kit.style, kit.game.rules, GameWording(kit.language, kit.game.rules)
    piles = [pile for pile in rules.piles if not pile.spot]  # overlapping cards leave no room
    across, size, least_height = (3, 26, 34) if len(piles) <= FEW else (4, 18, 13)
    cells: list[Cell] = []
    for pile in piles:
        draw = partial(_draw_label, style, rules, pile, size, least_height)
        cells.append([Lettering(draw, spoken=place_alt(kit.language, rules, pile))])
    blocks: list[Block] = [
        Heading(say("labels.cards"), SIZE),
        Paragraph(decks_needed_words(say, "labels.decks"), SIZE),
        Heading(say("labels.labels"), SIZE),
        Paragraph(say("labels.help"), SIZE, leads_on=True),
        Space(2),
        TableBlock([1] * across, fill_rows(cells, across), ruling="cuts", padding=2, middle=True),
    ]
    flow = Flow(Masthead(kit.sheet_name, kit.game.title), blocks, kit.sheet_name)
    return kit.make_document([flow], "between pages")


LABELS = Sheet(
    "labels",
    write_labels,
    a_copy_for_each_table,
    is_wanted=lambda occasion: occasion.options.own_cards,
    audience="players",
    is_handed_round=True,
    reuse=Reuse("tables", mat_shaped_by),
)


def _draw_label(
    style: Style, rules: Rules, pile: Pile, size: float, least: float, width: float
) -> Picture:
    name, room = pile_label(style.language, pile), width - 4
    size = shrink_size(style, name, room, size, 14, True)
    parts = [centred_lines(style, name, room, size, style.label, bold=True)]
    if pile.suit:
        parts.append(draw_sign(style, rules.deck, pile.suit, 7))
    if legend := place_words(style.language, rules, pile):
        parts.append(centred_lines(style, legend, room, 12, style.quiet))
    whole = stack_pictures(parts, 0.8, align=0.5)
    height = max(least, whole.height)
    return Picture(width, height, [centre_at(whole, width / 2, height / 2)])
