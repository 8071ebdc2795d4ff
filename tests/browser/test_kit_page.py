"""Kits and booklets in real Chromium. Python takes seconds to start, so one test does it all."""

import json
from pathlib import Path

import pytest
from maker import (
    IDLE_WORKER,
    PLAYERS,
    check_accessibility,
    download,
    launch_options,
    press,
    settle,
    visit,
)
from pages import COLUMNS, TOWER
from playwright.sync_api import expect

from kitgen.site.maker.packing import write_files

pytestmark = pytest.mark.xdist_group("browser")
BLOCK_SITE_DATA = {"profile": {"default_content_setting_values": {"cookies": 2}}}


def test_what_is_chosen_before_the_script_comes_is_kept_and_a_class_has_its_own_settings(
    chromium, site
):
    folder, address = site
    with visit(chromium.new_context(), address, folder.as_uri()) as page:
        page.goto((folder / "make/index.html").as_uri())
        expect(page.get_by_text("opened as a file")).to_be_visible()

        held = []
        page.add_init_script(IDLE_WORKER)
        page.add_init_script("Storage.prototype.setItem = () => { throw new Error('blocked') }")
        page.route("**/main.js", lambda route: held.append(route), times=1)
        page.goto(f"{address}make/index.html?deal=55569", wait_until="commit")
        page.get_by_label("Paper", exact=True).select_option("letter")
        while not held:
            page.wait_for_timeout(50)
        held[0].continue_()
        expect(page.get_by_label("Deal", exact=True)).to_have_value("55569")
        expect(page.locator("#paper")).to_have_value("letter")

        page.get_by_label("Language", exact=True).select_option("ar")
        page.get_by_label("Teach a class").check()
        expect(page.locator("#language")).to_have_value("en")
        expect(page.locator("#paper")).to_have_value("letter")
        page.get_by_label("Print a game").check()
        expect(page.locator("#language")).to_have_value("ar")


def test_a_kit_a_booklet_and_an_own_game_are_what_the_form_shows(playwright, site, run, built):
    """Site data is blocked throughout, since none of this should need it."""
    folder, address = site
    write_files("profile", {"Default/Preferences": json.dumps(BLOCK_SITE_DATA).encode()})
    context = playwright.chromium.launch_persistent_context("profile", **launch_options())
    with visit(context, address) as page:
        page.route("**/pyodide.asm.wasm", lambda route: route.abort(), times=1)
        page.goto(f"{address}make/index.html?game={COLUMNS}&deal=nonsense")
        expect(page.locator(".problem")).to_contain_text("Check the connection")
        assert page.evaluate("caches.keys().then(() => 'allowed', () => 'blocked')") == "blocked"

        page.get_by_label("Paper", exact=True).select_option("letter")
        deal = page.get_by_label("Deal", exact=True)
        expect(deal).to_have_value("nonsense")
        (problem,) = press(page, "make")
        assert 'no deal "nonsense"' in problem
        expect(deal).to_be_focused()
        page.locator("#level").select_option("hard")
        expect(deal).to_have_value("")
        assert press(page, "make") == []
        kit = built(COLUMNS, one_pdf=True, paper="letter", level="hard")
        assert download(page, PLAYERS).read_bytes() == (kit / "players/print-all.pdf").read_bytes()
        expect(page.locator("canvas")).to_have_count(4)
        check_accessibility(page)

        deal.fill("55569")
        expect(page.locator("#results")).to_be_hidden()
        expect(page.locator("#level")).to_have_value("")
        page.locator("#chosen").click()
        page.get_by_label("Ours").check()
        expect(deal).to_have_value("")

        page.get_by_label("Make a booklet").check()
        page.get_by_label("Title").fill(title := "<b>Mia's</b> 山田")
        page.get_by_label("Language", exact=True).select_option("ar")
        page.get_by_label("Easy").fill("2")
        assert press(page, "make") == []
        own, options = folder.parent / "Our tower.toml", ("--paper", "letter", "--language", "ar")
        run("booklet", own, "--easy", 2, "--title", title, *options, "--out", "book")
        booklet = Path("book/players/booklet.pdf").read_bytes()
        assert download(page, PLAYERS).read_bytes() == booklet
        expect(page.locator(".kit h3")).to_have_text(title)

        page.get_by_label("A sheet that needs only a pencil").check()
        page.get_by_label("How many questions").fill("3")
        page.get_by_label("Allowed move").check()
        assert press(page, "make") == []
        run("questions", own, "--count", 3, "--kind", "allowed", *options, "--out", "asked")
        asked = Path("asked/players/questions.pdf").read_bytes()
        assert download(page, PLAYERS).read_bytes() == asked

        page.get_by_label("Print a game").check()
        Path("variant.toml").write_text('format = 1\nextends = "parent.toml"\nplayers = "many"')
        Path("parent.toml").write_text(f'format = 1\nextends = "{TOWER}"')
        page.locator("#own-game").set_input_files(["variant.toml", "parent.toml"])
        expect(page.locator(".problem")).to_contain_text("variant.toml, line 3")
        settle(page)
        assert "variant.toml, line 3" in press(page, "make")[0]

        # After a crash of the browser's own, a fresh Worker gives the answer.
        page.workers[-1].evaluate("""() => {
            JSON.stringify = () => { throw new WebAssembly.RuntimeError("Out of bounds") };
        }""")
        assert "variant.toml, line 3" in press(page, "make")[0]

        # A fault in the script is not blamed on the connection.
        page.workers[-1].evaluate("""() => {
            const stringify = JSON.stringify;
            JSON.stringify = (values) => stringify(values.activity ? null.field : values);
        }""")
        (problem,) = press(page, "make")
        assert "could not be finished: TypeError" in problem and "connection" not in problem
