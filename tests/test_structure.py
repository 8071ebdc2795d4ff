"""The rules in docs/source.md, and the package as it is installed."""

import ast
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from pages import snapshot

import kitgen
from kitgen.activity.load import library

ROOT = Path(__file__).parent.parent
SOURCES = {
    p.relative_to(ROOT / "kitgen"): p.read_text(encoding="utf-8")
    for p in ROOT.glob("kitgen/**/*.py")
}
LAYERS = [
    ["errors", "files", "tomlfile", "locks", "parallel", "limits", "folders", "folding"],
    ["activity"],
    ["play"],
    ["geometry"],
    ["options", "printlist"],
    ["wording"],
    ["render"],
    ["solve"],
    ["publish"],
    ["kit", "api", "settings"],
    ["classroom", "authoring", "site"],
    ["cli", "__init__", "__main__"],
]


def imports(text):
    for node in ast.walk(ast.parse(text)):
        if isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


def test_imports_run_one_way_and_only_render_knows_reportlab():
    height = {name: number for number, names in enumerate(LAYERS) for name in names}
    for path, text in SOURCES.items():
        part = path.parts[0].removesuffix(".py")
        for package, *rest in (name.split(".") for name in imports(text)):
            assert package != "reportlab" or part == "render", path
            assert package != "kitgen" or height[rest[0]] <= height[part], (path, rest)


def test_no_code_knows_a_games_name():
    for path, text in SOURCES.items():
        code = re.sub(r'(?s)""".*?"""', "", text)
        assert not [name for name in library() if name in code], path


@pytest.mark.parametrize("sheet", ["rules", "cards", "mats", "records", "tallies"])
def test_a_players_sheet_is_never_handed_a_deal(sheet):
    names = {
        name.rpartition(".")[2] for name in imports(SOURCES[Path(f"render/sheets/{sheet}.py")])
    }
    assert "Activity" in names and not names & {"Deal", "Key", "Step", "Position", "replay"}


def test_the_public_names():
    assert sorted(kitgen.__all__) == ["BadInput", "Kit", "KitgenError", "NoKey", "build"]
    assert all(getattr(kitgen, name) for name in kitgen.__all__)


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_it_runs_outside_the_checkout(tmp_path, built, source):
    copy = tmp_path / "copy"
    for part in "kitgen", "templates", "assets":
        shutil.copytree(ROOT / part, copy / part)
    for part in "pyproject.toml", "README.md", "LICENSE", ".gitignore":
        shutil.copy(ROOT / part, copy)
    pip = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
    offline = ["--no-deps", "--no-index", "--no-build-isolation"]
    if source == "wheel":
        subprocess.run([*pip, "wheel", *offline, copy], check=True)
        (package,) = tmp_path.glob("*.whl")
    elif shutil.which("git"):
        git = ["git", "-C", copy, "-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
        for words in ["init", "-q"], ["add", "."], ["commit", "-qm", "Test", "--no-gpg-sign"]:
            subprocess.run([*git, *words], check=True)
        package = f"git+{copy.as_uri()}"
    else:
        pytest.skip("installing from a git URL needs git")
    subprocess.run([*pip, "install", *offline, "--target", "installed", package], check=True)
    script = (
        "import kitgen.files as f, kitgen.cli as c; assert 'installed' in str(f.ASSETS); c.main()"
    )
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "installed")}
    for words in (
        ["build", "golf"],
        ["new", "mine"],
        ["site", "mine.toml", "--no-library", "--out", "site"],
    ):
        subprocess.run([sys.executable, "-c", script, *words], env=environment, check=True)
    assert snapshot("output/golf") == snapshot(built("golf"))
