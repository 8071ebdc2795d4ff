import errno
import json
import os
import subprocess
import sys
import tracemalloc
from itertools import count
from pathlib import Path

import pytest
from pages import snapshot

from kitgen.errors import BadInput
from kitgen.messages import format_message
from kitgen.storage.files import read_bytes
from kitgen.storage.folders import MANIFEST, add_manifest, replace_folder
from kitgen.storage.journal import lock_folder

OLD = add_manifest(
    {"players/a.pdf": b"old a", "host/b.pdf": b"old b", "host/c.pdf": b"old c"}, {}, MANIFEST
)
NEW = add_manifest(
    {"players/a.pdf": b"new a", "host/b.pdf": b"new b", "host/d.pdf": b"new d"}, {}, MANIFEST
)
NOTES = {"players/notes.txt": b"mine"}


def publish(folder, files):
    return [format_message(notice) for notice in replace_folder(folder, files, MANIFEST)]


def first_kit(own_files):
    folder = Path("kit")
    publish(folder, OLD)
    for name, data in own_files.items():
        (folder / name).write_bytes(data)
    return folder


@pytest.mark.parametrize("own_files", [{}, NOTES])
def test_a_build_replaces_its_own_files_and_no_others(own_files):
    folder = first_kit(own_files)
    assert publish(folder, NEW) == []
    assert snapshot(folder) == NEW | own_files and os.listdir() == ["kit"]


def test_changed_files_are_kept():
    folder = first_kit({"host/b.pdf": b"annotated", "host/c.pdf": b"this too"})
    kept, stranded = publish(folder, NEW)
    assert "host/b-kept-1.pdf" in kept and stranded.startswith("host/c.pdf is no longer")
    assert snapshot(folder) == NEW | {"host/b-kept-1.pdf": b"annotated", "host/c.pdf": b"this too"}


def test_anothers_file_in_the_way_stops_the_build():
    folder = first_kit({"host/d.pdf": b"mine"})
    with pytest.raises(BadInput, match=r"d\.pdf is in the way"):
        publish(folder, NEW)
    assert snapshot(folder) == OLD | {"host/d.pdf": b"mine"}


def test_a_manifest_cannot_claim_files_outside_its_folder():
    Path("outside").write_bytes(b"old c")
    manifest = json.loads(OLD[MANIFEST])
    manifest["files"]["../outside"] = manifest["files"]["host/c.pdf"]
    publish(first_kit({MANIFEST: json.dumps(manifest).encode()}), NEW)
    assert Path("outside").exists()


def test_the_current_folder_is_not_swapped_from_under_the_shell(monkeypatch):
    monkeypatch.chdir(first_kit({}))
    publish(Path(), NEW)
    assert snapshot(".") == NEW


def test_a_file_where_the_folder_should_be_gets_a_plain_message():
    Path("kit").write_text("mine")
    for folder in "kit", "kit/below":
        with pytest.raises(BadInput, match="a file stands where a folder is needed"):
            publish(Path(folder), NEW)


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
    folder, replace = first_kit(own_files), os.replace
    for failing in count():
        steps = count()

        def guarded(real, failing=failing, steps=steps):
            def call(*arguments):
                # A refused rename is tried four times.
                if (
                    0
                    <= next(steps) - failing
                    < (4 if isinstance(trouble, PermissionError) and real is replace else 1)
                ):
                    raise trouble
                return real(*arguments)

            return call

        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", guarded(os.fsync))
            patch.setattr(os, "replace", guarded(os.replace))
            try:
                publish(folder, NEW)
                break
            except raised as error:
                assert words in str(error)
        assert snapshot(folder) == OLD | own_files and os.listdir() == ["kit"]
    assert failing >= 4 and snapshot(folder) == NEW | own_files


# Copies the folder before each change, as a kill would leave it, and is killed at the very end.
KILLED = """
import os, shutil, sys
from pathlib import Path
from kitgen.storage.folders import replace_folder
copies, is_copying = 0, False
def watch(event, arguments):
    global copies, is_copying
    if is_copying or event not in ("os.rename", "os.remove", "os.rmdir", "os.mkdir"):
        return
    if str(arguments[0]).endswith(".kitgen-lock"):
        os._exit(9)
    copies, is_copying = copies + 1, True
    shutil.copytree("kit", f"kit-{copies}", ignore=shutil.ignore_patterns(".kitgen-lock"))
    is_copying = False
sys.addaudithook(watch)
replace_folder(Path("kit"), eval(sys.argv[1]), "host/kit.json")
"""


@pytest.mark.parametrize("own_files", [{}, NOTES])
def test_a_kill_at_any_step_loses_nothing(own_files):
    first_kit(own_files)
    assert subprocess.run([sys.executable, "-c", KILLED, repr(NEW)]).returncode == 9
    left = []
    for folder in Path().glob("kit*"):
        with lock_folder(folder):
            pass
        left.append(snapshot(folder))
    assert all(files in (OLD | own_files, NEW | own_files) for files in left)
    assert left.count(OLD | own_files) > 5 and left.count(NEW | own_files) > 1


def test_a_file_is_read_without_setting_its_limit_aside():
    Path("small").write_bytes(b"small")
    tracemalloc.start()
    assert read_bytes(Path("small"), 500_000_000) == b"small"
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 5_000_000


@pytest.mark.parametrize("journal", ["null", "[1]", '[["a"]]', "[[1, 2]]", "{"])
def test_a_damaged_journal_is_cleared_away(journal):
    folder = first_kit({})
    (folder / ".kitgen-work").mkdir()
    (folder / ".kitgen-work/journal").write_text(journal)
    assert publish(folder, NEW) == [] and snapshot(folder) == NEW


def test_a_failure_leaves_no_new_folder_behind():
    with pytest.raises(KeyError), lock_folder(Path("a/b/c")):
        raise KeyError
    assert not os.listdir()


def test_a_rename_that_is_refused_for_a_moment_is_tried_again(monkeypatch):
    folder, tries = first_kit({}), count()

    def scanned(source, target, replace=os.replace):
        if next(tries) % 3 < 2:
            raise PermissionError(errno.EACCES, "The file is in use")
        replace(source, target)

    monkeypatch.setattr(os, "replace", scanned)
    assert publish(folder, NEW) == [] and snapshot(folder) == NEW


def test_a_drive_with_no_permissions_or_a_locked_parent_is_written(monkeypatch):
    def unsupported(*_):
        raise PermissionError(errno.EPERM, "Operation not permitted")

    for name in "chmod", "fchmod":
        monkeypatch.setattr(os, name, unsupported, raising=False)
    with lock_folder(Path("kit")):
        assert os.listdir() == ["kit"] and os.listdir("kit") == [".kitgen-lock"]
    assert snapshot(first_kit({})) == OLD
