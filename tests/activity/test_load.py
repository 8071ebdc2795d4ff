import json
import tomllib
from pathlib import Path

import jsonschema
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pages import COLUMNS

from kitgen.activity.schema import json_schema
from kitgen.commands.library import activity_schema
from kitgen.errors import BadInput
from kitgen.families.cards.schema import CardsFile
from kitgen.library.load import LIBRARY, library, load, restore

TEXT = (LIBRARY / f"{COLUMNS}.toml").read_text(encoding="utf-8")
VARIANT = f'format = 1\nextends = "{COLUMNS}"\ntitle = "Mine"\n'


def saved(text, name="game.toml", encoding="utf-8"):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_bytes(text.encode(encoding))
    return name


def refusal(text):
    with pytest.raises(BadInput) as caught:
        load(saved(text))
    return str(caught.value)


def line_of(words, text=TEXT):
    return text[: text.index(words)].count("\n") + 1


@pytest.mark.parametrize("name", library())
def test_the_library_fits_the_published_schema(name):
    file = tomllib.loads((LIBRARY / f"{name}.toml").read_text("utf-8"))
    jsonschema.validate(file, activity_schema(file.get("family")))


def test_the_schema_refuses_what_the_loader_does():
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(
            tomllib.loads(TEXT.replace('"alternate"', '"zig"')), json_schema(CardsFile)
        )


def test_an_unknown_activity_suggests_the_nearest():
    with pytest.raises(BadInput, match='Did you mean "colorado"'):
        load("colarado")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_reads_like_any_other(encoding):
    assert load(saved(TEXT.replace("\n", "\r\n"), encoding=encoding)).source == load(COLUMNS).source


def test_curly_quotes_are_named_with_their_line():
    message = refusal(TEXT.replace('take = "run"', "take = “run”"))
    assert f"line {line_of('take =')}:" in message and "curly quotes" in message


def test_every_fault_comes_at_once_with_its_line_and_fix():
    text = TEXT.replace('"alternate"', '"alternating"').replace("spread =", "spred =")
    lines = refusal(text.replace('runs = "column"', 'runs = "colunm"')).splitlines()
    expected = [("spread =", "spread"), ("build =", "alternate"), ("runs =", "column")]
    assert len(lines) == len(expected)
    for line, (words, fix) in zip(lines, expected, strict=True):
        assert line.startswith(f"game.toml, line {line_of(words)}:")
        assert f'Did you mean "{fix}"?' in line


def test_a_variant_keeps_what_it_does_not_state_and_drops_what_would_be_false():
    assert [deal.name for deal in load(saved(VARIANT)).deals] == ["classic"]
    larger = load(saved(VARIANT + '[deck]\nranks = 6\n[[piles]]\nname = "column"\ncount = 5\n'))
    assert (len(larger.rules.deck.cards), len(larger.rules.piles)) == (12, 5)
    assert larger.rules.piles[0].first_rank == 6
    assert (larger.deals, larger.levels, larger.example) == ((), None, None)


@pytest.mark.parametrize("route", ["../outside.toml", "link.toml"])
def test_no_file_outside_the_folder_is_read(route):
    saved(TEXT, "outside.toml")
    mine = saved(VARIANT.replace(COLUMNS, route), "mine/game.toml")
    Path("mine/link.toml").symlink_to(Path("outside.toml").resolve())
    with pytest.raises(BadInput, match="outside this activity's folder"):
        load(mine)


def test_extends_has_a_depth_and_cannot_circle():
    saved(TEXT, "0.toml")
    for depth in range(1, 10):
        saved(VARIANT.replace(COLUMNS, f"{depth - 1}.toml"), f"{depth}.toml")
    assert load("8.toml").game.title == "Mine"
    with pytest.raises(BadInput, match="limit of 8"):
        load("9.toml")
    assert "circle" in refusal(VARIANT.replace(COLUMNS, "game.toml"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (TEXT + "#" * 100_000, "100 kB"),
        (TEXT.replace("ranks = 4", "ranks = 1000000000"), "limit is 20"),
        (TEXT.replace("count = 4", "count = 61"), "limit is 60"),
        (TEXT.replace("format = 1", "format = 2"), "newer"),
        ("format = 1\nx = " + "[" * 5000 + "]" * 5000, "nested"),
        ("", "format is missing"),
    ],
    ids=range(6),
)
def test_limits_are_refused(text, cause):
    assert cause in refusal(text)


JUNK = st.recursive(
    st.booleans()
    | st.integers(-2, 300)
    | st.text(max_size=8)
    | st.sampled_from(["column", "stock", "rest", "scatter", "legal", "up", "any", "C", "peg 3"]),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner, max_size=2)
    ),
    max_leaves=4,
)


def places(value):
    for step in list(value) if isinstance(value, dict) else range(len(value)):
        yield value, step
        if isinstance(value[step], dict | list):
            yield from places(value[step])


SOURCES = [load(name).source for name in library()]


@settings(max_examples=150)
@given(st.sampled_from(SOURCES), st.data())
def test_any_value_anywhere_loads_or_is_refused_in_words(source, data):
    file = json.loads(source)
    for _ in range(data.draw(st.integers(1, 3))):
        spots = list(places(file))
        holder, step = spots[data.draw(st.integers(0, len(spots) - 1))]
        holder[step] = data.draw(JUNK)
    try:
        assert restore("fuzz", file).rules.piece_count
    except BadInput as error:
        assert "is faulty: " in str(error) or str(error).startswith("family is")


@settings(max_examples=100)
@given(st.integers(0, len(TEXT)), st.integers(0, 30), st.text("[]{}=\"',.#\n\\ a1“", max_size=6))
def test_any_slip_of_the_keyboard_loads_or_names_a_line(place, lost, typed):
    try:
        assert load(saved(TEXT[:place] + typed + TEXT[place + lost :])).game.title
    except BadInput as error:
        assert str(error).startswith("game.toml, line ")
