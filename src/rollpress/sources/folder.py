"""The pictures and fonts of a project. Nothing outside its folder can be read through here."""

from hashlib import sha256
from pathlib import Path
from urllib.parse import quote, unquote

from rollpress.model.problem import Mistake

# WeasyPrint sees the project at a made-up address, so that no real path gets into a PDF.
PROJECT_URL = "file:///project/"
LARGEST_FILE = 200_000_000  # bytes


def project_url(name: str) -> str:
    return PROJECT_URL + quote(name)


def project_name(url: str) -> str:
    return unquote(url.removeprefix(PROJECT_URL))


def digest(data: bytes) -> str:
    return sha256(data).hexdigest()


class ProjectFiles:
    """Remembers what was asked for, so that a later build can tell whether any of it changed."""

    def __init__(self, root: Path) -> None:
        self.root = root.resolve()
        self.seen: dict[str, str] = {}

    def read(self, name: str) -> bytes:
        """Raises Mistake."""
        self.seen.setdefault(name, "")
        try:
            path = (self.root / name).resolve()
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

    def unchanged(self, digests: dict[str, str]) -> bool:
        for name in digests.keys() - self.seen.keys():
            try:
                self.read(name)
            except Mistake:
                continue
        return all(self.seen[name] == was for name, was in digests.items())
