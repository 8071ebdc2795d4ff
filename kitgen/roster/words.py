"""The lists of words in words.toml, each word normalised."""

import tomllib
from pathlib import Path

from kitgen.wording.spelling import normalised

_FILE = tomllib.loads(Path(__file__).with_name("words.toml").read_text(encoding="utf-8"))


def _read_section(name: str) -> dict[str, frozenset[str]]:
    return {key: frozenset(map(normalised, text.split(","))) for key, text in _FILE[name].items()}


HEADERS = _read_section("headers")
WORDS = _read_section("lists")
