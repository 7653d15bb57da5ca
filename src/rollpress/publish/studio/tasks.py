"""The buttons that make files to publish, and the running of one of them."""

import json
import os
import subprocess
import sys
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread
from typing import Any

from rollpress.book.book import Book
from rollpress.book.errata import with_errata
from rollpress.model.outcome import ACCESSIBLE, FOR_PRINT
from rollpress.model.printing import shop_rules
from rollpress.model.problem import Problem
from rollpress.pdf.zine import pdf_names
from rollpress.publish.export import FORMATS
from rollpress.publish.studio import task
from rollpress.site.downloads import offers

EXPORT_NAMES = {"foundry": "Foundry", "roll20": "Roll20", "csv": "Spreadsheet"}


def buttons(book: Book) -> list[dict[str, str]]:
    book = with_errata(book)
    names = list(dict.fromkeys(pdf_names(book, ["accessible"])))
    known = {offer.path: (offer.title, offer.note) for offer in offers(book, names)}
    rows = [("PDFs", "pdf", name, *known.get(name, (name, ""))) for name in names]
    rows.sort(key=lambda row: row[2] == ACCESSIBLE)
    shop = shop_rules(book.settings).name
    note = "The interior and the cover, checked." if shop else "One file, with bleed."
    rows.append(("PDFs", "pdf", FOR_PRINT, f"Files for {shop or 'a print shop'}", note))
    rows.append(("The site", "site", "", "The site, as a zip", "For itch.io or any web host."))
    for name in FORMATS if book.tables else ():
        rows.append(("Exports", "export", name, EXPORT_NAMES.get(name, name.capitalize()), ""))
    return [dict(zip(("group", "kind", "name", "title", "note"), row, strict=True)) for row in rows]


class RunningTask:
    """`changed` is called at each step, and `ended` at the end, with the files that were made."""

    def __init__(
        self,
        root: Path,
        kind: str,
        name: str,
        changed: Callable[[], None],
        ended: Callable[[list[str]], None],
    ) -> None:
        self.facts: dict[str, Any] = {"kind": kind, "name": name, "running": True}
        self._stopped = False
        # What a stopped build leaves in its temporary folder is cleared from here.
        self._scratch = TemporaryDirectory(prefix="rollpress-", ignore_cleanup_errors=True)
        paths = os.pathsep.join([*filter(None, sys.path[1:]), str(Path(__file__).parents[3])])
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", task.__name__, str(root), kind, name],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env=os.environ | {"PYTHONPATH": paths, "TMPDIR": self._scratch.name},
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        self._reader = Thread(target=self._follow, args=(changed, ended), daemon=True)
        self._reader.start()

    @property
    def is_running(self) -> bool:
        return bool(self.facts["running"])

    def stop(self) -> None:
        """A build writes nothing until its end, and then only whole files."""
        self._stopped = True
        self._process.kill()
        self._reader.join(5)

    def _follow(self, changed: Callable[[], None], ended: Callable[[list[str]], None]) -> None:
        last_words = ""
        with self._scratch, self._process as process:
            for line in process.stdout or ():
                if line.startswith(b'{"'):
                    self.facts = self.facts | json.loads(line)
                    changed()
                else:
                    last_words = line.decode(errors="replace").strip() or last_words
        if "files" not in self.facts:
            message = f"it could not be made: {last_words or 'its process ended'}"
            fault = Problem("", None, "error", message, "try again", code="worker-stopped")
            problems = [] if self._stopped else [asdict(fault)]
            self.facts = self.facts | {"files": [], "problems": problems, "stopped": self._stopped}
        ended(self.facts["files"])
        self.facts = self.facts | {"running": False}
        changed()
