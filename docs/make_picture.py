"""Redraw the README's picture from real sheets."""

import tempfile
from pathlib import Path

from PIL import Image

import kitgen
from kitgen.commands.booklet import BookletRequest, write_booklet
from kitgen.render.preview import page_images

GAME = "descending-colour-columns"
SHEETS = (
    (f"{GAME}/players/rules.pdf", 0),
    ("book/players/booklet.pdf", 0),
    ("book/players/booklet.pdf", 3),
    ("colorado/players/cards.pdf", 1),
)
GAP = 24

with tempfile.TemporaryDirectory() as folder:
    for game in GAME, "colorado":
        kitgen.build(game, out=Path(folder, game))
    write_booklet(BookletRequest([GAME], Path(folder, "book"), title="Holiday puzzles"))
    pages = [[*page_images(Path(folder, file).read_bytes(), 66)][page] for file, page in SHEETS]
width, height = pages[0].size
picture = Image.new("RGB", (GAP + len(pages) * (width + GAP), height + 2 * GAP), (205, 229, 230))
for place, sheet in enumerate(pages):
    picture.paste(sheet, (GAP + place * (width + GAP), GAP))
picture.save(Path(__file__).with_name("sheets.png"), optimize=True)
