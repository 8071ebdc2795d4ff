import re
import tomllib
from pathlib import Path

from kitgen.site.maker.parts import BIDI_LIBRARY, CJK_LIBRARY, COMPILED

PROJECT = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]


def test_the_tests_run_on_the_versions_that_the_page_gets():
    pins = {BIDI_LIBRARY, CJK_LIBRARY, *(pin for part in COMPILED.values() for pin in part)}
    assert all(re.fullmatch(r"[a-z0-9-]+==[0-9.]+", pin) for pin in pins)
    assert pins == {line for line in PROJECT["optional-dependencies"]["dev"] if "==" in line}
    assert PROJECT["optional-dependencies"]["cjk"] == [CJK_LIBRARY]
