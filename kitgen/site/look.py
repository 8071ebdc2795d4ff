"""The sheets' type and colours, as the site's style sheet and its fonts."""

import uharfbuzz as hb

from kitgen.activity.look import ACCENTS
from kitgen.art.fonts import font_bytes
from kitgen.site.filters import FILTERS
from kitgen.storage.package_data import ASSETS

# Latin, and the usual punctuation. A browser has its own type for the rest.
_LETTERS = (*range(0x20, 0x180), *range(0x2010, 0x2027), 0x2192)


def style_files() -> dict[str, bytes]:
    return {
        "style.css": _write_style_sheet().encode(),
        "type.ttf": _cut_down_font(bold=False),
        "type-bold.ttf": _cut_down_font(bold=True),
    }


def _write_style_sheet() -> str:
    rules = [(ASSETS / "site" / "style.css").read_text(encoding="utf-8")]
    for name, colour in ACCENTS.items():
        channels = " ".join(str(round(255 * channel)) for channel in colour)
        rules.append(f".accent-{name} {{ --own: rgb({channels}); }}")
    # The library is narrowed by these alone, so that it needs no script.
    for name, _, choices, _ in FILTERS:
        for value in choices:
            chosen = f'[value="{name}-{value}"]:checked'
            unsuited = f'[data-matches~="{name}-{value}"]'
            rules.append(f"main:has({chosen}) .library > :not({unsuited}) {{ display: none; }}")
    return "\n".join(rules)


def _cut_down_font(bold: bool) -> bytes:
    wanted = hb.SubsetInput()
    wanted.unicode_set.update(hb.Set(_LETTERS))
    wanted.name_id_set.update(hb.Set((13, 14)))  # its licence
    return bytes(hb.subset(hb.Face(hb.Blob(font_bytes(bold))), wanted).blob.data)
