"""Weigh a first visit to the maker page, and time it in Chromium, served from this machine."""

import gzip
import json
import shutil
import tempfile
import threading
import time
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from kitgen.commands.serve import open_server
from kitgen.commands.site import SiteRequest, write_site

RUNS = 5


def megabytes(maker):
    release = json.loads((maker / "release.json").read_bytes())
    usual = [name for name, listed in release["files"].items() if not listed["rare"]]
    files = [(maker / release["name"] / name).read_bytes() for name in usual]
    return sum(len(gzip.compress(data, 6)) for data in files) / 1e6


def seconds_to_make(page):
    began = time.perf_counter()
    page.get_by_role("button", name="Make").click()
    page.locator('a[download$="players.pdf"]:visible').wait_for(timeout=60_000)
    seconds = time.perf_counter() - began
    page.wait_for_timeout(2000)  # for the pictures of the pages
    return seconds


def main():
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        write_site(SiteRequest(folder := Path(name, "site"), [], maker=True))
        print(f"first visit: {megabytes(folder / 'make'):.1f} MB with gzip")
        with open_server(folder, 0) as server:
            threading.Thread(target=server.serve_forever, daemon=True).start()
            page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
            maker = f"http://127.0.0.1:{server.server_port}/make/index.html"
            page.goto(f"{maker}?game=descending-colour-columns")
            first, *later = (seconds_to_make(page) for _ in range(RUNS + 1))
            print(f"first kit, with loading: {first:.1f} s; later kits: {median(later):.2f} s")
            server.shutdown()


if __name__ == "__main__":
    main()
