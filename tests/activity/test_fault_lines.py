"""A fault inside a list or an inline table is given its own line."""

import json
import tomllib
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pages import COLUMNS

from kitgen.storage.toml_file import TomlFile

KEY = '[[deals]]\nname = "mine"\nlayout = "A4 B3 / B4 A3 / A2 / B2 A1 B1"\nkey = '
FIRST_MOVE = '"B1 from column 4 to column 3"'
CIRCLES = '{ id = "A", colour = "blue", shape = "circle" }'
COLUMN = '[[piles]]\nname = "column"\n'


@pytest.mark.parametrize(
    ("game", "key", "good", "faulty"),
    [
        (COLUMNS, "tips = ", '"Think, then move."', "7"),
        (COLUMNS, "tips = ", '"Think."', '"Think of \\uE000."'),
        (COLUMNS, "[deck]\nsuits = ", CIRCLES, '{ id = "B", colour = "rod", shape = "star" }'),
        (COLUMNS, "[deck]\nsuits = ", CIRCLES, '{ id = "B", colour = "red" }'),
        (COLUMNS, "[deck]\nsuits = ", CIRCLES, '{ id = "A", colour = "red", shape = "star" }'),
        (COLUMNS, f"{COLUMN}from = ", '"column"', '"colunm"'),
        (COLUMNS, "[goal]\nempty = ", '"column 1"', '"column 9"'),
        (COLUMNS, "[mat]\nrows = ", '["column"]', '["", "cell"]'),
        (COLUMNS, "[record]\ncolumns = ", '"move"', '"form"'),
        (COLUMNS, KEY, FIRST_MOVE, '"A2 from 3"'),
        (COLUMNS, KEY, FIRST_MOVE, '"B3 from column 1 to column 2"'),
        ("klondike", f"{COLUMN}deal = ", "1, 2, 3, 4, 5, 6", '"seven"'),
        ("klondike", f"{COLUMN}face_down = ", "0, 1, 2, 3, 4, 5", "7"),
        ("klondike", '[[piles]]\nname = "foundation"\nsuits = ', '"C", "D", "H"', '"Z"'),
        ("black-hole", '[[piles]]\nname = "hole"\npinned = ', '"AS"', '"ZZ"'),
    ],
)
def test_a_faulty_item_is_given_its_own_line(run, game, key, good, faulty):
    before = f'format = 1\nextends = "{game}"\n{key}[\n  {good},  # a comment, ]\n\n'
    Path("game.toml").write_text(f"{before}  {faulty},\n]\n", encoding="utf-8")
    said = run("check", "game.toml", status=2).stderr
    assert f"game.toml, line {before.count(chr(10)) + 1}: " in said


SCALARS = st.sampled_from(
    ["-1", "+1.5e3", "true", "1979-05-27 07:32:00", "'a]#'", '"\\", }"', '"""\none, [\ntwo"""']
)
VALUES = st.recursive(SCALARS, lambda inner: st.lists(inner, max_size=3) | st.tuples(inner, inner))


def written(value, text, where, lines):
    """Write a list with an item on each line, and a pair as an inline table."""
    lines[where] = text.count("\n") + 1
    if isinstance(value, str):
        return text + value
    if isinstance(value, tuple):
        text = written(value[0], text + "{ a.b = ", (*where, "a", "b"), lines)
        return written(value[1], text + f", {json.dumps('c d')} = ", (*where, "c d"), lines) + " }"
    text += "[ # first\n"
    for index, item in enumerate(value):
        text = written(item, text, (*where, index), lines) + ",\n"
    return text + "]"


@given(VALUES, VALUES)
def test_every_value_is_found_on_its_line(first, second):
    lines = {}
    text = written(first, "[[t]]\nx = ", ("t", 0, "x"), lines)
    text = written(second, text + "\n[[t]]\n[t.u]\ny = ", ("t", 1, "u", "y"), lines)
    file = TomlFile("any.toml", text, tomllib.loads(text))
    assert {where: file.line_of(where) for where in lines} == {
        where: (line, len(where)) for where, line in lines.items()
    }


def test_misspelt_pile_tables_with_a_fault_inside_are_both_reported(run):
    run("new", "game")
    text = Path("game.toml").read_text(encoding="utf-8").replace("[[piles]]", "[[pile]]")
    faulty = text.replace("\nname =", "\nface_down = 50\nname =", 1)
    Path("game.toml").write_text(faulty, encoding="utf-8")
    said = run("check", "game.toml", status=2).stderr
    assert 'Did you mean "piles"?' in said and "face-down card" in said
