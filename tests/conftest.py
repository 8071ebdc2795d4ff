import gc
import os
from hashlib import sha256

import pytest
from click.testing import CliRunner
from filelock import FileLock
from hypothesis import settings

import kitgen
from kitgen.cli import kitgen as command

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")
gc.set_threshold(500_000)  # as the command line does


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
        name = sha256(repr([activity, *sorted(options.items())]).encode()).hexdigest()[:16]
        with FileLock(kits / f"{name}.lock"):
            if not (kits / name).exists():
                kitgen.build(activity, out=kits / name, **options)
        return kits / name

    return folder


@pytest.fixture(autouse=True)
def _no_waiting_to_retry(monkeypatch):
    monkeypatch.setattr("kitgen.storage.writing.RETRY_PAUSES", (0, 0, 0))
