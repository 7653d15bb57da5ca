"""Every change that the studio makes to a project's files: checked, atomic, and undoable."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import RLock

from rollpress.immutable import immutable
from rollpress.model.problem import Mistake
from rollpress.publish.writing.output import replace_file

# The bytes of some files, by their names in the project. None is a file that is not there.
Contents = Mapping[str, bytes | None]


@immutable
class FileChange:
    label: str
    before: Contents
    after: Contents


class UndoHistory:
    def __init__(self, root: Path) -> None:
        self.root = root.resolve()
        self.done: list[FileChange] = []
        self.undone: list[FileChange] = []
        # Held from reading a file until the change to it is made.
        self.turn = RLock()

    def path(self, name: str) -> Path:
        """Raises Mistake if the name leads out of the project, or to a hidden file."""
        path = Path(os.path.realpath(self.root / name.replace("\0", "")))
        if not path.is_relative_to(self.root) or path == self.root:
            raise Mistake(f"`{name}` is outside the project", code="outside-project")
        if any(part.startswith(".") for part in path.relative_to(self.root).parts):
            raise Mistake(f"`{name}` is hidden, and the studio leaves it", code="outside-project")
        return path

    def read(self, name: str) -> bytes | None:
        """Raises OSError."""
        path = self.path(name)
        return path.read_bytes() if path.exists() else None

    def change(self, label: str, before: Contents, after: Contents) -> None:
        """Raises Mistake, and writes nothing, unless the files are as in `before`."""
        with self.turn:
            self._write(before, after)
            self.record(label, before, after)

    def record(self, label: str, before: Contents, after: Contents) -> None:
        if before != after:
            self.done.append(FileChange(label, before, after))
            self.undone.clear()

    @contextmanager
    def as_one(self) -> Iterator[None]:
        """The changes that are made within are undone together, under the first one's label."""
        with self.turn:
            start = len(self.done)
            try:
                yield
            finally:
                if made := self.done[start:]:
                    before = {n: data for each in made[::-1] for n, data in each.before.items()}
                    after = {n: data for each in made for n, data in each.after.items()}
                    self.done[start:] = [FileChange(made[0].label, before, after)]

    def undo(self) -> None:
        with self.turn:
            if self.done:
                self._write(self.done[-1].after, self.done[-1].before)
                self.undone.append(self.done.pop())

    def redo(self) -> None:
        with self.turn:
            if self.undone:
                self._write(self.undone[-1].before, self.undone[-1].after)
                self.done.append(self.undone.pop())

    def pass_over(self) -> None:
        """Leaves the last change as it is, so that those before it can be undone."""
        with self.turn:
            del self.done[-1:]

    def _write(self, expected: Contents, wanted: Contents) -> None:
        for name, data in expected.items():
            if self.read(name) != data:
                raise changed_elsewhere(name)
        # A file that moves is written in its new place before it leaves the old.
        for name, data in sorted(wanted.items(), key=lambda item: item[1] is None):
            path = self.path(name)
            if data is None:
                path.unlink(missing_ok=True)
                with suppress(OSError):  # The folder stays if anything is left in it.
                    if path.parent != self.root:
                        path.parent.rmdir()
            elif data != expected[name]:
                if path.exists() and not os.access(path, os.W_OK):
                    raise Mistake(f"`{name}` is read-only", code="cannot-write")
                path.parent.mkdir(parents=True, exist_ok=True)
                replace_file(path, data)


def changed_elsewhere(name: str) -> Mistake:
    message = f"`{name}` has been changed by another program, so it was left as it is"
    return Mistake(message, code="changed-on-disk")
