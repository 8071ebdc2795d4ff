"""One PDF: its pages, their headings, and the proof that everything on them has its own place."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice, pairwise

from reportlab.platypus import Flowable

from kitgen.geometry.paper import MARGIN, Box, Size
from kitgen.render.furniture import Heading, footer, masthead
from kitgen.render.lettering import text
from kitgen.render.look import Look
from kitgen.render.picture import POINT, Picture, Put
from kitgen.render.press import Misprint, Press
from kitgen.render.prose import Bookmark
from kitgen.wording.phrases import label

SIDE = 14.0  # the margins of a page of text
TOP = 11.0
FOOT = 8.0


@dataclass(frozen=True)
class Pdf:
    file: str  # such as "players/rules.pdf"
    data: bytes
    pages: int
    spans: tuple[range, ...] = ()  # of record sheets: each seat's pages, counted from 0


class Document:
    def __init__(self, file: str, title: str, look: Look, paper: Size) -> None:
        self.file, self.look, self.paper = file, look, paper
        self.width = paper.width - 2 * SIDE
        self.pages = 0
        self._press = Press(title, look)
        self._size = paper
        self._taken: list[tuple[str, Box]] = []
        self._heading: Heading | None = None
        self._first_page = 1
        self._top = self._y = self._bottom = 0.0

    @contextmanager
    def _proving(self) -> Iterator[None]:
        try:
            yield
        except Misprint as error:
            raise Misprint(
                f"{self.file}, page {self.pages}: {error}. "
                "Shorten the text, or choose larger paper or another card size."
            ) from None

    def page(self, bookmark: str | None = None, landscape: bool = False) -> None:
        if self.pages:
            self._press.showPage()
        self.pages += 1
        self._size, self._taken = self.paper.turned() if landscape else self.paper, []
        self._press.setPageSize((self._size.width / POINT, self._size.height / POINT))
        if bookmark:
            self.bookmark(bookmark)

    def bookmark(self, words: str) -> None:
        key = f"{self.pages}:{len(self._taken)}"
        self._press.bookmarkPage(key)
        self._press.addOutlineEntry(words, key)

    def _claim(self, what: str, box: Box, ink: Box) -> None:
        if not Box(0, 0, *self._size).grown(0.001 - MARGIN).holds(ink):
            raise Misprint(f"{what} comes within {MARGIN:g} mm of the paper's edge")
        for other, taken in self._taken:
            if box.grown(-0.01).overlaps(taken):
                raise Misprint(f"{what} overlaps {other}")
        self._taken.append((what, box))

    def put(self, what: str, put: Put, claims: Sequence[Box] | None = None) -> None:
        """Draw a picture, which claims its whole box, or only the boxes given."""
        with self._proving():
            ink = put.placed(put.picture.ink)
            for box in [put.placed(put.picture.box)] if claims is None else claims:
                self._claim(what, box, ink)
            self._press.paint(put, self._size.height / POINT)

    def sheet(self, heading: Heading, bookmark: str | None = None) -> None:
        """Start a page of text. What overflows it goes on under a smaller heading."""
        self._heading, self._first_page = heading, self.pages + 1
        self._open(bookmark)

    def _open(self, bookmark: str | None) -> None:
        assert self._heading
        self.page(bookmark)
        number = self.pages - self._first_page + 1
        head = masthead(self.look, self._heading, self.width, number > 1)
        self.put("the heading", Put(head, SIDE, TOP))
        foot = footer(self.look, self._heading.foot, self.width, number)
        self._bottom = self.paper.height - FOOT - foot.height
        self.put("the footer", Put(foot, SIDE, self._bottom))
        self._top = self._y = TOP + head.height

    def turn_over(self) -> None:
        self._open(None)

    @property
    def room(self) -> float:
        """The height left on this page of text."""
        return self._bottom - self._y

    def one_page(
        self, write: Callable[[float], Iterable[Flowable]], sizes: Sequence[float]
    ) -> list[Flowable] | None:
        """Write at the first of these falling type sizes that fits the page, if any does."""
        ceiling = sizes[0]
        for size in sizes:
            if size <= max(ceiling, sizes[-1]):
                story = list(write(size))
                spaces = sum(f.getSpaceBefore() + f.getSpaceAfter() for f in story) * POINT
                excess = (sum(map(self._measure, story)) + spaces) / self.room
                if excess <= 1:
                    return story
                # Height grows a little faster than type size, so a miss says how far to jump.
                ceiling = size / excess**0.6
        return None

    def _measure(self, flowable: Flowable) -> float:
        return flowable.wrapOn(self._press, self.width / POINT, 1e6)[1] * POINT

    def flow(self, flowables: Iterable[Flowable]) -> None:
        """Set text down the page, turning over as needed."""
        waiting = deque(flowables)
        fresh = self._y == self._top
        while waiting:
            flowable = waiting.popleft()
            self._y += 0 if fresh else flowable.getSpaceBefore() * POINT
            height = needed = self._measure(flowable)
            for kept, follower in pairwise((flowable, *islice(waiting, 6))):
                if fresh or not kept.getKeepWithNext():
                    break
                gap = kept.getSpaceAfter() + follower.getSpaceBefore()
                needed += gap * POINT + self._measure(follower)
            if needed <= self.room + 0.001:
                self._set(flowable, height)
                fresh = False
                continue
            parts = flowable.splitOn(self._press, self.width / POINT, self.room / POINT)
            if len(parts) > 1 and height == needed:
                waiting.extendleft(reversed(parts))
                continue
            if fresh:
                with self._proving():
                    raise Misprint(f"a part {height:.0f} mm tall does not fit the page")
            self.turn_over()
            waiting.appendleft(flowable)
            fresh = True

    def _set(self, flowable: Flowable, height: float) -> None:
        box = Box(SIDE, self._y, SIDE + self.width, self._y + height)
        with self._proving():
            self._claim("the text", box, box)
            flowable.drawOn(self._press, SIDE / POINT, (self._size.height - box.bottom) / POINT)
        if isinstance(flowable, Bookmark):
            self.bookmark(flowable.words)
        self._y = box.bottom + flowable.getSpaceAfter() * POINT

    def blank_back(self, landscape: bool = False) -> None:
        """Fill the back of a sheet, so that two-sided printing starts the next on its own."""
        if self.pages % 2:
            self.page(landscape=landscape)
            x, y = Box(0, 0, *self._size).centre
            note = text(self.look, label("sheet.blank"), x, y, 9, self.look.quiet, align=0.5)
            self.put("a note", Put(Picture(*self._size, [note]), 0, 0))

    def finish(self) -> Pdf:
        self._press.showPage()
        return Pdf(self.file, self._press.pdf(), self.pages)
