"""Kits and booklets in real Chromium. A visit starts Python afresh, so a test is a whole errand."""

from pathlib import Path

from maker import NEEDS_CHROMIUM, download, is_accessible, press, settle, visit
from pages import COLUMNS, TOWER
from playwright.sync_api import expect

pytestmark = NEEDS_CHROMIUM
PLAYERS = 'a[download$="players.pdf"]'


def test_a_kit_a_booklet_and_an_own_game_are_what_the_form_shows(site, run, built):
    folder, address = site
    with visit(address) as page:
        page.goto((folder / "make/index.html").as_uri())
        expect(page.get_by_text("opened as a file")).to_be_visible()

        # The host chooses paper before the page's script has come.
        held = []
        page.route("**/main.js", lambda route: held.append(route), times=1)
        page.goto(f"{address}make/index.html?game={COLUMNS}&deal=nonsense", wait_until="commit")
        page.get_by_label("Paper", exact=True).select_option("letter")
        held[0].continue_()
        deal = page.get_by_label("Deal", exact=True)
        expect(deal).to_have_value("nonsense")
        (problem,) = press(page, "make")
        assert 'no deal "nonsense"' in problem
        expect(deal).to_be_focused()
        page.get_by_label("Level", exact=True).first.select_option("hard")
        expect(deal).to_have_value("")
        assert press(page, "make") == []
        kit = built(COLUMNS, one_pdf=True, paper="letter", level="hard")
        assert download(page, PLAYERS).read_bytes() == (kit / "players/print-all.pdf").read_bytes()
        expect(page.locator("canvas")).to_have_count(4)
        assert is_accessible(page)

        deal.fill("55569")
        expect(page.locator("#results")).to_be_hidden()
        expect(page.locator("#level")).to_have_value("")
        page.locator("#chosen").click()
        page.get_by_label("Ours").check()
        expect(deal).to_have_value("")

        page.get_by_label("A booklet").check()
        page.get_by_label("Title").fill(title := "<b>Mia's</b> 山田")
        page.get_by_label("Language", exact=True).select_option("ar")
        page.get_by_label("Easy").fill("2")
        assert press(page, "make") == []
        own, options = folder.parent / "Our tower.toml", ("--paper", "letter", "--language", "ar")
        run("booklet", own, "--easy", 2, "--title", title, *options, "--out", "book")
        booklet = Path("book/players/booklet.pdf").read_bytes()
        assert download(page, PLAYERS).read_bytes() == booklet
        expect(page.locator(".kit h3")).to_have_text(title)

        page.get_by_label("A class A named").check()
        assert [page.locator(n).input_value() for n in ("#language", "#paper")] == ["en", "letter"]
        page.get_by_label("One kit").check()
        expect(page.locator("#language")).to_have_value("ar")

        Path("variant.toml").write_text('format = 1\nextends = "parent.toml"\nplayers = "many"')
        Path("parent.toml").write_text(f'format = 1\nextends = "{TOWER}"')
        page.locator("#own-game").set_input_files(["variant.toml", "parent.toml"])
        expect(page.locator(".problem")).to_contain_text("variant.toml, line 3")
        settle(page)
        assert "variant.toml, line 3" in press(page, "make")[0]
