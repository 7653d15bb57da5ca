"""The studio's addresses, and who may use them.

The book's own site may hold a stranger's scripts, so it is served on another port: that makes it
another origin, which can neither read the studio's page nor send a request in its name.
"""

import json
import secrets
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import asdict, replace
from http import HTTPStatus
from urllib.parse import quote

from rollpress.model.problem import Mistake, Stopped
from rollpress.publish.preview.server import Request, Response, serving
from rollpress.publish.studio.app import Studio
from rollpress.site.preview import ABSENT, ASSETS
from rollpress.sources.bundle import bundled_templates
from rollpress.sources.folder import LARGEST_FILE
from rollpress.theme.fonts import faces

USUAL_PORT = 8020
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'; base-uri 'none'",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


@contextmanager
def serving_studio(studio: Studio, port: int | None) -> Iterator[str]:
    """Gives the address, with its key. With no `port`, any will do. Raises Stopped."""
    routes = _Routes(studio)
    with ExitStack() as stack:
        try:
            address = stack.enter_context(
                serving(routes.answer, USUAL_PORT if port is None else port)
            )
        except Stopped:
            if port is not None:
                raise
            address = stack.enter_context(serving(routes.answer, 0))
        studio.site_address = stack.enter_context(serving(routes.answer_for_site, 0))
        stack.callback(studio.close)
        yield f"{address}?key={routes.key}"


class _Routes:
    def __init__(self, studio: Studio) -> None:
        self.studio, self.key = studio, secrets.token_urlsafe(24)
        folder = bundled_templates() / "studio"
        self.files = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*.*")}
        self.files |= {f"fonts/{face.path.name}": face.path for face in faces()}

    def answer_for_site(self, request: Request) -> Response:
        if project := self.studio.opened:
            return project.preview.answer(request)
        return Response("absent.html", ABSENT, HTTPStatus.NOT_FOUND)

    def answer(self, request: Request) -> Response:
        try:
            response = self._answer(request)
        except Stopped as stop:
            response = _refusal(Mistake(stop.problem.message, code=stop.problem.code))
        except Mistake as mistake:
            response = _refusal(mistake)
        except OSError as error:
            message = f"cannot use `{error.filename2 or error.filename}`: {error.strerror}"
            hint = "close any program that has it open, and check its name and permissions"
            response = _refusal(Mistake(message, hint, code="cannot-write"))
        except (ValueError, TypeError, LookupError, AttributeError) as error:
            fault = Mistake(f"the studio could not do that: {error!r}", code="bad-request")
            response = replace(_refusal(fault), status=HTTPStatus.BAD_REQUEST)
        return replace(response, headers={**HEADERS, **response.headers})

    def _answer(self, request: Request) -> Response:
        name, query = request.path or "index.html", dict(request.query)
        if request.method == "GET" and name in self.files:
            return Response(name, self.files[name].read_bytes())
        if request.method == "GET" and name in ASSETS:
            return Response(name, ASSETS[name])
        if not self._is_own(request, query.pop("key", "")):
            refusal = Mistake("open the address that the studio gave at its start", code="no-key")
            return replace(_refusal(refusal), status=HTTPStatus.FORBIDDEN)
        name = name.removeprefix("api/")
        if request.method == "POST":
            return self._act(name, request, query)
        if name == "page.png":
            return self._page(int(query["page"]), "small" in query)
        if name == "download":
            return self._download(query["file"])
        return _json(self.studio.questions()[name](**query))

    def _is_own(self, request: Request, key: str) -> bool:
        """Browsers name the origin of every request that changes anything."""
        own = f"http://{request.headers['Host']}"
        origin = request.headers.get("Origin", own if request.method == "GET" else "")
        return origin == own and secrets.compare_digest(key.encode(), self.key.encode())

    def _act(self, name: str, request: Request, query: dict[str, str]) -> Response:
        length = int(request.headers.get("Content-Length", 0))
        if not 0 <= length <= LARGEST_FILE:
            raise Mistake(f"the file is over {LARGEST_FILE // 10**6} MB", code="over-limit")
        body = request.body.read(length)
        if len(body) < length:
            raise Mistake("only part of it arrived", "try again", code="bad-request")
        # A tab that still shows another project must not change this one.
        opened = self.studio.opened
        if name not in ("quit", "leave") and query.get("project", "") != str(
            opened.root if opened else ""
        ):
            raise Mistake("another project has been opened since", code="other-project")
        is_file = name in ("drop", "succeed")
        given = {"name": query["name"], "data": body} if is_file else json.loads(body or "{}")
        try:
            return _json(self.studio.actions()[name](**given))
        finally:
            self.studio.changed()

    def _page(self, page: int, small: bool) -> Response:
        spreads = self.studio.project.preview.showing.spreads
        if not spreads:
            raise Mistake("there are no pages yet", code="missing-file")
        # The book may have grown shorter since it was asked for.
        page = min(page, len(spreads.pictures.sizes) - 1)
        return Response("page.png", spreads.pictures.png(page, small))

    def _download(self, file: str) -> Response:
        project = self.studio.project
        made = project.task.facts.get("files") if project.task else None
        if not isinstance(made, list) or file not in made:
            raise Mistake(f"`{file}` has not been made", code="missing-file")
        path = project.history.path(file)
        saving = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(path.name)}"}
        return Response("download", path.read_bytes(), headers=saving)


def _json(value: object) -> Response:
    return Response("answer.json", json.dumps({"value": value}, default=asdict).encode())


def _refusal(mistake: Mistake) -> Response:
    """It is an answer like any other, which the page shows."""
    refusal = {"message": mistake.message, "hint": mistake.hint, "code": mistake.code}
    return Response("answer.json", json.dumps({"refusal": refusal}).encode())
