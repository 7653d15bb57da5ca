"""Do jobs in this process. WeasyPrint is loaded by the first."""

from functools import cache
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


_worker_for = cache(LayoutWorker)


def do_in_process(root: Path, request: bytes) -> bytes:
    """For a process of the pool, which keeps its styles and fonts from one job to the next."""
    return _worker_for(root).do(request)
