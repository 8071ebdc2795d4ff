"""The result of every command that writes a kit."""

from dataclasses import dataclass
from pathlib import Path

from kitgen.messages import Message
from kitgen.printing.options import PrintOptions
from kitgen.printing.plan import PrintItem


@dataclass(frozen=True)
class WrittenKit:
    folder: Path
    items: tuple[PrintItem, ...]
    deals: tuple[str | None, ...]
    options: PrintOptions
    notices: tuple[Message, ...]
    settings_used: Message | None = None
