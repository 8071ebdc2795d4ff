"""A card game's key: pictured if it is short, and otherwise listed between checkpoints."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from typing import NamedTuple

from kitgen.art.picture import Picture
from kitgen.art.style import Style
from kitgen.document.blocks import (
    Block,
    Cell,
    Columns,
    Heading,
    Lettering,
    Paragraph,
    Space,
    Tiles,
    Together,
)
from kitgen.families.cards.art.list_entries import move_entry, move_in_short
from kitgen.families.cards.model import Game, Move, MoveKind, Position, Rules
from kitgen.families.cards.rules.effects import ByItself
from kitgen.families.cards.rules.key_lines import only_looks
from kitgen.families.cards.rules.pile_roles import has_transfers
from kitgen.families.cards.sheets.setup import setup_blocks
from kitgen.families.cards.wording.names import bare_numbers, move_words
from kitgen.puzzle.deal import SHORT_KEY, Deal, Step
from kitgen.puzzle.presentation import KeyWriter
from kitgen.puzzle.replay import printed_lines
from kitgen.sheets.key_pictures import SIZE, pictured_moves, position_figure
from kitgen.wording.language import Language, join_sentences

STRETCH = 48  # the most moves between two checkpoints


class ListedMove(NamedTuple):
    step: Step
    picture: Picture
    words: str  # for a screen reader


MoveLister = Callable[[Step], ListedMove]


def key_writer(game: Game, style: Style) -> KeyWriter:
    list_move = move_lister(style, game.rules)
    return KeyWriter(
        whole=partial(_whole_key, style, game, list_move),
        listed=lambda steps, width: move_list(style, [*map(list_move, steps)], width),
    )


def _whole_key(
    style: Style, game: Game, list_move: MoveLister, deal: Deal, width: float
) -> Iterator[Block]:
    rules, lines = game.rules, printed_lines(game.rules, deal)
    if rules.hides_any(deal.start) or len(lines) > SHORT_KEY:
        yield from setup_blocks(
            style, game, deal.start, _start_height(rules, deal.start, len(lines))
        )
    yield Heading(style.language.say("key.moves"), SIZE)
    if len(lines) > SHORT_KEY:
        yield from with_checkpoints(style, game, [*map(list_move, lines)], width)
        return
    if has_transfers(rules):
        yield Paragraph(style.language.say("key.outlined"), 9.5, "quiet")
    across = 3 if max(map(len, game.mat)) <= 5 and len(lines) > 3 else 2
    size = 16 if across == 2 or rules.deck.on_pegs else 11
    yield from pictured_moves(style, game, lines, across, size)


def _start_height(rules: Rules, start: Position, lines: int) -> float:
    """Give the start's picture as much room as it needs, or as the moves leave."""
    for pile, cards in zip(rules.piles, start, strict=True):
        if pile.face_down or pile.spot or (pile.sources and len(cards) > 5):
            return 62
    if lines > 2 * STRETCH:
        return 85
    return 38 if rules.hides_any(start) else 44


def move_lister(style: Style, rules: Rules) -> MoveLister:
    """Draw and word each move only once, since a class's keys have most of theirs in common.

    The moves are not cached on the Rules, which players' sheets can reach.
    """

    @cache
    def shown(move: Move, by_itself: ByItself) -> tuple[Picture, str]:
        picture = move_in_short(style, rules, move, by_itself)
        return picture, move_words(style.language, rules, move, by_itself)

    return lambda step: ListedMove(step, *shown(step.move, step.by_itself))


def move_list(style: Style, moves: Sequence[ListedMove], width: float) -> Tiles:
    """List moves down as many columns as fit, up to four."""
    widest = max(move.picture.width for move in moves)
    across = max(1, min(4, int(width // widest)))
    down, items = -(-len(moves) // across), []
    for place, (step, picture, words) in enumerate(moves):
        drawing = partial(move_entry, style, step.number, picture, place % down % 2 == 0)
        items.append([Lettering(drawing, spoken=f"{step.number} {words}")])
    return Tiles(items, across, downward=True)


def with_checkpoints(
    style: Style, game: Game, moves: Sequence[ListedMove], width: float
) -> Iterator[Block]:
    """List a key in stretches, each beside the table as it should then look."""
    say = style.language.say
    stretches = max(-(-len(moves) // STRETCH), min(4, -(-len(moves) // 26)))
    size, gap = -(-len(moves) // stretches), 3
    # The list takes more than its half of the page if it must, to have two columns.
    two_columns = 2 * max(move.picture.width for move in moves) + 0.1
    listed = max((width - gap) / 2.05, min(two_columns, 0.6 * width))
    shares = listed, width - gap - listed
    steps = [move.step for move in moves]
    lead: Cell = [Paragraph(_how_to_read(style.language, game.rules, steps), 9.5)]
    for first in range(0, len(moves), size):
        part = moves[first : first + size]
        opening, closing = part[0].step, part[-1].step
        title = Heading(say("key.span", first=opening.number, last=closing.number), 9.5, 3)
        if part[-1] is moves[-1]:  # the game is won, which needs no picture
            stretch = Columns([[title, move_list(style, part, width)]])
        else:
            checkpoint = Heading(say("key.checkpoint", number=closing.number), 9.5, 3)
            cells: list[Cell] = [
                [title, move_list(style, part, listed)],
                [checkpoint, position_figure(style, game, closing.after, 9, 98)],
            ]
            stretch = Columns(cells, shares, gap, panels=[None, "rule"])
        yield Together([*lead, Space(3), stretch])
        lead = []


def _how_to_read(language: Language, rules: Rules, steps: Sequence[Step]) -> str:
    say, noun = language.say, language.noun
    finished, refills, turned_up = map(any, zip(*(s.by_itself for s in steps), strict=True))
    sentences = [
        say("key.read_down") if has_transfers(rules) else None,
        bare_numbers(rules, language, "key.bare_number") if has_transfers(rules) else None,
    ]
    if rules.stock and rules.waste:
        sentences.append(
            say("key.folded", stock=noun(rules.stock.kind), waste=noun(rules.waste.kind))
        )
    if rules.stock and any(only_looks(step) for step in steps):
        sentences.append(say("key.looking", stock=noun(rules.stock.kind)))
    if any(s.move.kind is MoveKind.TRANSFER and len(s.move.cards) > 1 for s in steps):
        sentences.append(say("key.with_others"))
    if turned_up or (refills and not rules.stock):
        sentences.append(say("key.turned_up"))
    elif refills and rules.stock:
        sentences.append(say("key.refills", stock=noun(rules.stock.kind)))
    sentences += [say("key.finished") if finished else None, say("key.go_back")]
    return join_sentences(sentences)
