"""The site and the printed pages, rebuilt in memory whenever a source is saved.

Nothing is written, so zine.lock still describes the last real build, and the next one can report
all that has changed since.
"""

import json
from collections.abc import Callable, Iterator, Mapping
from dataclasses import field, replace
from http import HTTPStatus
from pathlib import Path
from threading import Event
from uuid import uuid4

from rollpress.book.book import Book
from rollpress.immutable import immutable
from rollpress.model.outcome import ZINE, judged
from rollpress.model.problem import Problem, has_errors
from rollpress.publish.cache import Cache
from rollpress.publish.in_memory import site_of
from rollpress.publish.loading.place import files_of
from rollpress.publish.loading.problem_places import with_places
from rollpress.publish.prepare import prepare, widened
from rollpress.publish.preview.saves import saves
from rollpress.publish.preview.server import Request, Response
from rollpress.publish.preview.spreads import PdfPreview, Spreads
from rollpress.regex import regex
from rollpress.site.preview import ABSENT, ASSETS, render_panel
from rollpress.sources.spool import Content

_PICTURE = regex(r"\.preview/page-(\d{1,6})\.png")
# Fonts and styles stay loaded in the workers, and a file of these kinds cannot change them.
WRITING = (".md", ".markdown", ".docx", ".txt", ".yaml", ".yml", ".csv")


@immutable
class Showing:
    """Replaced whole, so that a request never meets half a build."""

    files: Mapping[str, Content] = field(default_factory=dict)
    version: str = ""
    panel: bytes = b""
    spreads: Spreads | None = None
    problems: tuple[Problem, ...] = ()
    # As much as could be read.
    book: Book | None = None
    # The pages were asked for, and could not be laid out.
    stopped: bool = False


class Preview:
    """`changed` is called when a build begins, when its pages are ready, and when it ends."""

    def __init__(
        self, root: Path, with_pages: bool = False, changed: Callable[[], None] = lambda: None
    ) -> None:
        self.root, self.changed = root.resolve(), changed
        self.cache = Cache(root)
        self.showing = Showing()
        self.is_busy = True
        self._pdf = PdfPreview(self.cache)
        self._built, self._stopping = Event(), Event()
        # The pages are set only once someone has asked to see them.
        self._pages_wanted = self._pages_tried = with_pages

    def follow(
        self, on_fault: Callable[[Exception], Problem] | None = None
    ) -> Iterator[tuple[Problem, ...]]:
        """Build now and after each save, and give the problems of each build.

        With `on_fault`, an exception in a build is shown as a problem, and does not end it.
        """
        try:
            for changed in saves(self.root):
                if self._stopping.is_set():
                    return
                if any(path.suffix.lower() not in WRITING for path in changed):
                    self._pdf.close()
                if changed or self._pages_wanted != self._pages_tried:
                    try:
                        self.rebuild()
                    except Exception as error:
                        if not on_fault:
                            raise
                        self._pdf.close()
                        self._show({}, [on_fault(error)], self.showing.book)
                    yield self.showing.problems
        finally:
            self._pdf.close()

    def stop(self) -> None:
        """Ends `follow`, from another thread."""
        self._stopping.set()

    def rebuild(self) -> None:
        self._pages_tried, self.is_busy = self._pages_wanted, True
        self.changed()
        book, problems = prepare(self.root, self.cache)
        if self._pages_tried and not has_errors(problems):
            problems += self._set_pages(book)
        files, found = site_of(book, files_of(self.root, self.cache))
        self._show(files, problems + found, book)

    def answer(self, request: Request) -> Response:
        self._built.wait()
        showing, name = self.showing, request.path or "index.html"
        spreads = showing.spreads
        if name == ".preview/version":
            return Response("version.txt", showing.version.encode())
        if name == ".preview/panel.html":
            return Response(name, showing.panel)
        if name == ".preview/spreads.json":
            self._pages_wanted = True
            plan = spreads.plan if spreads else {"stopped": True} if showing.stopped else None
            return Response(name, json.dumps(plan).encode())
        if spreads and name == ZINE:
            return Response(name, spreads.pictures.data)
        if (
            spreads
            and (page := _PICTURE.fullmatch(name))
            and int(page[1]) < len(spreads.pictures.sizes)
        ):
            return Response(name, spreads.pictures.png(int(page[1])))
        data = ASSETS.get(name, showing.files.get(name))
        if data is None:
            return Response("absent.html", ABSENT + showing.panel, HTTPStatus.NOT_FOUND)
        is_of_site = name.endswith(".html") and name not in ASSETS
        return Response(name, bytes(data) + (showing.panel if is_of_site else b""))

    def _set_pages(self, book: Book) -> list[Problem]:
        files = files_of(self.root, self.cache)
        spreads, problems = self._pdf.set(book, files)
        while spreads and (
            wider := widened(book, len(spreads.pictures.sizes), self.root, self.cache)
        ):
            spreads, problems = self._pdf.set(book := wider, files)
        earlier = self.showing.spreads
        self.showing = replace(self.showing, spreads=spreads or earlier)
        self.changed()
        if spreads and earlier:
            spreads.pictures.draw_ahead(earlier.pictures)
        return problems

    def _show(
        self, files: Mapping[str, Content], problems: list[Problem], book: Book | None
    ) -> None:
        problems = with_places(problems, files_of(self.root).root)
        said, version, spreads = judged(problems, strict=False), uuid4().hex, self.showing.spreads
        files = self.showing.files if has_errors(said) else files
        panel = render_panel(said, version, bool(files))
        stopped = self._pages_tried and not spreads
        self.showing = Showing(files, version, panel, spreads, said, book, stopped)
        self.is_busy = False
        self._built.set()
        self.changed()
