"""Compile and pack the page's parts, small to fetch and quick to start, and try them under Node."""

import io
import tarfile
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from kitgen import progress
from kitgen.library.load import library, load
from kitgen.messages import message
from kitgen.site.maker import downloads
from kitgen.storage.files import read_folder, zip_bytes
from kitgen.storage.folders import digest
from kitgen.storage.package_data import ASSETS

Files = Mapping[str, bytes]


def fingerprint(files: Files) -> str:
    return digest(repr([(name, digest(files[name])) for name in sorted(files)]).encode())


def write_files(folder: str, files: Files) -> None:
    for name, data in files.items():
        Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
        Path(folder, name).write_bytes(data)


def pack_archive(name: str, files: Files) -> bytes:
    """Write the kind of archive that the name ends in, with no dates, so that it never varies."""
    if name.endswith(".zip"):
        return zip_bytes(dict(sorted(files.items())))
    file = io.BytesIO()
    with tarfile.open(fileobj=file, mode="w:xz") as tar:
        for path in sorted(files):
            entry = tarfile.TarInfo(path)
            entry.size = len(files[path])
            tar.addfile(entry, io.BytesIO(files[path]))
    return file.getvalue()


def compile_parts(parts: Mapping[str, Files], pyodide: Files) -> dict[str, bytes]:
    """Pack each part as bytecode. Only Pyodide's own Python can make that, and Node runs it."""
    script = ASSETS / "maker" / "compile.mjs"
    compiler = {script.name: script.read_bytes()}
    keys = {part: f"{part}-{fingerprint({**parts[part], **compiler})[:16]}" for part in parts}
    archives = {part: data for part in parts if (data := downloads.read_cache(keys[part]))}
    if not (missing := [part for part in parts if part not in archives]):
        return archives
    with TemporaryDirectory() as folder:
        sources = {f"parts/{p}/{name}": data for p in missing for name, data in parts[p].items()}
        write_files(folder, {**pyodide, **sources})
        command = [downloads.find_program("node"), str(script)]
        downloads.run(command, folder, message("maker.compile", field="maker"))
        for number, part in enumerate(missing):
            progress.step("compiling", number, len(missing))
            archives[part] = pack_archive(part, read_folder(Path(folder, "parts", part)))
            for older in downloads.cache_folder().glob(f"{part}-*"):
                older.unlink(missing_ok=True)
            downloads.write_cache(keys[part], archives[part])
    return {part: archives[part] for part in parts}


PASSED = "trial"  # in the cache: the fingerprint of the last runtime that made its kit


def quickest_activity() -> str:
    return min(library(), key=lambda name: load(name).rules.piece_count)


def make_trial_kit(runtime: Mapping[str, bytes]) -> None:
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
        downloads.run(command, folder, message("maker.trial", field="maker"))
    downloads.write_cache(PASSED, tried)
