"""Open what kitgen wrote, and measure it."""

import itertools
import json
import re
from contextlib import closing
from pathlib import Path

import pdfplumber
import pypdfium2
from pypdf import PdfReader

from kitgen.progress import Progress
from kitgen.wording.language import load_language

SILENT = Progress()
ENGLISH = load_language("en")
MM = 72 / 25.4
COLUMNS = "descending-colour-columns"
TOWER = "three-disk-tower"


def kit_json(folder):
    return json.loads(Path(folder, "host", "kit.json").read_text(encoding="utf-8"))


def snapshot(folder):
    files = sorted(path for path in Path(folder).rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def page_texts(pdf):
    with closing(pypdfium2.PdfDocument(pdf)) as document:
        return [" ".join(page.get_textpage().get_text_range().split()) for page in document]


def text_of(pdf):
    return " ".join(page_texts(pdf))


def page_count(pdf):
    return len(PdfReader(pdf).pages)


def images(pdf, per_mm=2, most=None):
    with closing(pypdfium2.PdfDocument(pdf)) as document:
        pages = list(document)[:most]
        return [page.render(scale=per_mm / MM).to_pil().convert("RGB") for page in pages]


def ink_box(image):
    return image.convert("L").point(lambda grey: 255 * (grey < 250)).getbbox()


def cut_cells(page):
    """Find the cards on a pdfplumber page from its long cut lines, in millimetres."""
    upright = [line for line in page.lines if line["width"] < 0.01 and line["height"] > 51 * MM]
    xs = sorted({round(line["x0"] / MM, 2) for line in upright})
    level = [line for line in page.lines if line["width"] / MM >= xs[-1] - xs[0] - 0.1]
    ys = sorted({round(line["top"] / MM, 2) for line in level})
    return [
        (left, top, right, bottom)
        for top, bottom in itertools.pairwise(ys)
        for left, right in itertools.pairwise(xs)
    ]


def printed_cards(pdf):
    """Read, for each sheet and cell, the card whose index is in its top left corner."""
    sheets = []
    with pdfplumber.open(pdf) as document:
        for page in document.pages:
            names = []
            for left, top, _, _ in cut_cells(page):
                corner = page.crop((left * MM, top * MM, (left + 20) * MM, (top + 13) * MM))
                name = "".join(sign["text"] for sign in corner.chars)
                names.append(name if re.fullmatch(r"\w+", name) else None)
            sheets.append(names)
    return sheets
