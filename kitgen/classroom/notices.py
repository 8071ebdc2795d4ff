"""Tell the host what a run has changed in a class, and what it has not."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from kitgen.activity.level import Level
from kitgen.classroom.class_file import IssuedSheet, Pupil, Round, seat_of
from kitgen.classroom.rounds import RoundUpdate
from kitgen.messages import MOST_LISTED, Message, message
from kitgen.printing.options import resolve_options
from kitgen.printing.plan import REUSABLE, PrintPlan, SheetKind, variant_name
from kitgen.storage.languages import DEFAULT_LANGUAGE
from kitgen.wording.captions import group_words
from kitgen.wording.command_line import command_line
from kitgen.wording.language import load_language


def comings_and_goings(before: Sequence[Pupil], after: Sequence[Pupil]) -> Iterator[Message]:
    was, now = ({pupil.name: pupil for pupil in pupils} for pupils in (before, after))
    joined, left = [name for name in now if name not in was], [n for n in was if n not in now]
    for code, names in ("class.joined", joined if was else []), ("class.left", left):
        if names:
            yield message(code, names=names)
    for name in (*joined, *left):
        if (first := name.rpartition(" (")[0]) in was and first in now:
            yield message("class.namesakes", name=first)
    named = {name for pupil in before for name in pupil.apart}
    needy = [n for n in left if n in named or was[n].apart or was[n].group or was[n].print]
    if needy and joined:
        yield message("class.needs_lost", names=needy)
    if any(pupil.level for pupil in before) and not any(pupil.level for pupil in after):
        yield message("class.levels_lost")


def unmet_wishes(pupils: Sequence[Pupil], asked: Level | None) -> Iterator[Message]:
    if asked and (others := [p for p in pupils if p.level not in (None, asked)]):
        yield message("class.level_overridden", level=asked, count=len(others), total=len(pupils))


def round_notices(update: RoundUpdate, issued: Round, plan: PrintPlan) -> Iterator[Message]:
    alone = [sheet.players[0] for sheet in issued.issues if len(sheet.players) == 1]
    if alone and issued.choices.group_size > 2:
        yield message("class.alone", names=alone)
    if issued.choices.same_deal and len(set(issued.levels.values())) > 1:
        yield message("class.one_level", level=issued.issues[0].deal.level)
    if update.old:
        yield from _replaced_deals(update, update.old, issued)
        yield from _new_pages(update.number, update.old, issued, plan)
        yield from _new_readers(update.number, update.old, plan)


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


def _new_pages(number: int, old: Round, issued: Round, plan: PrintPlan) -> Iterator[Message]:
    def table(past: Round, issue: IssuedSheet) -> tuple[int, str]:
        return issue.group, past.variants.get(issue.group, "")

    def sheet(past: Round, issue: IssuedSheet) -> object:
        seat = seat_of(past, issue, number)
        return replace(seat, languages=()), seat.own_language, issue.deal.start

    if resolve_options(old.options) != resolve_options(issued.options):
        return
    language = load_language(DEFAULT_LANGUAGE)
    printed = {sheet(old, issue) for issue in old.issues}
    changed = [issue for issue in issued.issues if sheet(issued, issue) not in printed]
    if len(changed) >= min(MOST_LISTED, len(issued.issues)):
        yield message("class.all_new_pages", number=number)
        return
    variants = {id(issue): seat_of(issued, issue, number).record_variant for issue in changed}
    for variant in sorted(set(variants.values())):
        alike = [issue for issue in changed if variants[id(issue)] == variant]
        pages = [page + 1 for issue in alike for page in range(*issue.pages)]
        name = variant_name(SheetKind.RECORDS, variant)
        tables = [group_words(language, seat_of(issued, issue, number)) for issue in alike]
        yield message("class.new_pages", number=number, name=name, pages=pages, tables=tables)
    equipped = {table(old, issue) for issue in old.issues}
    short = {
        (s.group, s.variant) for p in plan if p.sheet in REUSABLE and p.copies for s in p.seats
    }
    if new := sorted(group for group, _ in short - equipped):
        yield message("class.new_tables", number=number, groups=new)


def _new_readers(number: int, old: Round, plan: PrintPlan) -> Iterator[Message]:
    for part in plan:
        if part.sheet is SheetKind.RULES and part.is_in_own_language and part.copies:
            readers = (n for s in part.seats for n, code in s.languages if code == part.language)
            if new := [n for n in dict.fromkeys(readers) if old.languages.get(n) != part.language]:
                yield message("class.new_readers", number=number, name=part.name, pupils=new)
