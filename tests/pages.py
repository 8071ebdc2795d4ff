"""Open what kitgen wrote, and measure it."""

import itertools
import json
import re
import tomllib
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import cache
from pathlib import Path

import pdfplumber
import pypdfium2
from pdfminer.pdftypes import resolve1
from pypdf import PdfReader

from kitgen.kit.assemble import assemble
from kitgen.kit.single_kit import DealRequest, kit_contents
from kitgen.library.load import library, load, locate
from kitgen.printing.options import PrintOptions
from kitgen.wording.language import load_language

ENGLISH = load_language("en")
MM = 72 / 25.4
COLUMNS = "descending-colour-columns"
TOWER = "three-disk-tower"
# What a content stream holds. A string is matched whole, since its text may look like a path.
STRING = rb"\((?:\\.|[^\\)])*\)"
PATH_STEP = rb"(?:[-.\d][-.\d ]* (?:[mlc]|re)|[hSfB]\*?)(?:\s+|$)"
STRING_OR_PATH = re.compile(rb"(%b)|(?<!\S)(?:%b)+" % (STRING, PATH_STEP))


load_once = cache(load)


def load_shared(name):
    """Load a built-in game only once, since finding its rules' pictures is half of a kit's work."""
    return load_once(name) if name in library() else load(name)


def draw_sheet(name, sheet, **options):
    """Write one PDF of a game's usual kit, for a test that reads no other, and give its path."""
    kit = kit_contents(load_shared(name), name, DealRequest(), PrintOptions(**options))
    (part,) = [part for part in kit.plan if part.name == sheet]
    path = Path(f"{sheet}.pdf")
    path.write_bytes(assemble(replace(kit, plan=(part,))).pdfs[part].data)
    return path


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


@contextmanager
def open_lettering(pdf):
    """Open a PDF in pdfplumber without its lines and curves, which are most of the parsing."""
    with pdfplumber.open(pdf) as document:
        streams, resources = set(), []
        for page in document.pages:
            streams.update(map(resolve1, page.page_obj.contents))
            resources.append(page.page_obj.resources)
        while resources:
            named = resolve1(resolve1(resources.pop()).get("XObject", {}))
            forms = set(map(resolve1, named.values())) - streams
            streams |= forms
            resources += [form.get("Resources", {}) for form in forms]
        for stream in streams:
            stream.data = STRING_OR_PATH.sub(rb"\1", stream.get_data())
        yield document


def page_count(pdf):
    return len(PdfReader(pdf).pages)


def images(pdf, per_mm=2, most=None):
    with closing(pypdfium2.PdfDocument(pdf)) as document:
        pages = itertools.islice(document, most)  # opening a page parses all of it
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
                name = "".join(
                    sign["text"]
                    for sign in page.chars
                    if left <= sign["x1"] / MM and sign["x0"] / MM <= left + 20
                    if top <= sign["bottom"] / MM and sign["top"] / MM <= top + 13
                )
                names.append(name if re.fullmatch(r"\w+", name) else None)
            sheets.append(names)
    return sheets


SMALL_PUZZLES = [
    name for name in library() if "family" in tomllib.loads(locate(name).read_text("utf-8"))
]
CARD_GAMES = [name for name in library() if name not in SMALL_PUZZLES]
