"""A ladder's puzzles as cards for its record sheet. They are handed no key, but only its length."""

from collections.abc import Sequence
from functools import partial

from kitgen.art.emblems import STAR
from kitgen.art.lettering import SMALLEST, text_box
from kitgen.art.marks import tick_box
from kitgen.art.paths import path
from kitgen.art.picture import POINT, Inset, Picture, Shape, set_side_by_side
from kitgen.document.blocks import PANEL_PADDING, Block, Cell, Tiles
from kitgen.document.elements import Decoration, Figure, Lettering, Space
from kitgen.document.page_frame import text_width
from kitgen.printing.paper import Size
from kitgen.puzzle.game import Game
from kitgen.puzzle.presentation import NO_LIMIT
from kitgen.puzzle.sheet import Rung
from kitgen.sheets.puzzles import draw_lines
from kitgen.sheets.titles import Styles, can_frame, in_each, keep_legible, label_in_each, sentence

GAP = 3
# Ways to set a ladder: the most puzzles across, and a picture's height in millimetres.
FITS = (2, 90), (2, 64), (2, 52), (2, 43), (3, 56), (3, 46), (3, 38), (3, 31), (3, 26), (4, 24)
MOST_ROWS = 7  # of lines to write on
LARGEST = 28  # points, for its lettering


def _draw_heading(styles: Styles, step: int, rung: Rung, width: float, has_box: bool) -> Picture:
    style, side = styles[0], 1.5 * styles[0].size(12) * POINT
    name = text_box(
        style,
        label_in_each(styles, "booklet.puzzle", number=step),
        width - side - 2,
        14,
        style.label,
        bold=True,
    )
    deal = text_box(
        style, style.language.say("sheet.deal", name=rung.deal), width - side - 2, 8, style.quiet
    )
    marks = [Inset(name, 0, 0)]
    if has_box:
        marks.append(Inset(tick_box(style, side), width - side - 0.2, 0.2))
    if name.width + deal.width + side + 5 < width:
        return Picture(
            width,
            max(name.height, side + 0.4),
            [*marks, Inset(deal, name.width + 2.5, (name.height - deal.height) * 0.65)],
        )
    return Picture(width, name.height + deal.height, [*marks, Inset(deal, 0, name.height)])


def _write_rung(
    styles: Styles, game: Game, step: int, rung: Rung, room: Size, is_shared: bool
) -> Cell:
    style, family = styles[0], game.family
    targets = in_each(styles, lambda language: language.say("ladder.target", count=rung.moves))
    picture = family.pictures.fitted_position(keep_legible(style), game, rung.start, LARGEST, *room)
    card: Cell = [
        Lettering(_draw_heading(styles, step, rung, room.width, not is_shared), heading_level=2),
        *(sentence(style, own, words, room.width, 10.5) for words, own in targets.items()),
        Space(1.5 if is_shared else 0),
        Figure(
            picture, family.sentences.position_alt(style.language, game.rules, rung.start), "centre"
        ),
    ]
    if is_shared or not family.page_choices(game).has_short_moves:
        return card
    em = style.size(8) * POINT
    across = max(2, int(room.width / (5.5 * em)))
    count = across * min(MOST_ROWS, rung.moves // across + 1)
    return [
        *card,
        Decoration(draw_lines(style, count, across, Size(room.width / across, 4.5 + 1.1 * em))),
    ]


def _write_challenge(styles: Styles, game: Game, width: float) -> Cell:
    style, side = styles[0], styles[0].size(14) * POINT
    star = Picture(side, side, [Shape(path(STAR, scale=side / 100), style.gold, style.accent)])
    title = text_box(
        style,
        label_in_each(styles, "ladder.challenge"),
        width - side - 2,
        14,
        style.label,
        bold=True,
    )
    name = (
        "ladder.longer"
        if game.family.page_choices(game).is_always_solvable
        else "ladder.impossible"
    )
    tasks = in_each(styles, lambda language: language.say(name))
    return [
        Lettering(set_side_by_side([star, title], 1.5, align=0.5), heading_level=2),
        *(sentence(style, own, words, width, 11) for words, own in tasks.items()),
        Space(8),
    ]


def write_ladder(
    styles: Styles,
    game: Game,
    rungs: Sequence[Rung],
    paper: Size,
    most_across: int,
    height: float,
    is_shared: bool = False,
) -> list[Block]:
    """Set the puzzles, none taller than this, and then the challenge in the room that is left.

    A ladder that `is_shared` by one group after another has nowhere to write.
    """
    draw, width = (
        partial(game.family.pictures.fitted_position, keep_legible(styles[0]), game),
        text_width(paper),
    )
    least = max(draw(rung.start, SMALLEST, NO_LIMIT).width for rung in rungs)
    fitting = int((width + GAP) // (least + GAP + 2 * PANEL_PADDING))
    is_framed = can_frame(styles[0], paper)
    across = max(1, min(fitting, most_across)) if is_framed else 1
    whole = width - 2 * PANEL_PADDING - 0.01
    room = Size((width - GAP * (across - 1)) / across - 2 * PANEL_PADDING - 0.01, height)
    cards = [
        _write_rung(styles, game, n, rung, room, is_shared) for n, rung in enumerate(rungs, start=1)
    ]
    wide = [] if len(rungs) % across else [len(rungs)]
    cards.append(_write_challenge(styles, game, whole if wide else room.width))
    if not is_framed:
        return [block for card in cards for block in (Space(6), *card)]
    return [Tiles(cards, across, GAP, row_gap=GAP, panel="rule", wide=wide)]
