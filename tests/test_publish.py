import errno
import json
import os
import subprocess
import sys
from itertools import count
from pathlib import Path

import pytest
from pages import snapshot

from kitgen.errors import BadInput
from kitgen.folders import MANIFEST
from kitgen.kit import with_manifest
from kitgen.parallel import both
from kitgen.publish import publish

OLD = with_manifest({"players/a.pdf": b"old a", "host/b.pdf": b"old b", "host/c.pdf": b"old c"}, {})
NEW = with_manifest({"players/a.pdf": b"new a", "host/b.pdf": b"new b", "host/d.pdf": b"new d"}, {})
NOTES = {"players/notes.txt": b"mine"}


def first_kit(own_files):
    folder = Path("kit")
    publish(folder, OLD, MANIFEST)
    for name, data in own_files.items():
        (folder / name).write_bytes(data)
    return folder


@pytest.mark.parametrize("own_files", [{}, NOTES])
def test_a_build_replaces_its_own_files_and_no_others(own_files):
    folder = first_kit(own_files)
    assert publish(folder, NEW, MANIFEST) == []
    assert snapshot(folder) == NEW | own_files and os.listdir() == ["kit"]


def test_changed_files_are_kept():
    folder = first_kit({"host/b.pdf": b"annotated", "host/c.pdf": b"this too"})
    assert "host/b-kept-1.pdf" in publish(folder, NEW, MANIFEST)[0]
    assert snapshot(folder) == NEW | {"host/b-kept-1.pdf": b"annotated", "host/c.pdf": b"this too"}


def test_anothers_file_in_the_way_stops_the_build():
    folder = first_kit({"host/d.pdf": b"mine"})
    with pytest.raises(BadInput, match=r"d\.pdf is in the way"):
        publish(folder, NEW, MANIFEST)
    assert snapshot(folder) == OLD | {"host/d.pdf": b"mine"}


def test_a_manifest_cannot_claim_files_outside_its_folder():
    Path("outside").write_bytes(b"old c")
    manifest = json.loads(OLD[MANIFEST])
    manifest["files"]["../outside"] = manifest["files"]["host/c.pdf"]
    publish(first_kit({MANIFEST: json.dumps(manifest).encode()}), NEW, MANIFEST)
    assert Path("outside").exists()


def test_the_current_folder_is_not_swapped_from_under_the_shell(monkeypatch):
    monkeypatch.chdir(first_kit({}))
    publish(Path(), NEW, MANIFEST)
    assert snapshot(".") == NEW


def test_a_file_where_the_folder_should_be_gets_a_plain_message():
    Path("kit").write_text("mine")
    for folder in "kit", "kit/below":
        with pytest.raises(BadInput, match="a file stands where a folder is needed"):
            publish(Path(folder), NEW, MANIFEST)


@pytest.mark.parametrize("own_files", [{}, NOTES])
@pytest.mark.parametrize(
    ("trouble", "raised", "words"),
    [
        (OSError(errno.ENOSPC, "No space"), BadInput, "disk is full"),
        (OSError(errno.EACCES, "Permission denied"), BadInput, "permission denied"),
        (KeyboardInterrupt("stop"), KeyboardInterrupt, "stop"),
    ],
)
def test_a_failure_at_any_step_leaves_the_earlier_kit(
    monkeypatch, own_files, trouble, raised, words
):
    folder = first_kit(own_files)
    for failing in count():
        steps = count()

        def guarded(real, failing=failing, steps=steps):
            def call(*arguments):
                if next(steps) == failing:
                    raise trouble
                return real(*arguments)

            return call

        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", guarded(os.fsync))
            patch.setattr(os, "replace", guarded(os.replace))
            try:
                publish(folder, NEW, MANIFEST)
                break
            except raised as error:
                assert words in str(error)
        assert snapshot(folder) == OLD | own_files and os.listdir() == ["kit"]
    assert failing >= 4 and snapshot(folder) == NEW | own_files


KILLED = """
import os, sys
from itertools import count
from pathlib import Path
from kitgen.publish import publish
steps = count()
def die(event, arguments):
    changes = event in ("os.rename", "os.remove", "os.rmdir", "os.mkdir")
    if changes and next(steps) == int(sys.argv[2]):
        os._exit(9)
sys.addaudithook(die)
publish(Path("kit"), eval(sys.argv[1]), "host/kit.json")
"""


@pytest.mark.parametrize("own_files", [{}, NOTES])
def test_a_kill_at_any_step_loses_nothing(own_files):
    for step in count():
        folder = first_kit(own_files)
        assert snapshot(folder) == OLD | own_files and os.listdir() == ["kit"]
        if not subprocess.run([sys.executable, "-c", KILLED, repr(NEW), str(step)]).returncode:
            break
        if sys.platform == "linux" and not own_files:
            assert snapshot(folder) in (OLD, NEW)
    assert step > 5


def test_a_helpers_error_is_raised_here():
    def refuse():
        raise BadInput("no")

    assert both(lambda: 1, lambda: 2) == (1, 2)
    with pytest.raises(BadInput, match="no"):
        both(lambda: 1, refuse)
