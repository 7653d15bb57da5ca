"""A project's pages/ folder, or one manuscript on its own."""

from collections.abc import Mapping, Sequence
from dataclasses import fields, replace
from itertools import dropwhile
from math import inf
from pathlib import Path, PurePosixPath

from rollpress.manuscripts.reading import manuscript_of
from rollpress.manuscripts.tables import with_tables
from rollpress.model.document import Element, Heading, Paragraph, Turn
from rollpress.model.inlines import text_of
from rollpress.model.paper import paper_for
from rollpress.model.problem import Mistake, Problem, Report
from rollpress.model.project import Manuscript, Project
from rollpress.model.settings import WAYS, Settings
from rollpress.model.table import TableSettings
from rollpress.publish.loading.folders import claim, walk
from rollpress.publish.loading.gamebooks import with_gamebook
from rollpress.publish.loading.settings import on_sound_paper
from rollpress.readers.choice import DOCUMENT_SUFFIXES, SourceDocument, read_document
from rollpress.readers.word.files import WORD_SUFFIXES
from rollpress.sources.nodes import Node
from rollpress.sources.records import check_record
from rollpress.text.names import file_id, slug

FrontMatter = Mapping[str, Node]
# A page of one of these names comes first in its folder.
OPENERS = ("index", "readme", "_index")


def read_pages(
    root: Path, owners: dict[str, str], report: Report, styles: Mapping[str, str]
) -> list[Manuscript]:
    """In reading order, and as yet without their tables."""
    found: list[tuple[Manuscript, FrontMatter]] = []
    files = list(walk(root / "pages", root, report))
    # A page in a subfolder gives way to one of its name at the top, whichever is read first.
    on_top = {file_id(path.name) for path, _ in files if _is_page_in(root / "pages", path)}
    for path, own in files:
        if path.suffix.lower() in DOCUMENT_SUFFIXES:
            if read := _read(path, own, styles):
                page, front = _with_own_settings(*read, own), read[1]
                folder = PurePosixPath(page.file).parent
                taken = owners.get(page.id, "").startswith("pages/") or page.id in on_top
                if taken and folder.name != "pages":
                    page = replace(page, id=slug(f"{folder.relative_to('pages')} {page.id}"))
                found += [(page, front)] * claim([page.id], owners, own)
        elif path.suffix.lower() in (".txt", ".odt", ".rtf", ".html", ".docm", ".gdoc", ".pages"):
            own.warning(
                None,
                "left out: pages are Markdown or Word",
                "save it as .md or .docx",
                code="file-left-out",
            )
    rolls_on = frozenset(id for page, _ in found for id in page.rolls_on)
    found = [(replace(page, rolls_on=rolls_on), front) for page, front in found]
    parents = {page.id: front["parent"].value for page, front in found if "parent" in front}
    return _after_parents(_in_order(found, 1), parents)


def _is_page_in(folder: Path, path: Path) -> bool:
    return path.parent == folder and path.suffix.lower() in DOCUMENT_SUFFIXES


def read_single(path: Path) -> tuple[Project, list[Problem]]:
    """Its front matter may hold any key of zine.yaml."""
    report = Report(path.name)
    if not (read := _read(path, report, None)):
        return Project(path.parent, Settings(), single=True), report.problems
    page, front = read
    keys = {key.name for key in fields(Settings)} - {"chapters"}
    given = {"language" if key == "lang" else key: node for key, node in front.items()}
    # Front matter is often written for another program, so a value that does not fit is its own.
    checks = {key: Report(path.name) for key in given if key in keys}
    for key, check in checks.items():
        check_record(Settings, Node({key: given[key]}, 1), check)
        for each in check.problems:
            report.warning(
                each.line, f"{each.message}; it is passed over", each.hint, code=each.code
            )
    sound = {key: given[key] for key, check in checks.items() if not check.problems}
    checked = check_record(Settings, Node(sound, 1), report)
    settings = replace(on_sound_paper(checked, report, path.parent), title=page.title)
    page = without_title_page(page, settings)
    page = _with_own_settings(page, {k: v for k, v in front.items() if k == "random"}, report)
    page = with_tables(page, settings, {page.id: page.file}, report)
    project = Project(path.parent, settings, (), (page,), checked.lines, (), page.tables, True)
    return project, report.problems


