"""A Markdown file's text to a manuscript: its title, its place in the order, and its document."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from rollpress.manuscripts.anchors import outlined
from rollpress.manuscripts.braces import shielded, unshielded, without_jekyll
from rollpress.manuscripts.reader import ManuscriptReader
from rollpress.model.catalogue import Marks
from rollpress.model.document import (
    Document,
    Element,
    Heading,
    Inset,
    Paragraph,
    Turn,
    identified,
    rebuilt,
    walk,
)
from rollpress.model.problem import Problem, Report, quoted
from rollpress.model.project import Manuscript
from rollpress.sources.front_matter import TitledText, split_front_matter
from rollpress.sources.limits import check_length, check_page
from rollpress.text.inline import printable
from rollpress.text.markup import outside_code
from rollpress.text.names import file_id, file_title, slug
from rollpress.text.words import spoken_now

# With one of these, the front matter's `title` is a label in a site's menu.
_MENU_KEYS = {"layout", "nav_order", "parent", "grand_parent", "has_children", "permalink"}
_NONCHARACTERS = re.compile("[\ufdd0-\ufdef]")

# Many keyboards type # with the key that makes a space unbreakable, and nobody can see that one is.
_HARD_SPACE = re.compile("^(#{1,6})\xa0", re.MULTILINE)


def read_manuscript(
    text: str, report: Report, in_project: bool = True
) -> tuple[Manuscript, TitledText]:
    """Raises Mistake. A page with figures is read again once they are filled in."""
    front = split_front_matter(printable(_NONCHARACTERS.sub("", text)), report)
    check_page(front.text, front.line)
    label = front.title
    named = "" if _MENU_KEYS & front.front_matter.keys() else label
    source = shielded(without_jekyll(_HARD_SPACE.sub(r"\1 ", front.text)), in_project)
    page = Manuscript(file_id(report.file), "", report.file, source, front.line, named, label)
    title, document, problems = read_document(page, source)
    check_length(title, "a title", 1)
    report.problems += () if page.has_figures else problems
    if not in_project and not page.has_figures:
        _warn_of_braces(document, report)
    return replace(page, title=title, document=document), front


def _warn_of_braces(document: Document, report: Report) -> None:
    for each in walk(document.flow):
        if isinstance(each, Paragraph | Heading):
            outside = outside_code(
                r"\{[{%].{0,200}?[%}]\}", lambda found: f"\0{found[0]}\0", each.markdown
            )
            if "\0" in outside:
                message = f"{quoted(outside.split(chr(0))[1])} is meant for another program"
                report.warning(
                    each.line,
                    f"{message}, and prints as it is typed",
                    "remove it",
                    code="typed-markup",
                )


def read_document(page: Manuscript, text: str) -> tuple[str, Document, tuple[Problem, ...]]:
    """The page's title and document, if this is its text. Raises Mistake."""
    return _read(unshielded(text), page.line, page.file, page.named, page.label, spoken_now().marks)


# The preview reads every page again at each save. Its headings hold the quotation marks.
@lru_cache(maxsize=256)
def _read(
    text: str, line: int, file: str, named: str, label: str, _marks: Marks
) -> tuple[str, Document, tuple[Problem, ...]]:
    report = Report(file)
    reader = ManuscriptReader(text, line, report)
    flow = reader.read()
    title = named or label or file_title(file)
    first = flow[0] if flow else None
    words, level = (first.text, first.level) if isinstance(first, Heading) else ("", 0)
    if words and (slug(words) == slug(title) or (level == 1 and not named)):
        title, flow = named or words, flow[1:]
    flow, names = outlined(flow, title, reader.names)
    flow = identified(_in_columns(rebuilt(flow, _stat_lines)), file)
    return title, Document(flow, tuple(reader.footnotes.notes), names), tuple(report.problems)


def _stat_lines(element: Element) -> Iterator[Element]:
    """In a stat block, each line that the author typed is a line."""

    def broken(each: Element) -> Iterator[Element]:
        if isinstance(each, Paragraph):
            text = outside_code(r" *\n(?=[*_]{2}|\d|[A-Z])", lambda _: "  \n", each.markdown)
            each = replace(each, markdown=text)
        yield each

    is_stats = isinstance(element, Inset) and "statblock" in element.classes
    yield from rebuilt((element,), broken) if is_stats else (element,)


def _in_columns(flow: tuple[Element, ...]) -> tuple[Element, ...]:
    """A column break outside any box sets the stretch between page breaks in columns."""
    done: list[Element] = []
    start = 0
    for place, element in enumerate((*flow, Turn("page"))):
        opens = isinstance(element, Heading) and element.opens
        if element == Turn("page") or opens:
            stretch = flow[start:place]
            done += [Inset(("columns",), "", stretch)] if Turn("column") in stretch else stretch
            done.append(element)
            start = place + 1
    return tuple(done[:-1])
