"""The mat: a labelled place for each pile, over as many sheets as the table needs."""

from collections.abc import Iterator
from dataclasses import dataclass
from string import ascii_uppercase

from kitgen.activity.model import Game, Pile, Rules
from kitgen.art.lettering import shrunk, text, text_box, width_of
from kitgen.art.look import Look, players_look
from kitgen.art.picture import (
    POINT,
    Inset,
    Mark,
    Picture,
    Shape,
    centred,
    circle,
    line,
    lines,
    rect,
    stacked,
)
from kitgen.art.pieces import disk_radius, piece_size
from kitgen.art.signs import POINTER, mark, sign, stripes
from kitgen.document.blocks import Figure
from kitgen.document.page_frame import STRIP, caption_strip
from kitgen.document.sections import BlankBacks, Document, FixedPage, Placed
from kitgen.play.pile_heights import usual_height
from kitgen.printing.fans import fan_step, lane_length
from kitgen.printing.options import PrintOptions
from kitgen.printing.paper import INK_MARGIN, Box, Size, printable
from kitgen.printing.tiling import Band, Tile, Tiling, tile
from kitgen.sheets.titles import sheet_title
from kitgen.wording.alt_text import place_alt
from kitgen.wording.captions import place_words
from kitgen.wording.language import Language
from kitgen.wording.names import pile_label, pile_words

PAD = 1.5  # round a card in its place
HEAD = 10.0  # for a pile's name
JOIN = 7.0  # for the marks along a sheet's top and bottom
MAP = Size(24, 10)


@dataclass(frozen=True)
class MatLayout:
    tiling: Tiling
    piece: Size
    place: Size  # the least room for a pile and its name
    heights: tuple[float, ...]
    joined: bool


def _length(rules: Rules, pile: Pile, piece: Size) -> float:
    fanned = pile.rule.spread == "fanned" and rules.deck.pieces == "cards"
    return lane_length(piece, usual_height(rules, pile) if fanned else 1) + 2 * PAD


def mat_layout(game: Game, options: PrintOptions, language: Language) -> MatLayout | None:
    rules, look, page = game.rules, players_look(options, language), printable(options.paper_size)
    piece = piece_size(rules.deck, options.card)
    # A place widens for its name, with a joining mark to either side.
    names = max(width_of(look, pile_label(language, pile), 10, True) for pile in rules.piles)
    lengths = [
        [0 if index is None else HEAD + _length(rules, rules.piles[index], piece) for index in row]
        for row in game.mat
    ]
    for joined in False, True:
        width = max(piece.width + 2 * PAD, names + (15 if joined else 2))
        place = Size(width, HEAD + piece.height + 2 * PAD)
        kept = MAP.height + 2 * JOIN if joined else STRIP + 1
        areas = Size(page.width, page.height - kept), Size(page.height, page.width - kept)
        tiling = tile(lengths, place, *areas)
        if tiling and (joined or len(tiling.tiles) == 1):
            return MatLayout(tiling, piece, place, tuple(map(max, lengths)), joined)
    return None


def mats_sheet(game: Game, options: PrintOptions, language: Language) -> Document:
    look, kind = players_look(options, language), language.say("sheet.mats")
    layout = mat_layout(game, options, language)
    assert layout
    tiling, paper, pages = layout.tiling, options.paper_size, []
    page = printable(paper.turned() if tiling.landscape else paper)
    strip = page._replace(
        top=page.bottom - STRIP, right=page.right - (MAP.width + 4) * layout.joined
    )
    for number, sheet in enumerate(tiling.tiles, start=1):
        name = language.say("sheet.numbered", sheet=kind, number=number, total=len(tiling.tiles))
        placed = caption_strip(look, strip, (game.title, name))
        placed += _places(look, game, layout, sheet, page)
        if layout.joined:
            alt = language.say("alt.map", row=sheet.down + 1, column=sheet.across + 1)
            corner = page.right - MAP.width, page.bottom - MAP.height
            placed.append(Placed(Figure(_map(look, tiling, sheet), alt), *corner))
            placed += _joins(look, tiling, sheet, page)
        pages.append(FixedPage(placed, name, tiling.landscape))
    backs: BlankBacks = "after sections" if options.duplex else None
    return Document(sheet_title(look, game, kind), look, paper, pages, backs)


