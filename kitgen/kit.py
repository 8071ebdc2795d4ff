"""The pipeline: proved deals in, a set of checked files out."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from functools import partial
from itertools import count
from typing import Any

from kitgen.activity.model import Activity
from kitgen.files import json_bytes
from kitgen.folders import MANIFEST
from kitgen.geometry.grid import Grid
from kitgen.options import PrintOptions
from kitgen.parallel import both
from kitgen.play.deal import Deal, Seat, deal_json, play_json, view
from kitgen.play.lesson import SHOWN_MOVES, Lesson, lesson
from kitgen.play.replay import replay
from kitgen.printlist import CARDS, FILES, GUIDE, RECORDS, REUSABLE, PrintItem, print_item
from kitgen.publish import digests
from kitgen.render.document import Pdf
from kitgen.render.fit import fit
from kitgen.render.fonts import load_fonts
from kitgen.render.look import hosts_look, players_look
from kitgen.render.sheets.cards import cards_pdf
from kitgen.render.sheets.dealing_order import dealing_order_pdf
from kitgen.render.sheets.groups import groups_pdf, hints_pdf
from kitgen.render.sheets.guide import guide_pdf
from kitgen.render.sheets.key import key_pdf
from kitgen.render.sheets.mats import MatPlan, mats_pdf
from kitgen.render.sheets.records import records_pdf
from kitgen.render.sheets.rules import rules_pdf
from kitgen.solve.levels import levels_of
from kitgen.solve.pool import Progress, quietly
from kitgen.solve.symmetry import puzzle
from kitgen.wording.advice import Advice, advice
from kitgen.wording.phrases import label

FORMAT = 1
SPARE_ROWS = 2
MOST_ROWS = 300

Drawing = Callable[[], Pdf]


@dataclass(frozen=True)
class Order:
    activity: Activity
    options: PrintOptions
    dealt: Sequence[tuple[Seat, Deal]]
    example: Deal
    lesson: Lesson
    command: str  # makes the same kit again
    sets: Sequence[int] = (0,)  # the numbered sets of cards to print; 0 is one with no number
    copies: Mapping[str, int] = field(default_factory=dict)  # by file, where not 1
    reused: Sequence[str] = ()  # the parts, such as "rules", that an earlier round supplies

    @property
    def in_class(self) -> bool:
        return bool(self.dealt[0][0].round)

    def copies_of(self, file: str) -> int:
        # Cards cut from the dealing order are the cards to play with.
        return 0 if file == CARDS and self.options.dealing_order else self.copies.get(file, 1)

    @property
    def notices(self) -> list[str]:
        if all(deal.outcome.no_peek for _, deal in self.dealt):
            return []
        return ["A key here uses hindsight: a player who cannot see the stock may have to guess."]


@dataclass(frozen=True)
class Made:
    files: dict[str, bytes]
    items: tuple[PrintItem, ...]
    deals: tuple[str | None, ...]
    record_pages: tuple[range, ...]  # for each seat


def record_rows(activity: Activity) -> int:
    """Allow for the longest deal of the activity, so that the count says nothing of this one."""
    if activity.record.rows:
        return activity.record.rows
    levels = levels_of(activity)
    if levels.by == "moves":
        longest = max(high for _, high in levels.bands)
    elif activity.rules.stock:
        longest = 2 * len(activity.rules.deck.cards)
    else:
        longest = len(activity.rules.deck.cards)
    return max(8, min(MOST_ROWS, longest + SPARE_ROWS))


def teach(activity: Activity, example: Deal, dealt: Sequence[Deal] = ()) -> Lesson:
    """Stop the worked example short of any position that a player is asked to solve."""
    rules = activity.rules
    steps = replay(rules, example.start, example.key)
    puzzles = {puzzle(rules, deal.start) for deal in dealt}
    reached = (s.number for s in steps[:SHOWN_MOVES] if puzzle(rules, s.after) in puzzles)
    return lesson(rules, steps, next(reached, len(steps)))


def records(activity: Activity, options: PrintOptions, dealt: Sequence[tuple[Seat, Deal]]) -> Pdf:
    starts = [(seat, view(activity.rules, deal.start)) for seat, deal in dealt]
    look, rows = players_look(options), record_rows(activity)
    return records_pdf(activity, starts, rows, look, options.sheet, bool(options.duplex))


def make(order: Order, progress: Progress = quietly) -> Made:
    activity, options = order.activity, order.options
    grid, plan = fit(activity, options)
    here, there = _drawings(order, grid, plan)
    done, total = count(1), len(here) + len(there)

    def finished(pdf: Pdf) -> Pdf:
        progress("Drawing sheets", next(done), total)
        return _checked(pdf)

    load_fonts()  # before the helper starts, or each process would load them
    pdfs, shared = both(
        lambda: [finished(draw()) for draw in here],
        lambda: ([draw() for draw in there], _advice(order, plan)),
    )
    others, words = shared
    pdfs += map(finished, others)

    def listed(guide_pages: int) -> tuple[PrintItem, ...]:
        pages = {pdf.file: pdf.pages for pdf in pdfs} | {GUIDE: guide_pages}
        return tuple(
            print_item(options, f, pages[f], order.copies_of(f)) for f in FILES if f in pages
        )

    guide = _checked(guide_pdf(activity, options, listed, words, order.lesson.start))
    items = listed(guide.pages)
    pdfs = sorted([*pdfs, guide], key=lambda pdf: FILES.index(pdf.file))
    files = {pdf.file: pdf.data for pdf in pdfs}
    if options.preview:
        # Only a preview needs the rasteriser, which is slow to import.
        from kitgen.render.preview import previews

        files |= previews(pdfs)
    return Made(
        with_manifest(files, description(activity, order.example, order.dealt, items)),
        items,
        tuple(deal.name for _, deal in order.dealt),
        next(pdf.spans for pdf in pdfs if pdf.file == RECORDS),
    )


def _drawings(order: Order, grid: Grid, plan: MatPlan) -> tuple[list[Drawing], list[Drawing]]:
    """List every PDF but the guide, in two shares of about equal work."""
    activity, options, dealt = order.activity, order.options, order.dealt
    players, host, paper = players_look(options), hosts_look(options), options.sheet
    here: list[Drawing] = [partial(rules_pdf, activity, order.lesson, players, paper)]
    there: list[Drawing] = [
        partial(cards_pdf, activity, options, grid, order.sets),
        partial(mats_pdf, activity, options, plan),
        partial(key_pdf, activity, dealt, host, paper),
    ]
    (here if order.in_class else there).append(partial(records, activity, options, dealt))
    if order.in_class:
        there.append(partial(groups_pdf, activity, dealt, host, paper))
        here.append(partial(hints_pdf, activity, dealt, players, paper, bool(options.duplex)))
    if options.dealing_order:
        here.append(partial(dealing_order_pdf, activity, options, grid, dealt))
    return here, there


def _advice(order: Order, plan: MatPlan) -> Advice:
    names = {"cards": order.activity.rules.deck.pieces}
    return advice(
        order.activity,
        order.options,
        mat_sheets=len(plan.tiling.tiles),
        in_class=order.in_class,
        reused=[label(f"sheet.{names.get(part, part)}").lower() for part in order.reused],
        topped_up=any(order.copies_of(REUSABLE[part]) for part in order.reused),
        cutting=bool(order.options.dealing_order or order.copies_of(CARDS)),
        command=order.command,
    )


def _checked(pdf: Pdf) -> Pdf:
    # Imported this late, pypdf loads while the helper draws.
    from kitgen.render.readback import read_back

    return read_back(pdf)


def description(
    activity: Activity,
    example: Deal,
    dealt: Sequence[tuple[Seat, Deal]],
    items: Sequence[PrintItem],
) -> dict[str, Any]:
    return {
        "activity": activity.name,
        "print": [asdict(item) for item in items],
        "example": play_json(activity.rules, example.start, example.key),
        "deals": [deal_json(activity.rules, deal, seat.players) for seat, deal in dealt],
    }


def with_manifest(
    files: dict[str, bytes], about: dict[str, Any], name: str = MANIFEST
) -> dict[str, bytes]:
    """Add kit.json, whose list of files tells a later build which are its own to replace."""
    whole = {"format": FORMAT, **about, "files": digests(files)}
    return {**files, name: json_bytes(whole)}
