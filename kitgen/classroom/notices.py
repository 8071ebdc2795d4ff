"""Tell the host what a changed class list has changed."""

import json
from collections.abc import Iterator

from kitgen.classroom.classfile import Issue, Round
from kitgen.classroom.rounds import Change

MOST_LISTED = 20


def comings_and_goings(change: Change) -> Iterator[str]:
    was, now = (dict.fromkeys(p.name for p in c.pupils) for c in (change.before, change.now))
    joined, left = (
        [name for name in now if name not in was],
        [name for name in was if name not in now],
    )
    for verb, names in ("Joined", joined if was else []), ("Left", left):
        if names:
            yield (
                f"{verb}: "
                f"{', '.join(names[:MOST_LISTED])}{' and others' * (len(names) > MOST_LISTED)}."
            )
    for name in (*joined, *left):
        if (first := name.rpartition(" (")[0]) in was and first in now:
            yield (
                f"Pupils named {first} are told apart only by their order in the list, so check "
                "which has which sheet. An initial in the list would settle it."
            )


def new_pages(change: Change, planned: Round) -> Iterator[str]:
    def sheet(issue: Issue) -> object:
        return issue.group, issue.spare, tuple(issue.players), issue.deal.start

    if not change.old or json.dumps(change.old.options) != json.dumps(planned.options):
        return
    printed = set(map(sheet, change.old.issues))
    changed = [issue for issue in planned.issues if sheet(issue) not in printed]
    if 0 < len(changed) < min(MOST_LISTED, len(planned.issues)):
        pages = ", ".join(str(page + 1) for issue in changed for page in range(*issue.pages))
        yield f"If you have printed this round, the only new pages of records.pdf are: {pages}."
