"""The maker's folder. All but its page lies under a name that changes with each release."""

import json
from base64 import b64encode
from collections.abc import Callable, Mapping
from hashlib import sha256

from kitgen.site.maker.packing import fingerprint
from kitgen.site.maker.parts import CJK
from kitgen.storage.package_data import ASSETS

FOLDER = "make"
PAGE = "index.html"
RARE = (f"python/{CJK}",)  # fetched only for those who need them


def maker_files(
    runtime: Mapping[str, bytes], extras: Mapping[str, bytes], render: Callable[[str], bytes]
) -> dict[str, bytes]:
    """Gather the folder. `render` writes the page, given the name of the release's folder."""
    scripts = ASSETS / "maker"
    page_files = sorted(path for path in (scripts / "page").iterdir() if path.suffix != ".ts")
    app = {
        **runtime,
        **{path.name: path.read_bytes() for path in page_files},
        **extras,
        "runtime.js": f"export default {json.dumps(_list_files(runtime))};\n".encode(),
    }
    release = f"app-{fingerprint(app | {PAGE: render('')})[:12]}"
    page = render(release)
    listing = {"name": release, "page": _integrity(page), "files": _list_files(app)}
    return {
        f"{FOLDER}/{PAGE}": page,
        f"{FOLDER}/release.json": json.dumps(listing).encode(),
        f"{FOLDER}/service-worker.js": (scripts / "service-worker.js").read_bytes(),
        **{f"{FOLDER}/{release}/{name}": data for name, data in app.items()},
    }


def _list_files(files: Mapping[str, bytes]) -> dict[str, dict[str, object]]:
    return {
        name: {"size": len(data), "integrity": _integrity(data), "rare": name in RARE}
        for name, data in files.items()
    }


def _integrity(data: bytes) -> str:
    """Write a digest in the form that a browser's fetch can check."""
    return f"sha256-{b64encode(sha256(data).digest()).decode()}"
