"""The page's controls, read as the parts of a request."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from kitgen.errors import bad_input
from kitgen.messages import FieldName
from kitgen.printing.options import OPTIONS, parse_option
from kitgen.storage.folders import digest

_THOUSANDS = re.compile(r"(?<![0-9,])[1-9][0-9]{0,2}(,[0-9]{3})+(?!,?[0-9])")


class Form(NamedTuple):
    values: Mapping[str, Any]  # text, or true and false from a tick box

    def text(self, name: str) -> Any:
        return str(self.values.get(name) or "").strip() or None

    def is_ticked(self, name: str) -> bool:
        return self.values.get(name) is True

    def words(self, name: str) -> list[str]:
        return [word.strip() for word in (self.text(name) or "").split(",") if word.strip()]

    def number(self, name: str) -> int | None:
        typed = self.text(name)
        if typed and not (typed.isdecimal() and len(typed) < 10):
            raise bad_input("page.not_a_number", field=name, name=FieldName(name))
        return int(typed) if typed else None

    def deals(self) -> list[str]:
        """Split the deals that were typed, but not at the comma in 445,501."""
        whole_numbers = _THOUSANDS.sub(lambda n: n[0].replace(",", ""), self.text("deal") or "")
        return [part.strip() for part in re.split("[;,]", whole_numbers) if part.strip()]

    def font_path(self, folder: Path = Path()) -> str | None:
        """Put the host's font in a folder, named by its bytes, since it is known by its path."""
        if not (name := self.text("font")):
            return None
        data = Path(name).read_bytes()
        copy = Path("fonts", digest(data)[:12], name)
        (folder / copy).parent.mkdir(parents=True, exist_ok=True)
        (folder / copy).write_bytes(data)
        return copy.as_posix()

    @property
    def options(self) -> dict[str, Any]:
        """Give every option that has a control, so that a class takes what the page shows."""
        options = {}
        for name, declared in OPTIONS.items():
            if name in self.values:
                shown = self.values[name]
                options[name] = declared.default if shown == "" else parse_option(name, shown)
        return options | {"font": self.font_path()}
