"""How long work reports to the front end that is listening, and is stopped by it."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from kitgen.messages import message


class Listener:
    task = "starting"  # a key of [task] in messages/general.toml
    done = total = 0

    @property
    def task_words(self) -> str:
        return str(message(f"task.{self.task}"))

    def show(self) -> None:
        """Show `task`, `done` and `total`, or raise Cancelled to stop the work."""


_listener = ContextVar[Listener | None]("listener", default=None)


@contextmanager
def reporting_to(listener: Listener) -> Iterator[None]:
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def step(task: str, done: int = 0, total: int = 0) -> None:
    """Say what is being done and, if it can be counted, how far it has got."""
    if listener := _listener.get():
        listener.task, listener.done, listener.total = task, done, total
        listener.show()


def poll() -> None:
    """Give the front end its turn. Any long loop calls this several times a second."""
    if listener := _listener.get():
        listener.show()
