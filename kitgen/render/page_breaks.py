"""Decide what goes on each page of a flowing section."""

import math
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from kitgen.document.page_frame import Frame
from kitgen.document.sections import FewestPages, Flow
from kitgen.messages import message
from kitgen.printing.paper import Box
from kitgen.render.layout import measure_blocks
from kitgen.render.measured import LayoutContext, Measured, stack_height
from kitgen.render.print_checks import Misprint


def measure_flow(
    flow: Flow, at: LayoutContext, first_body: Box, later_frame: Callable[[], Frame]
) -> list[Measured]:
    """Measure a flow's blocks. Of several ways to write it, take the first with fewest pages."""
    if not isinstance(flow.blocks, FewestPages):
        return measure_blocks(flow.blocks, at)
    tried = []
    for write_blocks in flow.blocks.attempts:
        items = measure_blocks(write_blocks(), at)
        if stack_height(items) <= first_body.height:
            return items
        tried.append(items)
    later_body = later_frame().body
    return min(tried, key=lambda items: _count_pages(items, first_body, later_body))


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
    y, is_empty = body.top, True
    while waiting:
        item = waiting[0]
        if is_empty and item.is_separator:
            waiting.popleft()
            continue
        top = y if is_empty else y + item.before
        room = body.bottom - top + 0.001
        if item.keep_with_next and not is_empty and _measure_kept_together(waiting) > room:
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
        y, is_empty = top + part.height + item.after, False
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
