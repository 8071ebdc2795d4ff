"""What several commands share: the checking of a number, and the result that is a kit."""

from dataclasses import dataclass
from pathlib import Path

from kitgen.errors import BadInput
from kitgen.messages import FieldName, Message, message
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


def check_number(field: str, value: object, least: int, most: int | None = None) -> None:
    """Refuse a request's number unless it is whole and in range, or was not given."""
    if value is None or (type(value) is int and least <= value <= (most or value)):
        return
    code = "request.out_of_range" if most else "request.too_low"
    raise BadInput(
        message(code, field=field, name=FieldName(field), value=value, least=least, most=most)
    )
