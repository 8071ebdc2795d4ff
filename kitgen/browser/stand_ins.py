"""What Pyodide lacks, or what is not worth its download. Each stand-in says why it serves."""

import os
import sys
from pathlib import Path
from types import ModuleType


class _NoLock:
    is_locked = False

    def __init__(self, path: Path) -> None:
        pass

    def acquire(self, timeout: float) -> None:
        self.is_locked = True

    def release(self) -> None:
        self.is_locked = False


def install(fonts: Path) -> None:
    # Pillow has no wheel for Pyodide. ReportLab imports PIL.Image and pypdf reads PIL.__version__,
    # but a kit has no bitmap, and the page draws its own previews.
    _install_module("PIL", __version__="0", Image=_install_module("PIL.Image", Image=object))
    # python-bidi's compiled half has no wheel either. kitgen uses only the half in Python.
    _install_module("bidi.bidi", get_base_level_inner=None, get_display_inner=None)
    # The font package holds many families. The page has fetched our two faces for its own text.
    _install_module("pymupdf_fonts", myfont=lambda name: (fonts / f"{name}.ttf").read_bytes())
    # A Worker's files are its own, so there is nobody to lock out, and no call to lock with.
    _install_module("filelock", FileLock=_NoLock, Timeout=TimeoutError)
    # pydantic would read every package's metadata in search of plug-ins, and there are none.
    os.environ["PYDANTIC_DISABLE_PLUGINS"] = "1"


def _install_module(name: str, **members: object) -> ModuleType:
    sys.modules[name] = module = ModuleType(name)
    vars(module).update(members)
    return module
