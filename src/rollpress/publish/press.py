"""Get jobs set: from the cache if they are there, or else on as many cores as will help."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from tempfile import TemporaryDirectory
from weakref import WeakValueDictionary

from rollpress.model.outcome import ZINE
from rollpress.model.problem import Problem, Severity, Stopped
from rollpress.pdf.jobs import Job, Proof
from rollpress.pdf.pango import install_advice, loading_fault, no_subsetter
from rollpress.pdf.weasy.worker import LayoutWorker, do_in_process
from rollpress.publish.cache import Cache, key_of
from rollpress.publish.pool import WorkerPool, WorkerStoppedError, usable_cores
from rollpress.sources.folder import ProjectFiles

# Told the number of jobs done, and the number so far asked for.
Progress = Callable[[int, int], None]
MOST_WORKERS = 8
# A worker takes about as long to start as this much HTML takes to set.
WORTH_A_WORKER = 30_000
SMALL_PROJECT = 12_000


class Press:
    """`letters` is the size of the sources. A book of few is set in this process, since it is done
    before a worker starts."""

    def __init__(
        self, files: ProjectFiles, cache: Cache, letters: int, progress: Progress | None = None
    ) -> None:
        self.files, self.cache, self.progress = files, cache, progress
        at_home = letters < SMALL_PROJECT
        self._home = LayoutWorker(files.root) if at_home else None
        self._pool = WorkerPool(0 if at_home else min(usable_cores(), MOST_WORKERS))
        self._threads = ThreadPoolExecutor(self._pool.most or 1)
        self._guard = threading.Lock()
        # The pages that a preview shows hold their proofs, which need not be decoded again.
        self._in_use: WeakValueDictionary[str, Proof] = WeakValueDictionary()
        self._asked = self._done = self._backlog = 0
        # WeasyPrint copies fonts to a temporary folder, which a killed worker would leave behind.
        self._scratch: TemporaryDirectory[str] | None = None
        # Asked first, so that WeasyPrint loads while the project is read.
        self._version = self._threads.submit(self._set, Job("version").encode())
        self._rehearsal = key_of("rehearsal")
        # After a build, one worker reads its styles again. Before any, all will be needed.
        request = None if at_home else cache.get(self._rehearsal)
        self._needed = 0 if request else letters / WORTH_A_WORKER
        if not at_home:
            self._threads.submit(self._prepare, request)

    def _prepare(self, request: bytes | None) -> None:
        """The others wait until the first has loaded, or the project is read, to have a core."""
        self._version.result()
        self._start(self._needed)
        if request:
            self._set(request)

    @property
    def machine(self) -> Proof:
        """Pango's version and what it has with it, or else why it could not be loaded."""
        self._start(self._needed)
        return Proof.decode(self._version.result())

    def no_pango(self, outcome: str, severity: Severity) -> Problem:
        message = f"{outcome}, because the Pango library is missing: {self.machine.failure}"
        return Problem(ZINE, None, severity, message, install_advice(), code="missing-library")

    def shortcomings(self) -> list[Problem]:
        return [] if self.machine.subsets else [no_subsetter()]

    def submit(self, job: Job) -> Future[Proof]:
        key = key_of("proof", self._version.result(), job.encode())
        proof = self._in_use.get(key)
        if not proof and (kept := self.cache.get(key)):
            proof = self._in_use[key] = Proof.decode(kept)
        if proof and self.files.unchanged(proof.read):
            found: Future[Proof] = Future()
            found.set_result(proof)
            return found
        self._in_use.pop(key, None)
        with self._guard:
            if not self._asked:
                self.cache.put(self._rehearsal, job.warm_up().encode())
            self._asked += 1
            self._backlog += len(job.html)
        self._start(self._backlog / WORTH_A_WORKER)
        return self._threads.submit(self._finish, key, job)

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        self._pool.close()
        self._threads.shutdown()
        if self._scratch:
            self._scratch.cleanup()

    def _finish(self, key: str, job: Job) -> Proof:
        # Encoded again here, or every job in the queue would hold its own copy of the styles.
        answer = self._set(job.encode())
        proof = Proof.decode(answer)
        if proof.failure:
            raise _no_room(proof.failure)
        with self._guard:
            self.cache.put(key, answer)
            self.files.seen.update(proof.read)
            self._done += 1
            self._backlog -= len(job.html)
            if self.progress:
                self.progress(self._done, self._asked)
        return proof

    def _start(self, workers: float) -> None:
        if not self._pool.most:
            return
        try:
            with self._guard:
                self._scratch = self._scratch or TemporaryDirectory(
                    prefix="rollpress-", ignore_cleanup_errors=True
                )
        except OSError as error:
            raise _no_room(error.strerror or str(error)) from error
        self._pool.grow(workers, loading_fault, {"TMPDIR": self._scratch.name})

    def _set(self, request: bytes) -> bytes:
        if self._home:
            return self._home.do(request)
        self._start(1)
        try:
            return self._pool.call(partial(do_in_process, self.files.root, request))
        except WorkerStoppedError as error:
            message = f"the process that lays out the pages stopped, with status {error}"
            hint = "nothing was written; if memory ran out, close other programs and build again"
            raise Stopped(
                Problem(ZINE, None, "error", message, hint, code="worker-stopped")
            ) from error


def _no_room(reason: str) -> Stopped:
    message = f"not built, because the temporary folder cannot be written to: {reason}"
    hint = "nothing was written; free some space there, or set TMPDIR to a folder that has some"
    return Stopped(Problem(ZINE, None, "error", message, hint, code="cannot-write"))
