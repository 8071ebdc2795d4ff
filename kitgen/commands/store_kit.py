"""Put a kit or a booklet in its folder, without losing the keys of what was there."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from kitgen.messages import Message, message
from kitgen.printing.options import PrintOptions
from kitgen.printing.plan import Origin, PrintItem
from kitgen.storage.folders import MANIFEST, listed_files, read_manifest, replace_folder

KEY_ENDINGS = ("key.pdf", "answers.pdf")


class WrittenKit(NamedTuple):
    folder: Path
    items: tuple[PrintItem, ...]
    deals: tuple[str | None, ...]
    options: PrintOptions
    notices: tuple[Message, ...]
    settings_used: Message | None = None
    holds: Message | None = None  # where it has no deals


def store_kit(
    folder: Path,
    files: Mapping[str, bytes],
    origin: Origin,
    example_was_pointed_out: bool = False,
) -> list[Message]:
    """Replace the folder's kit, whose sheets may be in use, and say how to get its keys."""
    old = read_manifest(folder / MANIFEST)
    if not old or origin is not Origin.COMMAND:  # the maker's folder is only its scratch space
        return replace_folder(folder, files, MANIFEST)
    from kitgen.kit.replaced import compare_kits  # a first build has no use for it

    replaced = compare_kits(old, json.loads(files[MANIFEST]))
    keys = [name for name in listed_files(folder, MANIFEST) if name.endswith(KEY_ENDINGS)]
    keep = keys if replaced.needs_old_keys else []
    notices = [*replace_folder(folder, files, MANIFEST, keep), *replaced.notices]
    if replaced.has_other_example and not example_was_pointed_out:
        notices.insert(0, message("deal.example_changed"))
    return notices
