"""The languages that sheets can be printed in. Each is a folder of templates."""

from functools import cache
from pathlib import Path

from kitgen.storage.package_data import TEMPLATES

DEFAULT_LANGUAGE = "en"
NAMES_FILE = "called.txt"  # what the language is called, in English first, one name a line


def language_folder(code: str) -> Path:
    return TEMPLATES / code


@cache
def language_codes() -> tuple[str, ...]:
    others = {path.parent.name for path in TEMPLATES.glob(f"*/{NAMES_FILE}")} - {DEFAULT_LANGUAGE}
    return DEFAULT_LANGUAGE, *sorted(others)


@cache
def language_names(code: str) -> list[str]:
    return (language_folder(code) / NAMES_FILE).read_text(encoding="utf-8-sig").split()
