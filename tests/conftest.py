import gc
import os
from dataclasses import asdict
from hashlib import sha256
from unittest.mock import patch

import pytest
from click.testing import CliRunner
from filelock import FileLock
from hypothesis import settings
from pages import load_shared

import kitgen
from kitgen.cli import kitgen as command
from kitgen.printing.options import PrintOptions

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")
gc.set_threshold(1_000_000)  # as the command line does


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="Run only the files in quick_tests.")
    parser.addini("quick_tests", "The test files of --quick.", type="paths")


def pytest_configure(config):
    if config.getoption("quick"):
        config.args = [str(path) for path in config.getini("quick_tests")]


def pytest_collection_modifyitems(items):
    """Start with the groups. Each is long and has one process, while the rest can be shared out."""
    items.sort(key=lambda item: item.get_closest_marker("xdist_group") is None)


@pytest.fixture(autouse=True)
def _own_folder(tmp_path, tmp_path_factory, monkeypatch):
    # The tests that start kitgen many times should not compile it each time.
    if os.environ.get("PYTHONDONTWRITEBYTECODE"):
        monkeypatch.delenv("PYTHONDONTWRITEBYTECODE")
        monkeypatch.setenv("PYTHONPYCACHEPREFIX", str(tmp_path_factory.getbasetemp() / "compiled"))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("KITGEN_SETTINGS", str(tmp_path / "config" / "settings.toml"))


@pytest.fixture
def run():
    """Run a command, and insist on its exit status."""

    def invoke(*words, status=0):
        result = CliRunner().invoke(command, [str(word) for word in words], catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    return invoke


@pytest.fixture(scope="session")
def built(tmp_path_factory, worker_id):
    """Build a kit once, in whichever process asks first, for all the tests that only read it."""
    own = tmp_path_factory.getbasetemp()
    kits = (own.parent if worker_id != "master" else own) / "kits"

    def folder(activity, **options):
        # Naming an option's default asks for the same kit as leaving it out.
        wanted = asdict(PrintOptions()) | options
        name = sha256(repr([activity, *sorted(wanted.items())]).encode()).hexdigest()[:16]
        with FileLock(kits / f"{name}.lock"), patch("kitgen.commands.build.load", load_shared):
            if not (kits / name).exists():
                kitgen.build(activity, out=kits / name, **options)
        return kits / name

    return folder


@pytest.fixture(autouse=True)
def _no_waiting_to_retry(monkeypatch):
    monkeypatch.setattr("kitgen.storage.files.RETRY_PAUSES", (0, 0, 0))


@pytest.fixture(scope="session", autouse=True)
def _no_waiting_for_the_disk():
    """Only a power cut shows whether a file was synced. A closed descriptor still fails."""
    with patch("os.fsync", os.fstat):
        yield
