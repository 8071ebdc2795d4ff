"""Make a kit with the packed runtime, so that one that cannot is never published."""

from collections.abc import Mapping
from tempfile import TemporaryDirectory

from kitgen.library.load import library, load
from kitgen.messages import message
from kitgen.progress import Progress
from kitgen.site.maker import downloads
from kitgen.site.maker.packing import fingerprint, write_files
from kitgen.storage.package_data import ASSETS

PASSED = "trial"  # in the cache: the fingerprint of the last runtime that made its kit


def quickest_activity() -> str:
    return min(library(), key=lambda name: load(name).rules.piece_count)


def make_trial_kit(runtime: Mapping[str, bytes], progress: Progress) -> None:
    """Run the page's own way of starting Python, under Node."""
    files = {
        **runtime,
        "trial.mjs": (ASSETS / "maker" / "trial.mjs").read_bytes(),
        "page/engine.js": (ASSETS / "maker" / "page" / "engine.js").read_bytes(),
        "package.json": b'{"type": "module"}',
    }
    tried = fingerprint(files).encode()
    if downloads.read_cache(PASSED) == tried:
        return
    with TemporaryDirectory() as folder:
        write_files(folder, files)
        command = [downloads.find_program("node"), "trial.mjs", quickest_activity()]
        downloads.run(command, folder, message("maker.trial", field="maker"), progress)
    downloads.write_cache(PASSED, tried)