def places_in_a_row(look: Look, game: Game, options: PrintOptions, room: float) -> list[Figure]:
    """Draw a table of one row, for a page that has other things too. A wider one gives none."""
    rules, layout = game.rules, mat_layout(game, options, look.language)
    if not layout or len(game.mat) > 1 or layout.place.width * len(game.mat[0]) > room:
        return []
    band = Band(0, 0, layout.heights[0], 0)
    return [
        Figure(place, place_alt(look.language, rules, rules.piles[index]), "centre")
        for index in game.mat[0]
        if index is not None and (place := _place(look, rules, index, layout, band))
    ]


def _places(look: Look, game: Game, layout: MatLayout, sheet: Tile, page: Box) -> Iterator[Placed]:
    tiling, rules, language = layout.tiling, game.rules, look.language
    left = page.left + (page.width - tiling.pitch * tiling.columns) / 2
    top = page.top + (JOIN if layout.joined else (page.height - STRIP - sum(layout.heights)) / 2)
    for band in sheet.bands:
        for column, index in enumerate(
            game.mat[band.row][sheet.columns.start : sheet.columns.stop]
        ):
            if index is not None and (part := _place(look, rules, index, layout, band)):
                pile = rules.piles[index]
                goes_on = language.say("alt.place_goes_on", pile=pile_words(language, pile))
                figure = Figure(part, goes_on if band.start else place_alt(language, rules, pile))
                x, y = left + (column + 0.5) * tiling.pitch - part.width / 2, top + band.top
                yield Placed(figure, x, y, [Box(x, y + HEAD, x + part.width, y + part.height)])


def _place(look: Look, rules: Rules, index: int, layout: MatLayout, band: Band) -> Picture | None:
    """Draw a pile's place, or the part of a long lane that falls on this sheet."""
    pile, piece, width = rules.piles[index], layout.piece, layout.place.width
    end = HEAD + _length(rules, pile, piece)
    if band.start >= end:
        return None
    x, first = width / 2, not band.start
    bottom = min(end, band.end) - band.start - 0.3
    lane = Box(x - piece.width / 2, HEAD if first else 0.3, x + piece.width / 2, max(0.6, bottom))
    lane = lane._replace(left=lane.left - 0.8, right=lane.right + 0.8)
    marks: list[Mark] = []
    if rules.deck.pieces == "disks":
        marks += _rings(look, rules, pile, layout, x)
    else:
        radius = min(3, lane.height / 2)
        marks.append(Shape(rect(lane, radius), look.panel, look.accent, 0.35 if look.mono else 0.5))
        slot = Box(x - piece.width / 2, HEAD + PAD, x + piece.width / 2, HEAD + PAD + piece.height)
        if first:
            marks.append(centred(_legend(look, rules, pile, slot.grown(-2.5)), *slot.centre))
        if pile.rule.spread == "fanned":
            marks += _fan(look, lane, slot if first else None, piece, last=end <= band.end)
    if first:
        name = pile_label(look.language, pile)
        size = shrunk(look, name, width - (15 if layout.joined else 2), 15, 10, True)
        marks.append(text(look, name, x, HEAD - 4.2, size, look.label, bold=True, align=0.5))
    return Picture(width, max(HEAD, lane.bottom + 0.3), marks)


def _rings(look: Look, rules: Rules, pile: Pile, layout: MatLayout, x: float) -> list[Mark]:
    y, deck = HEAD + PAD + layout.piece.height / 2, rules.deck
    marks: list[Mark] = [
        Shape(circle(x, y, layout.piece.width / 2 + 0.8), look.panel, look.accent, 0.5)
    ]
    for rank in range(1, deck.ranks):
        ring = circle(x, y, disk_radius(deck, rank, layout.piece))
        marks.append(Shape(ring, None, look.rule, 0.2, dashed=True))
    home = rules.goal.kind == "all_on" and pile.index in rules.goal.piles
    if home:
        marks.append(
            text(look, look.language.say("rules.goal"), x, y, 11, look.accent, bold=True, align=0.5)
        )
    return marks if home else [*marks, Shape(circle(x, y, 1.6), look.gold, look.accent)]


