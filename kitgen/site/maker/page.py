"""The maker's folder. All but its page lies under a name that changes with each release."""

import json
from collections.abc import Callable, Mapping

from kitgen.art.fonts import font_bytes
from kitgen.site.maker.parts import Runtime
from kitgen.storage.manifest import digest
from kitgen.storage.package_data import ASSETS

FOLDER = "make"
PAGE = f"{FOLDER}/index.html"


def maker_files(
    runtime: Runtime, extras: Mapping[str, bytes], render: Callable[[str], bytes]
) -> dict[str, bytes]:
    """Gather the folder. `render` writes the page, given the name of the release's folder."""
    scripts = ASSETS / "maker"
    app = {
        **{f"python/{name}": data for name, data in runtime.files.items()},
        **{path.name: path.read_bytes() for path in sorted((scripts / "page").iterdir())},
        **extras,
        "style.css": (ASSETS / "site" / "style.css").read_bytes(),
        "figo.ttf": font_bytes(False),
        "figbo.ttf": font_bytes(True),
        "parts.json": json.dumps(runtime.part_of).encode(),
    }
    service_worker = (scripts / "service-worker.js").read_bytes()
    contents = [digest(data) for data in (*app.values(), service_worker, render(""))]
    release = f"app-{digest(''.join(contents).encode())[:12]}"
    usual = {
        f"{release}/{name}": len(data)
        for name, data in app.items()
        if name.removeprefix("python/") not in runtime.rare
    }
    listing = json.dumps({"name": release, "sizes": usual})
    return {
        PAGE: render(release),
        f"{FOLDER}/service-worker.js": f"const RELEASE = {listing};\n".encode() + service_worker,
        **{f"{FOLDER}/{release}/{name}": data for name, data in app.items()},
    }
