"""Report on a class's marks. This changes nothing in the class."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from kitgen.classroom.class_folder import open_class
from kitgen.classroom.reading import naming_class_file
from kitgen.classroom.round import restore_options
from kitgen.commands.store_kit import WrittenKit
from kitgen.errors import bad_input
from kitgen.kit.assemble import assemble
from kitgen.kit.contents import check_names
from kitgen.kit.plan import plan_parts
from kitgen.markbook.certificates import CERTIFICATES
from kitgen.markbook.class_report import CLASS_REPORT
from kitgen.markbook.report import Report, make_report
from kitgen.markbook.slips import SLIPS
from kitgen.markbook.take_home import Summaries, summarise_pupils
from kitgen.messages import message
from kitgen.puzzle.sheet import Occasion, Part, PrintPlan
from kitgen.storage.folders import REPORT_MANIFEST, check_destination, replace_folder


class _Contents(NamedTuple):
    report: Report

    @property
    def plan(self) -> PrintPlan:
        return plan_parts((CLASS_REPORT, SLIPS, CERTIFICATES), Occasion((), self.report.options))

    def given_to(self, part: Part, pages: Mapping[Part, int]) -> Report | Summaries:
        return self.report if part.sheet is CLASS_REPORT else summarise_pupils(self.report)

    def describe(self, printed: list[dict[str, Any]]) -> dict[str, Any]:
        return {"print": printed, **self.report.json}


def write_report(folder: Path, out: Path) -> tuple[WrittenKit, Report]:
    stored = open_class(folder)
    check_destination(out)
    latest = stored.rounds[-1].options if stored.rounds else {}
    options = replace(restore_options(folder, latest, stored.options), one_pdf=False, duplex=None)
    with naming_class_file(folder):
        report = make_report(stored, options)
    if not report.pupils:
        raise bad_input("class.nobody", field="roster")
    check_names([each.pupil.name for each in report.pupils], options.font)
    built = assemble(_Contents(report), manifest=REPORT_MANIFEST)
    notices = replace_folder(out, built.files, REPORT_MANIFEST)
    if not report.rounds:
        notices.append(message("report.nothing_marked"))
    holds = message("report.holds", count=len(report.pupils))
    return WrittenKit(out, built.items, (), options, tuple(notices), holds=holds), report
