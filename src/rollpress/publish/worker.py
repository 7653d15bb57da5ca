"""A process that sets jobs, which come on its standard input.

It is a program of its own, not a fork or a second run of the caller's script, so it starts the same
way on every system. It ends when its input does, even if the build was killed.
"""

import gc
import os
import signal
import sys
from pathlib import Path
from typing import IO

from rollpress.pdf.pango import loading_fault
from rollpress.pdf.weasy.worker import LayoutWorker

LENGTH_BYTES = 8


def send(pipe: IO[bytes], message: bytes) -> None:
    pipe.write(len(message).to_bytes(LENGTH_BYTES) + message)
    pipe.flush()


def receive(pipe: IO[bytes]) -> bytes:
    """Raises EOFError if the other end has gone."""
    length = int.from_bytes(pipe.read(LENGTH_BYTES))
    message = pipe.read(length)
    if not message or len(message) < length:
        raise EOFError
    return message


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The build hears Ctrl-C, and ends its workers.
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # Whatever a library prints must not get among the answers.
    gc.disable()  # Once after each job is enough.
    bench = LayoutWorker(Path(sys.argv[1]))
    loading_fault()  # Loads WeasyPrint, with no wait for the first job.
    try:
        while True:
            send(answers, bench.do(receive(sys.stdin.buffer)))
            # What outlives a job is here for good, and need not be searched after the next.
            gc.collect()
            gc.freeze()
    except (EOFError, BrokenPipeError):
        return


if __name__ == "__main__":
    main()
