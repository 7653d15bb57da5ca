"""The site and the printed pages, rebuilt in memory whenever a source is saved.

Nothing is written, so zine.lock still describes the last real build, and the next one can report
all that has changed since.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from threading import Event
from uuid import uuid4

from rollpress.book.book import Book
from rollpress.model.outcome import ZINE, judged
from rollpress.model.problem import Problem, has_errors
from rollpress.publish.beside import beside
from rollpress.publish.cache import Cache
from rollpress.publish.in_memory import site_of
from rollpress.publish.place import files_of
from rollpress.publish.prepare import prepare
from rollpress.publish.preview.saves import saves
from rollpress.publish.preview.spreads import Proofreading, Spreads
from rollpress.site.preview import ABSENT, ASSETS, render_panel

_PICTURE = re.compile(r"\.preview/page-(\d{1,6})\.png")
# Fonts and styles stay loaded in the workers, and a file of these kinds cannot change them.
WRITING = (".md", ".markdown", ".txt", ".yaml", ".yml", ".csv")


@dataclass(frozen=True)
class Showing:
    """Replaced whole, so that a request never meets half a build."""

    files: Mapping[str, bytes] = field(default_factory=dict)
    version: str = ""
    panel: bytes = b""
    spreads: Spreads | None = None


class Preview:
    def __init__(self, root: Path) -> None:
        self.root = root.resolve()
        self.cache = Cache(root)
        self.showing = Showing()
        self._proofreading = Proofreading(self.cache)
        self._built = Event()
        # The pages are set only once someone has asked to see them.
        self._pages_wanted = self._pages_tried = False

    def follow(self) -> Iterator[tuple[Problem, ...]]:
        """Build now and after each save, and give the problems of each build."""
        try:
            for changed in saves(self.root):
                if any(path.suffix.lower() not in WRITING for path in changed):
                    self._proofreading.close()
                if changed or self._pages_wanted != self._pages_tried:
                    yield self.rebuild()
        finally:
            self._proofreading.close()

    def rebuild(self) -> tuple[Problem, ...]:
        self._pages_tried = self._pages_wanted
        book, problems = prepare(self.root, self.cache)
        with beside(partial(site_of, book, files_of(self.root, self.cache))) as site:
            if self._pages_tried and not has_errors(problems):
                problems += self._set_pages(book, meanwhile=site)
            files, found = site().result()
        said = judged(problems + found, strict=False)
        if has_errors(said):
            files = dict(self.showing.files)
        version = uuid4().hex
        panel = render_panel(said, version, bool(files))
        self.showing = replace(self.showing, files=files, version=version, panel=panel)
        self._built.set()
        return said

    def answer(self, name: str) -> tuple[str, bytes, bool]:
        """The file that answers a request: its name, its bytes, and whether it is the one asked."""
        self._built.wait()
        showing, name = self.showing, name or "index.html"
        spreads = showing.spreads
        if name == ".preview/version":
            return "version.txt", showing.version.encode(), True
        if name == ".preview/panel.html":
            return name, showing.panel, True
        if name == ".preview/spreads.json":
            self._pages_wanted = True
            return name, spreads.plan if spreads else b"null", True
        if spreads and name == ZINE:
            return name, spreads.pictures.data, True
        if (
            spreads
            and (page := _PICTURE.fullmatch(name))
            and int(page[1]) < len(spreads.pictures.sizes)
        ):
            return name, spreads.pictures.png(int(page[1])), True
        data = ASSETS.get(name, showing.files.get(name))
        if data is None:
            return "absent.html", ABSENT + showing.panel, False
        is_of_site = name.endswith(".html") and name not in ASSETS
        return name, data + showing.panel * is_of_site, True

    def _set_pages(self, book: Book, meanwhile: Callable[[], object]) -> list[Problem]:
        spreads, problems = self._proofreading.set(book, files_of(self.root, self.cache), meanwhile)
        self.showing = replace(self.showing, spreads=spreads or self.showing.spreads)
        return problems
