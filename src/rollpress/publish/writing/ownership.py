"""The rule for every file that rollpress makes: it replaces or deletes only a file that it wrote,
and that has not changed since. Anything else is kept."""

import json
import os
from collections.abc import Iterable, Mapping
from pathlib import Path

from rollpress.model.problem import Problem
from rollpress.sources.folder import digest
from rollpress.sources.spool import Content

# Stands for the digest of a file that is listed by name alone, as release 0.1 listed them.
ANY = "*"
SIGNATURE_LENGTH = len(digest(b""))


class WrittenFiles:
    """The names of the files that were written, each with the digests of what it may hold.

    If its own file is missing or damaged, nothing counts as written.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self.digests: dict[str, list[str]] = {}
        try:
            files = json.loads(path.read_bytes())["files"]
            listed = files if isinstance(files, dict) else _without_digests(files)
            self.digests = {name: [*map(str, each)] for name, each in listed.items()}
        except (OSError, ValueError, KeyError, TypeError, AttributeError):
            pass

    def may_replace(self, folder: Path, name: str) -> bool:
        """Whether nothing is lost if this name in the folder is replaced or deleted."""
        path, known = folder / name, self.digests.get(name, ())
        if not os.path.lexists(path):
            return True
        if path.is_symlink() or not path.is_file() or not known:
            return False
        return ANY in known or digest(path.read_bytes()) in known

    def add(self, files: Mapping[str, Content]) -> dict[str, str]:
        """Returns their digests."""
        added = {name: digest(data) for name, data in files.items()}
        for name, own in added.items():
            self.digests[name] = sorted({*self.digests.get(name, ()), own})
        return added

    def encoded(self) -> bytes:
        return json.dumps({"files": self.digests}, indent=1, sort_keys=True).encode()


def _without_digests(names: Iterable[str]) -> dict[str, list[str]]:
    """A sheet is made to be filled in, so it is never taken to be unchanged."""
    sheets = {name for name in names if name.startswith("sheets/") and name.endswith(".pdf")}
    return {name: [] if name in sheets else [ANY] for name in names}


def signed(data: bytes) -> bytes:
    """For a file that stands alone, with no ledger: its last bytes become a digest of the rest."""
    rest = data[:-SIGNATURE_LENGTH]
    return rest + digest(rest).encode()


def may_replace_signed(path: Path) -> bool:
    """Raises OSError."""
    if not os.path.lexists(path):
        return True
    return path.is_file() and not path.is_symlink() and signed(data := path.read_bytes()) == data


def in_the_way(path: Path, hint: str) -> Problem:
    message = "rollpress did not write this file, or it has changed since, so nothing was written"
    return Problem(str(path), None, "error", message, hint, code="file-in-the-way")
