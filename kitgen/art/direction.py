"""Which way each character of a line runs, by Unicode's rules."""

import re
import unicodedata

_KNOWN = {"L", "R", "AL", "EN", "ES", "ET", "AN", "CS", "NSM", "WS", "ON"}
_CLOSES = dict(zip("([{", ")]}", strict=True))
_FLAG = re.compile(r'--(?=[a-z])|"')


def runs_leftwards(text: str, by_default: bool) -> bool:
    """Find a whole paragraph's direction. On a right-to-left page, only Latin text is otherwise."""
    if text.isascii() and not by_default:
        return False
    strong = [kind for kind in map(unicodedata.bidirectional, text) if kind in ("L", "R", "AL")]
    if not strong:
        return by_default
    return any(kind != "L" for kind in strong) if by_default else strong[0] != "L"


def find_levels(text: str, leftwards: bool) -> list[int]:
    """Give each character's level. Odd ones run right to left."""
    from bidi import algorithm as bidi  # most kits have no text to shape

    # python-bidi drops joiners and refuses unclassed signs, so those get stand-ins.
    stand_ins = "".join(s if unicodedata.bidirectional(s) in _KNOWN else "\u0300" for s in text)
    # A typed command stays whole, and a list of card names follows the sentence that it is in.
    stand_ins = _FLAG.sub(lambda found: "a" * len(found[0]), stand_ins).replace("،", "ء")
    storage = bidi.get_empty_storage()
    storage["base_level"], storage["base_dir"] = (1, "R") if leftwards else (0, "L")
    bidi.get_embedding_levels(stand_ins, storage)
    bidi.explicit_embed_and_overrides(storage, False)
    bidi.resolve_weak_types(storage, False)
    kinds = [sign["type"] for sign in storage["chars"]]
    for sign, kind in zip(storage["chars"], _pair_brackets(text, kinds, leftwards), strict=True):
        sign["type"] = kind
    bidi.resolve_neutral_types(storage, False)
    bidi.resolve_implicit_levels(storage, False)
    return [sign["level"] for sign in storage["chars"]]


def _pair_brackets(text: str, kinds: list[str], leftwards: bool) -> list[str]:
    """Give both brackets of a pair one direction, which python-bidi leaves out (rule N0)."""
    own = "R" if leftwards else "L"
    opened: list[int] = []
    pairs = []
    for place, sign in enumerate(text):
        if sign in _CLOSES:
            opened.append(place)
        elif opened and sign == _CLOSES[text[opened[-1]]]:
            pairs.append((opened.pop(), place))

    def list_directions(some: list[str]) -> list[str]:
        return ["L" if kind == "L" else "R" for kind in some if kind in ("L", "R", "EN", "AN")]

    for first, last in sorted(pairs):
        if inside := list_directions(kinds[first + 1 : last]):
            before = [own, *list_directions(kinds[:first])][-1]
            kinds[first] = kinds[last] = own if own in inside else before
    return kinds
