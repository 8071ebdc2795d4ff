"""Gather a folder's parts into one print job, with copies expanded, table by table."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from math import ceil

from kitgen.document.sections import Bundle
from kitgen.printing.plan import Table
from kitgen.puzzle.sheet import ForPlayers, Part, Sheet, parts_within
from kitgen.render.operators import LaidOutDocument
from kitgen.wording.captions import deal_words, group_words, join_with_dots, player_names
from kitgen.wording.language import load_language


def _start_job(kit: ForPlayers) -> Bundle:
    """Title a job. Its folder's parts are added as it is assembled."""
    return Bundle(kit.make_document([]).title, kit.style, ())


PLAYERS_JOB = Sheet(
    "players-job",
    _start_job,
    is_wanted=lambda occasion: occasion.options.one_pdf,
    audience="players",
    is_handed_round=True,
    is_job=True,
)
HOSTS_JOB = replace(
    PLAYERS_JOB,
    name="hosts-job",
    audience="host",
    is_wanted=lambda occasion: occasion.hosts_options.one_pdf,
)


def divide_job(
    job: Part, layouts: Mapping[Part, Sequence[LaidOutDocument]], given_to: Callable[[Part], object]
) -> Iterator[tuple[str, list[LaidOutDocument]]]:
    """Give a job's chapters and their titles: by table where players keep one, or else by part."""
    language = load_language(job.language)
    if job.sheet.audience == "host" or not job.tables:
        for part, documents in layouts.items():
            title = join_with_dots(part.game, language.say(f"sheet.{part.sheet.name}"))
            yield title, [*documents] * part.copies
        return
    shares = [_share_out(part, layout, given_to(part)) for part, (layout,) in layouts.items()]
    for table in job.tables:
        names = player_names(language, table)[:3]
        title = join_with_dots(group_words(language, table), *names) or deal_words(language, table)
        yield title, [layout for share in shares for layout in share.get(_find_place(table), ())]


def _find_place(table: Table) -> object:
    """A pupil's own sheet goes to their table."""
    return (table.group, table.spare) if table.round else table


def _share_out(
    part: Part, whole: LaidOutDocument, given: object
) -> Mapping[object, list[LaidOutDocument]]:
    """Give each table its copies of a part, or its own pages."""
    if not part.sheet.page_owners:
        copies = Counter(part.tables[-part.copies :])
        return {_find_place(table): [whole] * count for table, count in copies.items()}
    owners, shares = part.sheet.page_owners(given), defaultdict(list)
    for number, section in enumerate(whole.sections):
        # With backs, there are two sections to each sheet of paper.
        owner = owners[number * len(owners) // len(whole.sections)]
        shares[_find_place(part.tables[owner])].append(section)
    return {place: [whole._replace(sections=own)] for place, own in shares.items()}


def count_job_pages(job: Part, pages: Mapping[Part, int]) -> int:
    """Count a job's pages before it is drawn, since the guide within it must state them."""
    sides = 2 if job.options.duplex else 1
    return sum(part.copies * sides * ceil(pages[part] / sides) for part in parts_within(job, pages))
