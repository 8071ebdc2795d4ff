"""The rules in docs/source.md, and the package as it is installed."""

import ast
import os
import re
import shutil
import subprocess
import sys
from importlib.util import resolve_name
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
# Each package may import only those after it. "families" is the table that names them.
ORDER = """__main__ cli browser __init__ api commands kit marking markbook classroom questions
roster site library families render small_puzzles sheets solve puzzle document art
wording printing activity storage text progress errors messages""".split()  # noqa: SIM905
WITHIN_A_FAMILY = """family questions marking sheets art wording teaching solvers rules file
notation model schema""".split()  # noqa: SIM905
# What a family's wording, art and rules stand clear of, though they come later in those orders.
SEARCHES = {"solve", "solvers"}


def imports(path):
    package = ".".join(["kitgen", *path.parts[:-1]])
    for node in ast.walk(ast.parse(SOURCES[path])):
        if isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


def place_of(steps):
    """Give the family that a module is in, if any, and its package there or in kitgen."""
    first, *rest = (step.removesuffix(".py") for step in steps)
    return (rest[0], rest[1]) if first == "families" and len(rest) > 1 else (None, first)


def own_imports(path):
    names = (name.split(".") for name in imports(path))
    return {place_of(rest) for package, *rest in names if package == "kitgen"}


SHARED = {path: text for path, text in SOURCES.items() if not place_of(path.parts)[0]}


def test_shared_code_imports_one_way_and_from_no_family():
    assert {place_of(path.parts)[1] for path in SHARED} == set(ORDER)
    for path in SHARED:
        allowed = ORDER[ORDER.index(place_of(path.parts)[1]) :]
        assert own_imports(path) <= {(None, package) for package in allowed}, path


def test_a_family_imports_one_way_and_from_no_other():
    for path in SOURCES.keys() - SHARED.keys():
        family, part = place_of(path.parts)
        own = WITHIN_A_FAMILY[WITHIN_A_FAMILY.index(part) :] if part != "__init__" else []
        allowed = {(family, each) for each in own}
        allowed |= {(None, package) for package in ORDER[ORDER.index("small_puzzles") :]}
        if part in ("art", "wording", "teaching", "rules"):
            allowed = {place for place in allowed if place[1] not in SEARCHES}
        assert own_imports(path) <= allowed, path


def test_only_render_knows_reportlab_and_only_the_command_line_knows_click():
    for path in SOURCES:
        packages = {name.split(".")[0] for name in imports(path)}
        assert "reportlab" not in packages or path.parts[0] == "render", path
        assert "click" not in packages or path.parts[0] == "cli", path
        # None of these runs in a browser, or alike on every platform.
        assert not packages & {"ctypes", "threading", "multiprocessing", "fcntl"}, path


def test_shared_code_names_no_pile_suit_stock_or_waste():
    for path, text in SHARED.items():
        words = {word.lower() for word in re.findall("[A-Z]?[a-z]+|[A-Z]+", text)}
        assert not words & {"pile", "piles", "suit", "suits", "stock", "waste"}, path


def test_the_tour_names_every_package_in_order():
    tour = (ROOT / "docs/source.md").read_text(encoding="utf-8")
    named = re.findall(r"^\| `kitgen/(\w+)", tour, re.MULTILINE)
    assert named == [package for package in ORDER if not package.startswith("__")]


def test_no_code_knows_a_games_name():
    for path, text in SOURCES.items():
        code = re.sub(r'(?s)""".*?"""', "", text)
        assert not [name for name in library() if name in code], path


def test_the_public_names():
    assert sorted(kitgen.__all__) == ["BadInput", "Kit", "KitgenError", "NoKey", "build"]
    assert all(getattr(kitgen, name) for name in kitgen.__all__)


@pytest.mark.skipif(not shutil.which("git"), reason="installing from a git URL needs git")
def test_it_runs_outside_the_checkout(tmp_path, built):
    """pip builds a wheel from what git has kept, so this tests both."""
    copy = tmp_path / "copy"
    for part in "kitgen", "templates", "assets":
        shutil.copytree(ROOT / part, copy / part)
    for part in "pyproject.toml", "README.md", "LICENSE", ".gitignore":
        shutil.copy(ROOT / part, copy)
    pip = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
    offline = ["--no-deps", "--no-index", "--no-build-isolation"]
    git = ["git", "-C", copy, "-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    for words in ["init", "-q"], ["add", "."], ["commit", "-qm", "Test", "--no-gpg-sign"]:
        subprocess.run([*git, *words], check=True)
    package = f"git+{copy.as_uri()}"
    subprocess.run([*pip, "install", *offline, "--target", "installed", package], check=True)
    script = "from kitgen.storage.package_data import ASSETS; from kitgen.__main__ import main;"
    script += "assert 'installed' in str(ASSETS); main()"
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "installed")}
    for words in (
        ["build", "golf"],
        ["new", "mine"],
        ["site", "mine.toml", "--no-library", "--out", "site"],
    ):
        subprocess.run([sys.executable, "-c", script, *words], env=environment, check=True)
    assert snapshot("output/golf") == snapshot(built("golf"))
