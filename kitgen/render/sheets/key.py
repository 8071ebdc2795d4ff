"""The host's key: each deal's hints and moves. Every move here has just been replayed."""

from collections.abc import Iterator, Sequence
from functools import partial

from reportlab.platypus import Flowable

from kitgen.activity.model import Activity, Move, Position
from kitgen.geometry.paper import Size
from kitgen.play.deal import Deal, Seat, view
from kitgen.play.replay import Step, replay
from kitgen.printlist import KEY
from kitgen.render.art import diagrams
from kitgen.render.art.lists import move_list, stacking_list
from kitgen.render.document import Document, Pdf
from kitgen.render.furniture import Heading
from kitgen.render.look import Look
from kitgen.render.prose import (
    Bookmark,
    Cell,
    Figure,
    columns,
    heading,
    para,
    people,
    space,
    table_row,
    with_next,
)
from kitgen.render.sheets.groups import round_list
from kitgen.wording.hints import SHORT_KEY, hints
from kitgen.wording.names import (
    bookmark_words,
    deal_words,
    key_summary,
    move_words,
    numbered_noun,
    seat_words,
    short_move,
)
from kitgen.wording.phrases import label

SIZE = 10.5
CROWD = 6  # more names than this get the page's whole width
STRETCH = 48  # the most moves between two checkpoints


def key_pdf(activity: Activity, dealt: Sequence[tuple[Seat, Deal]], look: Look, paper: Size) -> Pdf:
    # A class's key is a list, unless each deal has a stock for the host to stack.
    if dealt[0][0].round and len(dealt) > 1 and not activity.rules.stock:
        document = round_list(KEY, activity, dealt, look, paper)
        _class_list(document, activity, dealt)
        return document.finish()
    kind = label("sheet.key")
    document = Document(KEY, f"{activity.title}: {kind}", look, paper)
    for seat, deal in dealt:
        head = Heading(kind, activity.title, "", deal_words(seat), seat_words(seat), host=True)
        document.sheet(head, bookmark_words(seat))
        document.flow(_one_deal(activity, seat, deal, look, document.width))
    return document.finish()


def _class_list(document: Document, activity: Activity, dealt: Sequence[tuple[Seat, Deal]]) -> None:
    look, rules = document.look, activity.rules
    document.flow(
        [
            para(
                look,
                label("key.class_help", noun=numbered_noun(rules)),
                9.5,
                look.quiet,
            )
        ]
    )
    widths = [share * document.width for share in (0.27, 0.23, 0.5)]
    for seat, deal in dealt:
        steps = replay(rules, deal.start, deal.key)
        moves = "; ".join(short_move(rules, step.move) for step in steps)
        length = label("key.length", level=deal.level, moves=len(steps))
        who = people(look, seat.players, 9.5, bold=True)
        title = f"{seat_words(seat, with_round=False)} · {deal_words(seat)}"
        which = [para(look, title, 9, bold=True), para(look, length, 8, look.quiet)]
        which[0].spaceAfter = 0
        crowd = len(seat.players) > CROWD
        row = table_row(
            look, [[] if crowd else [who], which, [para(look, f"{moves}.", 9.5)]], widths, 1.5
        )
        bookmark = Bookmark(bookmark_words(seat))
        document.flow([bookmark, with_next(who), row] if crowd else [bookmark, row])


def _one_deal(
    activity: Activity, seat: Seat, deal: Deal, look: Look, width: float
) -> Iterator[Flowable]:
    rules = activity.rules
    steps = replay(rules, deal.start, deal.key)
    stock = deal.start[rules.stock.index] if rules.stock else ()
    if seat.players:
        yield people(look, seat.players, 12, bold=True)
    yield para(look, key_summary(rules, deal), SIZE)
    panel = [heading(look, label("key.hints"), SIZE)]
    panel += [
        para(look, hint, SIZE, bullet=str(n)) for n, hint in enumerate(hints(rules, steps), 1)
    ]
    yield from (space(1), columns(look, [panel], width, edges=[look.rule]))
    pictured = len(steps) <= SHORT_KEY
    if stock or not pictured:
        yield heading(look, label("key.start"), SIZE)
        yield _table(
            look, activity, deal.start, 13, 85 if len(steps) > 2 * STRETCH else 44 - 6 * bool(stock)
        )
    if stock and rules.stock:
        yield heading(look, label("key.stacking"), SIZE)
        yield para(look, label("key.stacking_help", stock=rules.stock.name), 9.5)
        yield Figure(partial(stacking_list, look, rules.deck, stock[::-1]))
    yield from (_pictured if pictured else _compact)(activity, steps, look, width)


def _table(
    look: Look,
    activity: Activity,
    position: Position,
    size: float,
    tall: float,
    move: Move | None = None,
) -> Flowable:
    seen = view(activity.rules, position)
    return Figure(
        partial(diagrams.table, look, activity, seen, size, height=tall, move=move), align=0.5
    )


def _pictured(
    activity: Activity, steps: Sequence[Step], look: Look, width: float
) -> Iterator[Flowable]:
    rules = activity.rules
    across = 3 if max(map(len, activity.mat)) <= 5 and len(steps) > 3 else 2
    size = 16 if across == 2 or rules.deck.pieces == "disks" else 11
    yield heading(look, label("key.moves"), SIZE)
    yield para(look, label("key.outlined"), 9.5, look.quiet)
    title = para(look, label("rules.start"), SIZE, bold=True)
    cells: list[tuple[Cell, Cell]] = [
        ([title], [_table(look, activity, steps[0].before, size, 90)])
    ]
    for step in steps:
        words = para(look, move_words(rules, step.move, step.refill), SIZE, bullet=str(step.number))
        cells.append(([words], [_table(look, activity, step.after, size, 90, step.move)]))
    for first in range(0, len(cells), across):
        row = [[*words, space(0.5), *picture] for words, picture in cells[first : first + across]]
        yield from (
            space(3),
            columns(look, row, width, [1] * across, gap=4, edges=[look.rule] * across),
        )


def _compact(
    activity: Activity, steps: Sequence[Step], look: Look, width: float
) -> Iterator[Flowable]:
    rules = activity.rules
    stretches = max(-(-len(steps) // STRETCH), min(4, -(-len(steps) // 26)))
    size = -(-len(steps) // stretches)
    words = label(
        "key.compact_help",
        noun=numbered_noun(rules),
        refills=any(step.refill for step in steps),
        stock=rules.stock and rules.stock.name,
    )
    yield from (heading(look, label("key.moves"), SIZE), with_next(para(look, words, 9.5)))
    for first in range(0, len(steps), size):
        part = steps[first : first + size]
        title = label("key.span", first=part[0].number, last=part[-1].number)
        moves = [
            para(look, title, 9.5, look.accent, bold=True),
            Figure(partial(move_list, look, rules, part)),
        ]
        if part[-1] is steps[-1]:
            yield from (with_next(space(3)), columns(look, [moves], width))  # the game is won
            return
        checkpoint = [
            para(
                look, label("key.checkpoint", number=part[-1].number), 9.5, look.accent, bold=True
            ),
            _table(look, activity, part[-1].after, 9, 98),
        ]
        yield from (
            with_next(space(3)),
            columns(look, [moves, checkpoint], width, (1, 1.05), gap=3, edges=[None, look.rule]),
        )
