"""Pack kitgen and its libraries into a few zips, trimmed and compiled so that they start sooner."""

import io
import re
from collections.abc import Iterator, Mapping
from importlib.metadata import PackageNotFoundError, distribution
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from kitgen.messages import message
from kitgen.progress import Progress
from kitgen.site.maker import downloads
from kitgen.storage.manifest import digest
from kitgen.storage.package_data import ASSETS, PACKAGE, TEMPLATES

STDLIB = "python_stdlib.zip"
# The libraries of each part. The core is needed at once, and the others when they are imported.
LIBRARIES = {
    "core": (
        "annotated-types",
        "platformdirs",
        "pydantic",
        "pydantic-core",
        "pypdf",
        "reportlab",
        "typing-extensions",
        "typing-inspection",
        "uharfbuzz",
    ),
    "encodings": ("chardet",),
    "workbooks": ("python-calamine", "xlrd"),
    "previews": ("pypdfium2",),
}
CJK = "noto-cjk-sans-jp-regular"
_UNUSED = re.compile(
    r"""reportlab/(fonts|graphics)/ | pydantic/(v1/|mypy) | pypdfium2_cli/
    | .*\.(pyi|pxd|pyx|h|cpp)$
    | _?pydoc | _pyrepl | unittest | xmlrpc | wsgiref | dbm | doctest | pdb | _pydecimal""",
    re.VERBOSE,
)
_LICENCE = re.compile(r".*\.dist-info/(licenses/.*|LICEN[CS]E[^/]*)")


class Runtime(NamedTuple):
    files: dict[str, bytes]  # Pyodide's, and a zip for each part
    part_of: dict[str, str]  # each rarer module's
    rare: list[str]  # the files that are fetched only if they are needed


def runtime(progress: Progress) -> Runtime:
    progress.step("fetching")
    downloads.node_program("node")
    pyodide = downloads.pyodide(progress)
    parts = {STDLIB.removesuffix(".zip"): downloads.unzipped(pyodide[STDLIB])}
    for done, (part, libraries) in enumerate(LIBRARIES.items()):
        progress.step("fetching", done, len(LIBRARIES))
        wheels = [downloads.wheel(library, progress) for library in libraries]
        parts[part] = {name: data for files in wheels for name, data in files.items()}
    parts["kitgen"] = dict(_own_files())
    progress.step("compiling")
    zips = _compiled(
        {f"{part}.zip": _zipped(files) for part, files in parts.items()}, pyodide, progress
    )
    # python-bidi's licence asks that it can be read and replaced, so it goes as source.
    parts["bidi"] = {
        n: d for n, d in _installed("python-bidi").items() if n.endswith(".py") or _LICENCE.match(n)
    }
    parts["cjk"] = _installed(CJK)
    zips |= {f"{part}.zip": _zipped(parts[part]) for part in ("bidi", "cjk") if parts[part]}
    rarer = parts.keys() - {"python_stdlib", "core", "kitgen"}
    part_of = {
        name.partition("/")[0]: f"{part}.zip"
        for part in sorted(rarer)
        for name in parts[part]
        if name.count("/") == 1 and name.endswith("/__init__.py")
    }
    licences = _licences({**parts, "fonts": _installed("pymupdf-fonts", _LICENCE)})
    return Runtime(
        pyodide | zips | {"licences.txt": licences}, part_of, ["cjk.zip", "licences.txt"]
    )


def _own_files() -> Iterator[tuple[str, bytes]]:
    """Lay kitgen out as its wheel does, wherever it is installed from."""
    for folder, place in (
        (PACKAGE, "kitgen"),
        (TEMPLATES, "kitgen/_data/templates"),
        (ASSETS, "kitgen/_data/assets"),
    ):
        for path in sorted(folder.rglob("*")):
            name = path.relative_to(folder).as_posix()
            if path.suffix in (".py", ".toml") and not name.startswith(("_data/", "cli/", "site/")):
                yield f"{place}/{name}", path.read_bytes()


def _installed(library: str, wanted: re.Pattern[str] | None = None) -> dict[str, bytes]:
    try:
        files = distribution(library).files or []
    except PackageNotFoundError:
        return {}
    named = {
        file.as_posix(): file for file in files if file.suffix != ".pyc" and ".." not in file.parts
    }
    return {n: file.read_binary() for n, file in named.items() if not wanted or wanted.match(n)}


def _licences(parts: Mapping[str, Mapping[str, bytes]]) -> bytes:
    opening = (ASSETS / "maker" / "licences.txt").read_bytes()
    found = {n: d for files in parts.values() for n, d in files.items() if _LICENCE.match(n)}
    return b"\n\n".join(
        [opening, *(b"== %s ==\n\n%s" % (n.encode(), found[n]) for n in sorted(found))]
    )


def _zipped(files: Mapping[str, bytes]) -> bytes:
    file = io.BytesIO()
    with ZipFile(file, "w") as archive:
        for name in sorted(files):
            if not (_UNUSED.match(name) or ".dist-info/" in name):
                archive.writestr(ZipInfo(name), files[name], ZIP_DEFLATED)
    return file.getvalue()


def _compiled(
    zips: Mapping[str, bytes], pyodide: Mapping[str, bytes], progress: Progress
) -> dict[str, bytes]:
    """Turn each zip's source into bytecode. Only Pyodide's own Python can, and Node runs it."""
    script = ASSETS / "maker" / "compile.mjs"
    names = {
        name: f"{name}-{digest(data + script.read_bytes())[:16]}" for name, data in zips.items()
    }
    done = {
        name: data
        for name in zips
        if downloads.unzipped(data := downloads.cached(names[name]) or b"")
    }
    if waiting := [name for name in zips if name not in done]:
        with TemporaryDirectory() as folder:
            for name, data in pyodide.items():
                Path(folder, name).write_bytes(data)
            for name in waiting:
                Path(folder, f"source-{name}").write_bytes(zips[name])
            command = [downloads.node_program("node"), str(script), *waiting]
            downloads.run(command, folder, message("maker.compile"), "node", progress)
            done |= {name: Path(folder, f"compiled-{name}").read_bytes() for name in waiting}
        for name in waiting:
            for older in downloads.cache_folder().glob(f"{name}-*"):
                older.unlink(missing_ok=True)
            downloads.keep(names[name], done[name])
    return done
