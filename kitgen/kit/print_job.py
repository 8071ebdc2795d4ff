"""Gather a folder's parts into one print job, with copies expanded, table by table."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace

from kitgen.document.sections import Chapter, Document
from kitgen.families.cards.sheets.cards import first_sets
from kitgen.kit.contents import KitContents, sheet_for
from kitgen.printing.plan import Part, SheetKind, Table, parts_within
from kitgen.progress import Progress
from kitgen.wording.captions import deal_words, dotted, group_words, player_names
from kitgen.wording.language import load_language


def job_chapters(
    contents: KitContents, job: Part, guide: Document, progress: Progress
) -> Iterator[Chapter]:
    language, parts = load_language(job.language), parts_within(job, contents.plan)
    if job.sheet is SheetKind.HOSTS_JOB:
        for part in parts:
            is_guide = part.sheet is SheetKind.GUIDE
            document = guide if is_guide else sheet_for(contents, part, progress)
            yield Chapter(language.say(f"sheet.{part.sheet}"), [document])
        return
    shares = [_shared_out(contents, part, progress) for part in parts]
    for table in job.tables:
        names = player_names(language, table)[:3]
        title = dotted(group_words(language, table), *names) or deal_words(language, table)
        yield Chapter(title, [sheet for share in shares for sheet in share.get(table, ())])


def _shared_out(
    contents: KitContents, part: Part, progress: Progress
) -> Mapping[Table, list[Document]]:
    """Give each table its share of a part."""
    whole = sheet_for(contents, part, progress)
    sections = list(whole.sections)
    if part.sheet is SheetKind.RECORDS:
        shares = {table: [own] for table, own in zip(part.tables, sections, strict=True)}
    elif part.sheet is SheetKind.CARDS:
        # Sets share their sheets, to save paper, so a sheet goes with the first table on it.
        sets = first_sets(contents.activity.rules.deck, len(part.tables), part.options)
        shares = defaultdict(list)
        for number, page in enumerate(sections):
            shares[part.tables[sets[number * len(sets) // len(sections)]]].append(page)
    else:
        copies = Counter(part.tables[-part.copies :])
        return {
            table: [replace(whole, sections=sections)] * count for table, count in copies.items()
        }
    return {table: [replace(whole, sections=own)] for table, own in shares.items()}


def job_pages(job: Part, pages: Mapping[Part, int]) -> int:
    """Count a job's pages before it is drawn, since the guide within it must state them."""
    sides = 2 if job.options.duplex else 1
    parts = parts_within(job, tuple(pages))
    return sum(part.copies * sides * -(-pages[part] // sides) for part in parts)
