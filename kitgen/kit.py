"""The pipeline: proved deals in, a set of checked files out."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from kitgen.activity.model import Activity
from kitgen.files import json_bytes
from kitgen.options import PrintOptions
from kitgen.play.deal import Deal, Seat, deal_json, play_json, view
from kitgen.play.lesson import SHOWN_MOVES, Lesson, lesson
from kitgen.play.replay import replay
from kitgen.printlist import PrintItem, Sides
from kitgen.publish import digests
from kitgen.render.document import Pdf
from kitgen.render.fit import fit
from kitgen.render.look import hosts_look, players_look
from kitgen.render.readback import read_back
from kitgen.render.sheets import guide
from kitgen.render.sheets.cards import cards_pdf
from kitgen.render.sheets.dealing_order import dealing_order_pdf
from kitgen.render.sheets.groups import groups_pdf, hints_pdf
from kitgen.render.sheets.key import key_pdf
from kitgen.render.sheets.mats import mats_pdf
from kitgen.render.sheets.records import records_pdf
from kitgen.render.sheets.rules import rules_pdf
from kitgen.solve.levels import levels_of
from kitgen.solve.pool import Progress, quietly
from kitgen.solve.symmetry import puzzle
from kitgen.wording.advice import advice
from kitgen.wording.phrases import label

FORMAT = 1
MANIFEST = "host/kit.json"
RECORDS = "players/records.pdf"
SPARE_ROWS = 2
MOST_ROWS = 120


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


@dataclass(frozen=True)
class Made:
    files: dict[str, bytes]
    items: tuple[PrintItem, ...]
    deals: tuple[str | None, ...]
    record_pages: list[range]  # for each seat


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


def records(
    activity: Activity, options: PrintOptions, dealt: Sequence[tuple[Seat, Deal]]
) -> tuple[Pdf, list[range]]:
    starts = [(seat, view(activity.rules, deal.start)) for seat, deal in dealt]
    look, rows = players_look(options), record_rows(activity)
    return records_pdf(activity, starts, rows, look, options.sheet, bool(options.duplex))


def make(order: Order, progress: Progress = quietly) -> Made:
    activity, options, dealt = order.activity, order.options, order.dealt
    grid, plan = fit(activity, options)
    host, paper = hosts_look(options), options.sheet
    in_class = bool(dealt[0][0].round)
    record_sheets, record_pages = records(activity, options, dealt)
    drawings: list[Callable[[], Pdf]] = [
        lambda: rules_pdf(activity, order.lesson, players_look(options), paper),
        lambda: cards_pdf(activity, options, grid, order.sets),
        lambda: mats_pdf(activity, options, plan),
        lambda: record_sheets,
        lambda: key_pdf(activity, dealt, host, paper),
    ]
    if in_class:
        drawings.append(lambda: groups_pdf(activity, dealt, host, paper))
        drawings.append(
            lambda: hints_pdf(activity, dealt, players_look(options), paper, bool(options.duplex))
        )
    if options.dealing_order:
        drawings.append(lambda: dealing_order_pdf(activity, options, grid, dealt))
    pdfs = []
    for done, draw in enumerate(drawings, start=1):
        pdfs.append(read_back(draw()))
        progress("Drawing sheets", done, len(drawings))
    words = advice(
        activity,
        options,
        mat_sheets=len(plan.tiling.tiles),
        in_class=in_class,
        reused=[_part_name(activity, part) for part in order.reused],
        topped_up=any(order.copies.get(f"players/{part}.pdf", 1) for part in order.reused),
        command=order.command,
    )
    listed = [print_item(options, pdf, order.copies.get(pdf.file, 1)) for pdf in pdfs]

    def with_guide(pages: int) -> tuple[PrintItem, ...]:
        return (*listed[:4], print_item(options, Pdf(guide.FILE, b"", pages), 1), *listed[4:])

    pdfs.insert(
        4, read_back(guide.guide_pdf(activity, options, with_guide, words, order.lesson.start))
    )
    items = with_guide(pdfs[4].pages)
    files = {pdf.file: pdf.data for pdf in pdfs}
    if options.preview:
        # Only a preview needs the rasteriser, which is slow to import.
        from kitgen.render.preview import previews

        files |= previews(pdfs)
    names = tuple(deal.name for _, deal in dealt)
    return Made(
        with_manifest(files, description(activity, order.example, dealt, items)),
        items,
        names,
        record_pages,
    )


def _part_name(activity: Activity, part: str) -> str:
    return label(f"sheet.{activity.rules.deck.pieces if part == 'cards' else part}").lower()


def print_item(options: PrintOptions, pdf: Pdf, copies: int) -> PrintItem:
    for_reading = pdf.file in ("players/rules.pdf", guide.FILE, "host/key.pdf", "host/groups.pdf")
    sides: Sides = "either" if for_reading else "two-sided" if options.duplex else "one-sided"
    return PrintItem(pdf.file, pdf.pages, copies, sides)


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