def without_title_page(page: Manuscript, zine: Settings, is_alone: bool = True) -> Manuscript:
    """Returns a Word file less the title, subtitle and author that the book's cover has too.

    The page break under them goes too. If a chapter comes next, its heading is the page's title.
    If it `is_alone`, and so the whole book, the cover may have other words in their place.
    """
    is_word = page.file.lower().endswith(WORD_SUFFIXES)
    if not (is_word and page.label and zine.title and paper_for(zine).has_covers):
        return page

    def is_on_cover(each: Element) -> bool:
        if not isinstance(each, Paragraph):
            return isinstance(each, Turn)
        if is_alone and zine.subtitle and each is page.flow[0] and each.role == "subtitle":
            return True
        text = text_of(each.words)
        return text in (zine.subtitle, zine.author) or text.lower() == f"by {zine.author.lower()}"

    flow = tuple(dropwhile(is_on_cover, page.flow))
    first = flow[0] if flow else None
    has_chapters = isinstance(first, Heading) and first.level == 1
    if page.title != zine.title and not (is_alone and has_chapters):
        return page
    if not has_chapters:
        return replace(page, flow=flow)
    chapter = manuscript_of(SourceDocument(flow), page.file)
    return replace(page, title=chapter.title, flow=chapter.flow, heading=chapter.heading)


def _read(
    path: Path, report: Report, styles: Mapping[str, str] | None
) -> tuple[Manuscript, FrontMatter] | None:
    try:
        document = read_document(path, report, styles)
        page = manuscript_of(document, report.file)
    except Mistake as mistake:
        report.add(mistake)
        return None
    return with_gamebook(page, document.front_matter.get("gamebook"), report), document.front_matter


def _with_own_settings(page: Manuscript, front: FrontMatter, report: Report) -> Manuscript:
    """Reads `sections`, `tables` and `random` from its front matter, and its own title's way."""
    own = Report(report.file)

    def asked(key: str) -> Settings:
        given = check_record(Settings, Node({key: front[key]}, 1), own) if key in front else None
        return (given and given.value) or Settings()

    sections = asked("sections").sections
    ways = {level: way for level, way in sections.items() if level and isinstance(level, int)}
    for name in (key for key in sections if isinstance(key, str)):
        message, hint = f"`{name}` is no level of heading", "name a page only in zine.yaml"
        own.error(front["sections"].line, message, hint, code="bad-value")
    tables = dict(asked("tables").tables)
    if "random" in front:
        said = check_record(TableSettings, Node({"random": front["random"]}, 1), own).value
        tables |= {"": said} if said and said.random is False else {}
    for each in own.problems:
        report.warning(each.line, f"{each.message}; it is passed over", each.hint, code=each.code)
    classes = page.heading.classes if page.heading else ()
    title = next((way for way in WAYS if way in classes), None)
    return replace(page, ways=ways | ({0: title} if title else {}), table_settings=tables)


def _in_order(pages: Sequence[tuple[Manuscript, FrontMatter]], depth: int) -> list[Manuscript]:
    """Within a folder: its index, then by `nav_order`, then by name. A subfolder stays together."""
    groups: dict[str, list[tuple[Manuscript, FrontMatter]]] = {}
    for page, front in pages:
        groups.setdefault(PurePosixPath(page.file).parts[depth], []).append((page, front))

    def place(name: str) -> tuple[bool, float]:
        leaders = [front for page, front in groups[name] if _leads(page, depth)]
        return not _is_opener(name), _number(leaders[0].get("nav_order")) if leaders else inf

    ordered: list[Manuscript] = []
    for name in sorted(groups, key=place):
        first = groups[name][0][0]
        is_file = len(PurePosixPath(first.file).parts) == depth + 1
        ordered += [first] if is_file else _in_order(groups[name], depth + 1)
    return ordered


def _after_parents(pages: list[Manuscript], parents: Mapping[str, object]) -> list[Manuscript]:
    """A page whose front matter names another's title as its `parent` follows that page.

    Each is returned with its parent: that page, or else the one that heads its folder.
    """
    places = {page.label or page.title: n for n, page in reversed(list(enumerate(pages)))}
    named = {id: places.get(str(title)) for id, title in parents.items()}

    def lineage(place: int) -> list[int]:
        found = [place]
        while (above := named.get(pages[found[0]].id)) not in (None, *found):
            found.insert(0, above or 0)
        return found

    heads = {_folder_headed(page): page.id for page in pages}

    def with_parent(line: list[int]) -> Manuscript:
        page = pages[line[-1]]
        folder = _folder_headed(page).parent
        return replace(page, parent=pages[line[-2]].id if line[1:] else heads.get(folder, ""))

    heads.pop(PurePosixPath("pages"), None)
    return list(map(with_parent, sorted(map(lineage, range(len(pages))))))


def _folder_headed(page: Manuscript) -> PurePosixPath:
    """The folder of which it is the index, or else the one that would have its name."""
    path = PurePosixPath(page.file)
    return path.parent if _is_opener(path.name) else path.with_suffix("")


def _leads(page: Manuscript, depth: int) -> bool:
    """Whether it is a page of this folder, or the index of a folder in it."""
    below = PurePosixPath(page.file).parts[depth:]
    return len(below) == 1 or (len(below) == 2 and _is_opener(below[1]))


def _is_opener(name: str) -> bool:
    return PurePosixPath(name).stem.lower() in OPENERS


def _number(node: Node | None) -> float:
    try:
        return float(node.value) if node and isinstance(node.value, str) else inf
    except ValueError:
        return inf
