"""The maker's main errands on nginx, in Firefox and in WebKit, which is Safari's engine."""

import base64
import os
import shutil
import socket
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from maker import HIDE_PROGRESS, PATIENCE, PLAYERS
from pages import COLUMNS
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

pytestmark = pytest.mark.xdist_group("browser")
NAMES = "Ada Okoro\nBen Li\nZoë Müller\nCy Young"
NGINX_TYPES = Path("/etc/nginx/mime.types")


def program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    return found or pytest.skip(f"this needs {names[0]} on the PATH")


@contextmanager
def running(*command):
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.terminate()


@pytest.fixture
def nginx(site, tmp_path):
    """Serve the site with nginx's own table of types, less the one that older versions lack."""
    server = program("nginx", "/usr/sbin/nginx")
    if not NGINX_TYPES.is_file():
        pytest.skip(f"this needs {NGINX_TYPES}")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    folders = "client_body", "proxy", "fastcgi", "uwsgi", "scgi"
    Path("nginx.conf").write_text(f"""
        daemon off; master_process off; pid nginx.pid; events {{}}
        http {{
            {NGINX_TYPES.read_text().replace("wasm;", "unused;")}
            default_type application/octet-stream; access_log off;
            {" ".join(f"{name}_temp_path .;" for name in folders)}
            server {{ listen 127.0.0.1:{port}; root "{site[0]}"; }}
        }}""")
    with running(server, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr") as process:
        yield f"http://127.0.0.1:{port}/", process


@pytest.fixture
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("--headless")
    # Optimising all of Python, and keeping spare processes, take longer than the errand itself.
    options.set_preference("javascript.options.wasm_optimizingjit", False)
    options.set_preference("dom.ipc.processPrelaunch.enabled", False)
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as browser:
        yield browser


@pytest.fixture
def webkit(tmp_path):
    driver = program("WebKitWebDriver")
    with running(program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp") as screen:
        own = {"DISPLAY": f":{screen.stdout.readline().strip()}", "HOME": str(tmp_path)}
        # Drawing in software, and optimising all of Python, take longer than the errand itself.
        own |= {"WEBKIT_DISABLE_COMPOSITING_MODE": "1", "JSC_useOMGJIT": "0"}
        service = webdriver.WebKitGTKService(driver, env=os.environ | own)
        with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as browser:
            yield browser


def find(browser, selector):
    return browser.find_elements(By.CSS_SELECTOR, selector)


def wait_for(browser, selector):
    """Wait for something to show, and fail at once if a problem does."""
    WebDriverWait(browser, PATIENCE, 0.3).until(lambda _: find(browser, f"{selector}, .problem"))
    assert not [problem.text for problem in find(browser, ".problem")]
    return find(browser, selector)


def press(browser, name):
    """Press a control by script, since a pointer misses while the page is still settling."""
    browser.execute_script("arguments[0].click()", browser.find_element(By.ID, name))


def fill(browser, name, text):
    typed = """const [box, text] = arguments;
        box.value = text;
        for (const kind of ["input", "change"])
            box.dispatchEvent(new Event(kind, {bubbles: true}));"""
    browser.execute_script(typed, browser.find_element(By.ID, name), text)


def make(browser):
    """Press Make, and give the players' PDF."""
    press(browser, "make")
    read = """const [link, done] = arguments, reader = new FileReader();
        reader.onload = () => done(reader.result.split(",")[1]);
        fetch(link.href).then((reply) => reply.blob()).then((pdf) => reader.readAsDataURL(pdf));"""
    return base64.b64decode(browser.execute_async_script(read, wait_for(browser, PLAYERS)[0]))


def make_a_kit_and_two_weeks_of_a_class(browser, nginx, built, run):
    address, server = nginx
    browser.set_script_timeout(PATIENCE)
    browser.get(f"{address}make/index.html?game={COLUMNS}")
    browser.execute_script(HIDE_PROGRESS)
    assert make(browser) == (built(COLUMNS, one_pdf=True) / "players/print-all.pdf").read_bytes()

    Path("names.txt").write_text(NAMES, encoding="utf-8")
    typed = "class", COLUMNS, "--group-size", 2, "--one-pdf", "--out", "7b"
    run(*typed, "--roster", "names.txt")
    run(*typed, "--next")
    press(browser, "job-class")
    for name, text in ("class-name", "7b"), ("group_size", "2"), ("names", NAMES):
        fill(browser, name, text)
    press(browser, "read-names")
    wait_for(browser, "#pupil-rows tr:nth-child(4)")
    assert make(browser) == Path("7b/round-01/players/print-all.pdf").read_bytes()

    # The second week is made with the host gone.
    is_kept = "caches.match('index.html', {ignoreSearch: true}).then(Boolean).then(arguments[0])"
    WebDriverWait(browser, PATIENCE, 0.3).until(lambda _: browser.execute_async_script(is_kept))
    server.terminate()
    server.wait()
    here = browser.current_url
    browser.get("about:blank")  # Firefox's driver refreshes as Shift does, past the service worker
    browser.get(here)
    browser.execute_script(HIDE_PROGRESS)
    rows = wait_for(browser, "#pupil-rows tr")
    names = [row.find_element(By.TAG_NAME, "input").get_property("value") for row in rows]
    assert names == NAMES.splitlines()
    assert make(browser) == Path("7b/round-02/players/print-all.pdf").read_bytes()


def test_firefox(nginx, firefox, built, run):
    make_a_kit_and_two_weeks_of_a_class(firefox, nginx, built, run)


@pytest.mark.filterwarnings("ignore:setting remote_server_addr")  # Selenium warns of its own call
def test_webkit(nginx, webkit, built, run):
    make_a_kit_and_two_weeks_of_a_class(webkit, nginx, built, run)
