"""Tell the host what a run has changed in a class, and what it has not."""

from collections.abc import Iterator, Sequence

from kitgen.activity.level import Level
from kitgen.classroom.class_file import IssuedSheet, Pupil, Round
from kitgen.classroom.rounds import RoundUpdate
from kitgen.messages import MOST_LISTED, Message, message
from kitgen.printing.options import resolve_options
from kitgen.printing.plan import SheetKind, variant_name
from kitgen.wording.command_line import command_line
from kitgen.wording.language import DEFAULT_LANGUAGE


def comings_and_goings(before: Sequence[Pupil], after: Sequence[Pupil]) -> Iterator[Message]:
    was, now = ({pupil.name: pupil for pupil in pupils} for pupils in (before, after))
    joined, left = [name for name in now if name not in was], [n for n in was if n not in now]
    for code, names in ("class.joined", joined if was else []), ("class.left", left):
        if names:
            yield message(code, names=names)
    for name in (*joined, *left):
        if (first := name.rpartition(" (")[0]) in was and first in now:
            yield message("class.namesakes", name=first)
    if any(pupil.level for pupil in before) and not any(pupil.level for pupil in after):
        yield message("class.levels_lost")


def unmet_wishes(pupils: Sequence[Pupil], asked: Level | None) -> Iterator[Message]:
    if asked and (others := [p for p in pupils if p.level not in (None, asked)]):
        yield message("class.level_overridden", level=asked, count=len(others), total=len(pupils))
    if readers := [p.name for p in pupils if p.language not in (None, DEFAULT_LANGUAGE)]:
        yield message("class.english_only", names=readers)


def round_notices(update: RoundUpdate, issued: Round) -> Iterator[Message]:
    if issued.choices.same_deal and len(set(issued.levels.values())) > 1:
        yield message("class.one_level", level=issued.issues[0].deal.level)
    if update.old:
        yield from _replaced_deals(update, update.old, issued)
        yield from _new_pages(update.number, update.old, issued)


def _replaced_deals(update: RoundUpdate, old: Round, issued: Round) -> Iterator[Message]:
    """Say how to mark a sheet that was handed out before the round was built again."""
    now = {issue.deal.start for issue in issued.issues}
    if not (
        gone := list(dict.fromkeys(i.deal.name for i in old.issues if i.deal.start not in now))
    ):
        return
    if not issued.withdrawn:
        yield message("class.replaced_game", names=gone)
        return
    place = [update.folder.as_posix(), "--round", str(update.number)]
    words = ["kitgen", "reprint", *place, "--deal", str(gone[0]), "--out", f"deal-{gone[0]}"]
    yield message("class.replaced", number=update.number, names=gone, command=command_line(words))


def _new_pages(number: int, old: Round, issued: Round) -> Iterator[Message]:
    def table(past: Round, issue: IssuedSheet) -> tuple[int, str]:
        return issue.group, past.variants.get(issue.group, "")

    def sheet(past: Round, issue: IssuedSheet) -> object:
        return table(past, issue), issue.spare, tuple(issue.players), issue.deal.start

    if resolve_options(old.options) != resolve_options(issued.options):
        return
    printed = {sheet(old, issue) for issue in old.issues}
    changed = [issue for issue in issued.issues if sheet(issued, issue) not in printed]
    if not 0 < len(changed) < min(MOST_LISTED, len(issued.issues)):
        return
    for variant in sorted({table(issued, issue)[1] for issue in changed}):
        alike = [issue for issue in changed if table(issued, issue)[1] == variant]
        pages = [page + 1 for issue in alike for page in range(*issue.pages)]
        name = variant_name(SheetKind.RECORDS, variant)
        yield message("class.new_pages", number=number, name=name, pages=pages)
    equipped = {table(old, issue) for issue in old.issues}
    if new := [i.group for i in changed if i.group and table(issued, i) not in equipped]:
        yield message("class.new_tables", number=number, groups=new)
