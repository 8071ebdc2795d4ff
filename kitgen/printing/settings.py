"""The print options that a host sets once, in the platform's usual place. A stored format."""

import os
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import tomli_w
from platformdirs import user_config_path

from kitgen.errors import BadInput, bad_input
from kitgen.messages import Message, choices, message
from kitgen.printing.options import OPTIONS, PrintOptions, parse_option, resolve_options
from kitgen.storage.files import explain_write_errors, replace_file
from kitgen.storage.toml_file import read_toml

FORMAT = 1


def settings_path() -> Path:
    chosen = os.environ.get("KITGEN_SETTINGS")
    return Path(chosen) if chosen else user_config_path("kitgen", appauthor=False) / "settings.toml"


def read_settings() -> dict[str, Any]:
    path = settings_path()
    if not os.path.exists(path):
        return {}
    file = read_toml(path)
    settings = {}
    for key, value in file.data.items():
        try:
            if key == "format":
                _check_format(value)
            elif (name := key.replace("-", "_")) in OPTIONS:
                settings[name] = parse_option(name, value, path.parent)
                resolve_options(settings)
            else:
                raise bad_input("settings.unknown", key=key, choices=choices(name, OPTIONS))
        except BadInput as error:
            line, _ = file.line_of((key,))
            raise BadInput(replace(error.problem, field=None, file=str(path), line=line)) from None
    return settings


def read_kit_settings() -> dict[str, Any]:
    """Leave out what was saved for booklets, which a kit or a class cannot have."""
    saved = read_settings().items()
    return {name: value for name, value in saved if OPTIONS[name].in_kits and value != "a5"}


def _check_format(value: object) -> None:
    if type(value) is not int:
        raise bad_input("settings.format", value=value, known=FORMAT)
    if value != FORMAT:
        raise bad_input("file.newer", found=value, known=FORMAT)


def settings_used(
    settings: Mapping[str, Any], typed: Mapping[str, Any], options: PrintOptions
) -> Message | None:
    """Name the saved settings that took effect, so that none surprises the host."""
    saved = resolve_options(settings)
    used = [name for name in settings if getattr(options, name) == getattr(saved, name)]
    names = sorted(set(used) - set(typed))
    return message("settings.used", names=names, path=settings_path()) if names else None


def write_settings(settings: dict[str, Any]) -> None:
    resolve_options(settings)
    changed = {name: value for name, value in settings.items() if value != OPTIONS[name].default}
    path = settings_path()
    with explain_write_errors(path):
        replace_file(path, tomli_w.dumps({"format": FORMAT} | changed).encode())
