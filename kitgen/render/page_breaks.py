"""Decide what goes on each page of a flowing section."""

import math
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from weakref import WeakKeyDictionary

from kitgen.document.blocks import Block
from kitgen.document.page_frame import Frame
from kitgen.document.sections import FewestPages, Flow
from kitgen.messages import message
from kitgen.printing.paper import Box
from kitgen.render.layout import measure
from kitgen.render.measured import LayoutContext, Measured, stack_height
from kitgen.render.print_checks import Misprint

_CHOSEN = WeakKeyDictionary[FewestPages, Sequence[Block]]()  # for the next copy in a print job


def measure_flow(
    flow: Flow, at: LayoutContext, first: Box, later: Callable[[], Frame]
) -> list[Measured]:
    ways = flow.blocks
    if not isinstance(ways, FewestPages):
        return measure(ways, at)
    if ways not in _CHOSEN:
        counts = []
        for write in ways.attempts:
            items = measure(blocks := write(), at)
            if stack_height(items) <= first.height:
                _CHOSEN[ways] = blocks
                return items
            counts.append((_page_count(items, first, later().body), blocks))
        _CHOSEN[ways] = min(counts, key=lambda count: count[0])[1]
    return measure(_CHOSEN[ways], at)


def _page_count(items: Sequence[Measured], first: Box, later: Box) -> float:
    waiting, count = deque(items), 0
    try:
        while waiting:
            list(next_page(waiting, later if count else first))
            count += 1
    except Misprint:
        return math.inf
    return count


def next_page(waiting: deque[Measured], body: Box) -> Iterator[tuple[Measured, float]]:
    """Take from the front of what is waiting until a page is full. Give each part and its top."""
    y, fresh = body.top, True
    while waiting:
        item = waiting[0]
        if fresh and item.between:
            waiting.popleft()
            continue
        top = y if fresh else y + item.before
        room = body.bottom - top + 0.001
        if item.keep_with_next and not fresh and _needed(waiting) > room:
            return
        # A table suits itself to the room even when it fits, since its rows may grow.
        divides = item.divide and (item.height > room or item.least is not None)
        part, rest = item.divide(room) if item.divide and divides else (item, None)
        if not part or part.height > room:
            if fresh:
                raise Misprint(message("misprint.too_tall", height=item.least or item.height))
            return
        part.after = item.after
        yield part, top
        y, fresh = top + part.height + item.after, False
        if rest:
            rest.after = item.after
            waiting[0] = rest
            return
        waiting.popleft()


def _needed(waiting: deque[Measured]) -> float:
    """Measure the first of what is waiting, with all that must stay on its page."""
    needed = waiting[0].height
    for kept, follower in pairwise(waiting):
        if not kept.keep_with_next:
            break
        needed += kept.after + follower.before + (follower.least or follower.height)
    return needed
