"""Find the games and templates that ship with kitgen. A language is a folder of templates."""

from functools import cache
from pathlib import Path

PACKAGE = Path(__file__).parent.parent
# A wheel carries the data inside the package; a checkout keeps it at the root.
_DATA = PACKAGE / "_data" if (PACKAGE / "_data").is_dir() else PACKAGE.parent
ASSETS = _DATA / "assets"
TEMPLATES = _DATA / "templates"
DEFAULT_LANGUAGE = "en"
NAMES_FILE = "called.txt"  # one name a line: in English, in the language itself, then any others


@cache
def language_codes() -> tuple[str, ...]:
    others = {path.parent.name for path in TEMPLATES.glob(f"*/{NAMES_FILE}")} - {DEFAULT_LANGUAGE}
    return DEFAULT_LANGUAGE, *sorted(others)


@cache
def language_names(code: str) -> list[str]:
    lines = (TEMPLATES / code / NAMES_FILE).read_text(encoding="utf-8-sig").splitlines()
    return [line.strip() for line in lines if line.strip()]


def own_name(code: str) -> str:
    return language_names(code)[1]


def menu_name(code: str) -> str:
    """Name a language in English and, if that differs, in itself."""
    return " · ".join(dict.fromkeys(language_names(code)[:2]))


def list_languages() -> list[str]:
    """List the languages for a host who may not know that "uk" is Ukrainian."""
    return [f"{code} ({language_names(code)[0]})" for code in language_codes()]
