"""A process of the pool: it calls each function that comes on its standard input.

It is a program of its own, not a fork or a second run of the caller's script, so it starts the same
way on every system. It ends when its input does, even if the command was killed.
"""

import gc
import os
import pickle
import signal
import sys
import traceback
from typing import IO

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


def _answer(request: bytes) -> bytes:
    work = pickle.loads(request)
    try:
        return pickle.dumps((work(), None))
    except Exception as error:
        error.add_note(traceback.format_exc())
        return pickle.dumps((None, error))


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The command hears Ctrl-C, and ends its workers.
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # Whatever a library prints must not get among the answers.
    gc.disable()  # Once after each job is enough.
    try:
        pickle.loads(receive(sys.stdin.buffer))()
        while True:
            # What outlives a job is here for good, and need not be searched after the next.
            gc.freeze()
            send(answers, _answer(receive(sys.stdin.buffer)))
            gc.collect()
    except (EOFError, BrokenPipeError):
        return


if __name__ == "__main__":
    main()
