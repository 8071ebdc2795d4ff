"""Read a user's file, within a limit."""

from pathlib import Path

from kitgen.errors import BadInput
from kitgen.messages import message

CHUNK = 1 << 20  # asking for the whole limit at once would set that much memory aside


def read_bytes(path: Path, limit: int) -> bytes:
    data = bytearray()
    try:
        with path.open("rb") as file:
            # A pipe or a device states no size, so what has been read counts too.
            while max(len(data), path.stat().st_size) <= limit:
                if not (chunk := file.read(CHUNK)):
                    return bytes(data)
                data += chunk
    except OSError as error:
        if path.is_dir():
            raise BadInput(message("file.is_folder", file=path)) from None
        cause = (error.strerror or "").lower()
        raise BadInput(message("file.unreadable", file=path, cause=cause)) from None
    size = f"{limit // 1_000_000} MB" if limit >= 1_000_000 else f"{limit // 1000} kB"
    raise BadInput(message("file.too_large", file=path, size=size))
