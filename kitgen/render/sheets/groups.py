"""The host's pages for a class: who is in which group, and hints on slips."""

from collections.abc import Sequence
from functools import partial
from pathlib import PurePosixPath

from kitgen.activity.model import Activity
from kitgen.geometry.paper import Size
from kitgen.play.deal import Deal, Seat
from kitgen.play.replay import replay
from kitgen.printlist import GROUPS, HINTS
from kitgen.render.document import Document, Pdf
from kitgen.render.furniture import Heading
from kitgen.render.lettering import block, names
from kitgen.render.look import Look
from kitgen.render.picture import Mark, Picture, Put, Shape, line, lines, stacked
from kitgen.render.prose import Figure, para
from kitgen.wording.hints import hints
from kitgen.wording.names import deal_words, seat_words
from kitgen.wording.phrases import label

Dealt = Sequence[tuple[Seat, Deal]]


def round_list(file: str, activity: Activity, dealt: Dealt, look: Look, paper: Size) -> Document:
    """Start one of the host's lists for a whole round."""
    kind = label(f"sheet.{PurePosixPath(file).stem}")
    document = Document(file, f"{activity.title}: {kind}", look, paper)
    aside = label("sheet.round", number=dealt[0][0].round)
    document.sheet(Heading(kind, activity.title, aside=aside, host=True), kind)
    return document


def groups_pdf(activity: Activity, dealt: Dealt, look: Look, paper: Size) -> Pdf:
    document = round_list(GROUPS, activity, dealt, look, paper)
    # Type shrinks, and then the list splits in two, to keep a class on one page.
    for size, across in (12, 1), (10.5, 1), (9, 1), (8, 2):
        width = (document.width - 6 * (across - 1)) / across
        entries = [_entry(look, seat, deal, width, size) for seat, deal in dealt[:120]]
        rows = [entries[n : n + across] for n in range(0, len(entries), across)]
        if sum(max(entry.height for entry in row) for row in rows) <= document.room:
            break
    entries += [_entry(look, seat, deal, width, size) for seat, deal in dealt[120:]]
    for first in range(0, len(entries), across):
        row = entries[first : first + across]
        marks = [Put(entry, place * (width + 6), 0) for place, entry in enumerate(row)]
        document.flow([Figure(Picture(document.width, max(e.height for e in row), marks))])
    return document.finish()


def _entry(look: Look, seat: Seat, deal: Deal, width: float, size: float) -> Picture:
    left, right, pad = 2.1 * size, 3.7 * size, size * size / 70
    group = block(look, seat_words(seat, with_round=False), left, size, look.accent, bold=True)
    who = names(look, seat.players, width - left - right - 2, size, False)
    words = " · ".join(filter(None, (deal_words(seat), deal.level)))
    which = block(look, words, right, size * 0.9, look.quiet)
    height = max(group.height, who.height, which.height) + 2 * pad
    marks: list[Mark] = [Put(group, 0, pad), Put(who, left, pad), Put(which, width - right, pad)]
    marks.append(Shape(line(0, height - 0.1, width, height - 0.1), None, look.rule, 0.15))
    return Picture(width, height, marks)


def hints_pdf(activity: Activity, dealt: Dealt, look: Look, paper: Size, duplex: bool) -> Pdf:
    document = round_list(HINTS, activity, dealt, look, paper)
    document.flow([para(look, label("key.slips_help"), 9.5, look.quiet)])
    for seat, deal in dealt:
        told = hints(activity.rules, replay(activity.rules, deal.start, deal.key))
        slips = _slips(look, seat, told, document.width)
        if duplex and slips.height > document.room:
            document.blank_back()
            document.turn_over()
        document.flow([Figure(slips)])
    return document.finish()


def _slips(look: Look, seat: Seat, told: Sequence[str], width: float) -> Picture:
    edges = [0, 0.28 * width, 0.56 * width, width]
    whose = seat.players[0] if len(seat.players) == 1 else seat_words(seat, with_round=False)
    slips = []
    for number, (hint, left, right) in enumerate(zip(told, edges, edges[1:], strict=False), 1):
        write = partial(block, look, room=right - left - 5)
        title = f"{label('key.hint', number=number)} · {deal_words(seat)}"
        head = [
            write(title, size=7.5, colour=look.accent, bold=True),
            write(whose, size=7.5, colour=look.quiet),
        ]
        slips.append(Put(stacked([*head, write(hint, size=9.5)]), left + 2.5, 2))
    height = max(slip.picture.height for slip in slips) + 4
    cuts = [(0.0, y, width, y) for y in (0, height)] + [(x, 0.0, x, height) for x in edges]
    return Picture(width, height, [*slips, Shape(lines(cuts), None, look.rule, 0.2, dashed=True)])
