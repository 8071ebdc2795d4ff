import shutil
import threading

import pytest
from filelock import FileLock
from pages import COLUMNS, SILENT, TOWER

from kitgen.commands.serve import ServeRequest, open_server
from kitgen.commands.site import SiteRequest, write_site


@pytest.fixture(scope="session")
def site(tmp_path_factory, worker_id):
    """A site with the maker, in a sub-folder of its host, and with a game of its publisher's own.

    It is built once, by whichever process asks first. Gives its folder and its address.
    """
    if not shutil.which("npm"):
        pytest.skip("the maker's tests need Node and npm")
    base = tmp_path_factory.getbasetemp()
    host = (base.parent if worker_id != "master" else base) / "host"
    with FileLock(host.with_suffix(".lock")):
        if not (host / "games").exists():
            host.mkdir(exist_ok=True)
            (host / "index.html").write_text("")
            own = host / "Our tower.toml"
            own.write_text(f'format = 1\nextends = "{TOWER}"\ntitle = "<i>Ours</i>"\n')
            games = [COLUMNS, str(own)]
            write_site(SiteRequest(host / "games", games, library=False, maker=True), SILENT)
    with open_server(ServeRequest(host, 0)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield host / "games", f"http://127.0.0.1:{server.server_port}/games/"
        server.shutdown()
