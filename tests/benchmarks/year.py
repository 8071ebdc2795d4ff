"""Time a large class through a year: issuing its rounds, marking each, and the reports.

python tests/benchmarks/year.py PUPILS WEEKS
"""

import csv
import os
import subprocess
import sys
import tempfile
import time
from contextlib import chdir

from speed import KITGEN


def measure(*words):
    """Run one command, and give its seconds and its peak in megabytes."""
    began, quiet = time.perf_counter(), subprocess.DEVNULL
    process = subprocess.Popen([*KITGEN, *map(str, words)], stdout=quiet, stderr=quiet)
    _, status, used = os.wait4(process.pid, 0)
    assert status == 0, words
    return f"{time.perf_counter() - began:.1f} s, {used.ru_maxrss / 1000:.0f} MB"


def main(pupils, weeks):
    lesson = "--group-size=3", "--ladder=3", "--questions=5", "--one-pdf"
    issuing = "class", "water-jugs", "--players", pupils, "--weeks", weeks, *lesson, "--out", "c"
    print("issuing:", measure(*issuing))
    with open("form.csv", "w", newline="") as file:
        rows = ([number + 1, 2, "ABCAB"] for number in range(pupils))
        csv.writer(file).writerows([["id", "solved", "answers"], *rows])
    marking = [
        measure("markbook", "c", "--round", n + 1, "--read", "form.csv") for n in range(weeks)
    ]
    print("marking the last round:", marking[-1])
    print("reports:", measure("report", "c", "--out", "reports"))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        main(*map(int, sys.argv[1:]))
