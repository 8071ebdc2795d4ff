import shutil
import threading

import pytest
from maker import launch_options
from pages import COLUMNS, TOWER
from playwright.sync_api import sync_playwright

from kitgen.commands.serve import open_server
from kitgen.commands.site import SiteRequest, write_site


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="session")
def chromium(playwright):
    """Give one browser for all. Each test opens a context in it, which has its own storage."""
    with playwright.chromium.launch(**launch_options()) as browser:
        yield browser


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """Give the folder and the address of a site with the maker and a game of its publisher's own.

    Its tests are all in the xdist group "browser", so that one process builds it, once.
    """
    if not shutil.which("npm"):
        pytest.skip("the maker's tests need Node and npm")
    host = tmp_path_factory.mktemp("host")
    (host / "index.html").write_text("")
    own = host / "Our tower.toml"
    own.write_text(f'format = 1\nextends = "{TOWER}"\ntitle = "<i>Ours</i>"\n')
    games = [COLUMNS, "pyramid", str(own)]
    # The site is in a sub-folder of its host, where a link from the root would break.
    write_site(SiteRequest(host / "games", games, library=False, maker=True))
    with open_server(host, 0) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield host / "games", f"http://127.0.0.1:{server.server_port}/games/"
        server.shutdown()
