"""How a kit was asked for: the command that makes it again, and what kit.json notes of that."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from kitgen.library.load import library
from kitgen.printing.options import PrintOptions, to_flags
from kitgen.wording.command_line import command_line, path_word


class Recipe(NamedTuple):
    games: Mapping[str, str]  # each one's name, by how the host named it
    seed: str | None  # if one was given
    bound: int | None = None  # if not the usual one

    @property
    def json(self) -> dict[str, Any]:
        files = {
            name: path_word(typed) for typed, name in self.games.items() if typed not in library()
        }
        return {"seed": self.seed, "bound": self.bound, "activity_files": files}

    def command(self, verb: str, flags: Sequence[str], options: PrintOptions) -> str:
        seed = [] if self.seed is None else [f"--seed={self.seed}"]
        bound = ["--bound", str(self.bound)] if self.bound else []
        font = ["--font", path_word(options.font)] if options.font else []
        # Whatever is saved by then, on whichever computer, must not change the sheets.
        printing = [*to_flags(options), *font, "--no-settings"]
        games = (typed if typed in library() else path_word(typed) for typed in self.games)
        return command_line(["kitgen", verb, *games, *flags, *seed, *bound, *printing])
