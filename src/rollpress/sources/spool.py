"""Large results wait in a temporary file, so that a book of photographs need not fit in memory."""

import io
import weakref
from collections.abc import Callable
from tempfile import TemporaryFile
from threading import Lock
from typing import BinaryIO

from rollpress.immutable import immutable

LARGE = 50_000  # bytes


class Spool:
    """The file has no name, and goes when the last thing in it is no longer used."""

    def __init__(self) -> None:
        self._file: BinaryIO | None = None
        self._turn = Lock()

    def add(self, data: bytes) -> "Content":
        return data if len(data) < LARGE else self.written(lambda file: file.write(data))

    def written(self, write: Callable[[BinaryIO], object]) -> "Content":
        """What `write` puts in a file. It stays in memory if there is no room for it."""
        try:
            with self._turn:
                if self._file is None:
                    self._file = TemporaryFile()  # noqa: SIM115
                    weakref.finalize(self, self._file.close)
                start = self._file.seek(0, io.SEEK_END)
                write(self._file)
                self._file.flush()
                return Spooled(self, start, self._file.tell() - start)
        except OSError:
            write(memory := io.BytesIO())
            return memory.getvalue()

    def read(self, start: int, length: int) -> bytes:
        assert self._file
        with self._turn:
            self._file.seek(start)
            return self._file.read(length)


@immutable
class Spooled:
    spool: Spool
    start: int
    length: int

    def __len__(self) -> int:
        return self.length

    def __bytes__(self) -> bytes:
        return self.spool.read(self.start, self.length)


# `bytes(content)` gives either as bytes.
Content = bytes | Spooled
