"""Lay a document out: break it into pages, frame each one, and check where things are put."""

import math
from bisect import bisect_left
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from itertools import pairwise

from kitgen.document.elements import draw_at_width
from kitgen.document.page_frame import Frame, frame_page, make_blank_back
from kitgen.document.sections import Document, FewestPages, FixedPage, Flow, Placed
from kitgen.messages import message
from kitgen.printing.paper import Box
from kitgen.render.canvas import Canvas
from kitgen.render.layout import measure_blocks
from kitgen.render.measured import LayoutContext, Measured, stack_height
from kitgen.render.operators import LaidOutDocument
from kitgen.render.print_checks import Misprint, check_place
from kitgen.render.tags import Tag, make_section_tag


def lay_out(
    file: str, document: Document, pages_before: int = 0, is_half: bool = False
) -> LaidOutDocument:
    """Lay out a document that follows so many pages of a file. A misprint names that file."""
    canvas = Canvas(document.style, document.paper, pages_before, is_half)
    try:
        for section in document.sections:
            if isinstance(section, FixedPage):
                _draw_fixed_page(canvas, section, make_section_tag())
            else:
                _draw_flow(canvas, document, section, make_section_tag())
            needs_back = document.blank_backs == "after sections" and canvas.page_number % 2 == 1
            if needs_back:
                _draw_blank_back(canvas, isinstance(section, FixedPage) and section.landscape)
            canvas.end_section(needs_back)
    except Misprint as error:
        cause, page = error.problem, canvas.page_number
        raise Misprint(message("misprint.page", pdf=file, page=page, cause=cause)) from None
    return canvas.finish()


def _draw_blank_back(canvas: Canvas, landscape: bool) -> None:
    _draw_fixed_page(canvas, make_blank_back(canvas.style, canvas.paper, landscape), None)


def _draw_fixed_page(canvas: Canvas, page: FixedPage, tag: Tag | None) -> None:
    size = canvas.paper.turned() if page.landscape else canvas.paper
    canvas.start_page(size, page.trim, page.bleed)
    canvas.add_bookmark(page.bookmark)
    _draw_placed(canvas, page.placed, tag, [])
    canvas.end_page()


def _draw_placed(
    canvas: Canvas, placed: Sequence[Placed], tag: Tag | None, taken: list[Box]
) -> None:
    """Draw blocks at their fixed places, and add those to the places that are `taken`."""
    for block, x, y, claims in placed:
        picture = draw_at_width(block.drawing, canvas.size.width - x)
        if claims is None:
            claims = [picture.box.moved(x, y)]
        check_place(canvas.size, taken, claims, picture.ink.moved(x, y))
        taken += claims
        if picture is not block.drawing:
            block = block._replace(drawing=picture)
        context = LayoutContext(canvas.style, picture.width, tag)
        (item,) = measure_blocks([block], context)
        item.draw(canvas, x, y)


def _draw_flow(canvas: Canvas, document: Document, flow: Flow, tag: Tag) -> None:
    style, paper = document.style, document.paper
    number, waiting = 1, deque[Measured]()
    while True:
        printed_number = canvas.page_number + 1 if document.in_a_book else number
        placed, body, footer, footer_going_on = frame_page(
            style, paper, flow.masthead, number > 1, printed_number
        )
        canvas.start_page(paper, mirror=style.language.right_to_left)
        taken: list[Box] = []
        _draw_placed(canvas, placed, tag, taken)
        if number == 1:
            canvas.add_bookmark(flow.bookmark)
            context = LayoutContext(style, body.width, tag)
            later_frame = partial(frame_page, style, paper, flow.masthead, True, 2)
            waiting.extend(measure_flow(flow, context, body, later_frame))
        bottom = body.top
        for part, top in fill_page(waiting, body):
            part.draw(canvas, body.left, top)
            bottom = min(body.bottom, top + part.height + part.after)
        _draw_placed(canvas, [footer_going_on if waiting else footer], tag, taken)
        if not waiting:
            break
        canvas.end_page()
        if document.blank_backs == "between pages" and canvas.page_number % 2 == 1:
            _draw_blank_back(canvas, landscape=False)
        number += 1
    _draw_placed(canvas, flow.placed, tag, [*taken, body._replace(bottom=bottom)])
    canvas.end_page()


def measure_flow(
    flow: Flow, at: LayoutContext, first_body: Box, later_frame: Callable[[], Frame]
) -> list[Measured]:
    """Measure a flow's blocks. Of several ways to write it, take the first with fewest pages."""
    if not isinstance(flow.blocks, FewestPages):
        return measure_blocks(flow.blocks, at)
    attempts, chosen = flow.blocks.attempts, flow.blocks.chosen
    opening = measure_blocks(flow.blocks.opening, at)
    chosen, room = {} if chosen is None else chosen, first_body.height - stack_height(opening)

    @cache
    def measure(place: int) -> tuple[list[Measured], float]:
        items = [*opening, *measure_blocks(attempts[place](), at)]
        if stack_height(items) <= first_body.height:
            return items, 1
        return items, _count_pages(items, first_body, later_frame().body)

    def is_shortest(place: int) -> bool:
        pages = measure(place)[1]
        return pages == 1 or pages <= measure(len(attempts) - 1)[1] < math.inf

    # Each way is smaller than the last, so a bisection spares most of them the measuring.
    if room not in chosen:
        chosen[room] = bisect_left(range(len(attempts) - 1), True, key=is_shortest)
    return measure(chosen[room])[0]


def _count_pages(items: Sequence[Measured], first: Box, later: Box) -> float:
    waiting, count = deque(items), 0
    try:
        while waiting:
            list(fill_page(waiting, later if count else first))
            count += 1
    except Misprint:
        return math.inf
    return count


def fill_page(waiting: deque[Measured], body: Box) -> Iterator[tuple[Measured, float]]:
    """Take from the front of what is waiting until a page is full. Give each part and its top."""
    y, is_empty, is_kept = body.top, True, False
    while waiting:
        item = waiting[0]
        if is_empty and item.is_separator:
            waiting.popleft()
            continue
        top = y if is_empty else y + item.before
        room = body.bottom - top + 0.001
        starts_a_run = item.keep_with_next and not is_kept
        if starts_a_run and not is_empty and _measure_kept_together(waiting) > room:
            return
        # A table is given the room even when it fits, since its rows may grow.
        divides = item.divide and (item.height > room or item.least is not None)
        part, rest = item.divide(room) if item.divide and divides else (item, None)
        if not part or part.height > room:
            if is_empty:
                raise Misprint(message("misprint.too_tall", height=item.least or item.height))
            return
        part.after = item.after
        yield part, top
        y, is_empty, is_kept = top + part.height + item.after, False, item.keep_with_next
        if rest:
            rest.after = item.after
            waiting[0] = rest
            return
        waiting.popleft()


def _measure_kept_together(waiting: deque[Measured]) -> float:
    """Measure the first of what is waiting, with all that must stay on its page."""
    needed = waiting[0].height
    for kept, follower in pairwise(waiting):
        if not kept.keep_with_next:
            break
        needed += kept.after + follower.before + (follower.least or follower.height)
    return needed
