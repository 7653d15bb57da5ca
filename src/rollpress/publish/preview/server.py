"""The web server of the preview and the studio, which only this computer can reach."""

import gc
import mimetypes
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import field
from email.message import Message
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from os import name as system
from threading import Thread
from typing import BinaryIO
from urllib.parse import parse_qsl, unquote

from rollpress.immutable import immutable
from rollpress.model.problem import Problem, Stopped

LOOPBACK = "127.0.0.1"
# The standard types only: the Windows registry may call a script plain text.
TYPES = mimetypes.MimeTypes()
TYPES.add_type("image/webp", ".webp")


@immutable
class Request:
    method: str
    # Without its first slash.
    path: str
    query: dict[str, str]
    headers: Message
    body: BinaryIO


@immutable
class Response:
    # A file's name, whose ending gives the type.
    name: str
    data: bytes
    status: HTTPStatus = HTTPStatus.OK
    headers: Mapping[str, str] = field(default_factory=dict)


class _Server(ThreadingHTTPServer):
    # On Windows, this would let it share a port that is in use.
    allow_reuse_address = system != "nt"
    request_queue_size = 64


def favour_requests() -> None:
    """Sets this process up to answer promptly while it builds."""
    # The last build is swept up after it, and not during the next.
    gc.set_threshold(500_000)
    # Drawing a page's picture needs many turns, and each would wait for the thread that builds.
    sys.setswitchinterval(0.001)


@contextmanager
def serving(answer: Callable[[Request], Response], port: int) -> Iterator[str]:
    """Answer requests in the background, and give the address. Port 0 is any free port."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            # Another site could point its own name at this address, and read an unpublished zine.
            if self.headers.get("Host", "").partition(":")[0] not in (LOOPBACK, "localhost"):
                self.send_error(HTTPStatus.FORBIDDEN, f"Use the address {LOOPBACK}")
                return
            path, _, query = self.path.partition("?")
            asked = unquote(path)[1:], dict(parse_qsl(query, keep_blank_values=True))
            response = answer(Request(self.command, *asked, self.headers, self.rfile))  # type: ignore[arg-type]
            self.send_response(response.status)
            headers = {
                "Content-Type": TYPES.guess_type(response.name)[0] or "application/octet-stream",
                "Content-Length": str(len(response.data)),
                "Cache-Control": "no-store",
            }
            for name, value in {**headers, **response.headers}.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(response.data)

        do_POST = do_GET

        def handle(self) -> None:
            with suppress(ConnectionError):  # A page that reloads drops its requests.
                super().handle()

        def log_message(self, format: str, *args: object) -> None:
            """The terminal is kept for problems."""

    try:
        server = _Server((LOOPBACK, port), Handler)
    except OSError as error:
        message = f"cannot listen on port {port}: {error.strerror}"
        hint = "stop the other preview, or choose another port with --port"
        raise Stopped(Problem("", None, "error", message, hint, code="port-in-use")) from error
    with server:
        Thread(target=server.serve_forever, args=(0.1,), daemon=True).start()
        try:
            yield f"http://{LOOPBACK}:{server.server_port}/"
        finally:
            server.shutdown()
