"""Save print options for every later kit, and say which are saved."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from kitgen.printing.options import merge_options
from kitgen.printing.settings import read_settings, settings_path, write_settings


@dataclass(frozen=True)
class SettingsRequest:
    options: Mapping[str, Any]  # those to change
    reset: bool = False


@dataclass(frozen=True)
class SavedSettings:
    file: Path
    options: Mapping[str, Any]


def change_settings(request: SettingsRequest) -> SavedSettings:
    if request.options or request.reset:
        write_settings(merge_options({} if request.reset else read_settings(), request.options))
    return SavedSettings(settings_path(), read_settings())