def _legend(look: Look, rules: Rules, pile: Pile, slot: Box) -> Picture:
    """Say what a place takes: its suit, its first card, and which way it builds."""
    words, points = place_words(look.language, rules, pile), 10.5 * min(1.5, slot.width / 44)
    parts = [text_box(look, words, slot.width, points, look.quiet, align=0.5)] if words else []
    if pile.rule.count > 1 and not (parts or pile.suit):
        parts = [text_box(look, str(pile.number), slot.width, slot.width, look.rule, align=0.5)]
    if pile.suit:
        tall = slot.height - sum(part.height + 2 for part in parts)
        size = round(max(4, min(slot.width * 0.4, tall)), 1)
        parts.insert(0, sign(look, rules.deck, rules.deck.suit(pile.suit), size))
    while len(parts) > 1 and stacked(parts, 2).height > slot.height:
        parts.pop()  # the rules sheet says it too
    fits = parts and parts[0].height <= slot.height
    return stacked(parts, 2, align=0.5) if fits else Picture(0, 0)


def _fan(look: Look, lane: Box, slot: Box | None, piece: Size, last: bool) -> list[Mark]:
    """Mark where each card of a fan starts, and point to the free end."""
    marks: list[Mark] = []
    x, step = lane.centre[0], fan_step(piece)
    words_at = lane.bottom - 2 - look.size(10) * POINT / 2
    if slot:
        count = round((lane.height - piece.height - 2 * PAD) / step)
        notches = [
            (edge, slot.top + n * step, edge + inward, slot.top + n * step)
            for n in range(1, count + 1)
            for edge, inward in ((lane.left, 2), (lane.right, -2))
        ]
        marks += [Shape(lines(notches), None, look.rule, 0.25)] if notches else []
    if last and lane.height > 18 + (slot.height if slot else 0):
        tip = words_at - 4.5
        tail = slot.bottom if slot else lane.top + 3
        arrow = Picture(5, 3.5, [mark(POINTER, Box(0, 0, 5, 5), look.rule)])
        marks += [Shape(line(x, tail, x, tip - 3), None, look.rule, 0.4, dashed=True)]
        marks.append(Inset(arrow, x - 2.5, tip - 3.5, 2))
    if last and lane.height > 8:
        marks.append(
            text(look, look.language.say("mat.free_end"), x, words_at, 10, look.quiet, align=0.5)
        )
    return marks


def _map(look: Look, tiling: Tiling, sheet: Tile) -> Picture:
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
            marks += [Shape(outline, look.gold), stripes(outline, look.accent, 1.8, 0.2)]
        marks.append(Shape(outline, None, look.accent, 0.25))
    return Picture(*MAP, marks)


def _joins(look: Look, tiling: Tiling, sheet: Tile, page: Box) -> Iterator[Placed]:
    """Letter each edge that meets another sheet; the other sheet has the same letter."""
    places = [(other.across, other.down) for other in tiling.tiles]
    seams = [(a, b) for a in places for b in ((a[0] + 1, a[1]), (a[0], a[1] + 1)) if b in places]
    for number, (first, second) in enumerate(seams):
        if (sheet.across, sheet.down) not in (first, second):
            continue
        letter = ascii_uppercase[number % 26].replace("I", "i") + str(number // 26 or "")
        leads, beside = (sheet.across, sheet.down) == first, first[1] == second[1]
        name = text(look, letter, 0, 3, 11, look.accent, bold=True)
        tip = Picture(5, 3.5, [mark(POINTER, Box(0, 0, 5, 5), look.accent)])
        turns = (1 if leads else 3) if beside else (2 if leads else 0)
        width = name.width + 6.5
        tip_x, name_x = (width - 2, 0.5) if leads and beside else (2.5, 6)
        picture = Picture(width, 6, [centred(tip, tip_x, 3, turns), name._replace(x=name_x)])
        figure = Figure(picture, look.language.say("alt.join", letter=letter))
        if beside:
            yield Placed(figure, page.right - width if leads else page.left, INK_MARGIN)
        else:
            y = page.bottom - MAP.height - 6 if leads else page.top
            yield Placed(figure, page.centre[0] - 2.5, y)
