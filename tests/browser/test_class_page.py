"""A class in real Chromium, over time. The tests share a tab, so that Python starts once."""

import json
import zipfile
from pathlib import Path

import pytest
from maker import (
    PLAYERS,
    check_accessibility,
    column,
    download,
    drop,
    open_tab_without_python,
    press,
    settle,
    visit,
)
from pages import COLUMNS, text_of
from playwright.sync_api import expect

pytestmark = pytest.mark.xdist_group("browser")
NAMES = ["Ada Okoro", "Ben <b>Li</b>", "علي حسن", "Cy Young"]
RELEASED = Path(__file__).parent.parent / "released/class-format-2/7B.zip"


def choose_class(page, name):
    page.locator("#class").select_option(name)
    settle(page)


def read_list(page, *lines):
    Path("list.csv").write_text("\n".join(lines), encoding="utf-8")
    drop(page, "list.csv")
    page.wait_for_selector("#reading li, .problem")
    settle(page)


@pytest.fixture(scope="module")
def page(chromium, site):
    """Open the page in a browser that holds the class 7B, as the last release stored it."""
    with visit(chromium.new_context(), site[1]) as page:
        page.goto(site[1])
        page.evaluate(
            """(bytes) => new Promise((stored) => {
              localStorage.setItem("kitgen-class", "7B");
              const opening = indexedDB.open("kitgen", 1);
              opening.onupgradeneeded = () => opening.result
                .createObjectStore("classes", { keyPath: "name" })
                .put({ name: "7B", revision: "1-2", zip: new Uint8Array(bytes) });
              opening.onsuccess = () => stored(opening.result.close());
            })""",
            list(RELEASED.read_bytes()),
        )
        page.goto(f"{site[1]}make/#class")
        settle(page)
        yield page


def test_a_class_that_the_last_release_stored_opens_and_can_be_changed(page):
    assert column(page, "name") == ["Ada Okoro", "Ben Li"]
    page.get_by_label("Round", exact=True).select_option("1")
    page.get_by_label("Paper", exact=True).select_option("letter")
    assert press(page, "make") == []
    expect(page.locator("#paper")).to_have_value("letter")
    press(page, "undo")
    expect(page.locator("#paper")).to_have_value("a4")


