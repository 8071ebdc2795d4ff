"""Write the library as a static site, with a kit of each activity to download."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import tomli_w

from kitgen import progress
from kitgen.errors import BadInput, bad_input
from kitgen.kit.assemble import assemble
from kitgen.kit.contents import check_fit
from kitgen.kit.single_kit import DealRequest, kit_contents
from kitgen.library.load import library, load
from kitgen.messages import Message, choices, message
from kitgen.printing.options import PrintOptions
from kitgen.printing.plan import Origin
from kitgen.puzzle.game import Activity
from kitgen.site.maker.packing import make_trial_kit
from kitgen.site.maker.parts import pack_runtime
from kitgen.site.pages import Download, Entry, site_files
from kitgen.storage.files import explain_write_errors
from kitgen.storage.folders import (
    SITE_MANIFEST,
    add_manifest,
    check_site_destination,
    digest,
    listed_files,
    replace_folder,
)
from kitgen.storage.package_data import DEFAULT_LANGUAGE
from kitgen.wording.language import load_language

OFFERED_PAPERS = ("a4", "letter")
KEY_FILES = ("*/key.html", "*/key-kept-*.html", "*/*/host/key.pdf", "*/*/host/key-kept-*.pdf")


class SiteRequest(NamedTuple):
    out: Path
    activities: Sequence[str] = ()
    library: bool = True
    keys: bool | None = None  # None leaves them out, unless the maker is there to make them
    font: str | None = None
    maker: bool = False

    @property
    def has_keys(self) -> bool:
        return self.maker if self.keys is None else self.keys


def write_site(request: SiteRequest) -> list[Message]:
    names = dict.fromkeys([*(library() if request.library else []), *request.activities])
    if not names:
        raise bad_input("request.empty_site", field="no_library")
    if request.maker and not request.has_keys:
        raise bad_input("maker.no_keys", field="maker")
    check_site_destination(request.out)
    if not request.has_keys:
        _check_no_key_would_stay(request.out)
    activities = {name: load(name) for name in names}
    maker = pack_runtime() if request.maker else None
    if maker:
        make_trial_kit(maker)
    entries = [_entry(activity, name, request) for name, activity in activities.items()]
    progress.step("site")
    files = site_files(entries, load_language(DEFAULT_LANGUAGE), request.font, maker)
    files = add_manifest(files, {}, SITE_MANIFEST)
    notices = replace_folder(request.out, files, SITE_MANIFEST)
    return [*notices, *_unmatched(list(activities.values()))]


def _check_no_key_would_stay(out: Path) -> None:
    """An earlier site's keys are removed, but never one that someone has changed."""
    written = listed_files(out, SITE_MANIFEST)
    with explain_write_errors(out):
        keys = [path for pattern in KEY_FILES for path in sorted(out.glob(pattern))]
        as_written = {path: written.get(path.relative_to(out).as_posix()) for path in keys}
        changed = [path for path in keys if digest(path.read_bytes()) != as_written[path]]
    if changed:
        raise BadInput(*(message("site.key_left", field="out", path=path) for path in changed))


def _unmatched(activities: Sequence[Activity]) -> Iterator[Message]:
    known = dict.fromkeys([*library(), *(activity.name for activity in activities)])
    for activity in activities:
        for name in activity.related:
            if name not in known:
                fix = choices(name, known)
                yield message("site.unrelated", activity=activity.name, name=name, choices=fix)


def _entry(activity: Activity, name: str, request: SiteRequest) -> Entry:
    downloads = []
    for paper in OFFERED_PAPERS:
        options = PrintOptions(paper=paper, font=request.font, one_pdf=True)
        check_fit(activity.game, options, load_language(DEFAULT_LANGUAGE))
        contents = kit_contents(
            activity, name, DealRequest(), options, Origin.SITE, request.has_keys
        )
        for part, pdf in assemble(contents).pdfs.items():
            if part.sheet.is_job or part.sheet.audience == "host":
                downloads.append(Download(paper, part.sheet.name, pdf))
    (deal,) = contents.deals.values()
    own_file = None if name in library() else tomli_w.dumps(json.loads(activity.source)).encode()
    return Entry(activity, contents.lesson, deal if request.has_keys else None, downloads, own_file)
