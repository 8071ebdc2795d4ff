"""Read a deal as a host copies it from a sheet."""

import re

from kitgen.storage.languages import language_codes
from kitgen.wording.language import load_language
from kitgen.wording.typed_text import plain_text, strip_marks

_NUMBER_SIGN = r"(?:no\.? |nr\.? |n\.?[o°] |n°)"
_NUMBER = re.compile(r"(?:# ?)?([0-9]+|[1-9][0-9]{0,2}([ ,.'’٬،])[0-9]{3}(?:\2[0-9]{3})*)")


def read_deal_name(text: str) -> str:
    """Give the plain name or number in "Deal 445501", "Easy · Deal classic" or "445,501".

    A name is one word, so it is never taken for a caption. Text that is neither comes back whole.
    """
    text = strip_marks(text)
    if number := _read_number(text):
        return number
    if len(words := text.replace("#", " #").split()) < 2:
        return text
    for caption in " ".join(words).split("·"):
        if name := _name_in_caption(caption.split()):
            return name
    return text


def _read_number(text: str) -> str | None:
    found = _NUMBER.fullmatch(plain_text(text))
    return re.sub("[^0-9]", "", found[1]) if found else None


def _name_in_caption(words: list[str]) -> str | None:
    if len(words) < 2:
        return None
    # Copied from a right-to-left page, the label may come last.
    for word, rest in (words[0], words[1:]), (words[-1], words[:-1]):
        if _is_label(word):
            digits = re.sub(f"^{_NUMBER_SIGN}", "", plain_text(" ".join(rest)))
            return _read_number(digits) or (rest[0] if len(rest) == 1 else None)
    return None


def _is_label(word: str) -> bool:
    labels = (load_language(code).say("sheet.deal", name="") for code in language_codes())
    return plain_text(word).rstrip(":") in map(plain_text, labels)
