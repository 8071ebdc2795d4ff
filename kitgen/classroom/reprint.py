"""Make one pupil's sheet again, exactly as it was issued."""

import difflib
import json
from contextlib import suppress
from pathlib import Path

from kitgen.api import Kit
from kitgen.classroom.classfile import (
    Issue,
    Round,
    activity_of,
    restored_deal,
    seat_of,
)
from kitgen.classroom.commit import settled_class
from kitgen.classroom.people import tidied
from kitgen.errors import BadInput, quoted
from kitgen.folders import CLASS_FILE, MANIFEST, check_destination, round_folder
from kitgen.folding import folded
from kitgen.kit import description, records, with_manifest
from kitgen.locks import locked
from kitgen.options import PrintOptions, layered
from kitgen.printlist import RECORDS, print_item
from kitgen.publish import digest, publish, writing
from kitgen.render.look import hosts_look
from kitgen.render.readback import copy_pages, read_back
from kitgen.render.sheets.key import key_pdf


def reprint(
    folder: Path, player: str, number: int | None, out: Path, font: str | None = None
) -> tuple[Kit, PrintOptions]:
    stored = None
    if folder.is_dir():
        with writing(folder), locked(folder):
            stored = settled_class(folder)
    if not stored:
        raise BadInput(f"{folder} has no {CLASS_FILE}. Give the folder that kitgen class wrote.")
    number = len(stored.rounds) if number is None else number
    if not 1 <= number <= len(stored.rounds):
        raise BadInput(f"There is no round {number}. Give --round from 1 to {len(stored.rounds)}.")
    _check_out(out)
    past = stored.rounds[number - 1]
    issue = _find(stored.rounds, number, player)
    activity, options = (
        activity_of(folder, past),
        layered(past.options, {"font": font} if font else {}),
    )
    dealt = [(seat_of(issue, number), restored_deal(folder, activity.rules, issue.deal))]
    notices, sheet = [], None
    with suppress(OSError, IndexError):
        data = (round_folder(folder, number) / RECORDS).read_bytes()
        if digest(data) == past.records and range(*issue.pages):
            sheet = copy_pages(data, range(*issue.pages), RECORDS)
    if not sheet:
        notices.append(
            f"Round {number}'s records.pdf is gone or changed, so the sheet was drawn again."
        )
        sheet = records(activity, options, dealt)
    pdfs = [
        read_back(sheet),
        read_back(key_pdf(activity, dealt, hosts_look(options), options.sheet)),
    ]
    items = tuple(print_item(options, pdf.file, pdf.pages, 1) for pdf in pdfs)
    example = restored_deal(folder, activity.rules, past.example)
    about = description(activity, example, dealt, items) | {"reprint": True}
    notices += publish(out, with_manifest({pdf.file: pdf.data for pdf in pdfs}, about), MANIFEST)
    return Kit(out, items, (issue.deal.name,), tuple(notices)), options


def _check_out(out: Path) -> None:
    check_destination(out)
    with suppress(OSError, ValueError, AttributeError):
        if not json.loads((out / MANIFEST).read_bytes()).get("reprint"):
            raise BadInput(
                f"{out} holds a whole kit, which one sheet must not replace. Choose another --out."
            )


def _find(rounds: list[Round], number: int, player: str) -> Issue:
    """Take the name as printed, or in any case and without accents if only one pupil fits."""
    issues = rounds[number - 1].issues
    sheets = {f"Spare {issue.spare}": issue for issue in issues if issue.spare}
    sheets |= {name: issue for issue in issues for name in issue.players}
    player = tidied(player)
    if player in sheets:
        return sheets[player]
    wanted = folded(player)
    alike = [
        name for name in sheets if wanted in (folded(name), folded(name.removeprefix("Player ")))
    ]
    if len(alike) == 1:
        return sheets[alike[0]]
    others = [
        str(n) for n, past in enumerate(rounds, 1) if any(player in i.players for i in past.issues)
    ]
    plain = {folded(name): name for name in sheets}
    close = [plain[name] for name in difflib.get_close_matches(wanted, plain, n=3)]
    close = list(
        dict.fromkeys(
            [*alike, *close, *(plain[name] for name in plain if wanted and wanted in name)]
        )
    )
    if others:
        mend = f"That pupil is in round {', '.join(others)}: give --round."
    elif close:
        mend = f"Did you mean {' or '.join(map(quoted, close[:4]))}?"
    else:
        mend = "The round's host/groups.pdf lists the names."
    raise BadInput(f"Round {number} has no player {quoted(player)}. {mend}")
