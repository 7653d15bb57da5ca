"""The start page: recent projects, the starters, the themes, and this computer's folders."""

import json
import os
from contextlib import suppress
from pathlib import Path

from rollpress.model.problem import Mistake
from rollpress.model.project import SETTINGS_FILE
from rollpress.publish.init import STARTERS
from rollpress.publish.writing.output import replace_file
from rollpress.sources.bundle import bundled_templates
from rollpress.sources.files import read_text
from rollpress.sources.themes import theme_names
from rollpress.sources.yaml_edits import values_in

PICTURES = bundled_templates() / "studio/pictures"
MOST_RECENT = 8


def is_project(folder: Path) -> bool:
    names = (SETTINGS_FILE, "pages", "tables", "records", "rules")
    is_built_site = os.path.lexists(folder / "index.html") and os.path.lexists(folder / "assets")
    return any(os.path.lexists(folder / name) for name in names[: 1 if is_built_site else None])


def described(folder: Path) -> dict[str, str]:
    """Its title and subtitle, as far as they can be read."""
    values = {}
    with suppress(Mistake):
        values = values_in(read_text(folder / SETTINGS_FILE))
    title, subtitle = (str(values.get(key) or "") for key in ("title", "subtitle"))
    return {"title": title or folder.name, "subtitle": subtitle}


def starters() -> list[dict[str, str]]:
    folders = sorted(STARTERS.iterdir(), key=lambda path: (path.name != "tables", path.name))
    return [described(path) | _pictured("starter", path.name) for path in folders]


def themes(root: Path) -> list[dict[str, str]]:
    own = theme_names(root)
    bundled = [_pictured("theme", name) for name in theme_names(bundled_templates())]
    return [each for each in bundled if each["name"] not in own] + [{"name": n} for n in own]


def _pictured(kind: str, name: str) -> dict[str, str]:
    file = f"{kind}-{name}.webp"
    return {"name": name, "picture": f"pictures/{file}" if (PICTURES / file).is_file() else ""}


def folders_in(folder: Path) -> dict[str, object]:
    """For choosing one. Raises OSError."""
    folder = Path(os.path.realpath(folder.expanduser()))
    inside = (each for each in folder.iterdir() if not each.name.startswith("."))
    shown = sorted(filter(os.path.isdir, inside), key=lambda path: path.name.casefold())
    return {
        "path": str(folder),
        "above": str(folder.parent) if folder.parent != folder else "",
        "folders": [{"name": f.name, "path": str(f), "isProject": is_project(f)} for f in shown],
    }


class RecentProjects:
    """Kept in a file of the user's own. Losing it loses nothing else."""

    def __init__(self, file: Path) -> None:
        self.file = file

    def listed(self) -> list[dict[str, str]]:
        folders = (Path(each) for each in self._paths())
        return [described(each) | {"path": str(each)} for each in folders if is_project(each)]

    def add(self, root: Path) -> None:
        paths = list(dict.fromkeys([str(root), *self._paths()]))[:MOST_RECENT]
        with suppress(OSError):
            self.file.parent.mkdir(parents=True, exist_ok=True)
            replace_file(self.file, json.dumps(paths).encode())

    def _paths(self) -> list[str]:
        try:
            return [str(each) for each in json.loads(self.file.read_bytes())]
        except (OSError, ValueError, TypeError):
            return []
