"""Sort kitgen and its libraries into the parts that the page fetches."""

import json
import re
from collections.abc import Iterator, Mapping
from importlib.metadata import distribution

from kitgen import progress
from kitgen.art.fonts import font_bytes
from kitgen.site.maker import downloads
from kitgen.site.maker.packing import Files, compile_parts, pack_archive
from kitgen.storage.package_data import ASSETS, PACKAGE, TEMPLATES

CORE = "core.tar.xz"
# These versions are the tested ones: the dev extra in pyproject.toml names the same.
# Python starts with the core, and unpacks any other part when that is first imported.
COMPILED = {
    CORE: (
        "annotated-types==0.8.0",
        "platformdirs==4.16.0",
        "pydantic==2.14.4",
        "pydantic-core==2.50.5",
        "pypdf==7.4.2",
        "reportlab==5.2.0",
        "tomli-w==1.2.0",
        "typing-extensions==4.16.0",
        "typing-inspection==0.4.5",
        "uharfbuzz==0.57.0",
    ),
    "encodings.tar.xz": ("chardet==7.8.0",),
    "workbooks.tar.xz": (
        "et-xmlfile==2.0.0",
        "openpyxl==3.1.5",
        "python-calamine==0.11.0",
        "xlrd==2.0.2",
    ),
    "previews.tar.xz": ("pypdfium2==5.16.1",),
}
# This has no wheel for Pyodide, so the Python is taken from another. Its licence asks for source.
BIDI, BIDI_LIBRARY = "bidi.zip", "python-bidi==0.6.12"
# This is one large font, and its wheel is sent as it is.
CJK, CJK_LIBRARY = "cjk.zip", "noto-cjk-sans-jp-regular==0.0.1"
STDLIB, KITGEN, LICENCES = "python_stdlib.zip", "kitgen.tar.xz", "licences.txt"
_UNUSED = re.compile(
    r"""reportlab/(fonts|graphics)/ | pydantic/(v1/|mypy) | pypdfium2_cli/
    | .*\.dist-info/ | .*\.(pyi|pxd|pyx|h|cpp)$ | .*-linux-gnu\.so$
    | _?pydoc | _pyrepl | _pydecimal | _pydatetime | _pyio | unittest | doctest | [bp]db | dbm
    | multiprocessing | xmlrpc | wsgiref | http/(server|cookie) | (ftp|imap|pop|smtp)lib | mailbox
    | optparse | pickletools | pstats | profile | sqlite3""",
    re.VERBOSE,
)
_LICENCE = re.compile(r".*\.dist-info/(licenses/|LICEN[CS]E)")


def pack_runtime() -> dict[str, bytes]:
    """Give every file that Python needs in the page, by its place in the release's folder."""
    progress.step("fetching")
    pyodide = downloads.fetch_pyodide()
    wanted = [library for libraries in COMPILED.values() for library in libraries]
    wheels = downloads.fetch_wheels([*wanted, CJK_LIBRARY], downloads.BROWSER)
    wheels |= downloads.fetch_wheels([BIDI_LIBRARY], downloads.LINUX)
    unzipped = {library: downloads.unzip(wheel) for library, wheel in wheels.items()}

    progress.step("compiling")
    parts = {STDLIB: _drop_unused(downloads.unzip(pyodide[STDLIB])), KITGEN: dict(_own_files())}
    for part, libraries in COMPILED.items():
        contents = {name: data for library in libraries for name, data in unzipped[library].items()}
        parts[part] = _drop_unused(contents)
    files = pyodide | compile_parts(parts, pyodide)
    parts |= {BIDI: _drop_unused(unzipped[BIDI_LIBRARY]), CJK: unzipped[CJK_LIBRARY]}
    files |= {BIDI: pack_archive(BIDI, parts[BIDI]), CJK: wheels[CJK_LIBRARY]}
    files[LICENCES] = _join_licences([*unzipped.values(), _font_licences()])
    return {
        # A host may have no type for .mjs, and a browser refuses a module that has none.
        **{f"python/{name.replace('.mjs', '.js')}": data for name, data in files.items()},
        "figo.ttf": font_bytes(False),
        "figbo.ttf": font_bytes(True),
        "parts.json": json.dumps(_locate_later_modules(parts)).encode(),
    }


def _locate_later_modules(parts: Mapping[str, Files]) -> dict[str, str]:
    """Name the part that holds each module that Python starts without."""
    return {
        name.partition("/")[0]: part
        for part, files in parts.items()
        for name in files
        if part not in (STDLIB, CORE, KITGEN) and re.fullmatch(r"\w+/__init__\.py", name)
    }


def _drop_unused(files: Files) -> dict[str, bytes]:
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
            is_left_out = name.startswith(("_data/", "cli/", "site/"))
            if path.suffix in (".py", ".toml", ".txt") and not is_left_out:
                yield f"{place}/{name}", path.read_bytes()


def _font_licences() -> dict[str, bytes]:
    files = distribution("pymupdf-fonts").files or []
    return {f.as_posix(): f.read_binary() for f in files if _LICENCE.match(f.as_posix())}


def _join_licences(libraries: list[Mapping[str, bytes]]) -> bytes:
    found = {name: data for own in libraries for name, data in own.items() if _LICENCE.match(name)}
    texts = (b"== %s ==\n\n%s" % (name.encode(), found[name]) for name in sorted(found))
    return b"\n\n".join([(ASSETS / "maker" / LICENCES).read_bytes(), *texts])
