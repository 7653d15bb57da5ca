"""Where a dropped file or a pasted list goes in a project. It never takes another file's place."""

import re
from collections.abc import Collection
from itertools import count
from pathlib import Path, PureWindowsPath

from rollpress.model.problem import Mistake
from rollpress.model.project import SETTINGS_FILE
from rollpress.model.section import file_name
from rollpress.pictures.finding import ENDINGS
from rollpress.publish.studio.history import UndoHistory
from rollpress.tables.formats.choice import WORKBOOK_SUFFIXES
from rollpress.text.names import file_id

HOMES = {
    "pages": (".docx", ".md", ".markdown"),
    "tables": (*WORKBOOK_SUFFIXES, ".csv", ".tsv", ".txt", ".json", ".html", ".yaml", ".yml"),
    "art": ENDINGS,
}
SOURCES = ["pages", "tables", "rules", "records"]
ACCEPTED = [ending for endings in HOMES.values() for ending in endings]


def add_file(history: UndoHistory, name: str, data: bytes) -> str:
    """Returns its name in the project. Raises Mistake."""
    home, ending = home_of(name, data), PureWindowsPath(name).suffix.lower()
    with history.turn:
        # Sources share their ids; pictures need only differ in their whole name.
        folders = [home] if home == "art" else SOURCES
        paths = (path for each in folders for path in (history.root / each).rglob("*"))
        taken = {file_id(p.name) for p in paths if home != "art" or p.suffix.lower() == ending}
        file = f"{home}/{unused(PureWindowsPath(name).stem, taken)}{ending}"
        history.change(f"adding {file}", {file: None}, {file: data})
    return file


def namesake(root: Path, name: str) -> str:
    """Returns the project's source file that has the name of a dropped one, or ""."""
    given = PureWindowsPath(name)
    # A browser numbers what is downloaded again.
    wanted = file_id(re.sub(r" \(\d+\)$", "", given.stem) + ".x"), given.suffix.lower()
    alike = (
        path.relative_to(root).as_posix()
        for folder in SOURCES
        for path in sorted((root / folder).rglob("*"))
        if (file_id(path.name), path.suffix.lower()) == wanted
    )
    return next(alike, "")


def home_of(name: str, data: bytes) -> str:
    """Raises Mistake for a kind of file that no project has."""
    ending = PureWindowsPath(name).suffix.lower()
    if PureWindowsPath(name).name.lower() == SETTINGS_FILE:
        hint = "to go on with that book, use “Open a folder”"
        raise Mistake(f"`{SETTINGS_FILE}` is a book's settings", hint, code="file-left-out")
    if ending in (".yaml", ".yml") and re.search(rb"(?m)^(\xef\xbb\xbf)?kind:", data):
        return "rules"
    if home := next((home for home, endings in HOMES.items() if ending in endings), None):
        return home
    hint = "save it as a Word file (.docx), Markdown, a spreadsheet, plain text or a picture"
    raise Mistake(f"rollpress cannot read `{name}`", hint, code="file-left-out")


def pasted_name(title: str, text: str) -> str:
    """A name for pasted text. Cells from a spreadsheet come with tabs between them."""
    lines = [line for line in text.splitlines() if line.strip()]
    if not lines:
        raise Mistake("there is nothing in the list", "paste one entry on each line", code="empty")
    is_markdown = any(re.match(r"#+ |\|.*\|", line) for line in lines)
    ending = ".tsv" if all("\t" in line for line in lines) else ".md" if is_markdown else ".txt"
    return re.sub(r"[/\\:]", " ", title.strip() or "My list") + ending


def unused(stem: str, taken: Collection[str]) -> str:
    """A name that every system allows, with a number after it if its id is among `taken`."""
    stem = " ".join(re.sub(r'[<>:"/\\|?*\0-\x1f]', " ", stem).split())[:60].strip("._~$# ")
    stem = stem if file_name(stem.lower()) == stem.lower() else f"{stem} 1"
    names = (f"{stem or 'Untitled'} {n}" if n > 1 else stem or "Untitled" for n in count(1))
    return next(name for name in names if file_id(f"{name}.x") not in taken)


def new_folder(home: Path, title: str) -> Path:
    """Makes a folder in `home` for a new project. Raises OSError."""
    home.mkdir(parents=True, exist_ok=True)
    folder = home / unused(title, {file_id(f"{path.name}.x") for path in home.iterdir()})
    folder.mkdir()
    return folder
