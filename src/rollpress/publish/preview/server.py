"""The preview's web server, which only this computer can reach."""

import mimetypes
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import unquote

from rollpress.model.problem import Problem, Stopped
from rollpress.publish.preview.showing import Preview

LOOPBACK = "127.0.0.1"
# The standard types only: the Windows registry may call a script plain text.
TYPES = mimetypes.MimeTypes()


@contextmanager
def serving(preview: Preview, port: int) -> Iterator[str]:
    """Answer requests in the background, and give the address. Port 0 is any free port."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            # Another site could point its own name at this address, and read an unpublished zine.
            if self.headers.get("Host", "").partition(":")[0] not in (LOOPBACK, "localhost"):
                self.send_error(HTTPStatus.FORBIDDEN, f"Use the address {LOOPBACK}")
                return
            name, data, found = preview.answer(unquote(self.path.partition("?")[0])[1:])
            self.send_response(HTTPStatus.OK if found else HTTPStatus.NOT_FOUND)
            self.send_header(
                "Content-Type", TYPES.guess_type(name)[0] or "application/octet-stream"
            )
            self.send_header("Content-Length", str(len(data)))
            self.send_header("Cache-Control", "no-store")
            self.end_headers()
            self.wfile.write(data)

        def handle(self) -> None:
            with suppress(ConnectionError):  # A page that reloads drops its requests.
                super().handle()

        def log_message(self, format: str, *args: object) -> None:
            """The terminal is kept for problems."""

    try:
        server = ThreadingHTTPServer((LOOPBACK, port), Handler)
    except OSError as error:
        message = f"cannot listen on port {port}: {error.strerror}"
        hint = "stop the other preview, or choose another port with --port"
        raise Stopped(Problem("", None, "error", message, hint, code="port-in-use")) from error
    with server:
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://{LOOPBACK}:{server.server_port}/"
        finally:
            server.shutdown()
