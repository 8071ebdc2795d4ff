"""Sort kitgen and its libraries into the parts that the page fetches."""

import re
from collections.abc import Iterator, Mapping
from importlib.metadata import PackageNotFoundError, distribution
from typing import NamedTuple

from kitgen.progress import Progress
from kitgen.site.maker import downloads
from kitgen.site.maker.packing import Files, compiled, packed
from kitgen.storage.package_data import ASSETS, PACKAGE, TEMPLATES

STDLIB, CORE, KITGEN = "python_stdlib.zip", "core.tar.xz", "kitgen.tar.xz"
BIDI, CJK, LICENCES = "bidi.tar.xz", "cjk.zip", "licences.txt"
# Python starts with the core, and unpacks any other part when that is first imported.
LIBRARIES = {
    CORE: (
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
    "encodings.tar.xz": ("chardet",),
    "workbooks.tar.xz": ("et-xmlfile", "openpyxl", "python-calamine", "xlrd"),
    "previews.tar.xz": ("pypdfium2",),
}
_UNUSED = re.compile(
    r"""reportlab/(fonts|graphics)/ | pydantic/(v1/|mypy) | pypdfium2_cli/
    | .*\.dist-info/ | .*\.(pyi|pxd|pyx|h|cpp)$
    | _?pydoc | _pyrepl | _pydecimal | _pydatetime | _pyio | unittest | doctest | [bp]db | dbm
    | multiprocessing | xmlrpc | wsgiref | http/(server|cookie) | (ftp|imap|pop|smtp)lib | mailbox
    | optparse | pickletools | pstats | profile | sqlite3""",
    re.VERBOSE,
)
_LICENCE = re.compile(r".*\.dist-info/(licenses/|LICEN[CS]E)")


class Runtime(NamedTuple):
    files: dict[str, bytes]  # Pyodide's, and each part
    part_of: dict[str, str]  # each module that Python starts without
    rare: list[str]  # the files that are fetched only if they are needed


def runtime(progress: Progress) -> Runtime:
    progress.step("fetching")
    pyodide = downloads.pyodide(progress)
    parts = {STDLIB: downloads.unzipped(pyodide[STDLIB]), KITGEN: dict(_own_files())}
    for done, (part, libraries) in enumerate(LIBRARIES.items()):
        progress.step("fetching", done, len(LIBRARIES))
        wheels = [downloads.wheel(library, progress) for library in libraries]
        parts[part] = {name: data for files in wheels for name, data in files.items()}
    progress.step("compiling")
    files = pyodide | compiled({p: _used(own) for p, own in parts.items()}, pyodide, progress)
    # These have no wheel for Pyodide, and need none. python-bidi's licence asks for its source.
    copied = {BIDI: _installed("python-bidi"), CJK: _installed("noto-cjk-sans-jp-regular")}
    files |= {part: packed(part, _used(held)) for part, held in copied.items() if held}
    parts |= copied
    files[LICENCES] = _licences([*parts.values(), _installed("pymupdf-fonts")])
    part_of = {
        name.partition("/")[0]: part
        for part, own in parts.items()
        for name in own
        if part not in (STDLIB, CORE, KITGEN) and re.fullmatch(r"\w+/__init__\.py", name)
    }
    return Runtime(files, part_of, [CJK, LICENCES])


def _used(files: Files) -> dict[str, bytes]:
    return {name: data for name, data in files.items() if not _UNUSED.match(name)}


def _own_files() -> Iterator[tuple[str, bytes]]:
    """Lay kitgen out as its wheel does, wherever it is installed from."""
    for folder, place in (
        (PACKAGE, "kitgen"),
        (TEMPLATES, "kitgen/_data/templates"),
        (ASSETS, "kitgen/_data/assets"),
    ):
        for path in folder.rglob("*"):
            name = path.relative_to(folder).as_posix()
            if path.suffix in (".py", ".toml", ".txt") and not name.startswith(
                ("_data/", "cli/", "site/")
            ):
                yield f"{place}/{name}", path.read_bytes()


def _installed(library: str) -> dict[str, bytes]:
    """Give an installed library's files that serve on any platform."""
    try:
        files = distribution(library).files or []
    except PackageNotFoundError:
        return {}
    return {
        file.as_posix(): file.read_binary()
        for file in files
        if file.suffix in (".py", ".otf") or _LICENCE.match(file.as_posix())
    }


def _licences(libraries: list[Mapping[str, bytes]]) -> bytes:
    found = {name: data for own in libraries for name, data in own.items() if _LICENCE.match(name)}
    texts = (b"== %s ==\n\n%s" % (name.encode(), found[name]) for name in sorted(found))
    return b"\n\n".join([(ASSETS / "maker" / LICENCES).read_bytes(), *texts])
