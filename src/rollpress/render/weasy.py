"""HTML to pages through WeasyPrint, which may read only the given folders and never the network."""

import gc
import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from urllib.request import url2pathname

from weasyprint import CSS, HTML
from weasyprint.text.fonts import FontConfiguration
from weasyprint.urls import URLFetcher


class FolderFetcher(URLFetcher):  # type: ignore[misc]
    def __init__(self, folders: Sequence[Path]) -> None:
        super().__init__(allowed_protocols={"file", "data"})
        self.folders = [folder.resolve() for folder in folders]

    def fetch(self, url: str, headers: Any = None) -> Any:
        parts = urlsplit(url)
        if parts.scheme != "data":
            local = parts.scheme == "file" and not parts.netloc
            path = Path(url2pathname(parts.path)).resolve()
            if not local or not any(path.is_relative_to(folder) for folder in self.folders):
                raise ValueError("it is outside the project")
        return super().fetch(url, headers)


@contextmanager
def complaints() -> Iterator[list[str]]:
    """What WeasyPrint would otherwise tell only a silent logger."""
    heard: list[str] = []

    class Listener(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            heard.append(record.getMessage())

    logger, listener = logging.getLogger("weasyprint"), Listener(logging.WARNING)
    logger.addHandler(listener)
    try:
        yield heard
    finally:
        logger.removeHandler(listener)


def write_pdf(
    html: str, css: str, root: Path, folders: Sequence[Path], forms: bool = False
) -> tuple[bytes, int]:
    """The PDF and its number of pages."""
    fetcher, fonts = FolderFetcher([root, *folders]), FontConfiguration()
    base = root.resolve().as_uri() + "/"
    # Layout makes millions of objects and frees none, so collecting only costs time.
    gc.disable()
    try:
        style = CSS(string=css, base_url=base, url_fetcher=fetcher, font_config=fonts)
        source = HTML(string=html, base_url=base, url_fetcher=fetcher)
        document = source.render(fonts, stylesheets=[style], pdf_forms=forms)
        return document.write_pdf(pdf_forms=forms), len(document.pages)
    finally:
        gc.enable()
