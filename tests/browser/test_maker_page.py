"""The maker in real Chromium. Each visit starts Python afresh, so a test is a whole errand."""

import gzip
import json
import shutil
import threading
import zipfile
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from pages import COLUMNS, SILENT, TOWER, text_of
from playwright.sync_api import expect, sync_playwright

from kitgen.commands.serve import ServeRequest, open_server
from kitgen.commands.site import SiteRequest, write_site

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
NAMES = ["Ada Okoro", "Ben <b>Li</b>", "علي حسن", "Cy Young"]
pytestmark = [
    pytest.mark.skipif(not CHROMIUM, reason="the maker's tests need Chromium on the PATH"),
    pytest.mark.skipif(not shutil.which("npm"), reason="the maker's tests need Node and npm"),
    pytest.mark.xdist_group("maker"),
]
expect.set_options(timeout=45_000)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """A site in a sub-folder of its host, with a game of its publisher's own."""
    folder = tmp_path_factory.mktemp("host")
    (folder / "index.html").write_text("")
    own = folder / "Our tower.toml"
    own.write_text(f'format = 1\nextends = "{TOWER}"\ntitle = "<i>Ours</i>"\n')
    games = [COLUMNS, str(own)]
    write_site(SiteRequest(folder / "games", games, library=False, maker=True), SILENT)
    with open_server(ServeRequest(folder, 0)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield folder / "games", f"http://127.0.0.1:{server.server_port}/games/"
        server.shutdown()


@pytest.fixture
def page(site):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-quic"])
        context, asked, errors = browser.new_context(), [], []
        context.set_default_timeout(45_000)
        context.on("request", lambda request: asked.append(request.url))
        context.on("weberror", lambda error: errors.append(error.error))
        yield context.new_page()
        browser.close()
    assert not errors
    assert not [url for url in asked if not url.startswith((site[1], "blob:", "file:"))]


def make(page):
    page.get_by_role("button", name="Make").click()
    expect(page.locator("#results:visible, .problem").first).to_be_visible()
    return page.locator(".problem").all_inner_texts()


def download(page, ending):
    with page.expect_download() as arriving:
        page.locator(f'a[download$="{ending}"]:visible').last.click()
    arriving.value.save_as(path := Path("downloads", arriving.value.suggested_filename))
    return path


def is_accessible(page):
    for width, scheme in (320, "dark"), (1200, "light"):
        page.set_viewport_size({"width": width, "height": 800})
        page.emulate_media(color_scheme=scheme)
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        results = Axe().run(page)
        assert not results.violations_count, results.generate_report()
    return True


def test_a_kit_in_three_clicks_and_then_a_booklet_offline(page, site, run):
    page.goto(site[1])
    page.get_by_role("link", name="Make your own kit").first.click()
    assert make(page) == []
    run("build", COLUMNS, "--one-pdf", "--out", "kit")
    for whose in "players", "host":
        expected = Path("kit", whose, "print-all.pdf").read_bytes()
        assert download(page, f"{whose}.pdf").read_bytes() == expected
    expect(page.locator("canvas")).to_have_count(4)
    assert is_accessible(page)

    page.context.set_offline(True)
    page.goto(f"{site[1]}make/index.html?game=our-tower&deal=nonsense&paper=letter")
    expect(page.get_by_label("Language", exact=True)).to_have_value("en")
    (problem,) = make(page)
    assert 'no deal "nonsense"' in problem
    expect(page.get_by_label("Deal", exact=True)).to_be_focused()
    page.get_by_label("A booklet").check()
    page.get_by_label("Title").fill("<b>Mia's</b> 山田")
    assert "could not be fetched" in make(page)[0]  # its letters are a rarer part
    page.context.set_offline(False)
    with page.context.expect_event("request", lambda asked: "language-ar" in asked.url):
        page.get_by_label("Language", exact=True).select_option("ar")
    page.get_by_label("Easy").fill("2")
    assert make(page) == []
    own, title = site[0].parent / "Our tower.toml", "<b>Mia's</b> 山田"
    options = "--paper", "letter", "--language", "ar"
    run("booklet", own, "--easy", 2, "--title", title, *options, "--out", "book")
    assert (
        download(page, "players.pdf").read_bytes() == Path("book/players/booklet.pdf").read_bytes()
    )
    expect(page.locator(".kit h3")).to_have_text(title)


def test_a_class_over_two_weeks_with_a_reload_between(page, site, run):
    Path("names.txt").write_text("\n".join(NAMES), encoding="utf-8")
    typed = ["class", COLUMNS, "--group-size", 2, "--one-pdf", "--out", "7b"]
    run(*typed, "--roster", "names.txt")
    page.goto(f"{site[1]}make/")
    page.get_by_label("A class A named").check()
    page.get_by_label("Name of the class").fill("7B / <i>")
    page.get_by_label("Paste names").fill("\n".join(NAMES))
    page.get_by_label("Players at a table").fill("2")
    assert "read with a warning" in make(page)[0]  # one name may be two
    assert make(page) == []
    week_one = Path("7b/round-01/players/print-all.pdf").read_bytes()
    assert download(page, "players.pdf").read_bytes() == week_one

    # A reload in the middle of a long build changes nothing, and says so.
    page.get_by_label("Round", exact=True).select_option("")
    page.get_by_label("How many weeks").fill("50")
    page.get_by_role("button", name="Make").click()
    expect(page.get_by_role("button", name="Cancel")).to_be_visible()
    page.reload()
    expect(page.locator("#class-notes")).to_contain_text("Nothing is half made")
    expect(page.locator("#round option:checked")).to_have_text("A new round: round 2")

    page.get_by_role("button", name="Add a pupil").click()
    page.get_by_label("Name, row 5").fill("Di Ng")
    page.get_by_label("Large print, row 5").check()
    page.get_by_label("Keep apart from, row 5").fill("Ada")
    assert 'Did you mean "Ada Okoro"' in make(page)[0]
    page.get_by_label("Keep apart from, row 5").fill("Ada Okoro")
    assert make(page) == []
    rows = ["name,level,group,apart,print,language", *NAMES, "Di Ng,,,Ada Okoro,large,"]
    Path("names.csv").write_text("\n".join(rows), encoding="utf-8")
    run(*typed, "--next", "--roster", "names.csv")
    week_two = Path("7b/round-02/players/print-all.pdf").read_bytes()
    assert download(page, "players.pdf").read_bytes() == week_two

    page.get_by_text("Reprint a sheet, mark a record").click()
    page.get_by_label("From", exact=True).select_option("1")
    page.get_by_role("button", name="Reprint").click()
    assert "Ada Okoro" in text_of(download(page, "records-players.pdf"))
    deals = json.loads(Path("7b/round-01/host/kit.json").read_bytes())["deals"]
    key = next(deal["key"] for deal in deals if "Ada Okoro" in deal["players"])
    moves = "\n".join(f"{m['cards'][0]} to {m['to']}" for m in key)
    page.get_by_label("The pupil's moves").fill(moves)
    page.get_by_role("button", name="Mark the record").click()
    expect(page.locator("#verdict")).to_contain_text("won")
    assert is_accessible(page)

    with zipfile.ZipFile(download(page, "7B-i.zip")) as saved:
        saved.extractall()
    assert "round-03" in run("class", COLUMNS, "--next", "--out", "7B-i").stdout

    # Another tab deletes the class, and this one then changes nothing.
    other = page.context.new_page()
    other.goto(f"{site[1]}make/#class")
    other.on("dialog", lambda dialog: dialog.accept())
    other.get_by_role("button", name="Delete the class").click()
    expect(other.locator("#class-notes")).to_contain_text("is deleted")
    other.close()
    assert "another tab" in make(page)[0]

    # The command line's class opens here, and a full disk loses nothing.
    page.evaluate(
        "() => { IDBObjectStore.prototype.put = function () { this.transaction.abort() } }"
    )
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_label("A saved class").set_input_files("7B-i/class.json")
    expect(page.locator("#round option:checked")).to_have_text("A new round: round 4")
    expect(page.locator("#class-notes")).to_contain_text("Save the class as a file now")
    page.get_by_label("How many weeks").fill("50")
    page.get_by_role("button", name="Make").click()
    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_role("status")).to_have_text("Stopped. Nothing was changed.")


def test_a_new_release_replaces_the_old_and_a_file_says_why_it_cannot_run(page, site):
    folder, address = site
    page.goto((folder / "make/index.html").as_uri())
    expect(page.get_by_text("opened as a file")).to_be_visible()

    shutil.copytree(folder / "make", copy := folder / "again")
    (old,) = copy.glob("app-*")
    names = "async () => (await caches.keys()).map((name) => name.split(' ').pop()).join()"
    page.goto(f"{address}again/")
    expect(page.get_by_role("status")).to_contain_text("Starting")
    assert page.evaluate(names) == old.name
    old.rename(copy / "app-newer")
    for file in copy / "index.html", copy / "service-worker.js":
        file.write_text(file.read_text().replace(old.name, "app-newer"))
    page.reload()
    expect(page.get_by_role("status")).to_contain_text("Starting")
    assert page.evaluate(names) == "app-newer"


def test_a_first_visit_is_within_its_allowance(site):
    maker = site[0] / "make"
    listing = (maker / "service-worker.js").read_text().partition("\n")[0]
    files = json.loads(listing.removeprefix("const RELEASE = ").removesuffix(";"))["sizes"]
    assert sum(len(gzip.compress((maker / f).read_bytes(), 6)) for f in files) < 14_500_000
