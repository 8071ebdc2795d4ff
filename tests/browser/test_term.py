"""A new teacher's term in real Chromium, step by step, as docs/teaching.md tells it."""

import zipfile
from itertools import groupby
from pathlib import Path

import pytest
from maker import check_accessibility, download, drop, press, settle, visit
from marks import right_letters, spoil
from pages import COLUMNS, kit_json, page_texts, text_of
from playwright.sync_api import expect

pytestmark = pytest.mark.xdist_group("browser")
NAMES = [
    f"{given} {family}"
    for given in ("Ada", "Ben", "Cy", "Dee")
    for family in ("Abara", "Boyd", "Chen", "Diaz", "Evans", "Fox", "Gill")
]
STAR, AWAY, JOINER = NAMES[0], NAMES[1], "Zoë Young"
LESSON = '[[lessons]]\ntitle = "{}"\ngame = "water-jugs"\nladder = 2\nquestions = 4\n'
UNIT = 'format = 1\ntitle = "Jugs"\ngroup_size = 3\n' + "".join(map(LESSON.format, "ABC"))


def save(page):
    with zipfile.ZipFile(path := download(page, "#save-class")) as saved:
        saved.extractall("saved")
    return path


def list_keys(number):
    """Give the keys that mark a round, from its printed answers. Only one pupil is ever right."""
    letters, keys = right_letters("saved/My class", number), ""
    deals = kit_json(f"saved/My class/round-{number:02}")["deals"]
    for table, _ in groupby(deal["players"] for deal in deals):
        keys += "2"
        for name in table:
            is_away = (name, number) == (AWAY, 1)
            keys += "x" if is_away else letters[name] if name == STAR else spoil(letters[name])
    return keys.lower()


def type_keys(page, keys):
    page.keyboard.type(keys)
    settle(page)


def grid_values(page):
    return page.locator("#grid input:visible").evaluate_all("(all) => all.map((c) => c.value)")


def test_a_term_with_an_absence_a_joiner_and_a_promotion(chromium, site):
    with visit(chromium.new_context(), site[1], in_steps=True) as page:
        page.goto(f"{site[1]}make/#class")
        expect(page.locator("#step-mark")).to_be_disabled()
        page.fill("#names", "\n".join(NAMES))
        press(page, "read-names")
        press(page, "go-on")
        Path("jugs.toml").write_text(UNIT)
        drop(page, "jugs.toml")
        expect(page.locator("#make")).to_have_text("Make rounds 1 to 3")
        assert not press(page, "make")
        save(page)

        press(page, "go-on")
        page.locator("#grid input").first.focus()
        keys = list_keys(1)
        assert len(keys) < 200
        type_keys(page, keys + "a")
        expect(page.locator("#grid .refused")).to_contain_text("5 letters, for 4 questions")
        expect(page.locator("#marked-count")).to_have_text("27 of 28 pupils are marked.")
        check_accessibility(page)
        page.keyboard.press("Backspace")
        settle(page)
        page.reload()
        expect(page.locator("#past_round")).to_have_value("1")
        assert "".join(grid_values(page)).lower() == keys.replace("x", "absent")

        # Each tab marks a part of round 2, without having seen the other's.
        other = page.context.new_page()
        other.goto(f"{site[1]}make/#class")
        expect(other.locator("#past_round")).to_have_value("1")
        for tab in page, other:
            tab.select_option("#past_round", "2")
        split = (keys := list_keys(2)).index("2", 1)
        for tab, table, part in (page, 0, keys[:split]), (other, 1, keys[split:]):
            tab.locator(".marked-table").nth(table).locator("input").first.focus()
            type_keys(tab, part)
        expect(other.locator("#marked-count")).to_have_text("28 of 28 pupils are marked.")
        other.close()

        press(page, "step-pupils")
        press(page, "add-pupil")
        type_keys(page, JOINER)
        expect(page.locator("#unseated")).to_contain_text(f"no seat in round 3: {JOINER}")
        press(page, "step-report")
        expect(page.locator("#suggestions label")).to_have_count(1)
        page.locator("#suggestions").get_by_label(f"{STAR}: up to medium").check()
        assert not press(page, "accept")
        saved = save(page)
        third = {
            q["players"][0]: q["level"] for q in kit_json("saved/My class/round-03")["questions"]
        }
        assert (third[STAR], third[JOINER], len(third)) == ("medium", "easy", 29)

        drop(page, saved)
        expect(page.locator("#class")).to_have_value("My class (2)")
        press(page, "step-mark")
        page.select_option("#past_round", "2")
        assert "".join(grid_values(page)).lower() == keys
        page.locator("#grid button").first.click()
        press(page, "undo")
        assert "".join(grid_values(page)).lower() == keys
        page.locator("#grid [data-cell=answers]").first.click()
        type_keys(page, "bz")
        press(page, "undo")
        assert "".join(grid_values(page)).lower() == keys
        press(page, "go-on")
        assert not press(page, "report")
        (report,) = page_texts(download(page, '[download$="class-report-host.pdf"]'))
        assert report.count("absent") == 1 and JOINER in report
        assert JOINER in text_of(download(page, '[download$="slips-host.pdf"]'))

        page.check("#job-club")
        page.locator(f"[value={COLUMNS}]").check()
        page.fill("#players", "5")
        assert not press(page, "make")
        assert "Passport" in text_of(download(page, '[download="club-players.pdf"]'))
