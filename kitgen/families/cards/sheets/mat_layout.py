"""Size a mat's places to take the fewest sheets, and refuse cards that fit no sheet."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from kitgen.art.lettering import measure_text
from kitgen.art.picture import POINT
from kitgen.art.style import Style, players_style
from kitgen.document.page_frame import strip_depth
from kitgen.errors import bad_input
from kitgen.messages import message
from kitgen.printing.card_grid import Grid, card_grid
from kitgen.printing.options import PrintOptions
from kitgen.printing.paper import CARD_SIZES, SMALLEST_CARD, Box, Size, printable_area
from kitgen.wording.language import Language
from ..art.card_faces import PAD, sideways_step
from ..art.piece_art import art_for, name_depth
from ..model import Deck, Game, Rules
from ..rules.pile_roles import max_dealt_height, usual_height
from ..wording.piles import pile_label
from .tiling import OverlappingMat, Tiling, lay_out_overlapping, tile_places

LONG_GAME = 26  # cards; a lane of such a game may end with its sheet, and run on over the table
TIGHT = 0.1  # beside each card of such a game, where that saves a sheet
MAP = Size(24, 10)  # of how the sheets meet


class MatLayout(NamedTuple):
    tiling: Tiling
    piece: Size
    place_width: float
    name_width: float
    heights: dict[int, float]  # of each pile's place, with its name
    is_joined: bool  # it leaves room for the marks that join sheets
    overlapping: OverlappingMat | None

    def measure_row(self, row: tuple[int | None, ...]) -> float:
        return max(self.heights[index] for index in row if index is not None)


def join_depth(style: Style) -> float:
    """Give the room for the marks along a sheet's top and bottom."""
    return max(7, style.least_type * POINT + 1)


def lay_out_mat(game: Game, options: PrintOptions, language: Language) -> MatLayout | None:
    rules, style = game.rules, players_style(options, language, game.look)
    piece, page = art_for(rules.deck).cut_size(options.card), printable_area(options.paper_size)
    name = max(measure_text(style, pile_label(language, pile), 10, True) for pile in rules.piles)
    pads = (PAD, TIGHT) if len(rules.deck.cards) > LONG_GAME else (PAD,)
    layouts = (
        _try_layout(style, game, piece, pad, name, heights, lanes, page)
        for pad in pads
        for heights, lanes in _offer_lengths(rules, piece, name_depth(style))
    )
    return min(filter(None, layouts), key=lambda layout: len(layout.tiling.tiles), default=None)


def _offer_lengths(
    rules: Rules, piece: Size, head: float
) -> Iterator[tuple[dict[int, float], dict[int, float]]]:
    """Offer lanes of the usual length and then, for a long game, ever shorter ones.

    Give each place's height, and the further width of those that fan sideways.
    """
    usual = {pile: usual_height(rules, pile) for pile in rules.piles}
    fanned = [pile for pile in rules.piles if pile.rule.is_fanned]
    sideways = [pile for pile in fanned if pile.rule.spread == "sideways"]
    shortest = longest = max((usual[pile] for pile in fanned), default=1)
    if fanned and len(rules.deck.cards) > LONG_GAME:
        shortest = min(longest, max(4, *(max_dealt_height(rules, pile) for pile in fanned)))
    # A sideways fan that outgrew its lane would run into the next place.
    least = {pile: max_dealt_height(rules, pile) + rules.deck.ranks // 2 for pile in sideways}
    measure, step = art_for(rules.deck).pile_length, sideways_step(rules.deck, piece)
    for most in range(longest, shortest - 1, -1):
        lengths = {p.index: measure(rules, p, piece, min(most, usual[p])) for p in rules.piles}
        heights = {index: head + (length + 2 * PAD) for index, length in lengths.items()}
        yield heights, {p.index: step * (min(max(most, least[p]), usual[p]) - 1) for p in sideways}


def _try_layout(
    style: Style,
    game: Game,
    piece: Size,
    pad: float,
    name: float,
    heights: dict[int, float],
    lanes: dict[int, float],
    page: Box,
) -> MatLayout | None:
    """Try one sheet, and then several, which need room for the marks that join them."""
    rows = [[0 if index is None else heights[index] for index in row] for row in game.mat]
    strip, head = strip_depth(style.least_type), name_depth(style)
    for is_joined in False, True:
        beside_name, kept = (
            (15, max(MAP.height, strip) + 2 * join_depth(style)) if is_joined else (2, strip + 1)
        )
        width = max(piece.width + 2 * pad, name + beside_name)
        areas = Size(page.width, page.height - kept), Size(page.height, page.width - kept)
        if lanes or any(pile.spot for pile in game.rules.piles):
            overlapping = lay_out_overlapping(game, piece, width, heights, lanes, *areas)
            tiling = overlapping.tiling if overlapping else None
        else:
            overlapping = None
            tiling = tile_places(rows, Size(width, head + piece.height + 2 * PAD), *areas)
        if tiling and (is_joined or len(tiling.tiles) == 1):
            name_width = width - beside_name
            return MatLayout(tiling, piece, width, name_width, heights, is_joined, overlapping)
    return None


def check_fit(game: Game, options: PrintOptions, language: Language) -> None:
    if options.own_cards:
        if not game.rules.deck.ordinary:
            raise bad_input("option.no_ordinary_deck", field="own_cards", title=game.title)
        return

    def fits(size: str | None) -> bool:
        sized = replace(options, card_size=size)
        return bool(make_grid(game.rules.deck, sized) and lay_out_mat(game, sized, language))

    if fits(options.card_size):
        return
    card, least = options.card, SMALLEST_CARD
    longest = int(min(max(card), max(options.paper_size)))
    smaller = []
    for side in range(longest, 0, -1):
        width, height = (int(length * (side / max(card))) for length in card)
        smaller.append(f"{max(least.width, width)}x{max(least.height, height)}mm")
    named = [name for name in CARD_SIZES if fits(name)]
    code = "size.no_room_with_extras" if options.bleed or options.fold else "size.no_room"
    largest = next(filter(fits, smaller))
    advice = "size.largest_and_named" if named else "size.largest"
    fix = message(advice, size=largest, named=named[-1:])
    paper = options.paper.title()
    raise bad_input(code, field="card_size", **card._asdict(), paper=paper, fix=fix)


def make_grid(deck: Deck, options: PrintOptions) -> Grid | None:
    width, height = art_for(deck).cut_size(options.card)
    cell = Size(2 * width if options.fold else width, height)
    return card_grid(options.paper_size, cell, options.bleed, strip_depth(options.least_type))
