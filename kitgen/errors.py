"""The errors a user can meet. Each holds its problems as values."""

from kitgen.messages import Message, message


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
