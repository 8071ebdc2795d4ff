"""Write the library as a static site, with a kit of each activity to download."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from kitgen.activity.load import library, load
from kitgen.activity.model import Activity
from kitgen.errors import BadInput
from kitgen.kit.assemble import assemble
from kitgen.kit.preflight import check_fit
from kitgen.kit.single_kit import DealRequest, kit_contents
from kitgen.messages import Message, choices, message
from kitgen.printing.options import PrintOptions
from kitgen.progress import Progress
from kitgen.site.maker.parts import runtime
from kitgen.site.pages import Download, Entry, site_files
from kitgen.storage.kit_folders import check_destination
from kitgen.storage.languages import DEFAULT_LANGUAGE
from kitgen.storage.manifest import with_manifest
from kitgen.storage.replace import replace_folder
from kitgen.storage.toml_file import toml_text
from kitgen.wording.language import load_language

SITE_MANIFEST = "site.json"
OFFERED_PAPERS = ("a4", "letter")


@dataclass(frozen=True)
class SiteRequest:
    out: Path
    activities: Sequence[str] = ()
    library: bool = True
    keys: bool = True
    font: str | None = None
    maker: bool = False


@dataclass(frozen=True)
class WrittenSite:
    index: Path
    notices: tuple[Message, ...]


def write_site(request: SiteRequest, progress: Progress) -> WrittenSite:
    names = dict.fromkeys([*(library() if request.library else []), *request.activities])
    if not names:
        raise BadInput(message("request.empty_site", field="no_library"))
    if request.maker and not request.keys:
        raise BadInput(message("maker.no_keys", field="maker"))
    check_destination(request.out)
    activities = {name: load(name) for name in names}
    maker = runtime(progress) if request.maker else None
    entries = [_entry(activity, name, request, progress) for name, activity in activities.items()]
    progress.step("site")
    files = site_files(entries, load_language(DEFAULT_LANGUAGE), request.font, maker, progress)
    files = with_manifest(files, {}, SITE_MANIFEST)
    notices = replace_folder(request.out, files, SITE_MANIFEST, progress)
    notices += _unmatched(list(activities.values()))
    if not request.keys:
        left = sorted([*request.out.glob("*/key*.html"), *request.out.glob("*/*/host/key*.pdf")])
        notices += [message("site.key_left", path=path) for path in left]
    return WrittenSite(request.out / "index.html", tuple(notices))


def _unmatched(activities: Sequence[Activity]) -> Iterator[Message]:
    known = dict.fromkeys([*library(), *(activity.name for activity in activities)])
    for activity in activities:
        for name in activity.related:
            if name not in known:
                fix = choices(name, known)
                yield message("site.unrelated", activity=activity.name, name=name, choices=fix)


def _entry(activity: Activity, name: str, request: SiteRequest, progress: Progress) -> Entry:
    downloads = []
    for paper in OFFERED_PAPERS:
        options = PrintOptions(paper=paper, font=request.font)
        check_fit(activity.game, options, load_language(DEFAULT_LANGUAGE))
        contents = kit_contents(
            activity, name, DealRequest(), options, progress, with_key=request.keys
        )
        pdfs = assemble(contents, progress).pdfs
        downloads += [Download(paper, part.sheet, pdf) for part, pdf in pdfs.items()]
    (deal,) = contents.deals.values()
    own_file = None if name in library() else toml_text(json.loads(activity.source)).encode()
    return Entry(activity, contents.lesson, deal if request.keys else None, downloads, own_file)
