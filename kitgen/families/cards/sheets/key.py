"""A card game's key and its set-up: pictured if short, and otherwise listed between checkpoints."""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from math import ceil
from typing import NamedTuple

from kitgen.art.picture import Picture
from kitgen.art.style import Style
from kitgen.document.blocks import PANEL_PADDING, Block, Cell, Columns, Tiles, Together
from kitgen.document.elements import Heading, Lettering, Paragraph, Space, draw_at_width
from kitgen.document.sections import Document, Flow, Masthead
from kitgen.printing.card_grid import split_into_rows
from kitgen.printing.options import PrintOptions
from kitgen.printing.plan import Origin
from kitgen.puzzle.deal import SHORT_KEY, Deal, Step, printed_lines
from kitgen.puzzle.presentation import NO_LIMIT, KeyWriter
from kitgen.puzzle.sheet import ForHost, Occasion, Sheet
from kitgen.sheets.key_parts import LEAST_TYPE, SIZE, pictured_moves, position_figure
from kitgen.wording.captions import bookmark_words, deal_words
from kitgen.wording.language import Language, join_sentences
from ..art.list_entries import draw_card_entry, draw_move_entry, draw_pile_entry, draw_short_move
from ..art.piece_art import art_for
from ..model import Game, Move, MoveKind, Position, Rules
from ..rules.effects import ByItself, only_looks
from ..rules.pile_roles import has_transfers
from ..wording.moves import move_words
from ..wording.pieces import card_words
from ..wording.piles import explain_bare_numbers, pile_label
from .look_up import write_look_up

STRETCH = 64  # the most moves between two checkpoints
START_SIZE = 13  # points, for the cards of a start, where the page is wide enough
GAP = 3


class ListedMove(NamedTuple):
    step: Step
    picture: Picture
    words: str  # for a screen reader


def make_key_writer(game: Game, style: Style, options: PrintOptions) -> KeyWriter:
    # A class's keys have most of their moves in common. This cache is not kept on the Rules,
    # which players' sheets can reach.
    @cache
    def show_move(move: Move, by_itself: ByItself) -> tuple[Picture, str]:
        picture = draw_short_move(style, game.rules, move, by_itself)
        return picture, move_words(style.language, game.rules, move, by_itself)

    def list_moves(steps: Sequence[Step]) -> list[ListedMove]:
        return [ListedMove(step, *show_move(step.move, step.by_itself)) for step in steps]

    def write_whole(deal: Deal, width: float) -> Iterator[Block]:
        rules, lines = game.rules, printed_lines(game.rules, deal)
        if rules.hides_any(deal.start) or len(lines) > SHORT_KEY or options.own_cards:
            yield from write_start(style, game, deal.start, START_SIZE, options.own_cards)
        yield Heading(style.language.say("key.moves"), SIZE)
        if len(lines) > SHORT_KEY:
            yield from _list_with_checkpoints(style, game, list_moves(lines), width)
            return
        if any(line.move.kind is MoveKind.TRANSFER for line in lines):
            yield Paragraph(style.language.say("key.outlined"), LEAST_TYPE, "quiet")
        across = 3 if max(map(len, game.mat)) <= 5 and len(lines) > 3 else 2
        size = 16 if across == 2 or art_for(rules.deck).is_seen_from_side else 11
        yield from pictured_moves(style, game, lines, across, size)

    return KeyWriter(
        write_whole,
        lambda key, room: _list_in_columns(style, list_moves(key), room),
        lambda deal: write_look_up(style, game.rules, deal.start) if options.own_cards else (),
    )


