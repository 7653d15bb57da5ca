"""Work kept between builds, in the project's .rollpress/. Losing any of it only costs time."""

import contextlib
import os
import sys
import time
from collections.abc import Callable
from functools import cache
from hashlib import sha256
from pathlib import Path

from rollpress.sources.spool import Content, Spool

FOLDER = ".rollpress"
CHECKSUM = 32  # bytes
# Unused items stay this long, so that undoing an edit or alternating flags is still fast.
KEPT_SECONDS = 3 * 24 * 3600
MOST_UNUSED_BYTES = 50_000_000


def key_of(*parts: str | bytes | float | None) -> str:
    """A key for the work that this code, on these libraries, makes of `parts`."""
    digest = sha256(_installation())
    for part in parts:
        data = part if isinstance(part, bytes) else ascii(part).encode()
        digest.update(b"%d:" % len(data) + data)
    return digest.hexdigest()


@cache
def _installation() -> bytes:
    digest = sha256(sys.version.encode())
    for folder, inner, names in os.walk(Path(__file__).parents[1]):
        inner[:] = sorted(set(inner) - {"__pycache__"})
        for name in sorted(name for name in names if name.endswith((".py", ".po"))):
            digest.update(Path(folder, name).read_bytes())
    # An installed library's name and version are in its folder's name. Asking importlib.metadata
    # would take longer than the whole of a build that has nothing to do.
    found = (path.name for folder in sys.path for path in Path(folder).glob("*.dist-info"))
    digest.update(ascii(sorted(set(found))).encode())
    return digest.digest()


class Cache:
    """Nothing reaches the disk before `save`, so a check or a failed build leaves no trace."""

    def __init__(self, root: Path, published: bool = False) -> None:
        """In a folder that may be `published`, nothing is kept of what the book no longer has."""
        self.folder, self._published = root / FOLDER, published
        self._new: dict[str, Content] = {}
        self._spool = Spool()
        self._used: set[str] = set()

    def get(self, key: str) -> bytes | None:
        if key in self._new:
            return bytes(self._new[key])
        try:
            stored = self._path(key).read_bytes()
        except OSError:
            return None
        if stored[:CHECKSUM] != _checksum(key, stored[CHECKSUM:]):
            return None
        self._used.add(key)
        return stored[CHECKSUM:]

    def put(self, key: str, data: bytes) -> None:
        self._new[key] = self._spool.add(data)

    def keep(self, name: str, make: Callable[[], bytes]) -> bytes:
        """What `make` gives, which is called only if nothing is kept under this name."""
        if (data := self.get(key := key_of("kept", name))) is None:
            self._new[key] = self._spool.add(data := make())
        return data

    def save(self) -> None:
        if self.folder.is_symlink():
            return
        with contextlib.suppress(OSError):
            self.folder.mkdir(exist_ok=True)
            self._write(self.folder / ".gitignore", b"*\n")
            for key, content in self._new.items():
                data = bytes(content)
                self._write(self._path(key), _checksum(key, data) + data)
            for key in self._used:
                os.utime(self._path(key))
            self._prune()

    def _path(self, key: str) -> Path:
        return self.folder / f"{sha256(key.encode()).hexdigest()[:32]}.item"

    @staticmethod
    def _write(path: Path, data: bytes) -> None:
        # A reader that meets half a file sees a wrong checksum. Unlinking first means that a link
        # planted in a downloaded project is replaced, not followed.
        path.unlink(missing_ok=True)
        path.write_bytes(data)

    def _prune(self) -> None:
        live = {self._path(key) for key in (*self._used, *self._new)}
        unused = [(path.lstat(), path) for path in set(self.folder.glob("*.item")) - live]
        size = 0
        for status, path in sorted(unused, key=lambda item: -item[0].st_mtime):
            size += status.st_size
            is_old = status.st_mtime < time.time() - KEPT_SECONDS
            if size > MOST_UNUSED_BYTES or is_old or self._published:
                path.unlink(missing_ok=True)


def _checksum(key: str, data: bytes) -> bytes:
    return sha256(key.encode() + data).digest()
