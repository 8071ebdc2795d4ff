"""The one writer: a sheet in, a tagged PDF out. It turns the pages, and proves each one."""

from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from kitgen.art.style import Style
from kitgen.document.blocks import drawn
from kitgen.document.page_frame import blank_back, frame
from kitgen.document.sections import Chapter, Document, FixedPage, Flow, Placed
from kitgen.messages import message
from kitgen.printing.paper import Box
from kitgen.progress import Progress
from kitgen.render.canvas import TaggedCanvas
from kitgen.render.layout import measure
from kitgen.render.measured import LayoutContext, Measured
from kitgen.render.page_breaks import measure_flow, next_page
from kitgen.render.print_checks import Misprint, check_place
from kitgen.render.tags import Tag, child

DUPLEX = {"one-sided": "Simplex", "long": "DuplexFlipLongEdge", "short": "DuplexFlipShortEdge"}


@dataclass(frozen=True)
class Pdf:
    file: str  # such as "players/rules.pdf"
    data: bytes
    pages: int
    spans: tuple[range, ...] = ()  # each section's pages, counted from 0, without a blank back


def write_pdf(file: str, sheet: Document, duplex: str | None, progress: Progress) -> Pdf:
    """Draw a sheet. `duplex` is "one-sided" or an edge to flip on; None asks for neither."""
    canvas = TaggedCanvas(sheet.title, sheet.style, progress)
    if duplex:
        canvas.setViewerPreference("Duplex", DUPLEX[duplex])
    spans = _draw_document(canvas, file, sheet)
    return Pdf(file, canvas.finish(), canvas.pages, spans)


def write_job(
    file: str,
    title: str,
    style: Style,
    chapters: Iterable[Chapter],
    flip: str | None,
    progress: Progress,
) -> Pdf:
    """Draw many sheets as one PDF. Printed on both sides, each starts on paper of its own."""
    canvas = TaggedCanvas(title, style, progress)
    canvas.setViewerPreference("Duplex", DUPLEX[flip or "one-sided"])
    for chapter in chapters:
        canvas.chapter(chapter.title)
        for sheet in chapter.documents:
            _draw_document(canvas, file, sheet)
            if flip:
                _fill_back(canvas, sheet)
    return Pdf(file, canvas.finish(), canvas.pages)


def _draw_document(canvas: TaggedCanvas, file: str, sheet: Document) -> tuple[range, ...]:
    canvas.style, spans, code = sheet.style, [], sheet.style.language.code
    own_language = f"/Lang({code})" if code != canvas.language else ""
    try:
        for section in sheet.sections:
            first, tag = canvas.pages, child(canvas.tags.root, "Sect", own_language)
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
        _draw_page(canvas, sheet, blank_back(sheet.style, sheet.paper, landscape), None)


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
        block = block if picture is block.drawing else replace(block, drawing=picture)
        (item,) = measure([block], LayoutContext(canvas.style, picture.width, tag, canvas.progress))
        item.draw(canvas, x, y)


def _draw_flow(canvas: TaggedCanvas, sheet: Document, flow: Flow, tag: Tag | None) -> None:
    number, waiting = 0, deque[Measured]()
    while waiting or not number:
        if number and sheet.blank_backs == "between pages":
            _fill_back(canvas, sheet)
        number += 1
        printed = canvas.pages + 1 if sheet.in_a_book else number
        placed, body = frame(sheet.style, sheet.paper, flow.masthead, number > 1, printed)
        canvas.new_page(sheet.paper, mirror=sheet.style.language.right_to_left)
        taken: list[Box] = []
        _place(canvas, placed, tag, taken)
        if number == 1:
            if flow.bookmark:
                canvas.bookmark(flow.bookmark)
            at = LayoutContext(sheet.style, body.width, tag, canvas.progress)
            later = partial(frame, sheet.style, sheet.paper, flow.masthead, True, 2)
            waiting.extend(measure_flow(flow, at, body, later))
        bottom = body.top
        for part, top in next_page(waiting, body):
            part.draw(canvas, body.left, top)
            bottom = min(body.bottom, top + part.height + part.after)
        taken.append(body._replace(bottom=bottom))
    _place(canvas, flow.placed, tag, taken)
