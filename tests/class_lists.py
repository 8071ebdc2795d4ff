"""Read a class list that a test gives as text or bytes."""

from pathlib import Path

from kitgen.roster.read import read_roster


def read(content, name="list.csv", **options):
    Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
    return read_roster(Path(name), **options)


def codes(warnings):
    return [warning.code.partition(".")[2] for warning in warnings]
