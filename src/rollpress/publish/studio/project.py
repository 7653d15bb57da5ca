"""The project that the studio has open."""

import gc
from collections.abc import Callable
from pathlib import Path
from threading import Thread

from rollpress.model.problem import Mistake, Problem
from rollpress.pdf.page_map import PageMap
from rollpress.publish.preview.showing import Preview
from rollpress.publish.studio import forms, start
from rollpress.publish.studio.history import UndoHistory
from rollpress.publish.studio.tasks import RunningTask, buttons
from rollpress.publish.studio.views import BookView


class OpenProject:
    """Follows its saves in a thread. `changed` is called whenever there is more to show."""

    def __init__(self, root: Path, changed: Callable[[], None]) -> None:
        self.root, self.changed = root.resolve(), changed
        self.history = UndoHistory(root)
        self.preview = Preview(root, with_pages=True, changed=changed)
        self.task: RunningTask | None = None
        self._view: tuple[object, BookView] | None = None
        self._thread = Thread(target=self._follow, daemon=True)
        self._thread.start()

    def close(self) -> None:
        self.stop_task()
        self.preview.stop()
        self._thread.join(5)

    def stop_task(self) -> None:
        if self.task:
            self.task.stop()

    @property
    def view(self) -> BookView | None:
        """Of the pages that are shown; or before there are any, of as much as could be read."""
        showing = self.preview.showing
        spreads = showing.spreads
        if spreads is None:
            return BookView(showing.book, PageMap()) if showing.book else None
        if not self._view or self._view[0] is not spreads:
            self._view = spreads, BookView(spreads.book, spreads.page_map)
        return self._view[1]

    def state(self) -> dict[str, object]:
        """What changes often, and is quick to tell."""
        showing, history = self.preview.showing, self.history
        return {
            "path": str(self.root),
            "built": showing.version,
            "busy": self.preview.is_busy,
            "plan": showing.spreads and showing.spreads.plan,
            "undo": history.done[-1].label if history.done else "",
            "redo": history.undone[-1].label if history.undone else "",
            "task": self.task and self.task.facts,
        }

    def book(self) -> dict[str, object]:
        view, problems = self.view, self.preview.showing.problems
        return {
            "title": view.book.title if view else self.root.name,
            "problems": [view.problem(each) for each in problems] if view else problems,
            "chapters": view.chapters() if view else [],
            "listed": self._listed(view),
            "tables": view.tables() if view else [],
            "settings": forms.settings_form(self.history),
            "themes": start.themes(self.root),
            "printings": list(view.book.history.printings) if view else [],
            "buttons": buttons(view.book) if view else [],
        }

    def order(self, was: object, chapters: list[tuple[str, list[str]]]) -> None:
        """`was` is the `listed` of the book whose chapters were moved. Raises Mistake."""
        with self.history.turn:
            written = forms.written_at(self.history, ["chapters"])
            forms.set_order(self.history, written if was == _as_listed(written) else None, chapters)

    def set_rolled(self, id: str, rolled: bool) -> None:
        """Where zine.yaml says the opposite, it is left to the file again."""
        path, word = ["tables", id, "random"], "true" if rolled else "false"
        was = forms.written_at(self.history, path)
        label = f"marking {id} as {'rolled' if rolled else 'not rolled'}"
        forms.set_value(self.history, label, path, was, "" if was not in ("", word) else word)

    def make(self, kind: str, name: str) -> None:
        """Raises Mistake."""
        with self.history.turn:
            if self.task and self.task.is_running:
                raise Mistake("something else is being made", "wait, or stop it", code="busy")
            offered = buttons(view.book) if (view := self.view) else []
            is_offered = any((each["kind"], each["name"]) == (kind, name) for each in offered)
            if not is_offered and kind != "freeze":
                raise Mistake("this book has no such file", code="missing-file")
            ended = self._frozen if kind == "freeze" else lambda files: None
            self.task = RunningTask(self.root, kind, name.strip(), self.changed, ended)

    def _frozen(self, files: list[str]) -> None:
        with self.history.turn:
            made = {name: self.history.read(name) for name in files}
            self.history.record("the freezing", dict.fromkeys(made), made)

    @staticmethod
    def _listed(view: BookView | None) -> list[list[object]]:
        chapters = view.book.settings.chapters if view else ()
        return [[each.title, list(each.contents)] for each in chapters]

    def _follow(self) -> None:
        for _ in self.preview.follow(on_fault=_as_problem):
            gc.collect()


def _as_listed(chapters: object) -> list[list[object]]:
    found = chapters if isinstance(chapters, list) else []
    listed = [(each.get("title", ""), each.get("contents") or []) for each in found]
    return [[title.strip(), [ids] if isinstance(ids, str) else ids] for title, ids in listed]


def _as_problem(error: Exception) -> Problem:
    """There may be no terminal to show a traceback."""
    message = f"rollpress has a fault of its own: {error!r}"
    return Problem("", None, "error", message, "undo the last change", code="internal-error")
