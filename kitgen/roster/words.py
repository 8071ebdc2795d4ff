"""The lists of words in words.toml, each word normalised."""

import tomllib
from pathlib import Path

from kitgen.wording.spelling import normalise

_LISTS = tomllib.loads(Path(__file__).with_name("words.toml").read_text(encoding="utf-8"))


def _read_word_lists(name: str) -> dict[str, frozenset[str]]:
    return {key: frozenset(map(normalise, text.split(","))) for key, text in _LISTS[name].items()}


HEADERS = _read_word_lists("headers")
WORDS = _read_word_lists("lists")
