"""What the maker page calls the things that a host's sheet points to. The page is in English."""

from pathlib import Path

from kitgen.messages.grammar import read_catalogue
from kitgen.printing.options import OPTIONS

DOWNLOADS = {
    "players-job": "The players' pages",
    "hosts-job": "Your pages, with the answers",
    "slides": "Slides for the board",
}
CONTROLS: dict[str, str] = read_catalogue(Path(__file__).with_suffix(".toml")) | {
    name: option.control.label for name, option in OPTIONS.items() if option.control
}
