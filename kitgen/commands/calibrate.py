"""Make the sheet that shows a printer's scale, flip and offset."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from kitgen.errors import bad_input
from kitgen.messages import Message
from kitgen.printing.options import resolve_options
from kitgen.printing.settings import read_settings, settings_used
from kitgen.render.read_back import read_back
from kitgen.render.stored_pdfs import read_title
from kitgen.render.writer import write_pdf
from kitgen.sheets.calibration import calibration_sheet
from kitgen.storage.files import explain_write_errors, replace_file
from kitgen.storage.package_data import language_codes
from kitgen.wording.language import load_language

_USED = ("paper", "language")


class WrittenCalibration(NamedTuple):
    file: Path
    paper: str
    settings_used: Message | None


def calibrate(out: Path, given: Mapping[str, object]) -> WrittenCalibration:
    """Write to a file or into a folder. Of the options `given`, the paper and language count."""
    settings = {name: value for name, value in read_settings().items() if name in _USED}
    options = resolve_options(settings, given)
    sheet = calibration_sheet(options.paper_size, load_language(options.language))
    # It is there to find out how the printer flips, so it asks for no flip.
    pdf = read_back(write_pdf("calibration.pdf", sheet, None))
    with explain_write_errors(out):
        if out.is_dir():
            out /= pdf.file
        if out.exists() and out.stat().st_size and not _is_a_calibration(out):
            raise bad_input("folder.not_a_calibration", field="out", path=out)
        replace_file(out, pdf.data)
    return WrittenCalibration(out, options.paper, settings_used(settings, given, options))


def _is_a_calibration(file: Path) -> bool:
    title = read_title(file.read_bytes())
    return any(title == load_language(code).say("calibrate.title") for code in language_codes())
