"""Work a site and its maker page in Chromium, as a host would."""

import shutil
from base64 import b64encode
from contextlib import contextmanager
from pathlib import Path

import pytest
from axe_playwright_python.base import AXE_SCRIPT, AxeResults
from playwright.sync_api import expect

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
PLAYERS = '#results a[download$="players.pdf"]'
PATIENCE = 120  # seconds; only a test that is failing waits so long
# Python takes seconds to start. This answers for it where a test is only about the page.
IDLE_WORKER = """window.Worker = class {
    constructor() { setTimeout(() => this.onmessage({ data: { kind: "started" } })) }
    postMessage({ id }) { this.onmessage({ data: { kind: "reply", id, reply: { files: {} } } }) }
}"""
# With no graphics card, drawing the moving bar slows the work that it stands for.
HIDE_PROGRESS = "document.querySelector('progress')?.style.setProperty('visibility', 'hidden')"
# Most tests are of what a class keeps, and not of the way round its steps.
SHOW_ALL_STEPS = """const { toggle } = DOMTokenList.prototype;
DOMTokenList.prototype.toggle = function (name, ...rest) {
    return name !== "other-step" && toggle.call(this, name, ...rest)
}"""
# The checks that passed are most of axe's report, and slow to carry out of the page.
FIND_VIOLATIONS = """axe.run({ resultTypes: ["violations"] })
    .then(({ violations }) => ({ violations }))"""
# Chromium heeds only the last list of features to disable, so ours must repeat Playwright's.
PLAYWRIGHT_DISABLES = (
    "AimEnabled",
    "AvoidCorsURLLoaderRestartOnRedirect",
    "AvoidUnnecessaryBeforeUnloadCheckSync",
    "DestroyProfileOnBrowserClose",
    "HttpsFirstBalancedModeAutoEnable",
    "HttpsUpgrades",
    "LensOverlay",
    "MediaRouter",
    "NetworkTimeServiceQuerying",
    "OptimizationHints",
    "PaintHolding",
    "PreconnectToSearch",
    "SuppressFullscreenFromUnfocusedView",
    "ThirdPartyStoragePartitioning",
)
# Each new window would load these two pages of Chromium's own, in a process of their own.
ADDRESS_BAR_POPUPS = "WebUIOmniboxPopup", "WebUIOmniboxAimPopup"
expect.set_options(timeout=PATIENCE * 1000)


def launch_options():
    if not CHROMIUM:
        pytest.skip("this needs Chromium on the PATH")
    flags = [
        "--disable-quic",
        f"--disable-features={','.join(PLAYWRIGHT_DISABLES + ADDRESS_BAR_POPUPS)}",
        "--js-flags=--liftoff-only",  # optimising all of Python takes longer than it saves
    ]
    return {"executable_path": CHROMIUM, "args": flags}


@contextmanager
def visit(context, *addresses, in_steps=False):
    """Give a page, and insist that it fails in nothing and asks for nothing but these addresses."""
    asked, errors = [], []
    with context:
        context.set_default_timeout(PATIENCE * 1000)
        context.add_init_script(f"addEventListener('DOMContentLoaded', () => {HIDE_PROGRESS})")
        if not in_steps:
            context.add_init_script(SHOW_ALL_STEPS)
        context.on("request", lambda request: asked.append(request.url))
        context.on("weberror", lambda error: errors.append(error.error))
        context.on("dialog", lambda dialog: dialog.accept())
        yield context.new_page()
    assert not errors
    assert not [url for url in asked if not url.startswith((*addresses, "blob:"))]


def settle(page):
    """Wait for all that the page has been asked to do."""
    script = "document.querySelector('[src$=\"main.js\"]').src"
    page.evaluate(f"import(new URL('turns.js', {script})).then((m) => m.inTurn(async () => 0))")


def open_tab_without_python(page, address):
    # Blocking the download alone would leave it the copy that another tab has kept.
    page.add_init_script("window.Worker = class { constructor() { throw new Error() } }")
    page.route("**/python/**", lambda route: route.abort())
    page.goto(f"{address}make/#class")
    settle(page)
    return page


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
        """([name, text]) => {
          const dataTransfer = new DataTransfer();
          const bytes = Uint8Array.from(atob(text), (sign) => sign.charCodeAt(0));
          dataTransfer.items.add(new File([bytes], name));
          document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
        }""",
        [Path(path).name, b64encode(Path(path).read_bytes()).decode()],
    )


def column(page, name):
    cells = page.locator(f"#pupil-rows [data-column={name}]")
    return cells.evaluate_all("(cells) => cells.map((cell) => cell.value)")


def check_accessibility(page):
    """Check a narrow dark window and a wide light one."""
    page.evaluate(AXE_SCRIPT)
    for width, scheme in (320, "dark"), (1200, "light"):
        page.set_viewport_size({"width": width, "height": 800})
        page.emulate_media(color_scheme=scheme)
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        results = AxeResults(page.evaluate(FIND_VIOLATIONS))
        assert not results.violations_count, results.generate_report()
