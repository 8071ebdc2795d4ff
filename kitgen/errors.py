"""The errors a user can meet. Each holds its problems as values."""

from typing import Any

from kitgen.messages import FieldName, Message, message


class KitgenError(Exception):
    """Anything that kitgen refuses to do. As text, it names the command line's flags."""

    exit_status = 2

    def __init__(self, *problems: Message) -> None:
        self.problems = problems
        super().__init__("\n".join(map(str, problems)))

    @property
    def problem(self) -> Message:
        return self.problems[0]


class BadInput(KitgenError):
    """A file, a layout or an option is at fault, or the output cannot be written."""


class NoKey(KitgenError):
    """The deal is unsolvable, or no solution was found within the bound."""

    exit_status = 1


class Cancelled(KitgenError):
    """The host stopped the work. Nothing is left half written."""

    exit_status = 130

    def __init__(self) -> None:
        super().__init__(message("work.cancelled"))


def check_number(field: str, value: object, least: int, most: int | None = None) -> None:
    """Refuse a request's number unless it is whole and in range, or was not given."""
    if value is None or (type(value) is int and least <= value <= (most or value)):
        return
    code = "request.out_of_range" if most else "request.too_low"
    raise bad_input(code, field=field, name=FieldName(field), value=value, least=least, most=most)


def bad_input(code: str, /, **facts: Any) -> BadInput:
    """Make the error for one problem, from what `message` takes."""
    return BadInput(message(code, **facts))
