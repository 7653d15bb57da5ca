"""Functions called in other processes, to use every core.

The standard library's pool would import the caller's script again in each process, which breaks a
script that calls `rollpress.build` with no `__main__` guard.
"""

import contextlib
import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from queue import PriorityQueue
from typing import TypeVar, cast

from rollpress.publish import worker

Given = TypeVar("Given")
Found = TypeVar("Found")
# Seconds of work that `map` does in this process before others are worth starting.
WORTH_STARTING = 0.5


class WorkerStoppedError(Exception):
    """Its argument is the process's exit status."""


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


class WorkerPool:
    """Starts at most `most` processes, each when it is needed."""

    def __init__(self, most: int) -> None:
        self.most = most
        self._guard = threading.Lock()
        self._workers: list[subprocess.Popen[bytes]] = []
        # Whether each is new, and its place. A new one may still be loading, so is taken last.
        self._idle: PriorityQueue[tuple[bool, int]] = PriorityQueue()
        self._spent = 0.0

    def grow(
        self, count: float, first: Callable[[], object] = int, environment: Mapping[str, str] = {}
    ) -> None:
        """Starts processes until there are so many. Each calls `first` while it waits for work."""
        # -P: a file in the current folder must not be taken for a library.
        command = [sys.executable, "-P", "-m", worker.__name__]
        paths = os.pathsep.join([*filter(None, sys.path[1:]), str(Path(__file__).parents[2])])
        variables, pipe = {**os.environ, "PYTHONPATH": paths, **environment}, subprocess.PIPE
        with self._guard:
            while len(self._workers) < min(count, self.most):
                process = subprocess.Popen(command, stdin=pipe, stdout=pipe, env=variables)
                assert process.stdin
                with contextlib.suppress(OSError):  # The first call will find that it has stopped.
                    worker.send(process.stdin, pickle.dumps(first))
                self._workers.append(process)
                self._idle.put((True, len(self._workers) - 1))

    def call(self, work: Callable[[], Found]) -> Found:
        """Waits for a free process, and returns or raises what `work` does there."""
        if not self._workers:
            raise WorkerStoppedError(None)
        request, (_, place) = pickle.dumps(work), self._idle.get()
        process = self._workers[place]
        assert process.stdin and process.stdout
        try:
            worker.send(process.stdin, request)
            found, error = pickle.loads(worker.receive(process.stdout))
        except (OSError, EOFError, ValueError) as stop:
            raise WorkerStoppedError(process.wait()) from stop
        finally:
            self._idle.put((False, place))
        if error:
            raise error
        return cast(Found, found)

    def map(self, function: Callable[[Given], Found], items: Sequence[Given]) -> Iterator[Found]:
        for place, item in enumerate(items):
            if self.most > 1 and self._spent > WORTH_STARTING:
                self.grow(self.most)
                threads = ThreadPoolExecutor(self.most)
                try:
                    yield from threads.map(self.call, [partial(function, i) for i in items[place:]])
                finally:
                    threads.shutdown(wait=False, cancel_futures=True)
                return
            start = time.process_time()
            found = function(item)
            self._spent += time.process_time() - start
            yield found

    def close(self) -> None:
        with self._guard:
            self.most = 0
        # A worker has nothing to save, and would take a while to unload its libraries.
        for process in self._workers:
            process.kill()
        for process in self._workers:
            with contextlib.suppress(OSError), process:  # Closes its pipes, and waits.
                pass
