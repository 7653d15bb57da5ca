"""The settings that say how the pages are composed: which pages they name, and their checks."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import PurePosixPath

from rollpress.book.book import Book
from rollpress.model.problem import Problem, did_you_mean
from rollpress.model.project import Manuscript, Project
from rollpress.text.names import slug

MOST_PAGES = 2_000


def with_named_ways(project: Project) -> Project:
    """Gives each page's title the way that `sections` has for it, unless it has its own."""
    asked, pages = project.settings.sections, {page.id: page for page in project.pages}

    def with_way(page: Manuscript) -> Manuscript:
        way = next((asked[name] for name in _names_of(page, pages) if name in asked), None)
        return replace(page, ways={0: way, **page.ways}) if way else page

    if all(isinstance(key, int) for key in asked):
        return project
    return replace(project, pages=tuple(map(with_way, project.pages)))


def _names_of(page: Manuscript, pages: Mapping[str, Manuscript]) -> list[str]:
    """Returns its id, those of the pages that it stands under, and its folders', nearest first."""
    names = [page.id]
    while (parent := pages[names[-1]].parent) in pages and parent not in names:
        names.append(parent)
    return names + [slug(name) for name in PurePosixPath(page.file).parts[-2:0:-1]]


def composition_problems(book: Book, project: Project, complete: bool) -> Iterator[Problem]:
    """`complete` is false if a file had errors: an unknown id may then be one of its tables."""
    settings = book.settings

    def error(key: str, message: str, hint: str, code: str = "bad-value") -> Problem:
        return book.settings_span(key).problem("error", message, hint, code=code)

    pages = {page.id: page for page in project.pages}
    for named in (each for each in settings.sections if each not in range(1, 7)):
        hint = "use 1 for `#` up to 6 for `######`, as in `sections: {2: keep}`"
        names = {name for page in project.pages for name in _names_of(page, pages)}
        if isinstance(named, int):
            yield error("sections", f"there is no level {named} of heading", hint)
        elif named not in names and complete:
            message = f"`{named}` is no level of heading, and no page or folder has that id"
            yield error("sections", message, did_you_mean(named, names), "unknown-id")
    ids = {section.id for section in book.sections if not section.embedded}
    insides = {"inside_front": settings.inside_front, "inside_back": settings.inside_back}
    for key, id in insides.items():
        if id and not book.paper.has_covers:
            yield error(key, f"`{key}` needs a cover", "remove it, or set `cover: true`")
        elif id and id not in ids and complete:
            embedded = any(section.id == id for section in book.sections)
            if embedded:
                yield error(key, f"`{id}` is printed inside a page", "name that page instead")
            else:
                message = f"no page or table has the id `{id}`"
                yield error(key, message, did_you_mean(id, ids), "unknown-id")
    if settings.inside_back and settings.inside_back == settings.inside_front:
        message = f"`{settings.inside_back}` is inside both covers"
        yield error("inside_back", message, "make a second page for the other")
    if settings.pages is None:
        return
    least = 1 + book.paper.has_covers + bool(settings.inside_front) + book.back_pages
    if book.paper.format != "book":
        message = f"`format: {book.paper.format}` has its own number of pages"
        yield error("pages", message, "remove `pages`, or use `format: book`")
    elif not least <= settings.pages <= MOST_PAGES:
        message = f"`pages` must be from {least} to {MOST_PAGES:,}"
        yield error("pages", message, "it counts the covers too", "out-of-range")
