import re
import shutil
from pathlib import Path

import pytest
from pages import COLUMNS, MM, TOWER, snapshot, text_of
from PIL import Image
from pypdf import PdfReader

from kitgen.commands.site import SiteRequest, write_site

GAMES = COLUMNS, "golf", "little-colorado"
pytestmark = pytest.mark.xdist_group("site")
ODD = "<script>alert(1)</script> & co"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    own = folder / "My #1 game.toml"
    own.write_text(f'format = 1\nextends = "{TOWER}"\ntitle = "{ODD}"\n')
    write_site(SiteRequest(folder / "out", [*GAMES, str(own)], library=False, keys=True))
    return folder / "out"


def test_every_link_leads_to_a_file_in_the_folder_and_text_stays_text(site):
    pages = list(site.rglob("*.html"))
    assert len(pages) == 1 + 2 * 4
    for page in pages:
        html = page.read_text(encoding="utf-8")
        assert "<script" not in html
        for link in re.findall(r'(?:href|src)="(?!#|data:)([^"]*)"', html):
            assert (page.parent / link).is_file(), link
    assert "&lt;script&gt;" in (site / "my-1-game/index.html").read_text(encoding="utf-8")
    sizes = [
        PdfReader(next((site / "golf" / p).glob("players/*.pdf"))).pages[0].mediabox
        for p in ("a4", "letter")
    ]
    assert [round(size.width / MM) for size in sizes] == [210, 216]


def test_keys_are_on_a_page_of_their_own_or_nowhere(run):
    move = "Move the run B2 A1 from column 4 to column 2"

    def telling():
        files = [p for p in Path("out").rglob("*") if p.suffix in (".html", ".json", ".pdf")]
        return sorted(
            p.name for p in files if move in (text_of(p) if p.suffix == ".pdf" else p.read_text())
        )

    run("site", COLUMNS, "--no-library", "--out", "out", "--keys")
    assert telling() == ["key.html", "key.pdf", "key.pdf"]
    run("site", COLUMNS, "--no-library", "--out", "out")
    assert telling() == [] and not [name for name in snapshot("out") if "key" in name]
    assert "Leave one out" in run("site", "--maker", "--no-keys", "--out", "out", status=2).stderr


def test_a_key_that_was_changed_stops_a_site_without_keys(run, site):
    shutil.copytree(site, "out")
    Path("out/golf/key.html").write_text("edited")
    Path("out/little-colorado/a4/host/key-kept-1.pdf").write_text("edited")
    before = snapshot("out")
    said = run("site", "--out", "out", status=2).stderr
    assert "key.html may hold a key" in said and "key-kept-1.pdf may hold a key" in said
    assert snapshot("out") == before


def test_without_keys_a_stock_can_be_set_up(run):
    Path("mine.toml").write_text('format = 1\nextends = "golf"\nrelated = ["gofl"]\n')
    assert 'Did you mean "golf"' in run("site", "mine.toml", "--no-library", "--out", "out").stderr
    guide, setup = (text_of(f"out/mine/a4/host/{part}.pdf") for part in ("guide", "setup"))
    assert "key.pdf" not in guide and "in the key" not in guide
    assert "Stacking list" in setup and "Move" not in setup and "Hint" not in setup
    assert 'href="a4/host/setup.pdf"' in Path("out/mine/index.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "held, out",
    [
        ("7b/class.json", "7b"),
        ("7b/class.json", "7b/web/site"),
        ("school/year 7/7b/class.json", "school"),
        ("kit/host/kit.json", "kit"),
        ("kit/host/kit.json", "kit/players"),
        ("kit/host/kit.json", "kit/host/site"),
        ("output/golf/host/kit.json", "output"),
        ("web/my copy/kit.json", "web"),
        ("7b/class.json", "links"),
        ("7b/class.json", "links/7b/site"),
    ],
)
def test_a_site_is_neither_inside_nor_around_names_and_keys(run, held, out):
    Path(held).parent.mkdir(parents=True)
    Path(held).write_text("{}")
    if out.startswith("links"):
        Path("links").mkdir()
        Path("links/7b").symlink_to(Path("7b").resolve())
        Path("links/round and round").symlink_to(Path("links").resolve())
    assert "neither inside it nor around it" in run("site", "--out", out, status=2).stderr
    assert not Path(out, "index.html").exists()


def test_no_kit_or_class_goes_in_a_site_but_they_may_lie_side_by_side(run, built):
    shutil.copytree(built(TOWER), "output/tower")
    Path("site.json").write_text('{"title": "Another program\'s"}')
    Path("names.txt").write_text("Ada Okoro\nBen Li\n")
    run("site", TOWER, "--no-library", "--out", "output/site")
    before = snapshot("output/site")
    for words in ["build"], ["booklet"], ["class", "--roster", "names.txt"]:
        for out in "output/site", "output/site/private/7b":
            assert "gets published" in run(*words, TOWER, "--out", out, status=2).stderr
    assert snapshot("output/site") == before
    run("build", TOWER, "--out", "output/tower")


def test_downloads_have_names_of_their_own_and_pictures_their_own_ground(site):
    pages = [page.read_text(encoding="utf-8") for page in site.glob("*/*.html")]
    names = [name for html in pages for name in re.findall('download="(.*?)"', html)]
    assert len(names) == len(set(names)) == 2 * (4 * 3 + 2)  # two games have a set-up sheet
    with Image.open(next(site.glob("golf/pictures/*.png"))) as picture:
        assert picture.getpixel((0, 0)) == (255, 255, 255)
    needs = (site / "little-colorado/index.html").read_text(encoding="utf-8")
    assert "keep only ace to 8 of hearts and spades" in needs
