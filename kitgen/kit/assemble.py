"""Draw every part of a plan, read each back, and describe them in kit.json."""

from collections.abc import Mapping
from dataclasses import asdict
from functools import partial
from typing import Any, NamedTuple, Protocol

from kitgen import progress
from kitgen.document.sections import Document
from kitgen.kit.print_job import count_job_pages, divide_job
from kitgen.printing.plan import PrintItem
from kitgen.puzzle.sheet import Part, PrintPlan, parts_within, print_item
from kitgen.render.read_back import read_back
from kitgen.render.writer import Pdf, write_book, write_job, write_pdf
from kitgen.storage.folders import MANIFEST, add_manifest


class Contents(Protocol):
    """A kit, a round, a booklet, stations or a report, before it is drawn."""

    @property
    def plan(self) -> PrintPlan: ...

    def given_to(self, part: Part, pages: Mapping[Part, int]) -> Any:
        """Give what a part's sheet is written from."""

    def describe(self, printed: list[dict[str, Any]]) -> dict[str, Any]:
        """Give the fields of kit.json, with this as its list of what to print."""


class BuiltFiles(NamedTuple):
    files: dict[str, bytes]  # with kit.json
    pdfs: Mapping[Part, Pdf]  # in the order of the plan

    @property
    def items(self) -> tuple[PrintItem, ...]:
        return tuple(print_item(part, pdf.pages) for part, pdf in self.pdfs.items())


def assemble(
    contents: Contents, copied: Mapping[Part, Pdf] | None = None, manifest: str = MANIFEST
) -> BuiltFiles:
    """Make the files. `copied` has the parts that need no drawing."""
    plan, drawn = contents.plan, dict(copied or {})
    pages = {part: drawn[part].pages if part in drawn else 1 for part in plan}
    # The guide lists the others' pages, and the print jobs hold it, so those come last.
    for part in sorted(plan, key=lambda part: (part.sheet.is_job, part.sheet.lists_parts)):
        progress.step("sheets", len(drawn), len(plan))
        while part not in drawn:
            pages |= {job: count_job_pages(job, pages) for job in plan if job.sheet.is_job}
            pdf = _draw_part(contents, part, drawn, pages)
            # A part that lists its own pages is drawn again if it is not as long as it says.
            if pdf.pages == pages[part] or not part.sheet.lists_parts:
                drawn[part] = pdf
            pages[part] = pdf.pages
    pdfs = {part: read_back(drawn[part]) for part in plan}
    files = {pdf.file: pdf.data for pdf in pdfs.values()}
    if any(part.options.preview for part in plan):
        # Only a preview needs the rasteriser, which is slow to import.
        from kitgen.render.preview import make_previews

        progress.step("previews")
        files |= make_previews(list(pdfs.values()))
    printed = [asdict(print_item(part, pdf.pages)) for part, pdf in pdfs.items()]
    return BuiltFiles(add_manifest(files, contents.describe(printed), manifest), pdfs)


def _draw_part(
    contents: Contents, part: Part, drawn: Mapping[Part, Pdf], pages: Mapping[Part, int]
) -> Pdf:
    given_to = partial(contents.given_to, pages=pages)
    written = part.sheet.write(given_to(part))
    if isinstance(written, Document):
        duplex = None if part.sheet.audience == "screen" else part.options.duplex or "one-sided"
        return write_pdf(part.file, written, duplex)
    if not part.sheet.is_job:
        return write_book(part.file, written, part.options.duplex, part.options.stapled)
    layouts = {held: drawn[held].documents for held in parts_within(part, contents.plan)}
    shares = divide_job(part, layouts, given_to)
    return write_job(part.file, written.title, written.style, shares, part.options.duplex)
