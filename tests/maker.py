"""Work the maker page in Chromium, as a host would."""

import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
NEEDS_CHROMIUM = pytest.mark.skipif(not CHROMIUM, reason="these need Chromium on the PATH")
expect.set_options(timeout=45_000)


@contextmanager
def visit(address):
    """Give a page in a new browser, and insist that it fails in nothing and asks no other host."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-quic"])
        context, asked, errors = browser.new_context(), [], []
        context.set_default_timeout(45_000)
        context.on("request", lambda request: asked.append(request.url))
        context.on("weberror", lambda error: errors.append(error.error))
        context.on("dialog", lambda dialog: dialog.accept())
        yield context.new_page()
        browser.close()
    assert not errors
    assert not [url for url in asked if not url.startswith((address, "blob:", "file:"))]


def settle(page):
    """Wait for all that the page has been asked to do."""
    script = "document.querySelector('[src$=\"main.js\"]').src"
    page.evaluate(f"import(new URL('turns.js', {script})).then((m) => m.inTurn(async () => 0))")


def press(page, button):
    """Press a button, and give the problems that the page then shows."""
    page.locator(f"#{button}").click()
    settle(page)
    return page.locator(".problem").all_inner_texts()


def download(page, selector):
    with page.expect_download() as arriving:
        page.locator(f"{selector}:visible").last.click()
    arriving.value.save_as(path := Path("downloads", arriving.value.suggested_filename))
    settle(page)
    return path


def drop(page, path):
    page.evaluate(
        """([name, bytes]) => {
          const dataTransfer = new DataTransfer();
          dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
          document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
        }""",
        [Path(path).name, list(Path(path).read_bytes())],
    )


def column(page, name):
    cells = page.locator(f"#pupil-rows [data-column={name}]")
    return cells.evaluate_all("(cells) => cells.map((cell) => cell.value)")


def is_accessible(page):
    for width, scheme in (320, "dark"), (1200, "light"):
        page.set_viewport_size({"width": width, "height": 800})
        page.emulate_media(color_scheme=scheme)
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        results = Axe().run(page)
        assert not results.violations_count, results.generate_report()
    return True
