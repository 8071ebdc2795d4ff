"""Draw every part of a plan, read each back, and describe them in kit.json."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass

from kitgen.document.sections import Document
from kitgen.families.cards.notation import layout_text
from kitgen.kit.contents import KitContents, sheet_for
from kitgen.kit.print_job import job_chapters, job_pages
from kitgen.printing.plan import JOBS, Part, PrintItem, SheetKind, print_item
from kitgen.progress import Progress
from kitgen.puzzle.deal_json import deal_json, example_json
from kitgen.render.read_back import read_back
from kitgen.render.writer import Pdf, write_job, write_pdf
from kitgen.sheets.guide import AboutKit, guide_sheet
from kitgen.sheets.titles import sheet_title
from kitgen.solve.survey import odds_of
from kitgen.storage.kit_folders import MANIFEST
from kitgen.storage.manifest import with_manifest


@dataclass(frozen=True)
class BuiltFiles:
    files: dict[str, bytes]  # with kit.json
    pdfs: Mapping[Part, Pdf]  # in the order of the plan

    @property
    def items(self) -> tuple[PrintItem, ...]:
        return tuple(print_item(part, pdf.pages) for part, pdf in self.pdfs.items())


def assemble(
    contents: KitContents, progress: Progress, copied: Mapping[Part, Pdf] | None = None
) -> BuiltFiles:
    """Make a kit's files. `copied` has the parts that need no drawing."""
    plan, drawn = contents.plan, dict(copied or {})
    # The guide lists the others' pages, and the print jobs hold it, so those come last.
    guides, jobs = ([p for p in plan if p.sheet in kinds] for kinds in ([SheetKind.GUIDE], JOBS))
    for part in plan:
        progress.step("sheets", len(drawn), len(plan))
        if part not in (*drawn, *guides, *jobs):
            drawn[part] = _written(part, sheet_for(contents, part, progress), progress)
    for part in guides:
        guide, drawn[part] = _guide(contents, part, drawn, progress)
    for job in jobs:
        progress.step("sheets", len(drawn), len(plan))
        title = sheet_title(
            guide.style,
            contents.translated[job.language][0].game,
            guide.style.language.say(f"sheet.{job.sheet}"),
        )
        chapters = job_chapters(contents, job, guide, progress)
        drawn[job] = write_job(job.file, title, guide.style, chapters, job.options.duplex, progress)
    pdfs = {part: read_back(drawn[part], progress) for part in plan}
    files = {pdf.file: pdf.data for pdf in pdfs.values()}
    if any(part.options.preview for part in plan):
        # Only a preview needs the rasteriser, which is slow to import.
        from kitgen.render.preview import previews

        progress.step("previews")
        files |= previews(list(pdfs.values()), progress)
    rules, example = contents.activity.rules, contents.example
    description = {
        "activity": contents.activity.name,
        **(contents.recipe.json if contents.recipe else {}),
        "print": [asdict(print_item(part, pdf.pages)) for part, pdf in pdfs.items()],
        "example": example_json(rules, example),
        "deals": [deal_json(rules, deal, table.players) for table, deal in contents.deals.items()],
    }
    marks = {"reprint": True} if contents.is_reprint else {}
    return BuiltFiles(with_manifest(files, description | marks, MANIFEST), pdfs)


def _written(part: Part, sheet: Document, progress: Progress) -> Pdf:
    duplex = None if part.sheet is SheetKind.SLIDES else part.options.duplex or "one-sided"
    return write_pdf(part.file, sheet, duplex, progress)


def _guide(
    contents: KitContents, guide: Part, others: Mapping[Part, Pdf], progress: Progress
) -> tuple[Document, Pdf]:
    """Draw the guide, and again if it is not as long as it says that it is."""
    pages = {part: others[part].pages if part in others else 1 for part in contents.plan}
    activity, language = contents.translated[guide.language]
    odds = odds_of(contents.activity, progress) if guide.options.own_cards else None
    layout = next((layout_text(d.start) for d in contents.deals.values() if not d.name), "")
    about = AboutKit(
        contents.lesson.start,
        contents.unusual_example,
        contents.origin,
        contents.command,
        layout,
        odds,
    )
    while True:
        pages |= {job: job_pages(job, pages) for job in pages if job.sheet in JOBS}
        items = {part: print_item(part, count) for part, count in pages.items()}
        sheet = guide_sheet(activity, items, about, guide.options, language)
        if (pdf := _written(guide, sheet, progress)).pages == pages[guide]:
            return sheet, pdf
        pages[guide] = pdf.pages
