"""What a file becomes in the book: its cover's words, a list of records, or another's successor."""

from contextlib import suppress
from pathlib import Path, PurePosixPath

from rollpress.model.document import Transclusion, inlines_of_flow, walk
from rollpress.model.inlines import Braces, WikiLink
from rollpress.model.problem import Mistake, Report
from rollpress.model.project import SETTINGS_FILE
from rollpress.pdf.page_map import PageMap
from rollpress.publish.cache import Cache
from rollpress.publish.loading.pages import read_single
from rollpress.publish.loading.project import read_project
from rollpress.publish.prepare import prepare
from rollpress.publish.studio import drops, forms, texts
from rollpress.publish.studio.history import UndoHistory
from rollpress.publish.studio.views import BookView
from rollpress.records.drafts import INITIALS, ListDraft
from rollpress.records.files import read_lists
from rollpress.sources.yaml_edits import with_value
from rollpress.tables.strays import NoTable, Stray, Unreadable
from rollpress.text.names import file_id, file_title, record_key

# Nothing in it is published.
EARLIER = "_earlier"


def add(history: UndoHistory, name: str, data: bytes) -> str:
    """Adds a dropped file, as one change. Returns its name in the project. Raises Mistake."""
    with history.as_one():
        file = drops.add_file(history, name, data)
        if file.startswith("tables/") and _holds_records(history.root, file):
            file = refile(history, file)
    return file


def begin_settings(history: UndoHistory, file: str) -> None:
    """Writes a new book's zine.yaml, with what its first file says of itself."""
    values = {"title": file_title(file)}
    if file.startswith("pages/"):
        settings = read_single(history.path(file))[0].settings
        values |= {key: getattr(settings, key) for key in ("subtitle", "author", "language")}
        values["title"] = settings.title or values["title"]
    text = ""
    for key, value in values.items():
        text = with_value(text, [key], value) if value and value != "en" else text
    texts.save(history, "the first settings", SETTINGS_FILE, "", text)


def refile(history: UndoHistory, file: str) -> str:
    """Moves a file between tables/ and records/. Returns its new name. Raises Mistake."""
    home, _, name = file.partition("/")
    moved, id = {"tables": "records", "records": "tables"}[home] + f"/{name}", file_id(file)
    with history.as_one():
        data = history.read(file)
        history.change(
            f"the change to {name}", {file: data, moved: None}, {moved: data, file: None}
        )
        if home == "tables":
            if said := forms.written_at(history, ["tables", id]):
                forms.set_value(history, "", ["tables", id], said, None)
            _give_a_place(history, moved)
    return moved


def succeed(history: UndoHistory, file: str, data: bytes) -> None:
    """Gives a file new contents, and keeps a copy of the old. Raises Mistake."""
    with history.turn:
        kept, was = _among_earlier(history, file), history.read(file)
        history.change(f"replacing {file}", {file: was, kept: None}, {kept: was, file: data})


def take_out(history: UndoHistory, file: str) -> str:
    """Moves a file out of the book, and its ids out of zine.yaml. Returns its new name.

    Raises Mistake.
    """
    with history.as_one():
        project = read_project(history.root)[0]
        ids = {file_id(file), *(each.id for each in project.tables if each.file == file)}
        kept, was = _among_earlier(history, file), history.read(file)
        history.change(f"taking out {file}", {file: was, kept: None}, {kept: was, file: None})
        chapters = project.settings.chapters
        if any(ids.intersection(each.contents) for each in chapters):
            order = ((c.title, [id for id in c.contents if id not in ids]) for c in chapters)
            listed = forms.written_at(history, ["chapters"])
            forms.set_order(history, listed, [each for each in order if any(each)])
        for id in sorted(ids):
            if said := forms.written_at(history, ["tables", id]):
                forms.set_value(history, "", ["tables", id], said, None)
    return kept


def _among_earlier(history: UndoHistory, file: str) -> str:
    name = PurePosixPath(file)
    taken = {file_id(path.name) for path in (history.root / EARLIER).glob("*")}
    return f"{EARLIER}/{drops.unused(name.stem, taken)}{name.suffix}"


def _holds_records(root: Path, file: str) -> bool:
    """Whether its rows have a monster's figures and no rolls, or a page names one of them."""
    lists: list[ListDraft] = []
    with suppress(Mistake, NoTable, Stray, Unreadable):
        lists = read_lists(root / file, Report(file))
    rows = [each for listed in lists for each in listed.records if each.fields]
    if not rows:
        return False
    project = read_project(root)[0]
    is_on_dice = any(
        table.roll for f in project.table_files if f.file == file for table in f.tables
    )
    if len({label.lower() for label in rows[0].fields} & INITIALS) > 1 and not is_on_dice:
        return True
    nodes = [n for page in project.pages for n in (*walk(page.flow), *inlines_of_flow(page.flow))]
    named = {record_key(n.target) for n in nodes if isinstance(n, WikiLink | Transclusion)}
    calls = "".join(n.source for n in nodes if isinstance(n, Braces) and "record(" in n.source)
    return any(record_key(row.name) in named or (row.name and row.name in calls) for row in rows)


def _give_a_place(history: UndoHistory, file: str) -> None:
    """Lists a file of records as the last chapter, if none of them would print otherwise."""
    view = BookView(prepare(history.root, Cache(history.root))[0], PageMap())
    if not view.is_left_out(file):
        return
    order = [(each["title"], [item["id"] for item in each["contents"]]) for each in view.chapters()]
    was = forms.written_at(history, ["chapters"])
    forms.set_order(history, was, [*order, ("", [file_id(file)])])
