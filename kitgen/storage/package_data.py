"""Find the games and templates that ship with kitgen."""

from pathlib import Path

PACKAGE = Path(__file__).parent.parent
# A wheel carries the data inside the package; a checkout keeps it at the root.
_DATA = PACKAGE / "_data" if (PACKAGE / "_data").is_dir() else PACKAGE.parent
ASSETS = _DATA / "assets"
TEMPLATES = _DATA / "templates"
