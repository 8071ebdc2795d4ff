"""Find the games and templates that ship with kitgen."""

from pathlib import Path

_PACKAGE = Path(__file__).parent.parent
# A wheel carries the data inside the package; a checkout keeps it at the root.
_DATA = _PACKAGE / "_data" if (_PACKAGE / "_data").is_dir() else _PACKAGE.parent
ASSETS = _DATA / "assets"
TEMPLATES = _DATA / "templates"
