"""The studio: what it has open, and each thing that its page can ask of it."""

import time
from collections.abc import Callable
from pathlib import Path, PureWindowsPath
from threading import Condition, Event
from typing import Any

from rollpress.model.problem import Mistake
from rollpress.model.project import SETTINGS_FILE
from rollpress.publish.init import start_project
from rollpress.publish.studio import arranging, drops, forms, start, texts
from rollpress.publish.studio.history import UndoHistory
from rollpress.publish.studio.project import OpenProject

# In seconds: how long a page waits for news, and how long after the last closes it may come back.
LONGEST_WAIT, GRACE = 20, 120


class Studio:
    """New projects go in `empty`, if that is given, and otherwise in folders under `home`.

    `launch` shows a folder or a document in the system's own program.
    """

    def __init__(
        self, home: Path, recent: Path, launch: Callable[[Path], object], empty: Path | None = None
    ) -> None:
        self.home, self.launch, self.empty = home, launch, empty
        self.recent = start.RecentProjects(recent)
        self.opened: OpenProject | None = None
        self.site_address = ""
        self.quitting = Event()
        self._news, self._version = Condition(), 0
        self._left_at: float | None = None

    @property
    def project(self) -> OpenProject:
        if not self.opened:
            raise Mistake("no project is open", code="no-project")
        return self.opened

    @property
    def is_deserted(self) -> bool:
        """Whether its last page was closed a while ago, with nothing left to make."""
        is_making = bool(self.opened and self.opened.task and self.opened.task.is_running)
        return bool(self._left_at and time.monotonic() > self._left_at + GRACE and not is_making)

    def changed(self) -> None:
        with self._news:
            self._version += 1
            self._news.notify_all()

    def questions(self) -> dict[str, Callable[..., Any]]:
        """These change nothing."""
        return {
            "state": self.state,
            "start": self.start_page,
            "folders": lambda path: start.folders_in(Path(path) if path else self._existing_home()),
            "book": lambda: self.project.book(),
            "page": lambda page: view.on_page(int(page)) if (view := self.project.view) else [],
            "table": lambda id: view.table(id) if (view := self.project.view) else None,
            "namesake": lambda name: drops.namesake(self.project.root, name),
            "source": lambda file: texts.opened(self.project.history, file),
        }

    def actions(self) -> dict[str, Callable[..., Any]]:
        return {
            "open": lambda path: self.open(Path(path).expanduser()),
            "close": self.close,
            "begin": self.begin,
            "drop": self.drop,
            "paste": lambda title, text: self.drop(drops.pasted_name(title, text), text.encode()),
            "save": self.save,
            "set": self.set,
            "order": lambda was, chapters: self.project.order(was, chapters),
            "roll": lambda id, rolled: self.project.set_rolled(id, rolled),
            "refile": lambda file: arranging.refile(self.project.history, file),
            "take-out": lambda file: arranging.take_out(self.project.history, file),
            "succeed": self.succeed,
            "undo": lambda: self.project.history.undo(),
            "redo": lambda: self.project.history.redo(),
            "pass-over": lambda: self.project.history.pass_over(),
            "make": lambda kind, name: self.project.make(kind, name),
            "stop": lambda: self.project.stop_task(),
            "show": self.show,
            "leave": self.leave,
            "quit": self.quitting.set,
        }

    def state(self, after: str = "") -> dict[str, object]:
        """Waits a while for a version other than `after`."""
        self._left_at = None
        with self._news:
            self._news.wait_for(lambda: str(self._version) != after, LONGEST_WAIT)
            version, project = str(self._version), self.opened
        return {
            "version": version,
            "site": self.site_address,
            "project": project and project.state(),
        }

    def start_page(self) -> dict[str, object]:
        return {
            "recent": self.recent.listed(),
            "starters": start.starters(),
            "home": str(self.empty or self.home),
            "accepted": drops.ACCEPTED,
        }

    def open(self, root: Path) -> bool:
        """Returns whether it holds a project. If not, it becomes the place for the next new one."""
        if not root.is_dir():
            raise Mistake(f"there is no folder `{root}`", "check its name", code="missing-file")
        self.close()
        if start.is_project(root):
            self._follow(root)
        else:
            self.empty = root.resolve()
        return bool(self.opened)

    def close(self) -> None:
        project, self.opened = self.opened, None
        if project:
            project.close()

    def begin(self, starter: str) -> None:
        titles = {each["name"]: each["title"] for each in start.starters()}
        start_project(root := self._new_folder(titles[starter]), starter)
        self.close()
        self._follow(root)

    def drop(self, name: str, data: bytes) -> dict[str, str]:
        """With no project open, it begins one."""
        if not self.opened and drops.home_of(name, data) == "art":
            hint = "begin with a Word file, Markdown, a spreadsheet or a list"
            raise Mistake("a picture alone is not a book", hint, code="empty-project")
        stem = PureWindowsPath(name).stem
        history = self.opened.history if self.opened else UndoHistory(self._new_folder(stem))
        file = arranging.add(history, name, data)
        if not self.opened:
            if history.read(SETTINGS_FILE) is None:
                arranging.begin_settings(history, file)
            self._follow(history.root)
        return {"file": file, "project": str(history.root)}

    def succeed(self, name: str, data: bytes) -> str:
        """Puts a dropped file in the place of the one that has its name, and returns that name."""
        if not (file := drops.namesake(self.project.root, name)):
            raise Mistake(f"the book has no file called `{name}`", code="missing-file")
        arranging.succeed(self.project.history, file, data)
        return file

    def save(self, file: str, version: str, text: str) -> str:
        return texts.save(self.project.history, f"the change to {file}", file, version, text)

    def set(self, key: str, was: object, value: str) -> None:
        label = f"the change to “{forms.label_of(key)}”"
        forms.set_value(self.project.history, label, key.split("."), was, value.strip())

    def show(self, file: str) -> None:
        """Opens a document in its own program, and for any other file, its folder."""
        path = self.project.history.path(file) if file else self.project.root / SETTINGS_FILE
        self.launch(
            path if path.suffix.lower() in texts.DOCUMENTS and path.is_file() else path.parent
        )

    def leave(self) -> None:
        self._left_at = time.monotonic()

    def _follow(self, root: Path) -> OpenProject:
        self.opened, self.empty = OpenProject(root, self.changed), None
        self.recent.add(self.opened.root)
        return self.opened

    def _new_folder(self, title: str) -> Path:
        return self.empty or drops.new_folder(self.home, title)

    def _existing_home(self) -> Path:
        return next(each for each in (self.home, *self.home.parents) if each.is_dir())
