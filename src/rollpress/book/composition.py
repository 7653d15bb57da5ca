"""Checks of the settings that say how the pages are composed."""

from collections.abc import Iterator

from rollpress.book.book import Book
from rollpress.model.problem import Problem, did_you_mean

MOST_PAGES = 2_000


def composition_problems(book: Book, complete: bool) -> Iterator[Problem]:
    """`complete` is false if a file had errors: an unknown id may then be one of its tables."""
    settings = book.settings

    def error(key: str, message: str, hint: str, code: str = "bad-value") -> Problem:
        return book.settings_span(key).problem("error", message, hint, code=code)

    for level in settings.sections.keys() - range(1, 7):
        hint = "use 1 for `#` up to 6 for `######`, as in `sections: {2: keep}`"
        yield error("sections", f"there is no level {level} of heading", hint)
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
