"""The tables that players fill in: a list of moves, ticks for foundations, or a chain of cards."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import accumulate
from typing import NamedTuple

from kitgen.activity.model import Activity, Pile, Rules
from kitgen.geometry.paper import Box
from kitgen.play.depth import deepest_start
from kitgen.render.art.signs import sign
from kitgen.render.lettering import block, text, width_of
from kitgen.render.look import Look
from kitgen.render.picture import POINT, Mark, Picture, Put, Shape, centred, line, lines, rect
from kitgen.wording.names import nouns
from kitgen.wording.phrases import label

_SHARES = {"move": 0.4, "cards": 3, "from": 1.2, "to": 1.7, "result": 6, "undo": 0.4}
CHAIN_ACROSS = 10
TRIES = 3


class Writing(NamedTuple):
    """The heights that a row may have."""

    least: float
    most: float


@dataclass(frozen=True)
class Tally:
    title: str
    help: str
    foot: str
    rows: int
    head: float  # the height above the rows, on each page
    tail: float  # the height below the last
    row: Writing
    draw: Callable[[int, int, float], Picture]  # from the first row, the end row and their height

    def height(self, row: float, rows: int | None = None) -> float:
        return self.head + row * (rows or self.rows) + self.tail


def _ticked(rules: Rules) -> list[Pile]:
    return [pile for pile in rules.piles if pile.suit and pile.first_rank]


def _kind(activity: Activity) -> str:
    rules = activity.rules
    takers = [pile for pile in rules.piles if pile.sources or pile.dealers]
    long = rules.stock or len(rules.deck.cards) > 26  # too many moves to write down
    usual = "ticks" if long and _ticked(rules) else "sequence" if len(takers) == 1 else "moves"
    return activity.record.kind or usual


def tally(activity: Activity, rows: int, look: Look, width: float) -> Tally:
    kind, rules = _kind(activity), activity.rules
    writing = Writing(18, 22) if look.large else Writing(9.5, 15)
    title, words = label(f"record.{kind}"), label(f"record.{kind}_help")
    if kind == "moves":
        head, edges = _heads(activity, look, width)
        draw = partial(_moves, look, head, edges, activity.record.columns)
        return Tally(
            title, words, label("record.more"), rows, head.height, 0.3, writing, cache(draw)
        )
    score = _score(look, width)
    if kind == "ticks":
        rows, writing = (
            len(_ticked(rules)),
            Writing(12, 14) if look.large else Writing(9, 12),
        )
        grid = partial(_ticks, look, rules, width)
    else:
        cards = min(
            len(rules.deck.cards), sum(deepest_start(rules, rules.piles[i]) for i in rules.givers)
        )
        across = CHAIN_ACROSS - 2 * look.large
        rows, grid = -(-cards // across), partial(_chain, look, cards, across, width)

    def with_score(first: int, end: int, tall: float) -> Picture:
        marks, height = grid(first, end, tall), (end - first) * tall + 0.3
        if end < rows:
            return Picture(width, height, marks, shared=True)
        return Picture(
            width, height + score.height - 0.3, [*marks, Put(score, 0, height - 0.3)], shared=True
        )

    return Tally(title, words, "", rows, 0.3, score.height, writing, cache(with_score))


def _heads(activity: Activity, look: Look, width: float) -> tuple[Picture, list[float]]:
    rules, columns = activity.rules, activity.record.columns
    kinds = nouns(rules, range(len(rules.piles)))
    facts = {
        "piece": rules.deck.pieces[:-1],
        "runs": any(pile.rule.take == "run" for pile in rules.piles),
        "noun": kinds[0]["noun"] if len(kinds) == 1 else "pile",
    }
    heads = [label(f"record.{column}", **facts) for column in columns]
    least = [max(width_of(look, word, 10, True) for word in head.split()) + 3 for head in heads]
    spare = (width - sum(least)) / sum(_SHARES[column] for column in columns)
    widths = [low + spare * _SHARES[column] for low, column in zip(least, columns, strict=True)]
    edges = [0, *accumulate(widths)]
    cells = [
        block(look, head, room - 2, 10, look.accent, bold=True, align=0.5)
        for head, room in zip(heads, widths, strict=True)
    ]
    height = max(cell.height for cell in cells) + 3
    marks: list[Mark] = [Shape(rect(Box(0, 0, width, height)), look.panel)]
    marks += [
        centred(c, x + w / 2, height / 2) for c, x, w in zip(cells, edges, widths, strict=False)
    ]
    return Picture(width, height, marks), edges


def _moves(
    look: Look,
    head: Picture,
    edges: list[float],
    columns: Sequence[str],
    first: int,
    end: int,
    tall: float,
) -> Picture:
    width, height = head.width, head.height + (end - first) * tall
    tops = [head.height + n * tall for n in range(end - first)]
    ruled = [(0.0, y, width, y) for y in tops] + [(x, 0.0, x, height) for x in edges[1:-1]]
    marks: list[Mark] = [Put(head, 0, 0), Shape(lines(ruled), None, look.rule, 0.2)]
    marks.append(Shape(rect(Box(0, 0, width, height), 1.2), None, look.accent, 0.35))
    for column, left, right in zip(columns, edges, edges[1:], strict=False):
        x = (left + right) / 2
        for number, top in enumerate(tops, start=first + 1):
            y = top + tall / 2
            if column == "move":
                marks.append(text(look, str(number), x, y, 12, look.quiet, align=0.5))
            elif column == "undo":
                box = Box(x, y, x, y).grown(3.5 if look.large else 2.3)
                marks.append(Shape(rect(box, 0.7), None, look.quiet))
    return Picture(width, height + 0.3, marks, shared=True)


def _ticks(look: Look, rules: Rules, width: float, first: int, end: int, tall: float) -> list[Mark]:
    deck, piles = rules.deck, _ticked(rules)
    left = max(width_of(look, pile.name, 11, True) for pile in piles) + 11
    pitch = min(1.6 * tall, (width - left) / deck.ranks)
    marks: list[Mark] = []
    for row, pile in enumerate(piles[first:end]):
        assert pile.suit and pile.first_rank
        y, step = (row + 0.5) * tall, -1 if pile.rule.build.rank == "down" else 1
        marks.append(text(look, pile.name, 7.5, y, 11, look.accent, bold=True))
        marks.append(centred(sign(look, deck, deck.suit(pile.suit), 5.2), 2.8, y))
        for place in range(deck.ranks):
            box = Box(left + place * pitch, y - tall / 2, left + (place + 1) * pitch, y + tall / 2)
            rank = deck.rank_name((pile.first_rank - 1 + step * place) % deck.ranks + 1)
            marks.append(Shape(rect(box.grown(-0.6), 1.2), None, look.rule))
            marks.append(text(look, rank, *box.centre, 11, look.quiet, align=0.5))
    return marks


def _chain(
    look: Look, cards: int, across: int, width: float, first: int, end: int, tall: float
) -> list[Mark]:
    pitch, em = width / across, look.size(7) * POINT
    marks: list[Mark] = []
    for number in range(first * across, min(cards, end * across)):
        row, column = divmod(number - first * across, across)
        box = Box(column * pitch, row * tall, (column + 1) * pitch, (row + 1) * tall).grown(-0.5)
        marks.append(Shape(rect(box, 1.2), None, look.rule))
        marks.append(
            text(look, str(number + 1), box.left + 1, box.top + 0.6 + em / 2, 7, look.quiet)
        )
    return marks


def _score(look: Look, width: float) -> Picture:
    words = text(look, label("record.left"), 0, 8, 11, look.accent, bold=True)
    left, y = (0.0, 22.0) if look.large else (words.width + 8, 8.0)
    pitch = (width - left) / TRIES
    marks: list[Mark] = [words]
    for number in range(TRIES):
        name = text(look, label("record.try", number=number + 1), left + number * pitch, y, 11)
        start, stop = name.x + name.width + 2, name.x + pitch - 6
        marks += [name, Shape(line(start, y + 2.5, stop, y + 2.5), None, look.rule)]
    return Picture(width, y + 4, marks)
