"""Show a site on this computer alone, since the maker's Worker cannot start from a file."""

from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from os import PathLike
from pathlib import Path

from kitgen.errors import BadInput, bad_input, check_number
from kitgen.messages import message

HOST = "127.0.0.1"
# A browser uses these only under the right type, and a system's own table may have another.
_EXACT_TYPES = {".js": "text/javascript", ".css": "text/css"}


class _SiteFiles(SimpleHTTPRequestHandler):
    def guess_type(self, path: str | PathLike[str]) -> str:
        return _EXACT_TYPES.get(Path(path).suffix) or super().guess_type(path)

    def list_directory(self, path: object) -> None:
        self.send_error(HTTPStatus.NOT_FOUND)

    def log_message(self, *_: object) -> None:
        """Keep the terminal for the address."""


def open_server(folder: Path, port: int) -> ThreadingHTTPServer:
    """Start listening, with a port of 0 on any that is free. The caller serves, and closes it."""
    check_number("port", port, 0, 65535)
    if not (folder / "index.html").is_file():
        raise bad_input("serve.no_site", field="folder", path=folder)
    handler = partial(_SiteFiles, directory=folder)
    try:
        return ThreadingHTTPServer((HOST, port), handler)
    except OSError as error:
        cause = (error.strerror or "").lower()
        problem = message("serve.port", field="port", port=port, cause=cause)
        raise BadInput(problem) from None
