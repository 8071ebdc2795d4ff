"""Fetch Pyodide with npm and our libraries with pip, check them, and keep them for next time."""

import io
import os
import shutil
import subprocess
import sys
import tarfile
import zlib
from collections.abc import Sequence
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import BadZipFile, ZipFile

from platformdirs import user_cache_path

from kitgen import progress
from kitgen.errors import BadInput, bad_input
from kitgen.messages import Message, message
from kitgen.storage.files import explain_write_errors, replace_file
from kitgen.storage.folders import digest

PYODIDE = "pyodide@314.0.8"
PYODIDE_DIGEST = "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb"
PYTHON = "3.14"
BROWSER, LINUX = "pyemscripten_2026_0_wasm32", "manylinux2014_x86_64"  # platforms of wheels
RUNTIME = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
)


def cache_folder() -> Path:
    return Path(os.environ.get("KITGEN_CACHE") or user_cache_path("kitgen")) / PYODIDE


def read_cache(name: str) -> bytes | None:
    """Give a file as it was kept. It starts with its digest, so damage is noticed."""
    path = cache_folder() / name
    stated, _, data = (path.read_bytes() if path.is_file() else b"").partition(b"\n")
    return data if stated == digest(data).encode() else None


def write_cache(name: str, data: bytes) -> None:
    with explain_write_errors(cache_folder()):
        replace_file(cache_folder() / name, f"{digest(data)}\n".encode() + data)


def find_program(name: str) -> str:
    if not (found := shutil.which(name)):
        raise bad_input("maker.missing", field="maker", program=name, source="Node.js")
    return found


def run(command: Sequence[str], folder: str, failure: Message) -> None:
    """Run another program, polling meanwhile, and quote its last lines if it fails."""
    pipe = subprocess.PIPE
    with subprocess.Popen(command, cwd=folder, stdout=pipe, stderr=subprocess.STDOUT) as process:
        try:
            while True:
                try:
                    said, _ = process.communicate(timeout=0.2)
                    break
                except subprocess.TimeoutExpired:
                    progress.poll()
        finally:
            process.kill()
    if process.returncode:
        last = "\n".join(said.decode(errors="replace").strip().splitlines()[-4:])
        raise BadInput(replace(failure, facts={**failure.facts, "said": last}))


def fetch_pyodide() -> dict[str, bytes]:
    """Give the files that a page needs of Pyodide."""
    if not (data := read_cache("pyodide.tgz")):
        with TemporaryDirectory() as folder:
            command = [find_program("npm"), "pack", PYODIDE, "--ignore-scripts", "--loglevel=error"]
            failure = message("maker.fetch", field="maker", what=PYODIDE, program="npm")
            run(command, folder, failure)
            data = b"".join(path.read_bytes() for path in Path(folder).glob("*.tgz"))
        if digest(data) != PYODIDE_DIGEST:
            raise bad_input("maker.wrong_download", field="maker", what=PYODIDE)
        write_cache("pyodide.tgz", data)
    with tarfile.open(fileobj=io.BytesIO(data)) as archive:
        return {n: file.read() for n in RUNTIME if (file := archive.extractfile(f"package/{n}"))}


def fetch_wheels(libraries: Sequence[str], platform: str) -> dict[str, bytes]:
    """Give the wheel of each library, which is named as name==version."""
    found = {library: data for library in libraries if (data := read_cache(f"{library}.whl"))}
    if not (missing := [library for library in libraries if library not in found]):
        return found
    if not find_spec("pip"):
        raise bad_input("maker.missing", field="maker", program="pip", source="pip")
    with TemporaryDirectory() as folder:
        pip = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check", "download"]
        kind = ["--only-binary", ":all:", "--python-version", PYTHON, "--platform", platform]
        failure = message("maker.fetch", field="maker", what=missing, program="pip")
        run([*pip, "--no-deps", *kind, *missing], folder, failure)
        for library in missing:
            pattern = library.replace("-", "_").replace("==", "-") + "-*.whl"
            found[library] = b"".join(path.read_bytes() for path in Path(folder).glob(pattern))
            if not unzip(found[library]):
                raise bad_input("maker.wrong_download", field="maker", what=library)
            write_cache(f"{library}.whl", found[library])
    return found


def unzip(data: bytes) -> dict[str, bytes]:
    """Read a zip's files, each against its checksum. A damaged zip has none."""
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            return {e.filename: archive.read(e) for e in archive.infolist() if not e.is_dir()}
    except (BadZipFile, zlib.error, EOFError):
        return {}
