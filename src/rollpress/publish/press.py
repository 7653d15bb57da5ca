"""Get jobs set: from the cache if they are there, or else on as many cores as will help."""

import contextlib
import os
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from queue import SimpleQueue
from tempfile import TemporaryDirectory

from rollpress.model.outcome import ZINE
from rollpress.model.problem import Problem, Stopped
from rollpress.pdf.jobs import Job, Proof
from rollpress.pdf.weasy.worker import LayoutWorker
from rollpress.publish import worker
from rollpress.publish.cache import Cache, key_of
from rollpress.publish.cores import usable_cores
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
        self._most = 1 if at_home else min(usable_cores(), MOST_WORKERS)
        self._threads = ThreadPoolExecutor(self._most)
        self._guard = threading.Lock()
        self._workers: list[subprocess.Popen[bytes]] = []
        self._idle: SimpleQueue[subprocess.Popen[bytes]] = SimpleQueue()
        self._asked = self._done = self._backlog = 0
        # WeasyPrint copies fonts to a temporary folder, which a killed worker would leave behind.
        self._scratch: TemporaryDirectory[str] | None = None
        # Asked first, so that WeasyPrint loads while the project is read.
        self._version = self._threads.submit(self._set, Job("version").encode())
        self._rehearsal = key_of("rehearsal")
        if not at_home:
            self._threads.submit(self._prepare, letters)

    def _prepare(self, letters: int) -> None:
        """After a build, one worker reads its styles again. Before any, all will be needed.

        They wait for the first to load, so as not to take a core from the reading of the project.
        """
        self._version.result()
        if request := self.cache.get(self._rehearsal):
            self._set(request)
            return
        with self._guard:
            while len(self._workers) < min(self._most, letters / WORTH_A_WORKER):
                self._start()

    @property
    def machine(self) -> Proof:
        """Pango's version and what it has with it, or else why it could not be loaded."""
        return Proof.decode(self._version.result())

    def submit(self, job: Job) -> Future[Proof]:
        request = job.encode()
        key = key_of("proof", self._version.result(), request)
        if kept := self.cache.get(key):
            proof = Proof.decode(kept)
            if self.files.unchanged(proof.read):
                found: Future[Proof] = Future()
                found.set_result(proof)
                return found
        with self._guard:
            if not self._asked:
                self.cache.put(self._rehearsal, job.warm_up().encode())
            self._asked += 1
            self._backlog += len(job.html)
            if len(self._workers) < min(self._most, self._backlog / WORTH_A_WORKER):
                self._start()
        return self._threads.submit(self._finish, key, request, len(job.html))

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        with self._guard:
            self._most = 0
        # A worker has nothing to save, and would take a while to unload its libraries.
        for process in self._workers:
            process.kill()
        self._threads.shutdown()
        for process in self._workers:
            with contextlib.suppress(OSError), process:  # Closes its pipes, and waits.
                pass
        if self._scratch:
            self._scratch.cleanup()

    def _finish(self, key: str, request: bytes, size: int) -> Proof:
        answer = self._set(request)
        proof = Proof.decode(answer)
        if proof.failure:
            raise _no_room(proof.failure)
        with self._guard:
            self.cache.put(key, answer)
            self.files.seen.update(proof.read)
            self._done += 1
            self._backlog -= size
            if self.progress:
                self.progress(self._done, self._asked)
        return proof

    def _start(self) -> None:
        if self._home:
            return
        try:
            self._scratch = self._scratch or TemporaryDirectory(
                prefix="rollpress-", ignore_cleanup_errors=True
            )
        except OSError as error:
            raise _no_room(error.strerror or str(error)) from error
        # -P: a file in the current folder must not be taken for a library.
        command = [sys.executable, "-P", "-m", worker.__name__, str(self.files.root)]
        paths = os.pathsep.join([*filter(None, sys.path[1:]), str(Path(__file__).parents[2])])
        environment = os.environ | {"PYTHONPATH": paths, "TMPDIR": self._scratch.name}
        pipe = subprocess.PIPE
        self._workers.append(subprocess.Popen(command, stdin=pipe, stdout=pipe, env=environment))
        self._idle.put(self._workers[-1])

    def _set(self, request: bytes) -> bytes:
        if self._home:
            return self._home.do(request)
        with self._guard:
            if self._most and not self._workers:
                self._start()
            if not self._workers:
                return Proof().encode()
        process = self._idle.get()
        assert process.stdin and process.stdout
        try:
            worker.send(process.stdin, request)
            return worker.receive(process.stdout)
        except (OSError, EOFError, ValueError) as error:
            message = f"the process that lays out the pages stopped, with status {process.wait()}"
            hint = "nothing was written; if memory ran out, close other programs and build again"
            raise Stopped(
                Problem(ZINE, None, "error", message, hint, code="worker-stopped")
            ) from error
        finally:
            self._idle.put(process)


def _no_room(reason: str) -> Stopped:
    message = f"not built, because the temporary folder cannot be written to: {reason}"
    hint = "nothing was written; free some space there, or set TMPDIR to a folder that has some"
    return Stopped(Problem(ZINE, None, "error", message, hint, code="cannot-write"))
