"""WeasyPrint may read only the project and the bundled fonts, and its complaints are kept."""

import logging
import mimetypes
from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from pathlib import Path
from typing import Any
from urllib.parse import urldefrag

from weasyprint.text.fonts import FontConfiguration
from weasyprint.urls import URLFetcher, URLFetcherResponse

from rollpress.pdf.jobs import Fault
from rollpress.pdf.weasy.weights import at_weight
from rollpress.pictures.stand_ins import for_layout
from rollpress.sources.bundle import BUNDLED_URL
from rollpress.sources.folder import PROJECT_URL, ProjectFiles
from rollpress.sources.font_files import bundled_font

# The preflight names missing letters together, and a missing library is no file's fault.
SAID_ELSEWHERE = (".notdef", "Using fontTools instead of HarfBuzz")


class ProjectFetcher(URLFetcher):  # type: ignore[misc]
    def __init__(self, root: Path) -> None:
        super().__init__(allowed_protocols={"data"})
        self.files = ProjectFiles(root)
        # Set if it is fetching a font, which is to have this weight.
        self.weight: int | None = None

    def fetch(self, url: str, headers: Any = None) -> Any:
        if url.startswith("data:"):
            return super().fetch(url, headers)
        address = urldefrag(url).url.partition("?")[0]
        if address.startswith(BUNDLED_URL):
            data = bundled_font(address).read_bytes()
        elif address.startswith(PROJECT_URL):
            data = for_layout(self.files, urldefrag(url).url)
        else:
            raise ValueError("it is outside the project")
        data = at_weight(data, self.weight) if self.weight else data
        kind = mimetypes.types_map.get(Path(address).suffix.lower(), "application/octet-stream")
        return URLFetcherResponse(url, data, {"Content-Type": kind})


class Fonts(FontConfiguration):  # type: ignore[misc]
    """Knows which families the style sheet brought; any other is a stand-in from the system."""

    def __init__(self) -> None:
        super().__init__()
        self.declared: set[str] = set()

    def add_font_face(self, rule_descriptors: dict[str, Any], url_fetcher: Any) -> Any:
        self.declared.add(rule_descriptors["font_family"])
        fetcher, weight = copy(url_fetcher), rule_descriptors.get("font_weight", "normal")
        fetcher.weight = {"normal": 400, "bold": 700}.get(weight, weight)
        return super().add_font_face(rule_descriptors, fetcher)


@contextmanager
def complaints(faults: list[Fault]) -> Iterator[None]:
    """Collect what WeasyPrint would otherwise tell only a silent logger."""

    class Listener(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            message = record.getMessage().replace(PROJECT_URL, "")
            if not message.startswith(SAID_ELSEWHERE):
                faults.append(Fault("layout-fault", message))

    logger, listener = logging.getLogger("weasyprint"), Listener(logging.WARNING)
    logger.addHandler(listener)
    try:
        yield
    finally:
        logger.removeHandler(listener)
