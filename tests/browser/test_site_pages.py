"""The site's own pages in real Chromium, opened as files."""

import pytest
from maker import check_accessibility, visit
from pages import COLUMNS, text_of

from kitgen.site.filters import FILTERS

pytestmark = pytest.mark.xdist_group("browser")


def test_pages_are_accessible_and_print_without_their_links(chromium, site):
    folder = site[0]
    files = "index.html", "pyramid/index.html", "pyramid/key.html", "our-tower/index.html"
    with visit(chromium.new_context(), folder.as_uri()) as page:
        for file in files:
            page.goto((folder / file).as_uri())
            assert page.evaluate("[...document.images].every(i => i.naturalWidth)")
            assert page.locator("img[alt='']:not(.emblem)").count() == 0
            check_accessibility(page)

        page.goto((folder / "index.html").as_uri())
        for _ in "skip link", "home link", "the maker", *FILTERS, "first activity":
            page.keyboard.press("Tab")
        page.keyboard.press("Enter")
        page.wait_for_url(f"**/{COLUMNS}/index.html")

        page.pdf(path="printed.pdf", format="A4")
    printed = text_of("printed.pdf")
    assert "How to move" in printed and "Download" not in printed


def test_the_index_is_narrowed_with_no_script(chromium, site):
    folder = site[0]
    with visit(chromium.new_context(), folder.as_uri()) as page:
        page.goto((folder / "index.html").as_uri())
        titles = page.locator(".library h2:visible")
        assert titles.count() == 3
        page.get_by_label("Age").select_option(label="Adult")
        assert titles.all_inner_texts() == ["Pyramid"]
        page.get_by_label("Time").select_option(label="Up to 10 minutes")
        assert titles.count() == 0
