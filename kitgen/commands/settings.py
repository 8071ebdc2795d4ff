"""Save print options for every later kit, and say which are saved."""

from collections.abc import Mapping
from typing import Any

from kitgen.printing.options import merge_options
from kitgen.printing.settings import read_settings, write_settings


def change_settings(changes: Mapping[str, Any], reset: bool) -> dict[str, Any]:
    """Save any changes, and give all that is then saved."""
    if changes or reset:
        write_settings(merge_options({} if reset else read_settings(), changes))
    return read_settings()
