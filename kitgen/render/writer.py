"""The one writer: a sheet in, a tagged PDF out. It turns the pages, and proves each one."""

from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from weakref import WeakKeyDictionary

from kitgen.art.look import Look
from kitgen.document.blocks import Block, drawn
from kitgen.document.page_frame import blank_back, frame
from kitgen.document.sections import Chapter, Document, FitToPage, FixedPage, Flow, Placed
from kitgen.messages import message
from kitgen.printing.paper import Box
from kitgen.progress import Progress
from kitgen.render.canvas import TaggedCanvas
from kitgen.render.layout import measure
from kitgen.render.measured import LayoutContext, Measured, stack_height
from kitgen.render.print_checks import Misprint, check_place
from kitgen.render.tags import Tag, child

DUPLEX = {"one-sided": "Simplex", "long": "DuplexFlipLongEdge", "short": "DuplexFlipShortEdge"}
_FITTED = WeakKeyDictionary[FitToPage, Sequence[Block]]()  # for the next copy in a print job


@dataclass(frozen=True)
class Pdf:
    file: str  # such as "players/rules.pdf"
    data: bytes
    pages: int
    spans: tuple[range, ...] = ()  # each section's pages, counted from 0, without a blank back


def write_pdf(file: str, sheet: Document, duplex: str | None, progress: Progress) -> Pdf:
    """Draw a sheet. `duplex` is "one-sided" or an edge to flip on; None asks for neither."""
    canvas = TaggedCanvas(sheet.title, sheet.look, progress)
    if duplex:
        canvas.setViewerPreference("Duplex", DUPLEX[duplex])
    spans = _draw_document(canvas, file, sheet)
    return Pdf(file, canvas.finish(), canvas.pages, spans)


def write_job(
    file: str,
    title: str,
    look: Look,
    chapters: Iterable[Chapter],
    flip: str | None,
    progress: Progress,
) -> Pdf:
    """Draw many sheets as one PDF. Printed on both sides, each starts on paper of its own."""
    canvas = TaggedCanvas(title, look, progress)
    canvas.setViewerPreference("Duplex", DUPLEX[flip or "one-sided"])
    for chapter in chapters:
        canvas.chapter(chapter.title)
        for sheet in chapter.documents:
            _draw_document(canvas, file, sheet)
            if flip:
                _fill_back(canvas, sheet)
    return Pdf(file, canvas.finish(), canvas.pages)


def _draw_document(canvas: TaggedCanvas, file: str, sheet: Document) -> tuple[range, ...]:
    canvas.look, spans = sheet.look, []
    try:
        for section in sheet.sections:
            first, tag = canvas.pages, child(canvas.tags.root, "Sect")
            if isinstance(section, FixedPage):
                _draw_page(canvas, sheet, section, tag)
            else:
                _draw_flow(canvas, sheet, section, tag)
            spans.append(range(first, canvas.pages))
            if sheet.blank_backs == "after sections":
                _fill_back(canvas, sheet, isinstance(section, FixedPage) and section.landscape)
    except Misprint as error:
        cause, page = error.problem, canvas.pages
        raise Misprint(message("misprint.page", pdf=file, page=page, cause=cause)) from None
    return tuple(spans)


def _fill_back(canvas: TaggedCanvas, sheet: Document, landscape: bool = False) -> None:
    if canvas.pages % 2:
        _draw_page(canvas, sheet, blank_back(sheet.look, sheet.paper, landscape), None)


def _draw_page(canvas: TaggedCanvas, sheet: Document, page: FixedPage, tag: Tag | None) -> None:
    canvas.new_page(sheet.paper.turned() if page.landscape else sheet.paper, page.trim, page.bleed)
    if page.bookmark:
        canvas.bookmark(page.bookmark)
    _place(canvas, page.placed, tag, [])


def _place(
    canvas: TaggedCanvas, placed: Sequence[Placed], tag: Tag | None, taken: list[Box]
) -> None:
    for block, x, y, claims in placed:
        picture = drawn(block.drawing, canvas.size.width - x)
        claims = [picture.box.moved(x, y)] if claims is None else claims
        check_place(canvas.size, taken, claims, picture.ink.moved(x, y))
        taken += claims
        block = replace(block, drawing=picture)
        (item,) = measure([block], LayoutContext(canvas.look, picture.width, tag, canvas.progress))
        item.draw(canvas, x, y)


def _draw_flow(canvas: TaggedCanvas, sheet: Document, flow: Flow, tag: Tag | None) -> None:
    number, waiting = 0, deque[Measured]()
    while waiting or not number:
        if number and sheet.blank_backs == "between pages":
            _fill_back(canvas, sheet)
        number += 1
        printed = canvas.pages + 1 if sheet.in_a_book else number
        placed, body = frame(sheet.look, sheet.paper, flow.masthead, number > 1, printed)
        canvas.new_page(sheet.paper)
        taken: list[Box] = []
        _place(canvas, placed, tag, taken)
        if number == 1:
            if flow.bookmark:
                canvas.bookmark(flow.bookmark)
            at = LayoutContext(sheet.look, body.width, tag, canvas.progress)
            short = flow.fit_to_page and _on_one_page(flow.fit_to_page, at, body.height)
            waiting.extend(short or measure(flow.blocks, at))
        taken.append(body._replace(bottom=_fill(canvas, waiting, body)))
    _place(canvas, flow.placed, tag, taken)


def _on_one_page(attempt: FitToPage, at: LayoutContext, room: float) -> list[Measured] | None:
    if attempt in _FITTED:
        return measure(_FITTED[attempt], at)
    for write in attempt.attempts:
        items = measure(blocks := write(), at)
        if stack_height(items) <= room:
            _FITTED[attempt] = blocks
            return items
        if stack_height(items) > 1.7 * room:  # no attempt is that much smaller than another
            break
    return None


def _fill(canvas: TaggedCanvas, waiting: deque[Measured], body: Box) -> float:
    """Draw from the front of what is waiting until the page is full, and say where that ended."""
    y, fresh = body.top, True
    while waiting:
        item = waiting[0]
        if fresh and item.between:
            waiting.popleft()
            continue
        top = y if fresh else y + item.before
        room = body.bottom - top + 0.001
        if item.keep_with_next and not fresh and _needed(waiting) > room:
            break
        # A table suits itself to the room even when it fits, since its rows may grow.
        divides = item.divide and (item.height > room or item.least is not None)
        part, rest = item.divide(room) if item.divide and divides else (item, None)
        if not part or part.height > room:
            if fresh:
                raise Misprint(message("misprint.too_tall", height=item.least or item.height))
            break
        part.draw(canvas, body.left, top)
        y, fresh = top + part.height + item.after, False
        if rest:
            rest.after = item.after
            waiting[0] = rest
            break
        waiting.popleft()
    return min(y, body.bottom)


def _needed(waiting: deque[Measured]) -> float:
    """Measure the first of what is waiting, with all that must stay on its page."""
    needed = waiting[0].height
    for kept, follower in pairwise(waiting):
        if not kept.keep_with_next:
            break
        needed += kept.after + follower.before + (follower.least or follower.height)
    return needed
