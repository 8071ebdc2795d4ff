"""A print option is declared once, and all else follows from that."""

import json
import os
import subprocess
import sys
from dataclasses import asdict
from pathlib import Path

import click
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from pages import text_of

from kitgen.cli import flags
from kitgen.errors import BadInput
from kitgen.printing import options as declarations
from kitgen.printing.options import (
    OPTIONS,
    PrintOptions,
    page_shaping,
    resolve_options,
    to_flags,
    typed_options,
)
from kitgen.printing.settings import read_settings, write_settings

NEW_FIELD = """
    gold_edges: bool = option(
        False,
        kinds.Switch("Gild the edges.", shapes_pages=True),
        Control("more", 10, "Gold edges", "For special days."),
    )

"""
# Runs kitgen with options.py swapped for an edited copy, and reports where the new option shows.
PROBE = """
import importlib.util, json, sys
spec = importlib.util.spec_from_file_location("kitgen.printing.options", "edited.py")
sys.modules[spec.name] = edited = importlib.util.module_from_spec(spec)
spec.loader.exec_module(edited)

import kitgen
from click.testing import CliRunner
from jinja2 import Environment, FileSystemLoader
from kitgen.browser.form import Form, page_text
from kitgen.cli import kitgen as command
from kitgen.messages import FieldName, message
from kitgen.storage.package_data import TEMPLATES

def run(line):
    return CliRunner().invoke(command, line.split(), catch_exceptions=False).output

run("settings --gold-edges")
kitgen.build("three-disk-tower", gold_edges=True, out="kit")
page = Environment(loader=FileSystemLoader(TEMPLATES / "site")).get_template("maker.html")
print(json.dumps({
    "help": run("booklet --help"),
    "class": run("class three-disk-tower --players 1 --gold-edges --out class"),
    "page": page.render(print_options=edited.OPTIONS, say=str, entries={}, languages={}),
    "label": page_text(message("booklet.unused", names=FieldName("gold_edges"))),
    "form": Form({"gold_edges": True}).options,
    "shaping": edited.page_shaping(edited.PrintOptions(gold_edges=True)),
}))
"""


def test_one_new_field_gives_an_option_everything():
    source = Path(declarations.__file__).read_text(encoding="utf-8")
    edited = source.replace("    def __post_init__", f"{NEW_FIELD}    def __post_init__")
    Path("edited.py").write_text(edited, encoding="utf-8")
    found = json.loads(subprocess.check_output([sys.executable, "-c", PROBE]))
    assert "--gold-edges / --no-gold-edges" in found["help"] and "Gild the edges." in found["help"]
    assert "gold_edges = true" in Path(os.environ["KITGEN_SETTINGS"]).read_text()
    assert json.loads(Path("class/class.json").read_text())["options"] == {"gold_edges": True}
    assert "--gold-edges" in text_of("kit/host/guide.pdf")
    assert '<input type="checkbox" id="gold_edges" name="gold_edges">Gold edges' in found["page"]
    assert "“Gold edges”" in found["label"]
    assert found["form"]["gold_edges"] and found["shaping"]["gold_edges"]


def test_only_options_that_change_reused_pages_shape_them():
    usual = [("paper", "a4"), ("card_size", None), ("mono", False), ("large_print", False)]
    for others in {}, {"duplex": "long", "language": "de", "bleed": 3}, {"fold": True}:
        assert list(page_shaping(PrintOptions(**others)).items()) == usual
    assert list(page_shaping(PrintOptions(own_cards=True)).items()) == [*usual, ("own_cards", True)]


millimetres = st.integers(-10_000, 10_000).map(lambda microns: microns / 1000)
VALUES = {name: st.booleans() for name, option in OPTIONS.items() if option.default is False} | {
    "paper": st.sampled_from(["a4", "letter", "a3"]),
    "card_size": st.sampled_from([None, "poker", "60x90mm", '2.5x3.5"']),
    "duplex": st.sampled_from([None, "long", "short"]),
    "bleed": millimetres.map(abs),
    "back_offset": st.tuples(millimetres, millimetres),
    "language": st.sampled_from(["en", "uk"]),
    "preview": st.just(False),
}


@click.command()
@flags.print_options
def read_flags(**values):
    return resolve_options(typed_options(values))


@given(st.fixed_dictionaries({}, optional=VALUES))
def test_options_come_back_from_flags_settings_and_json(values):
    assume(not (values.get("duplex") and values.get("fold")))
    assume(not (values.get("own_cards") and values.get("dealing_order")))
    options = PrintOptions(**values)
    assert read_flags(to_flags(options), standalone_mode=False) == options
    assert resolve_options(json.loads(json.dumps(asdict(options)))) == options
    write_settings(values)
    assert resolve_options(read_settings()) == options


def test_a_font_of_any_name_comes_back_from_the_settings():
    font = os.path.abspath('my "f\x7font" \\ é.ttf')
    write_settings({"font": font})
    assert read_settings() == {"font": font}


@pytest.mark.parametrize("name", OPTIONS)
@pytest.mark.parametrize("value", [-20, ["a4"], {"a": 1}])
def test_a_value_of_the_wrong_kind_is_blamed_on_its_option(name, value):
    with pytest.raises(BadInput) as caught:
        resolve_options({name: value})
    assert caught.value.problem.field == name
