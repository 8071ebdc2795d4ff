"""The one object through which long work reports to a front end, and is stopped by it."""

from kitgen.errors import Cancelled
from kitgen.messages import message


class Progress:
    """This one shows nothing and never stops. A front end overrides `show` and `cancelled`."""

    task = "starting"  # a key of [task] in messages/general.toml
    done = total = 0

    @property
    def task_words(self) -> str:
        return str(message(f"task.{self.task}"))

    def step(self, task: str, done: int = 0, total: int = 0) -> None:
        """Say what is being done and, if it can be counted, how far it has got."""
        self.task, self.done, self.total = task, done, total
        self.poll()

    def poll(self) -> None:
        """Give the front end its turn. Any long loop calls this several times a second."""
        if self.cancelled():
            raise Cancelled
        self.show()

    def show(self) -> None:
        """Show `task`, `done` and `total`."""

    def cancelled(self) -> bool:
        return False
