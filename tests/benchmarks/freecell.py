"""Time 50 Microsoft deals of FreeCell beside fc-solve, each as one whole process.

python tests/benchmarks/freecell.py
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from kitgen.families.cards.rules.deal_numbers import numbered
from kitgen.library.load import load

DEALS, RUNS = range(1, 51), 5


def seconds(command, solved):
    began = time.perf_counter()
    said = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert said.count(solved) == len(DEALS)
    return time.perf_counter() - began


def main():
    rules = load("freecell").rules
    with tempfile.TemporaryDirectory() as folder:
        boards = [Path(folder, f"{number}.txt") for number in DEALS]
        for number, board in zip(DEALS, boards, strict=True):
            columns = (
                " ".join(card.name for card in pile) for pile in numbered(rules, number) if pile
            )
            board.write_text("\n".join(columns).replace("10", "T") + "\n")
        asked = [word for number in DEALS for word in ("--deal", str(number))]
        ours = [sys.executable, "-m", "kitgen", "key", "freecell", "--json", *asked]
        theirs = ["sh", "-c", 'for board; do fc-solve -l lg "$board"; done', "sh", *boards]
        pairs = [(seconds(ours, '"solved"'), seconds(theirs, "is solveable")) for _ in range(RUNS)]
    own, peer = map(median, zip(*pairs, strict=True))
    print(f"kitgen {own:.2f} s, fc-solve {peer:.3f} s: {own / peer:.0f} times")


if __name__ == "__main__":
    main()