def _list_in_columns(style: Style, moves: Sequence[ListedMove], width: float) -> Tiles:
    """List moves down as many columns as fit, up to five."""
    widest = max(move.picture.width for move in moves)
    across = max(1, min(5, int(width // widest)))
    down, items = ceil(len(moves) / across), []
    for place, (step, picture, words) in enumerate(moves):
        drawing = partial(draw_move_entry, style, step.number, picture, place % down % 2 == 0)
        items.append([Lettering(drawing, spoken=f"{step.number} {words}")])
    return Tiles(items, across, downward=True)


def _list_with_checkpoints(
    style: Style, game: Game, moves: Sequence[ListedMove], width: float
) -> Iterator[Block]:
    """List a key in stretches, each with the table as it should then look."""
    say = style.language.say
    stretches = ceil(len(moves) / STRETCH)
    steps = [move.step for move in moves]
    lead: Cell = [Paragraph(_explain_list(style.language, game.rules, steps), LEAST_TYPE)]
    for part in split_into_rows(moves, ceil(len(moves) / stretches)):
        opening, closing = part[0].step, part[-1].step
        title = Heading(say("key.span", first=opening.number, last=closing.number), LEAST_TYPE, 3)
        blocks: list[Block] = [Columns([[title, _list_in_columns(style, part, width)]])]
        if part[-1] is not moves[-1]:  # a game that is won needs no picture
            figure = position_figure(style, game, closing.after, LEAST_TYPE, NO_LIMIT)
            heading = Heading(say("key.checkpoint", number=closing.number), LEAST_TYPE, 3)
            pictured = max(55, draw_at_width(figure.drawing, width).width) + 2 * PANEL_PADDING + 1
            listed = width - GAP - pictured
            if listed >= 2 * max(move.picture.width for move in part):
                cells: list[Cell] = [
                    [title, _list_in_columns(style, part, listed)],
                    [heading, figure],
                ]
                blocks = [Columns(cells, (listed, pictured), GAP, panels=[None, "rule"])]
            else:
                blocks += [Space(2), Columns([[heading, figure]], panels=["rule"])]
        yield Together([*lead, Space(2), blocks[0]])
        yield from blocks[1:]
        lead = []


def _explain_list(language: Language, rules: Rules, steps: Sequence[Step]) -> str:
    say, noun = language.say, language.noun
    refills = any(step.by_itself.refills for step in steps)
    turned_up = any(step.by_itself.turned_up for step in steps)
    sentences = []
    if has_transfers(rules):
        sentences = [say("key.read_down"), explain_bare_numbers(rules, language, "key.bare_number")]
    if rules.stock and rules.waste:
        stock, waste = noun(rules.stock.kind), noun(rules.waste.kind)
        sentences.append(say("key.folded", stock=stock, waste=waste))
    if rules.stock and any(only_looks(step) for step in steps):
        sentences.append(say("key.looking", stock=noun(rules.stock.kind)))
    several = (s.move for s in steps if s.move.kind is MoveKind.TRANSFER and s.move.cards[1:])
    takes = {rules.piles[move.source].rule.take for move in several}
    if takes - {"pile"}:
        sentences.append(say("key.with_others"))
    if "pile" in takes:
        sentences.append(say("key.whole_pile"))
    if rules.closing_rows:
        sentences.append(say("key.close_gaps"))
    if turned_up or (refills and not rules.stock):
        sentences.append(say("key.turned_up"))
    elif refills and rules.stock:
        sentences.append(say("key.refills", stock=noun(rules.stock.kind)))
    if any(step.by_itself.finished for step in steps):
        sentences.append(say("key.finished"))
    return join_sentences([*sentences, say("key.go_back") if len(steps) > STRETCH else None])


MOST_IN_A_LINE = 13
NARROWEST_PAGE = 182


def write_setup(kit: ForHost) -> Document:
    flows = []
    for table, deal in kit.deals.items():
        badge = deal_words(kit.language, table)
        masthead = Masthead(kit.sheet_name, kit.game.title, badge=badge, host=True)
        start = list(write_start(kit.style, kit.game, deal.start, 14, kit.options.own_cards))
        flows.append(Flow(masthead, start, bookmark_words(kit.language, table)))
    return kit.make_document(flows)


def _needs_setup(occasion: Occasion) -> bool:
    # A site shows its key apart from its downloads, if at all, and they must do without it.
    return occasion.hides_pieces and (occasion.origin is Origin.SITE or not occasion.with_key)


SETUP = Sheet("setup", write_setup, is_wanted=_needs_setup, least_type=LEAST_TYPE)


def write_start(
    style: Style, game: Game, start: Position, size: float, is_own_pack: bool
) -> Iterator[Block]:
    say, stock = style.language.say, game.rules.stock
    yield Heading(say("key.start"), SIZE)
    yield position_figure(style, game, start, size, 110)
    if is_own_pack:
        yield Heading(say("key.look_up"), SIZE)
        yield from write_look_up(style, game.rules, start)
        return
    if game.rules.hides_any(start):
        yield Heading(say("key.stacking"), SIZE)
    if any(start.face_down):
        yield Paragraph(say("key.face_down_help"), LEAST_TYPE, leads_on=True)
        yield _list_face_down(style, game.rules, start)
        yield Space(1.5)
    if stock and start[stock.index]:
        yield Paragraph(say("key.stacking_help", stock=style.language.noun(stock.kind)), LEAST_TYPE)
        yield Together([_list_stock(style, game.rules, start, stock.index), Space(0.2)])


def _list_face_down(style: Style, rules: Rules, start: Position) -> Tiles:
    entries = []
    for pile, cards, down in zip(rules.piles, start, start.face_down, strict=True):
        for some in split_into_rows(cards[:down], MOST_IN_A_LINE):
            names = (card_words(style.language, rules.deck, card) for card in some)
            spoken = style.language.join_list([pile_label(style.language, pile), *names])
            entries.append((draw_pile_entry(style, rules, pile, tuple(some)), spoken))
    across = max(1, min(6, int(NARROWEST_PAGE // max(picture.width + 3 for picture, _ in entries))))
    return Tiles([[Lettering(picture, spoken=words)] for picture, words in entries], across)


def _list_stock(style: Style, rules: Rules, start: Position, stock: int) -> Tiles:
    """List cards in rows of ten, so that a slip is caught within a row."""
    entries = []
    for number, card in enumerate(reversed(start[stock]), start=1):
        draw = partial(draw_card_entry, style, rules.deck, number, card)
        spoken = f"{number} {card_words(style.language, rules.deck, card)}"
        entries.append([Lettering(draw, spoken=spoken)])
    return Tiles(entries, across=10)
