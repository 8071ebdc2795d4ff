"""The manual's examples run as they are written."""

import json
import os
import re
import shlex
from pathlib import Path

import pytest
from pages import kit_json

from kitgen.activity.schema import json_schema
from kitgen.families import FAMILIES
from kitgen.families.cards.schema import CardsFile
from kitgen.puzzle.unit import LessonTable, Starter, UnitFile

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


@pytest.mark.parametrize(
    "page",
    [p for p in PAGES if "\nkitgen " in "\n".join(["", *blocks(p, "sh")])],
    ids=lambda p: p.name,
)
def test_commands(run, page, monkeypatch):
    monkeypatch.setattr("kitgen.commands.site.library", lambda: ["golf"])  # all would take too long
    for name in "7b.csv", "7b.xlsx":
        Path(name).write_text("Name\nAda Okoro\nBo\nEd\nCy\n")
    lines = [line for block in blocks(page, "sh") for line in block.splitlines()]
    for line in lines:
        # These two fetch and serve, and have tests of their own.
        if line.startswith("kitgen ") and not re.search("--maker|^kitgen serve", line):
            assert run(*shlex.split(line, comments=True)[1:]).stdout


@pytest.mark.parametrize(
    "text",
    [
        t
        for page in ("authoring", "boards", "puzzles")
        for t in blocks(ROOT / f"docs/{page}.md", "toml")
    ],
    ids=lambda text: re.search('title = "(.*)"', text)[1],
)
def test_activity_files(run, text):
    Path("game.toml").write_text(text, encoding="utf-8")
    said = run("check", "game.toml", "--deals", 3, "--bound", 10_000).stdout
    assert "no faults" in said and "trivial" not in said


def test_the_sample_unit_and_the_names_of_a_units_keys(run):
    page = ROOT / "docs/units.md"
    Path("unit.toml").write_text(blocks(page, "toml")[0], encoding="utf-8")
    assert "a unit of 1 lesson" in run("check", "unit.toml").stdout
    keys = *UnitFile.model_fields, *LessonTable.model_fields, *Starter.model_fields
    assert not [key for key in keys if f"`{key}`" not in page.read_text(encoding="utf-8")]


def test_the_teachers_page_is_under_600_words():
    assert len((ROOT / "docs/teaching.md").read_text(encoding="utf-8").split()) < 600


def test_the_settings_file(run):
    path = Path(os.environ["KITGEN_SETTINGS"])
    path.parent.mkdir()
    path.write_text(blocks(ROOT / "docs/printing.md", "toml")[0])
    assert "paper = letter" in run("settings").stdout


def test_the_python_example():
    exec(blocks(ROOT / "docs/programs.md", "python")[0], {})
    assert len(kit_json("golf-kit")["deals"]) == 2


def test_the_published_schema_is_current_and_the_reference_names_every_key():
    schema = json_schema(CardsFile)
    assert json.loads((ROOT / "docs/activity.schema.json").read_text()) == schema
    reference = (
        (ROOT / "docs/authoring.md").read_text(encoding="utf-8").partition("## Reference")[2]
    )
    for table in schema, *schema["$defs"].values():
        assert all(re.search(rf"`(\[*|{{ ){key}\b", reference) for key in table["properties"])


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for file, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / file if file else page
        assert target.is_file(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [
                heading.lower().replace(" ", "-").replace("'", "") for heading in headings
            ]


def test_the_readmes_commands_paste_into_zsh_and_powershell():
    for language in "sh", "powershell":
        assert not re.search("&&|#|'", "".join(blocks(ROOT / "README.md", language)))
    unix, windows = (blocks(ROOT / "README.md", name)[:2] for name in ("sh", "powershell"))
    translated = [text.replace("python3", "py").replace("/bin/", "\\Scripts\\") for text in unix]
    assert windows == translated


def test_the_quick_tests_have_something_of_every_folder(pytestconfig):
    tests = ROOT / "tests"
    quick = {path.relative_to(tests).parts[0] for path in pytestconfig.getini("quick_tests")}
    assert quick >= {path.parent.name for path in tests.glob("*/test_*.py")}


def test_ci_calls_the_readmes_test_command():
    (command,) = [block.strip() for block in blocks(ROOT / "README.md", "sh") if "pytest" in block]
    assert command in (ROOT / ".ci/run").read_text()


@pytest.mark.parametrize("family", sorted(set(FAMILIES) - {"cards"}))
def test_the_manual_names_every_key_of_a_small_family(run, family):
    shared, own = json_schema(CardsFile), json.loads(run("schema", "--family", family).stdout)
    page = (ROOT / f"docs/{'boards' if family == 'boards' else 'puzzles'}.md").read_text("utf-8")
    tables = [t for name, t in own["$defs"].items() if name not in shared["$defs"]]
    keys = {
        key
        for table in tables
        if "Translation" not in table["title"]
        for key in table["properties"]
    }
    assert keys and not [key for key in keys if f"`{key}`" not in page]