def test_a_term_with_a_joiner_a_wrong_list_a_second_tab_and_a_saved_file(page, site, run):
    Path("names.txt").write_text("\n".join(NAMES), encoding="utf-8")
    typed = ["class", COLUMNS, "--group-size", 2, "--one-pdf", "--accept-doubts", "--out", "7b"]
    run(*typed, "--roster", "names.txt")
    choose_class(page, "")
    page.locator(f"#games [value={COLUMNS}]").check()
    page.get_by_label("Paper", exact=True).select_option("a4")
    page.get_by_label("Name of the class").fill("7B / <i>")
    page.get_by_label("Paste names").fill("\n".join([*NAMES[:3], "Cy Young low ability"]))
    page.locator("#group_size").fill("2")
    assert "Check the table" in press(page, "make")[0]
    page.get_by_label("Name, row 4").fill("Cy Young")
    press(page, "read-names")
    assert column(page, "name") == NAMES
    press(page, "accept-doubts")
    assert press(page, "make") == []
    week_one = Path("7b/round-01/players/print-all.pdf").read_bytes()
    assert download(page, PLAYERS).read_bytes() == week_one
    expect(page.locator("#make")).to_have_text("Make round 2")
    expect(page.locator("#not-promised")).to_be_visible()
    stale = open_tab_without_python(page.context.new_page(), site[1])

    # The school's list still has the name as it was before it was corrected.
    read_list(page, "Name", *NAMES[:3], "Cy Young low ability", "Di Ng")
    assert column(page, "name") == [*NAMES, "Di Ng"]
    press(page, "accept-doubts")
    page.get_by_label("Print, row 5").select_option("large")
    page.get_by_label("Keep apart from, row 5").fill("Ada")
    assert 'Did you mean "Ada Okoro"' in press(page, "make")[0]
    page.get_by_label("Keep apart from, row 5").fill("Ada Okoro")
    assert press(page, "make") == []
    rows = ["name,level,group,apart,print,language", *NAMES, "Di Ng,,,Ada Okoro,large,"]
    Path("names.csv").write_text("\n".join(rows), encoding="utf-8")
    run(*typed, "--next", "--roster", "names.csv")
    week_two = Path("7b/round-02/players/print-all.pdf").read_bytes()
    assert download(page, PLAYERS).read_bytes() == week_two
    with zipfile.ZipFile(download(page, "#class-zip")) as saved:
        saved.extractall()
    assert "round-03" in run("class", COLUMNS, "--next", "--out", "7B-i").stdout
    expect(page.locator("#last-saved")).to_contain_text("Last saved")

    stale.get_by_text("Open a saved class, or delete one").click()
    assert "changed in another tab" in press(stale, "delete-class")[-1]
    stale.close()

    read_list(page, "Name", "Gil Moor", "Hal Webb")
    expect(page.locator(".problem")).to_contain_text("another class's")
    press(page, "replace-pupils")
    assert column(page, "name") == ["Gil Moor", "Hal Webb"]
    press(page, "undo")
    page.get_by_label("Round", exact=True).select_option("1")
    expect(page.locator("#make")).to_have_text("Change rounds 1 to 2, for the same pupils")
    press(page, "undo")
    expect(page.locator("#make")).to_have_text("Make round 2")
    assert column(page, "apart")[4] == "Ada Okoro"

    page.get_by_text("Reprint a sheet").click()
    assert press(page, "reprint") == []
    assert "Ada Okoro" in text_of(download(page, 'a[download$="records-players.pdf"]'))
    deals = json.loads(Path("7b/round-01/host/kit.json").read_bytes())["deals"]
    page.get_by_label("Pupil", exact=True).select_option("Group 2")
    moves = "\n".join(f"{m['cards'][0]} to {m['to']}" for m in deals[1]["key"])
    page.get_by_label("The pupil's moves").fill(moves)
    press(page, "mark")
    expect(page.locator("#verdict")).to_contain_text("won")
    check_accessibility(page)

    # Edit, save, delete and open, on a full disk.
    page.get_by_label("Level, row 1").select_option("hard")
    saved = download(page, "#save-class")
    page.get_by_text("Open a saved class, or delete one").click()
    press(page, "delete-class")
    assert column(page, "name") == []
    page.evaluate("() => { window.put = IDBObjectStore.prototype.put }")
    page.evaluate("() => { IDBObjectStore.prototype.put = () => { throw new Error() } }")
    drop(page, saved)
    expect(page.locator("#class-notes")).to_have_text("Opened as 7B / <i>.")
    assert column(page, "level")[0] == "hard"
    expect(page.locator("#not-stored")).to_be_visible()
    page.evaluate("() => { IDBObjectStore.prototype.put = window.put }")
    page.get_by_label("Level, row 2").select_option("hard")
    expect(page.locator("#not-stored")).to_be_hidden()


def test_a_cancel_or_a_reload_in_mid_round_changes_nothing(page):
    """This ends Python, and so comes last."""
    choose_class(page, "7B")
    page.get_by_label("How many weeks").fill("50")
    page.get_by_role("button", name="Make rounds 2 to 51").click()
    page.get_by_role("button", name="Cancel").click()
    expect(page.locator("#status")).to_have_text("Stopped. Nothing was changed.")

    page.get_by_role("button", name="Make rounds 2 to 51").click()
    expect(page.get_by_role("button", name="Cancel")).to_be_visible()
    page.reload()
    expect(page.locator("#class-notes")).to_contain_text("Nothing is half made")
    expect(page.locator("#weeks")).to_have_value("50")
    assert column(page, "name") == ["Ada Okoro", "Ben Li"]
