import os
from functools import cache

import pytest
from click.testing import CliRunner
from hypothesis import settings

import kitgen
from kitgen.cli import kitgen as command

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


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
def built(tmp_path_factory):
    """Build a kit once for all the tests that only read it."""

    @cache
    def folder(activity, **options):
        return kitgen.build(activity, out=tmp_path_factory.mktemp("kit") / "kit", **options).folder

    return folder


@pytest.fixture(autouse=True)
def _no_waiting_to_retry(monkeypatch):
    monkeypatch.setattr("kitgen.storage.writing.RETRY_PAUSES", (0, 0, 0))
