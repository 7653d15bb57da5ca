"""Do jobs in this process. WeasyPrint is loaded by the first."""

from pathlib import Path
from typing import TYPE_CHECKING

from rollpress.pdf.jobs import Job, Proof
from rollpress.pdf.pango import loading_fault

if TYPE_CHECKING:
    from rollpress.pdf.weasy.rendering import JobRenderer


class LayoutWorker:
    def __init__(self, root: Path) -> None:
        self.root = root
        self._renderer: JobRenderer | None = None

    def do(self, request: bytes) -> bytes:
        job = Job.decode(request)
        if failure := loading_fault():
            return Proof(failure=failure).encode()
        from rollpress.pdf.weasy.rendering import JobRenderer, engine

        if job.mode == "version":
            return engine().encode()
        try:
            if self._renderer is None or self._renderer.css != job.css:
                self._renderer = JobRenderer(self.root, job.css)
            return self._renderer.render(job).encode()
        except OSError as error:  # WeasyPrint copies each font to a temporary file.
            return Proof(failure=error.strerror or str(error)).encode()
