"""Time whole processes, side by side with any peers that are to hand.

python tests/benchmarks/speed.py [--quick | --every-game | --slowest] [--protograf PYTHON]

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
from typing import NamedTuple

from kitgen.library.load import library

KITGEN = [sys.executable, "-m", "kitgen"]
COLUMNS = "descending-colour-columns"
SLOWEST = ["spider", "klondike-three", "canfield", "klondike", "freecell", "sir-tommy", "colorado"]
CHROMIUM = "Chromium, 30 static worksheets"

PLAIN_CARDS = """
from protograf import *
Create(filename="cards.pdf")
Deck(cards=104, width=4.9, height=6.6)
for number in range(104):
    Card(str(number + 1), text(text=f"{number % 13 + 1} {'CDHS'[number // 13 % 4]}", x=2.4, y=3.3))
Save()
"""


def write_worksheets(count):
    rows = "<tr><td>&nbsp;<td><td><td><td><td></tr>" * 10
    sheets = "".join(
        f"<section><h1>Record</h1><p>Player {n + 1}</p><table border=1>{rows}</table></section>"
        for n in range(count)
    )
    style = "section { break-after: page } table { width: 100% } td { height: 12mm }"
    return f"<!DOCTYPE html><meta charset=utf-8><style>{style}</style>{sheets}"


class Run(NamedTuple):
    seconds: float
    cpu_seconds: float  # with those of the children that it waited for
    megabytes: float  # at its peak
    kilobytes: float  # of PDF


def time_command(command, files):
    """Run a command in a folder that holds only these files."""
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
    megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    return Run(seconds, usage.ru_utime + usage.ru_stime, megabytes, written / 1e3)


def compare_jobs(count, jobs):
    """Take turns, after one warm-up each, so that a busy moment is shared."""
    runs = {name: [] for name in jobs}
    for _ in range(count + 1):
        for name, job in jobs.items():
            runs[name].append(time_command(*job))
    for name in jobs:
        seconds, cpu, megabytes, kilobytes = zip(*runs[name][1:], strict=True)
        line = f"{name:<32}{median(seconds):6.2f} s ({min(seconds):.2f}-{max(seconds):.2f})"
        line += f"{median(cpu):6.2f} s CPU{max(megabytes):5.0f} MB{kilobytes[0]:7.0f} kB"
        if CHROMIUM in runs:
            share = median(seconds) / median(run.seconds for run in runs[CHROMIUM][1:])
            line += f"{share:6.2f} of Chromium's time"
        print(line)


def compare_with_columns(names, count):
    """Time each class between two columns classes, so that the machine's drift cancels."""
    before, ratios = time_command(*class_job(COLUMNS, 30)).seconds, {name: [] for name in names}
    for _ in range(count):
        for name in names:
            own = time_command(*class_job(name, 30)).seconds
            after = time_command(*class_job(COLUMNS, 30)).seconds
            ratios[name].append(2 * own / (before + after))
            before = after
    for name, found in ratios.items():
        print(f"{name:<16}{median(found):4.1f} times ({min(found):.1f}-{max(found):.1f})")


def class_job(activity, players, *more):
    return [*KITGEN, "class", activity, "--players", str(players), "--out", "class", *more], {}


def chromium_job(browser):
    flags = ["--headless", "--disable-gpu", "--no-first-run", "--user-data-dir=profile"]
    flags += ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
    if os.geteuid() == 0:
        flags.append("--no-sandbox")
    command = [browser, *flags, "--print-to-pdf=sheets.pdf", "sheets.html"]
    return command, {"sheets.html": write_worksheets(30)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--protograf", metavar="PYTHON")
    parser.add_argument("--quick", action="store_true", help="only a class of 30, and Chromium")
    parser.add_argument("--every-game", action="store_true", help="a class of 30 of each, instead")
    parser.add_argument("--slowest", action="store_true", help="the slowest classes, instead")
    asked = parser.parse_args()
    if asked.slowest:
        compare_with_columns(SLOWEST, 9)
        return
    if asked.every_game:
        compare_jobs(3, {name: class_job(name, 30) for name in library()})
        return
    jobs = {
        "class of 30": class_job(COLUMNS, 30),
        "class of 30, --one-pdf": class_job(COLUMNS, 30, "--one-pdf"),
    }
    if browser := shutil.which("chromium"):
        jobs[CHROMIUM] = chromium_job(browser)
    if peer := asked.protograf:
        jobs["protograf, 104 plain cards"] = [peer, "cards.py"], {"cards.py": PLAIN_CARDS}
    if asked.quick:
        compare_jobs(9, jobs)
        return
    jobs["default kit"] = [*KITGEN, "build", COLUMNS], {}
    jobs["Colorado kit"] = [*KITGEN, "build", "colorado"], {}
    compare_jobs(9, jobs)
    jobs = {f"class of {n}, medium": class_job(COLUMNS, n, "--level=medium") for n in (100, 1000)}
    compare_jobs(3, jobs | {"Colorado class of 30": class_job("colorado", 30)})


if __name__ == "__main__":
    main()
