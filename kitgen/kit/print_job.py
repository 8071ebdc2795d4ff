"""Gather a folder's parts into one print job, with copies expanded, table by table."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from math import ceil

from kitgen.document.sections import Chapter, Document
from kitgen.printing.plan import Table
from kitgen.puzzle.sheet import Part, parts_within
from kitgen.wording.captions import deal_words, group_words, join_with_dots, player_names
from kitgen.wording.language import load_language


def job_chapters(job: Part, parts: Mapping[Part, object]) -> Iterator[Chapter]:
    """Divide a job by part for the host, and by table for the players.

    `parts` has what each of them is written from.
    """
    language = load_language(job.language)
    if job.sheet.audience == "host":
        for part, given in parts.items():
            yield Chapter(language.say(f"sheet.{part.sheet.name}"), [_write(part, given)])
        return
    shares = [_share_out(part, given) for part, given in parts.items()]
    for table in job.tables:
        names = player_names(language, table)[:3]
        title = join_with_dots(group_words(language, table), *names) or deal_words(language, table)
        yield Chapter(title, [sheet for share in shares for sheet in share.get(table, ())])


def _write(part: Part, given: object) -> Document:
    document = part.sheet.write(given)
    assert isinstance(document, Document)
    return document


def _share_out(part: Part, given: object) -> Mapping[Table, list[Document]]:
    """Give each table its copies of a part, or its own pages."""
    whole = _write(part, given)
    sections = list(whole.sections)
    if not part.sheet.page_owners:
        copies = Counter(part.tables[-part.copies :])
        return {table: [replace(whole, sections=sections)] * n for table, n in copies.items()}
    owners, shares = part.sheet.page_owners(given), defaultdict(list)
    for number, section in enumerate(sections):
        # With backs, there are two sections to each sheet of paper.
        shares[part.tables[owners[number * len(owners) // len(sections)]]].append(section)
    return {table: [replace(whole, sections=own)] for table, own in shares.items()}


def count_job_pages(job: Part, pages: Mapping[Part, int]) -> int:
    """Count a job's pages before it is drawn, since the guide within it must state them."""
    sides = 2 if job.options.duplex else 1
    return sum(part.copies * sides * ceil(pages[part] / sides) for part in parts_within(job, pages))
