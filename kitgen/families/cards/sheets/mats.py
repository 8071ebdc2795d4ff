"""The mat: a labelled place for each pile, over as many sheets as the table needs."""

from collections.abc import Iterator
from dataclasses import dataclass
from string import ascii_uppercase

from kitgen.art.lettering import measure_text, set_text
from kitgen.art.marks import POINTER, draw_mark
from kitgen.art.picture import (
    Mark,
    Picture,
    Shape,
    centre_at,
    rect,
)
from kitgen.art.style import Style, players_style
from kitgen.document.blocks import Figure
from kitgen.document.page_frame import STRIP, caption_strip
from kitgen.document.sections import BlankBacks, Document, FixedPage, Placed
from kitgen.families.cards.art.pieces import piece_size
from kitgen.families.cards.art.signs import stripes
from kitgen.families.cards.model import Game, Pile, Rules
from kitgen.families.cards.rules.pile_heights import max_dealt_height, usual_height
from kitgen.families.cards.sheets.fans import lane_length
from kitgen.families.cards.sheets.mat_places import HEAD, PAD, place_picture
from kitgen.families.cards.sheets.overlap_mat import Spread, spread_out, spread_places
from kitgen.families.cards.sheets.tiling import Band, Tile, Tiling, tile
from kitgen.families.cards.wording.alt_text import place_alt
from kitgen.families.cards.wording.names import pile_label, pile_words
from kitgen.printing.options import PrintOptions
from kitgen.printing.paper import INK_MARGIN, Box, Size, printable_area
from kitgen.puzzle.sharing import a_copy_for_each_table
from kitgen.puzzle.sheet import Edition, ForPlayers, Reuse, Sheet
from kitgen.sheets.titles import sheet_title
from kitgen.wording.language import Language

LONG_GAME = 26  # cards; a lane of such a game may end with its sheet, and run on over the table
TIGHT = 0.1  # beside each card of such a game, where that saves a sheet
JOIN = 7.0  # for the marks along a sheet's top and bottom
MAP = Size(24, 10)


@dataclass(frozen=True)
class MatLayout:
    tiling: Tiling
    piece: Size
    place: Size  # the least room for a pile and its name
    lengths: dict[int, float]  # of each pile's place, under its name
    joined: bool
    spread: Spread | None = None  # where places overlap

    def height(self, row: tuple[int | None, ...]) -> float:
        return HEAD + max(self.lengths[index] for index in row if index is not None)


def _length(rules: Rules, pile: Pile, piece: Size, cards: int) -> float:
    if rules.deck.pieces == "beads":
        return piece.height * max(p.capacity or rules.deck.ranks for p in rules.piles) + 2 * PAD
    fanned = pile.rule.spread == "fanned" and not rules.deck.on_pegs
    return lane_length(piece, cards if fanned else 1) + 2 * PAD


def _lane_lengths(rules: Rules, piece: Size) -> Iterator[dict[int, float]]:
    """Offer lanes of the usual length and then, for a long game, ever shorter ones."""
    usual = {pile: usual_height(rules, pile) for pile in rules.piles}
    longest = max((n for pile, n in usual.items() if pile.rule.spread == "fanned"), default=1)
    dealt = (max_dealt_height(rules, p) for p in rules.piles if p.rule.spread == "fanned")
    least = min(longest, max(4, *dealt, 0)) if len(rules.deck.cards) > LONG_GAME else longest
    for most in range(longest, least - 1, -1):
        yield {p.index: _length(rules, p, piece, min(most, cards)) for p, cards in usual.items()}


def mat_layout(game: Game, options: PrintOptions, language: Language) -> MatLayout | None:
    piece = piece_size(game.rules.deck, options.card)
    style = players_style(options, language)
    # A place widens for its name, with a joining mark to either side.
    names = max(
        measure_text(style, pile_label(language, pile), 10, True) for pile in game.rules.piles
    )
    page = printable_area(options.paper_size)
    pads = (PAD, TIGHT) if len(game.rules.deck.cards) > LONG_GAME else (PAD,)
    layouts = (
        _layout(game, piece, pad, names, lengths, page)
        for pad in pads
        for lengths in _lane_lengths(game.rules, piece)
    )
    return min(filter(None, layouts), key=lambda layout: len(layout.tiling.tiles), default=None)


def _layout(
    game: Game, piece: Size, pad: float, names: float, lengths: dict[int, float], page: Box
) -> MatLayout | None:
    rows = [[0 if index is None else HEAD + lengths[index] for index in row] for row in game.mat]
    for joined in False, True:
        width = max(piece.width + 2 * pad, names + (15 if joined else 2))
        place = Size(width, HEAD + piece.height + 2 * PAD)
        kept = MAP.height + 2 * JOIN if joined else STRIP + 1
        areas = Size(page.width, page.height - kept), Size(page.height, page.width - kept)
        spread = None
        if any(pile.spot for pile in game.rules.piles):
            spread = spread_out(game, piece, place, lengths, *areas)
            tiling = spread.tiling if spread else None
        else:
            tiling = tile(rows, place, *areas)
        if tiling and (joined or len(tiling.tiles) == 1):
            return MatLayout(tiling, piece, place, lengths, joined, spread)
    return None


