"""Time whole processes, side by side with any peers that are to hand.

python tests/benchmarks/speed.py [--protograf PYTHON] [--every-game]

PYTHON is an interpreter that has protograf installed. Chromium is looked for on the PATH.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from kitgen.library.load import library

KITGEN = [sys.executable, "-m", "kitgen"]
COLUMNS = "descending-colour-columns"

PLAIN_CARDS = """
from protograf import *
Create(filename="cards.pdf")
Deck(cards=104, width=4.9, height=6.6)
for number in range(104):
    Card(str(number + 1), text(text=f"{number % 13 + 1} {'CDHS'[number // 13 % 4]}", x=2.4, y=3.3))
Save()
"""


def worksheets(count):
    rows = "<tr><td>&nbsp;<td><td><td><td><td></tr>" * 10
    sheets = "".join(
        f"<section><h1>Record</h1><p>Player {n + 1}</p><table border=1>{rows}</table></section>"
        for n in range(count)
    )
    style = "section { break-after: page } table { width: 100% } td { height: 12mm }"
    return f"<!DOCTYPE html><meta charset=utf-8><style>{style}</style>{sheets}"


def once(command, files):
    """Run in an empty folder. Give seconds, peak megabytes, and kilobytes of PDF."""
    with tempfile.TemporaryDirectory() as folder:
        for name, text in files.items():
            Path(folder, name).write_text(text)
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        environment = os.environ | {"KITGEN_SETTINGS": str(Path(folder, "none.toml"))}
        environment.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed program is compiled once
        began = time.perf_counter()
        with subprocess.Popen(command, cwd=folder, env=environment, **quiet) as process:
            _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - began
        written = sum(pdf.stat().st_size for pdf in Path(folder).rglob("*.pdf"))
    if status or not written:
        sys.exit(f"failed: {' '.join(command)}")
    return seconds, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3), written / 1e3


def side_by_side(runs, jobs):
    """Take turns, after one warm-up each, so that a busy moment is shared."""
    rounds = [{name: once(*job) for name, job in jobs.items()} for _ in range(runs + 1)][1:]
    for name in jobs:
        seconds, megabytes, kilobytes = zip(*(result[name] for result in rounds), strict=True)
        print(
            f"{name:<36}{median(seconds):6.2f} s ({min(seconds):.2f}-{max(seconds):.2f})"
            f"{max(megabytes):6.0f} MB{kilobytes[0]:7.0f} kB"
        )


def a_class(activity, players, *more):
    return [*KITGEN, "class", activity, "--players", str(players), "--out", "class", *more], {}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--protograf", metavar="PYTHON")
    parser.add_argument("--every-game", action="store_true", help="a class of 30 of each, instead")
    asked = parser.parse_args()
    if asked.every_game:
        side_by_side(3, {name: a_class(name, 30) for name in library()})
        return
    jobs = {
        "default kit": ([*KITGEN, "build", COLUMNS], {}),
        "Colorado kit": ([*KITGEN, "build", "colorado"], {}),
        "class of 30": a_class(COLUMNS, 30),
    }
    if peer := asked.protograf:
        jobs["protograf, 104 plain cards"] = [peer, "cards.py"], {"cards.py": PLAIN_CARDS}
    if browser := shutil.which("chromium"):
        flags = ["--headless", "--disable-gpu", "--no-first-run", "--user-data-dir=profile"]
        flags += ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
        flags += ["--no-sandbox"] * (os.geteuid() == 0)
        command = [browser, *flags, "--print-to-pdf=sheets.pdf", "sheets.html"]
        jobs["Chromium, 30 static worksheets"] = command, {"sheets.html": worksheets(30)}
    side_by_side(9, jobs)
    large = {f"class of {n}, medium": a_class(COLUMNS, n, "--level", "medium") for n in (100, 1000)}
    side_by_side(3, large | {"Colorado class of 30": a_class("colorado", 30)})


if __name__ == "__main__":
    main()
