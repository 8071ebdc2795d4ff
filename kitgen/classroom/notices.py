"""Tell the host what a changed class list has changed."""

import json
from collections.abc import Iterator, Sequence

from kitgen.activity.level import Level
from kitgen.classroom.class_file import IssuedSheet, Pupil, Round
from kitgen.classroom.rounds import ClassUpdate
from kitgen.messages import MOST_LISTED, Message, message
from kitgen.wording.command_line import command_line


def comings_and_goings(update: ClassUpdate) -> Iterator[Message]:
    was, now = (dict.fromkeys(p.name for p in c.pupils) for c in (update.before, update.now))
    joined, left = (
        [name for name in now if name not in was],
        [name for name in was if name not in now],
    )
    for code, names in ("class.joined", joined if was else []), ("class.left", left):
        if names:
            yield message(code, names=names)
    for name in (*joined, *left):
        if (first := name.rpartition(" (")[0]) in was and first in now:
            yield message("class.namesakes", name=first)


def replaced_deals(update: ClassUpdate, issued: Round) -> Iterator[Message]:
    """Say how to mark a sheet that was handed out before the round was built again."""
    now = {issue.deal.start for issue in issued.issues}
    was = update.old.issues if update.old else []
    if not (gone := list(dict.fromkeys(i.deal.name for i in was if i.deal.start not in now))):
        return
    if not issued.withdrawn:
        yield message("class.replaced_game", names=gone)
        return
    place = [update.folder.as_posix(), "--round", str(update.number)]
    words = ["kitgen", "reprint", *place, "--deal", str(gone[0]), "--out", f"deal-{gone[0]}"]
    yield message("class.replaced", names=gone, command=command_line(words))


def overridden_level(pupils: Sequence[Pupil], asked: Level | None) -> Iterator[Message]:
    if asked and (others := [p for p in pupils if p.level not in (None, asked)]):
        yield message("class.level_overridden", level=asked, count=len(others), total=len(pupils))


def new_pages(update: ClassUpdate, issued: Round) -> Iterator[Message]:
    def sheet(issue: IssuedSheet) -> object:
        return issue.group, issue.spare, tuple(issue.players), issue.deal.start

    if not update.old or json.dumps(update.old.options) != json.dumps(issued.options):
        return
    printed = set(map(sheet, update.old.issues))
    changed = [issue for issue in issued.issues if sheet(issue) not in printed]
    if 0 < len(changed) < min(MOST_LISTED, len(issued.issues)):
        pages = [page + 1 for issue in changed for page in range(*issue.pages)]
        yield message("class.new_pages", pages=pages)
