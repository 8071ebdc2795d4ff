"""The manifest of a folder, by whose digests a later run knows which files are its own."""

import json
from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path
from typing import Any

from kitgen.storage.journal import is_inside
from kitgen.storage.writing import json_bytes

FORMAT = 1


def digest(data: bytes) -> str:
    return sha256(data).hexdigest()


def add_manifest(files: Mapping[str, bytes], about: dict[str, Any], name: str) -> dict[str, bytes]:
    digests = {file: digest(data) for file, data in files.items()}
    return {**files, name: json_bytes({"format": FORMAT, **about, "files": digests})}


def read_manifest(path: Path) -> dict[str, Any]:
    """Read what an earlier run said of a folder. A missing or damaged manifest says nothing."""
    try:
        return dict(json.loads(path.read_bytes()))
    except (OSError, ValueError, TypeError, RecursionError):
        return {}


def listed_files(folder: Path, manifest: str) -> dict[str, str]:
    """Give the digest of each file that an earlier run wrote, and "" for the manifest's own."""
    files = read_manifest(folder / manifest).get("files")
    if not isinstance(files, dict):
        return {}
    return {name: held for name, held in files.items() if is_inside(folder, name)} | {manifest: ""}
