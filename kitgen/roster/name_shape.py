"""Tell the words that could be part of somebody's name from those that could not."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from kitgen.roster.rows import mostly
from kitgen.roster.words import WORDS
from kitgen.text import normalise

SUFFIX = r"(?:[JS]n?r|II|III|IV|MBE|OBE|CBE|Ph\.?D|MD)\.?"

_SIGNS = " -‐‑–'’‘`´.,·・\"“”„«»()\u200c\u200d׳״־"


def is_particle(text: str) -> bool:
    """See if a text is only such words as "van der"."""
    return bool(text) and all(normalise(word) in WORDS["particles"] for word in text.split())


def has_honorific(text: str) -> bool:
    return normalise(text).partition(" ")[0] in WORDS["honorifics"]


def has_list_word(text: str) -> bool:
    return not WORDS["list_words"].isdisjoint(normalise(text).split())


def has_note_word(text: str) -> bool:
    return not WORDS["note_words"].isdisjoint(normalise(text).split())


def has_odd_sign(text: str) -> bool:
    """See if a text has anything but letters, digits and the few signs that names have."""
    text = re.sub("(?i) [sda]/[olp] ", " ", text)  # "son of", in Malaysia and Singapore
    others = set(text) - set(_SIGNS) - set("0123456789")
    return any(unicodedata.category(sign)[0] not in "LM" for sign in others)


def is_name_shaped(text: str, small_letters: bool = False) -> bool:
    """See if a text could be a name as it stands. One typed in `small_letters` may be allowed."""
    words = [word for word in text.split() if not is_particle(word)]
    return (
        0 < len(words) < 7
        and any(sign.isalpha() for sign in text)
        and (small_letters or not any(map(lacks_capital, words)))
        and not (re.search("[0-9]", text) or has_odd_sign(text))
        and not (has_list_word(text) or has_note_word(text))
    )


def lacks_capital(word: str) -> bool:
    """See if a word lacks the capital that it could have. Georgian names have none."""
    return word.islower() and word.title() != word


def find_name_runs(line: str, small_letters: bool) -> list[list[str]]:
    """Find the runs of words in a title or a note that could be somebody's name."""
    tokens = re.findall(r"[^\s,;:()\[\]/|–—]+|\S", line)
    runs: list[list[str]] = []
    run: list[str] = []
    for place, token in enumerate([*tokens, ""]):
        if len(token.strip(".")) > 1 and is_name_shaped(token, small_letters):
            run.append(token)
        elif not is_particle(token):
            is_an_owner = run and re.search("['’]s?$", run[-1])  # "St Mary's Year 6"
            is_a_label = len(run) == 1 and _follows_a_label(tokens[place : place + 2])
            if run and not (is_an_owner or is_a_label):
                runs.append(run)
            run = []
    return runs


def _follows_a_label(following: Sequence[str]) -> bool:
    """See if the word before these is a label, as in "Red table" but not in "Ada table 3"."""
    first, second = [*following, "", ""][:2]
    is_a_year = re.match("20[0-9]{2}", first)
    return bool(is_a_year) or (has_list_word(first) and not re.fullmatch("[0-9]|[A-Z]", second))


def mostly_full(names: Sequence[str]) -> bool:
    """See if most names have more than one word."""
    return mostly(" " in name for name in names)


class NameStyle(NamedTuple):
    """How a list writes its names, against which any other text in it is judged."""

    full_names: bool
    honorifics: bool


def name_style(names: Sequence[str]) -> NameStyle:
    return NameStyle(mostly_full(names), any(map(has_honorific, names)))


def find_numbered_players(names: Sequence[str]) -> set[str]:
    """Find names such as "Pupil 7", and any series, such as "Table 7", that is most of a list."""
    series: dict[str, set[str]] = {}
    for name in filter(None, names):
        if found := re.fullmatch(r"(\D+?) ?#?[0-9]{1,4}", name):
            series.setdefault(normalise(found[1]), set()).add(name)
    most = max(1, sum(map(bool, names)) // 2)
    kept = (stem for stem in series if stem in WORDS["players"] or len(series[stem]) > most)
    return {name for stem in kept for name in series[stem]}
