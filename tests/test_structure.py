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
from kitgen.library.load import library

ROOT = Path(__file__).parent.parent
SOURCES = {
    p.relative_to(ROOT / "kitgen"): p.read_text(encoding="utf-8")
    for p in ROOT.glob("kitgen/**/*.py")
}
# Each room may import only those after it.
ORDER = """__main__ cli browser __init__ api commands kit marking classroom roster site render
sheets document art wording printing solve play activity storage progress errors
messages""".split()  # noqa: SIM905


def imports(text):
    for node in ast.walk(ast.parse(text)):
        if isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


def test_imports_run_one_way_and_only_render_knows_reportlab():
    rooms = {path: path.parts[0].removesuffix(".py") for path in SOURCES}
    assert set(rooms.values()) == set(ORDER)
    for path, text in SOURCES.items():
        allowed = ORDER[ORDER.index(rooms[path]) :]
        for package, *rest in (name.split(".") for name in imports(text)):
            assert package != "kitgen" or rest[0] in allowed, (path, rest)
            assert package != "reportlab" or rooms[path] == "render", path
            assert package != "click" or rooms[path] == "cli", path
            # None of these runs in a browser, or alike on every platform.
            assert package not in ("ctypes", "threading", "multiprocessing", "fcntl"), path


def test_the_tour_names_every_room_in_order():
    tour = (ROOT / "docs/source.md").read_text(encoding="utf-8")
    named = re.findall(r"^\| `kitgen/(\w+)", tour, re.MULTILINE)
    assert named == [room for room in ORDER if not room.startswith("__")]


def test_no_code_knows_a_games_name():
    for path, text in SOURCES.items():
        code = re.sub(r'(?s)""".*?"""', "", text)
        assert not [name for name in library() if name in code], path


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
    script = "from kitgen.storage.package_data import ASSETS; from kitgen.cli import main;"
    script += "assert 'installed' in str(ASSETS); main()"
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "installed")}
    for words in (
        ["build", "golf"],
        ["new", "mine"],
        ["site", "mine.toml", "--no-library", "--out", "site"],
    ):
        subprocess.run([sys.executable, "-c", script, *words], env=environment, check=True)
    assert snapshot("output/golf") == snapshot(built("golf"))
