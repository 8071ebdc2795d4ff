"""Measure the toner that --mono saves: mean darkness of the players' pages, copied to grey."""

import tempfile
from pathlib import Path

from PIL import ImageStat

import kitgen
from kitgen.library.load import library
from kitgen.render.preview import page_images


def coverage(activity, mono):
    with tempfile.TemporaryDirectory() as folder:
        kit = kitgen.build(activity, out=Path(folder, "kit"), mono=mono)
        pdfs = sorted(kit.folder.glob("players/*.pdf"))
        pages = [page for pdf in pdfs for page in page_images(pdf.read_bytes(), dpi=300)]
    return sum(1 - ImageStat.Stat(page.convert("L")).mean[0] / 255 for page in pages) / len(pages)


if __name__ == "__main__":
    for name in library():
        colour, mono = coverage(name, False), coverage(name, True)
        print(f"{name:<28}colour {colour:.1%}  mono {mono:.1%}  saved {1 - mono / colour:.0%}")