def write_mats(kit: ForPlayers) -> Document:
    game, options, language = kit.game, kit.options, kit.language
    style, kind = players_style(options, language), language.say("sheet.mats")
    layout = mat_layout(game, options, language)
    assert layout
    tiling, paper, pages = layout.tiling, options.paper_size, []
    page = printable_area(paper.turned() if tiling.landscape else paper)
    strip = page._replace(
        top=page.bottom - STRIP, right=page.right - (MAP.width + 4) * layout.joined
    )
    for number, sheet in enumerate(tiling.tiles, start=1):
        name = language.say("sheet.numbered", sheet=kind, number=number, total=len(tiling.tiles))
        placed = caption_strip(style, strip, (game.title, name))
        if layout.spread:
            top = page.top + JOIN * layout.joined
            placed.append(spread_places(style, game, layout.spread, layout.piece, sheet, page, top))
        else:
            placed += _places(style, game, layout, sheet, page)
        if layout.joined:
            alt = language.say("alt.map", row=sheet.down + 1, column=sheet.across + 1)
            corner = page.right - MAP.width, page.bottom - MAP.height
            placed.append(Placed(Figure(_map(style, tiling, sheet), alt), *corner))
            placed += _joins(style, tiling, sheet, page)
        pages.append(FixedPage(placed, name, tiling.landscape))
    backs: BlankBacks = "after sections" if options.duplex else None
    return Document(sheet_title(style, game, kind), style, paper, pages, backs)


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


def places_in_a_row(style: Style, game: Game, options: PrintOptions, room: float) -> list[Figure]:
    """Draw a table of one row, for a page that has other things too. A wider one gives none."""
    rules, layout = game.rules, mat_layout(game, options, style.language)
    if (
        not layout
        or layout.spread
        or len(game.mat) > 1
        or layout.place.width * len(game.mat[0]) > room
    ):
        return []
    band = Band(0, 0, layout.height(game.mat[0]), 0)
    return [
        Figure(place, place_alt(style.language, rules, rules.piles[index]), "centre")
        for index in game.mat[0]
        if index is not None and (place := _place(style, rules, index, layout, band))
    ]


def _places(
    style: Style, game: Game, layout: MatLayout, sheet: Tile, page: Box
) -> Iterator[Placed]:
    tiling, rules, language = layout.tiling, game.rules, style.language
    left = page.left + (page.width - tiling.pitch * tiling.columns) / 2
    top = page.top + (
        JOIN if layout.joined else (page.height - STRIP - sum(map(layout.height, game.mat))) / 2
    )
    for band in sheet.bands:
        for column, index in enumerate(
            game.mat[band.row][sheet.columns.start : sheet.columns.stop]
        ):
            if index is not None and (part := _place(style, rules, index, layout, band)):
                pile = rules.piles[index]
                goes_on = language.say("alt.place_goes_on", pile=pile_words(language, pile))
                figure = Figure(part, goes_on if band.start else place_alt(language, rules, pile))
                x, y = left + (column + 0.5) * tiling.pitch - part.width / 2, top + band.top
                yield Placed(figure, x, y, [Box(x, y + HEAD, x + part.width, y + part.height)])


def _place(style: Style, rules: Rules, index: int, layout: MatLayout, band: Band) -> Picture | None:
    """Draw a pile's place, or the part of a long lane that falls on this sheet."""
    room = Size(layout.place.width, HEAD + layout.lengths[index])
    if band.start >= room.height:
        return None
    name_room = room.width - (15 if layout.joined else 2)
    part = band.start, band.end
    return place_picture(style, rules, rules.piles[index], layout.piece, room, part, name_room)


def _map(style: Style, tiling: Tiling, sheet: Tile) -> Picture:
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
            marks += [Shape(outline, style.gold), stripes(outline, style.accent, 1.8, 0.2)]
        marks.append(Shape(outline, None, style.accent, 0.25))
    return Picture(*MAP, marks)


def _joins(style: Style, tiling: Tiling, sheet: Tile, page: Box) -> Iterator[Placed]:
    """Letter each edge that meets another sheet; the other sheet has the same letter."""
    places = [(other.across, other.down) for other in tiling.tiles]
    seams = [(a, b) for a in places for b in ((a[0] + 1, a[1]), (a[0], a[1] + 1)) if b in places]
    for number, (first, second) in enumerate(seams):
        if (sheet.across, sheet.down) not in (first, second):
            continue
        letter = ascii_uppercase[number % 26].replace("I", "i") + str(number // 26 or "")
        leads, beside = (sheet.across, sheet.down) == first, first[1] == second[1]
        name = set_text(style, letter, 0, 3, 11, style.accent, bold=True)
        tip = Picture(5, 3.5, [draw_mark(POINTER, Box(0, 0, 5, 5), style.accent)])
        turns = (1 if leads else 3) if beside else (2 if leads else 0)
        width = name.width + 6.5
        tip_x, name_x = (width - 2, 0.5) if leads and beside else (2.5, 6)
        picture = Picture(width, 6, [centre_at(tip, tip_x, 3, turns), name._replace(x=name_x)])
        figure = Figure(picture, style.language.say("alt.join", letter=letter))
        if beside:
            yield Placed(figure, page.right - width if leads else page.left, INK_MARGIN)
        else:
            y = page.bottom - MAP.height - 6 if leads else page.top
            yield Placed(figure, page.centre[0] - 2.5, y)
