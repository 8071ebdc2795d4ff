"""The maker in real Chromium, on hosts and connections that fail, and with none at all."""

import threading
from contextlib import suppress
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from maker import IDLE_WORKER, PATIENCE, PLAYERS, download, visit
from playwright.sync_api import expect

from kitgen.site.maker.packing import write_files
from kitgen.site.maker.page import maker_files

pytestmark = pytest.mark.xdist_group("browser")
HOME_PAGE = b"<!DOCTYPE html><title>Welcome</title>"
WASM = "pyodide.asm.wasm"


class Host(ThreadingHTTPServer):
    """Serves `folder`, but fails for each address that ends in a key of `faults`."""

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), Files)
        self.folder, self.faults, self.asked = folder, {}, []
        self.stalling, self.released = threading.Event(), threading.Event()
        self.address = f"http://127.0.0.1:{self.server_port}/"
        self.maker = f"{self.address}make/"

    def finish_request(self, request, address):
        with suppress(ConnectionError):
            Files(request, address, self, directory=self.folder)


class Files(SimpleHTTPRequestHandler):
    def do_GET(self):
        host = self.server
        host.asked.append(self.path.rpartition("/")[2])
        fault = next((how for end, how in host.faults.items() if self.path.endswith(end)), None)
        if fault is None:
            super().do_GET()
        elif fault == "missing":
            self.send_error(404)
        elif fault != "no connection":
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.send_header("Cache-Control", "max-age=600" if fault == "home page" else "no-store")
            self.send_header("Content-Length", len(HOME_PAGE) if fault == "home page" else 9999)
            self.end_headers()
            self.wfile.write(HOME_PAGE)
            if fault == "stall":
                host.stalling.set()
                host.released.wait()

    def log_message(self, *_):
        pass


@pytest.fixture
def host(site):
    with Host(site[0]) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        yield server
        server.released.set()
        server.shutdown()


def make(page):
    """Press Make, and give the problems."""
    page.locator("#make").click()
    expect(page.locator("#results:visible, .problem").first).to_be_visible()
    return " ".join(page.locator(".problem").all_inner_texts())


def kept(page):
    """Give the size of each file in the browser's storage, by its address."""
    return page.evaluate("""async () => {
        const sizes = {};
        for (const name of await caches.keys()) {
            const cache = await caches.open(name);
            for (const key of await cache.keys())
                sizes[key.url.split("?")[0]] = (await (await cache.match(key)).blob()).size;
        }
        return sizes;
    }""")


def test_each_failed_download_is_told_as_it_is_and_no_wrong_file_is_kept(chromium, host):
    with visit(chromium.new_context(), host.address) as page:
        host.faults = {"/dom.js": "missing"}
        page.goto(host.maker)
        expect(page.locator("#status")).to_contain_text("could not be fetched whole")

        host.faults = {WASM: "no connection"}
        page.goto(f"{host.maker}?game=our-tower")
        expect(page.locator(".problem")).to_contain_text("Check the connection")
        for file, fault, told in [
            (WASM, "cut short", "Check the connection"),
            (WASM, "missing", f"did not send the right file for a part of kitgen (python/{WASM})"),
            (WASM, "home page", "did not send the right file"),
            ("kitgen.tar.xz", "home page", "did not send the right file"),
            ("python-worker.js", "no connection", "Check the connection"),
        ]:
            host.faults = {file: fault}
            assert told in make(page), (file, fault)
        sizes = kept(page)
        assert WASM in str(sizes) and len(HOME_PAGE) not in sizes.values()


def test_a_stalled_download_ends_and_make_then_fetches_it_afresh(chromium, host):
    with visit(chromium.new_context(), host.address) as page:
        host.faults = {WASM: "stall"}
        page.add_init_script(IDLE_WORKER)
        page.clock.install()
        page.goto(f"{host.maker}?game=our-tower")
        assert host.stalling.wait(PATIENCE)
        for _ in range(100):  # each byte that is read starts the wait afresh
            page.clock.fast_forward(31_000)
            if page.locator(".problem").count():
                break
        expect(page.locator(".problem")).to_contain_text("Check the connection")
        host.faults = {}
        assert make(page) == ""


def newer_release(site, folder):
    """Write a release in which the page, a usual file and the rare one have all changed."""
    (old,) = site.glob("make/app-*")
    files = {p.relative_to(old).as_posix(): p.read_bytes() for p in old.rglob("*") if p.is_file()}
    runtime = {name: data for name, data in files.items() if not name.startswith("runtime.")}
    runtime["parts.json"] += b" "
    runtime["python/cjk.zip"] += b" "
    html = (site / "make/index.html").read_text(encoding="utf-8").replace("<title>", "<title>New ")
    write_files(folder, maker_files(runtime, {}, lambda new: html.replace(old.name, new).encode()))
    return Path(folder).resolve()


def test_everything_works_offline_and_only_a_whole_update_replaces_it(chromium, host, site, run):
    with visit(chromium.new_context(), host.address) as page:
        first, later = page.context.new_page(), page.context.new_page()
        for tab in first, later:
            tab.add_init_script(IDLE_WORKER)
        first.goto(host.maker)
        expect(first.locator("#status")).to_contain_text("works offline too, except for Chinese")
        assert "cjk.zip" not in host.asked
        first.get_by_role("button", name="Add those").click()
        expect(first.locator("#status")).to_have_text("Ready. This page now works offline too.")

        def revisit():
            later.goto(host.maker)
            expect(later.locator("#status")).to_have_text("Ready. This page now works offline too.")
            return later.title()

        host.faults = {"": "home page"}  # as behind a network's sign-in page
        assert revisit() == "Make a kit"
        host.folder, host.asked = newer_release(site[0], "newer"), []
        for file in "cjk.zip", "index.html":
            host.faults = {file: "home page"}
            assert revisit() == "Make a kit"
        assert len(HOME_PAGE) not in kept(later).values()
        host.faults = {}
        # A visit waits only so long for an update, so on a busy machine the next one gets it.
        assert "New Make a kit" in (revisit(), revisit())
        assert WASM not in host.asked

        # The older release's files stay for as long as a page of it is open.
        (older,) = site[0].glob("make/app-*")
        assert f"{host.maker}{older.name}/python/{WASM}" in kept(later)
        first.close()
        revisit()
        later.close()

        host.faults = {"": "no connection"}
        page.goto(f"{host.maker}index.html?game=our-tower&language=ar#booklet")
        assert older.name not in str(kept(page))
        page.get_by_label("Title").fill("山田")
        page.get_by_label("Easy").fill("1")
        assert make(page) == ""
        expect(page.locator("canvas").first).to_be_visible()
        own = site[0].parent / "Our tower.toml"
        run("booklet", own, "--easy", 1, "--title", "山田", "--language", "ar", "--out", "book")
        assert download(page, PLAYERS).read_bytes() == Path("book/players/booklet.pdf").read_bytes()
