"""Redraw the README's picture from real sheets."""

import tempfile
from pathlib import Path

from PIL import Image

import kitgen
from kitgen.render.preview import page_images

SHEETS = (
    ("descending-colour-columns", "players/rules.pdf", 0),
    ("colorado", "players/cards.pdf", 1),
    ("descending-colour-columns", "players/records.pdf", 0),
    ("colorado", "host/key.pdf", 0),
)
GAP = 24

with tempfile.TemporaryDirectory() as folder:
    pages = [
        [*page_images((kitgen.build(game, out=Path(folder, game)).folder / file).read_bytes(), 66)][
            page
        ]
        for game, file, page in SHEETS
    ]
width, height = pages[0].size
picture = Image.new("RGB", (GAP + len(pages) * (width + GAP), height + 2 * GAP), (13, 66, 128))
for place, sheet in enumerate(pages):
    picture.paste(sheet, (GAP + place * (width + GAP), GAP))
picture.save(Path(__file__).with_name("sheets.png"), optimize=True)
