"""Printable tabletop kits whose deals are proved solvable.

Only the names in `__all__` are public.
"""

from typing import TYPE_CHECKING

from kitgen.errors import BadInput, KitgenError, NoKey

if TYPE_CHECKING:
    from kitgen.api import Kit, build

__all__ = ["BadInput", "Kit", "KitgenError", "NoKey", "build"]


def __getattr__(name: str) -> object:
    # Drawing takes most of a second to import, and `kitgen key` needs none of it.
    if name not in __all__:
        raise AttributeError(f"module 'kitgen' has no attribute {name!r}")
    from kitgen import api

    return getattr(api, name)
