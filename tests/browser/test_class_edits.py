"""The table of pupils in real Chromium, through reloads and in two tabs."""

import random

import pytest
from maker import column, open_tab_without_python, press, settle, visit

pytestmark = pytest.mark.xdist_group("browser")


def shown(tab):
    """Give the class's name, its pupils' names and their levels."""
    script = """() => ["#class-name", "[data-column=name]", "[data-column=level]"].map(
        (selector) => [...document.querySelectorAll(selector)].map((control) => control.value))"""
    (title,), names, levels = tab.evaluate(script)
    return title, names, levels


def test_every_edit_is_kept_through_reloads_and_two_tabs_and_undone_in_order(chromium, site):
    """Python is out of reach throughout, since keeping an edit must not wait for it."""
    chance, states = random.Random(3), [("My class", [], [])]
    with visit(chromium.new_context(), site[1]) as page:
        tabs = [open_tab_without_python(page, site[1])]
        for step in range(18):
            tab, (title, names, levels) = chance.choice(tabs), states[-1]
            row = chance.randrange(len(names)) if names else 0
            action = chance.choice(["add", "level", "remove", "rename", "undo", "reload"])
            if step < 3 or len(names) < 2 or (action == "add" and len(tabs) == 1):
                press(tab, "add-pupil")
                states.append((title, [*names, ""], [*levels, ""]))
                tab.keyboard.type(f"Kid {step}")
                tab.keyboard.press("Tab")
                states.append((title, [*names, f"Kid {step}"], [*levels, ""]))
            elif action in ("add", "level"):
                if shown(tab) != states[-1] and names[row] not in column(tab, "name"):
                    continue
                level = "hard" if levels[row] != "hard" else "easy"
                place = column(tab, "name").index(names[row]) + 1
                tab.get_by_label(f"Level, row {place}", exact=True).select_option(level)
                states.append((title, names, [*levels[:row], level, *levels[row + 1 :]]))
            elif action == "reload" or shown(tab) != states[-1]:
                tab.reload()
            elif action == "remove":
                tab.get_by_label(f"Remove, row {row + 1}", exact=True).click()
                states.append(
                    (title, *(cells[:row] + cells[row + 1 :] for cells in (names, levels)))
                )
            elif action == "rename":
                tab.get_by_label("Name of the class").fill(f"Year {step}")
                tab.keyboard.press("Enter")
                states.append((f"Year {step}", names, levels))
            elif not any("another tab" in problem for problem in press(tab, "undo")):
                states.pop()
            settle(tab)
            assert shown(tab) == states[-1], (step, action)
            if step == 3:
                tabs.append(open_tab_without_python(page.context.new_page(), site[1]))
        press(tab, "clear-pupils")
        for state in reversed(states):
            press(tab, "undo")
            assert shown(tab) == state
