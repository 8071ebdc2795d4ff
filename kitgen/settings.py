"""The print options that a host sets once, in the platform's usual place. A stored format."""

import json
import os
from pathlib import Path
from typing import Any

from platformdirs import user_config_path

from kitgen.errors import BadInput, choose_from, quoted
from kitgen.options import OPTION_NAMES, PrintOptions, as_typed, layered
from kitgen.publish import replace_file, writing
from kitgen.tomlfile import read_toml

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
        name = key.replace("-", "_")
        try:
            if name == "format":
                if type(value) is not int:
                    raise BadInput(
                        f"format is {quoted(value)}. Write format = {FORMAT}, with no quotes."
                    )
                if value != FORMAT:
                    raise BadInput(
                        f"format is {quoted(value)}, and this kitgen reads {FORMAT}. Upgrade it."
                    )
                continue
            if name not in OPTION_NAMES:
                raise BadInput(f"{quoted(key)} is not a setting. {choose_from(name, OPTION_NAMES)}")
            settings[name] = as_typed(name, value, path.parent)
            layered(settings)
        except BadInput as error:
            raise BadInput(f"{path}, line {file.line_of((key,))[0]}: {error}") from None
    return settings


def write_settings(settings: dict[str, Any]) -> None:
    layered(settings)
    stated = {"format": FORMAT} | {
        name: value for name, value in settings.items() if value != getattr(PrintOptions, name)
    }
    # For text, numbers and lists of numbers, JSON and TOML are spelt alike.
    lines = [
        f"{name} = {json.dumps(value, ensure_ascii=False)}\n" for name, value in stated.items()
    ]
    path = settings_path()
    with writing(path):
        replace_file(path, "".join(lines).encode())
