"""The pictures and fonts of a project. Nothing outside its folder can be read through here."""

import os
import unicodedata
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from urllib.parse import quote, unquote

from rollpress.model.problem import Mistake
from rollpress.sources.spool import Content

# WeasyPrint sees the project at a made-up address, so that no real path gets into a PDF.
PROJECT_URL = "file:///project/"
LARGEST_FILE = 200_000_000  # bytes
# Given a key and a call that makes some bytes, gives those bytes, perhaps from an earlier build.
Keep = Callable[[str, Callable[[], bytes]], bytes]


def project_url(name: str) -> str:
    return PROJECT_URL + quote(name)


def project_name(url: str) -> str:
    return unquote(url.removeprefix(PROJECT_URL).partition("?")[0])


def digest(data: Content) -> str:
    return sha256(bytes(data)).hexdigest()


def in_any_case(name: str) -> str:
    """The same for all the spellings that Windows or macOS takes for one file's name."""
    return unicodedata.normalize("NFC", name).casefold()


class ProjectFiles:
    """Remembers what was asked for, so that a later build can tell whether any of it changed."""

    def __init__(self, root: Path, keep: Keep = lambda _, make: make()) -> None:
        self.root, self.keep = root.resolve(), keep
        self.seen: dict[str, str] = {}
        # Pictures that came inside a manuscript, by names that are made up for them.
        self.embedded: dict[str, Content] = {}

    def read(self, name: str) -> bytes:
        """The name may be in any case, on every system. Raises Mistake."""
        if name in self.embedded:
            return bytes(self.embedded[name])
        self.seen.setdefault(name, "")
        try:
            path = self._path(name).resolve()
            if not path.is_relative_to(self.root):
                raise Mistake(
                    f"`{name}` is outside the project",
                    "put a copy in its folder",
                    code="outside-project",
                )
            if not path.is_file():
                raise Mistake(
                    f"there is no file `{name}`",
                    "check its name and its folder",
                    code="missing-file",
                )
            if path.stat().st_size > LARGEST_FILE:
                raise Mistake(
                    f"`{name}` is over {LARGEST_FILE // 10**6} MB",
                    "save it smaller",
                    code="over-limit",
                )
            data = path.read_bytes()
        except Mistake:
            raise
        except (OSError, ValueError, RuntimeError) as error:
            raise Mistake(
                f"`{name}` cannot be read", "check its name and permissions", code="unreadable-file"
            ) from error
        self.seen[name] = digest(data)
        return data

    def _path(self, name: str) -> Path:
        path = self.root
        for part in Path(name).parts:
            if path.is_dir() and not os.path.lexists(path / part):
                alike = [e.name for e in path.iterdir() if in_any_case(e.name) == in_any_case(part)]
                part = alike[0] if len(alike) == 1 else part
            path /= part
        return path

    def unchanged(self, digests: dict[str, str]) -> bool:
        for name in digests.keys() - self.seen.keys():
            try:
                self.read(name)
            except Mistake:
                continue
        return all(self.seen[name] == was for name, was in digests.items())
