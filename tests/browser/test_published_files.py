"""What is published with the maker, and what never is."""

import gzip
import json
import shutil

import pytest
from pages import TOWER, snapshot

from kitgen.site.maker.packing import pack_archive

pytestmark = pytest.mark.xdist_group("browser")


def test_a_first_visit_is_within_its_allowance(site):
    maker = site[0] / "make"
    release = json.loads((maker / "release.json").read_bytes())
    usual = [name for name, listed in release["files"].items() if not listed["rare"]]
    files = [(maker / release["name"] / name).read_bytes() for name in usual]
    assert sum(len(gzip.compress(data, 6)) for data in files) < 16_000_000


def test_a_runtime_that_cannot_make_a_kit_leaves_the_old_site_whole(site, run, monkeypatch):
    (app,) = site[0].glob("make/app-*")
    runtime = {name: data for name, data in snapshot(app).items() if not name.startswith("covers")}
    runtime["python/core.tar.xz"] = pack_archive("core.tar.xz", {"nothing.txt": b""})
    monkeypatch.setattr("kitgen.commands.site.pack_runtime", lambda: runtime)
    shutil.copytree(site[0], "out")
    said = run("site", TOWER, "--no-library", "--maker", "--out", "out", status=2).stderr
    assert "could not make a trial kit" in said and "ModuleNotFoundError" in said
    assert snapshot("out") == snapshot(site[0])
