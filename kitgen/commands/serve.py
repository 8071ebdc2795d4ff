"""Show a site on this computer alone, since the maker's Worker cannot start from a file."""

from dataclasses import dataclass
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


@dataclass(frozen=True)
class ServeRequest:
    folder: Path
    port: int  # 0 takes any that is free


class _SiteFiles(SimpleHTTPRequestHandler):
    def guess_type(self, path: str | PathLike[str]) -> str:
        return _EXACT_TYPES.get(Path(path).suffix) or super().guess_type(path)

    def list_directory(self, path: object) -> None:
        self.send_error(HTTPStatus.NOT_FOUND)

    def log_message(self, *_: object) -> None:
        """Keep the terminal for the address."""


def open_server(request: ServeRequest) -> ThreadingHTTPServer:
    """Start listening. The caller serves, and closes it."""
    check_number("port", request.port, 0, 65535)
    if not (request.folder / "index.html").is_file():
        raise bad_input("serve.no_site", field="folder", path=request.folder)
    handler = partial(_SiteFiles, directory=request.folder)
    try:
        return ThreadingHTTPServer((HOST, request.port), handler)
    except OSError as error:
        cause = (error.strerror or "").lower()
        problem = message("serve.port", field="port", port=request.port, cause=cause)
        raise BadInput(problem) from None
