"""Put a pupil's name together, and tidy it for printing."""

import re
from collections.abc import Sequence

from kitgen.activity.level import LEVELS
from kitgen.roster.name_shape import SUFFIX, has_note_word, is_name_shaped
from kitgen.roster.rows import Row, mostly

ROOM = re.compile(
    r"(?i:room|rm|flat|bed|apt|apartment|unit|zimmer|chambre|kamer|habitación|stanza)\.? ?"
    r"[0-9]{1,4}[A-Za-z]?(?: ?[-–—:,] ?| )(?=\D+$)"
)
_BRACKETED_ID = re.compile(r" [(\[]#?([A-Za-z]{0,3}-?[0-9]{3,})[)\]]")
_NO_PREFERENCE = ("", "-", "none", "same", "n/a", "na", "no")
_LEVEL_AFTER = re.compile(rf"(.+?)(?: ?[,;:–—-] ?(?i:({'|'.join(LEVELS)}))| ({'|'.join(LEVELS)}))")


def join_name(row: Row, parts: Sequence[Sequence[int]]) -> str:
    """Join the parts of a name, each from the first of its columns that is filled."""
    name = ""
    for columns in parts:
        *preferred, last = map(row.at, columns)
        part = next((text for text in preferred if text.lower() not in _NO_PREFERENCE), last)
        # A preferred name may have the family name in it already.
        if part not in ("", "-", ".") and not name.endswith(f" {part}"):
            name = f"{name} {part}".strip()
    return name


def strip_name(text: str) -> str:
    """Take off a list's bullet or number, and an address or an id typed after the name."""
    text = re.sub(
        r"^(?:[-–*•·] |[•◦▪●○☐□> ]+|(?:To|Cc): |#?[0-9]{1,4} ?[-–.):] ?(?=\D)|[0-9]{1,4} (?=\D+$))",
        "",
        text,
    )
    text = re.sub(r"(?:^|[ ,;]+)[<(]?[^\s<(]+@[^\s@]+\.[^\s@]+", "", text)
    return _BRACKETED_ID.sub("", text).strip()


def bracketed_id(text: str) -> str:
    found = _BRACKETED_ID.search(text)
    return found[1] if found else ""


def without_rooms(lines: Sequence[str]) -> list[str]:
    """Take the room off "Room 3 - Iris Penn", where that is the list's habit and so no title."""
    rooms = [ROOM.match(line) for line in lines]
    if not mostly(room for room, line in zip(rooms, lines, strict=True) if line):
        return list(lines)
    return [line[room.end() :] if room else line for line, room in zip(lines, rooms, strict=True)]


def is_a_name_with_a_place(line: str, among_names: bool) -> bool:
    """Tell "Ada Okoro - Table 3" from a title, which above the names may look much like it."""
    name, note = split_note(line)
    is_a_place = among_names or re.fullmatch(r"(?i:room|table|group|set|team) \w{1,4}", note)
    return bool(note and is_a_place) and " " in name and is_name_shaped(name)


def split_note(name: str) -> tuple[str, str]:
    """Part a name from a note typed after it. "Smith - Jones" and "Margaret (Peggy)" are names."""
    if found := _LEVEL_AFTER.fullmatch(name):
        return found[1], found[2] or found[3]
    found = re.fullmatch(r"(.+?)(?:(?: [-–—]|:) (.+)| [(\[]([^()]+)[)\]]|( \S+), ([a-z].*))", name)
    if not found:
        return name, ""
    if found[5]:
        return (name, "") if name.islower() else (found[1] + found[4], found[5])
    note = found[2] or found[3]
    if re.fullmatch(r"[0-9]{1,2}|[^\W\d]\.?", note) and found[3]:  # it tells namesakes apart
        return name, ""
    is_a_name = all(word.istitle() for word in note.split()) and not re.search("[0-9,:]", note)
    if is_a_name and ":" not in name and note.lower() not in LEVELS and not has_note_word(note):
        return name, ""
    return found[1], note


def put_given_names_first(names: Sequence[str], family_first: bool) -> list[str]:
    """Turn "Lee, Anna" round, and "LEE Anna" too where that is the list's habit."""
    capitals = [_count_leading_capitals(name) for name in names]
    are_surnames = mostly(capitals) and any(
        len("".join(name.split()[:count])) > 2 for name, count in zip(names, capitals, strict=True)
    )
    in_order = []
    for name, count in zip(names, capitals, strict=True):
        bare, *suffixes = re.split(rf"(?:, ?| )({SUFFIX})$", name) if "," in name else [name]
        parts, words = [part.strip() for part in bare.split(",") if part.strip()], name.split()
        suffixes += [part for part in parts[1:] if re.fullmatch(SUFFIX, part)]
        parts = [part for part in parts if part not in suffixes]
        if len(parts) == 2:
            name = " ".join(filter(None, [parts[1], parts[0], *suffixes]))
        elif "," in name:
            name = name.strip(", ")
        elif (are_surnames and count) or (family_first and len(words) == 2):
            surname_length = count or 1
            name = " ".join(words[surname_length:] + words[:surname_length])
        in_order.append(name)
    return in_order


def _count_leading_capitals(name: str) -> int:
    """Count the words in capitals that open a name, if others follow them."""
    words = name.split()
    in_capitals = [word.replace("ß", "").isupper() and not word.endswith(".") for word in words]
    return in_capitals.index(False) if False in in_capitals and words[-1][:1].isalpha() else 0
