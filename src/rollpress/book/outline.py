"""The lines of the contents: every section, and as many levels of heading as suit the book."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import zip_longest

from rollpress.book.book import Chapter, ContentsLine, PageSection
from rollpress.book.parts import Embed
from rollpress.model.document import walk
from rollpress.model.section import Section
from rollpress.tables.layout.section import TableSection

# The contents may fill one page in two columns, or have a line for this many letters of prose.
FULL_PAGE, LETTERS_A_LINE = 84, 1_500
# More headings than this under one other are a list to look things up in, such as a bestiary.
LONG_LIST = 30

Lines = list[ContentsLine]
# Gives the places of the lines to leave out, from the lines and the place of each one's parent.
Cut = Callable[[Lines, list[int]], set[int]]


def contents_of(
    chapters: Sequence[Chapter],
    title: str,
    asked: int | bool | None,
    parents: Mapping[str, str],
) -> tuple[ContentsLine, ...]:
    """Unless a number of levels is `asked`, the least useful headings go until the rest fit.

    `parents` has, for the id of each page that stands under another, the id of that one.
    """
    levels = 0 if isinstance(asked, bool) else asked
    pages = [s for chapter in chapters for s in chapter.sections if isinstance(s, PageSection)]
    is_whole_book = len(pages) == 1 and pages[0].title == title
    lines = [line for chapter in chapters for line in _of_chapter(chapter, parents, is_whole_book)]
    lines = _without(lines, _repeated)
    if levels:
        lines = [line for line in lines if line.depth < levels]
    letters = sum(len(text) for page in pages for text in page.texts())
    room = max(FULL_PAGE, letters // LETTERS_A_LINE)
    # A heading's level says more of its weight than its depth does, where levels are skipped.
    cuts: list[Cut] = [partial(_of_level, level) for level in range(6, 1, -1)]
    cuts[-1:-1] = [_questions, _in_long_lists]
    for cut in cuts:
        if not levels and sum(line.section.in_pdf for line in lines) > room:
            lines = _without(lines, cut)
    lines = _without_echoes(lines)
    pairs = zip_longest(lines, lines[1:])
    return tuple(replace(a, leads=bool(b and b.depth > a.depth)) for a, b in pairs)


def _of_chapter(
    chapter: Chapter, parents: Mapping[str, str], is_whole_book: bool
) -> Iterator[ContentsLine]:
    # The ids of the last page and of those that it stands under.
    above: list[str] = []
    listed: set[str] = set()
    for section in chapter.sections:
        if section.anchor in listed:
            continue
        if isinstance(section, PageSection):
            parent = parents.get(section.id, "")
            above = [*above[: above.index(parent) + 1 if parent in above else 0], section.id]
        elif not section.embedded:
            above = []
        for line in _lines(section, is_whole_book):
            listed.add(line.section.anchor)
            yield replace(line, depth=line.depth + max(len(above) - 1, 0))


def _lines(section: Section, is_whole_book: bool) -> Iterator[ContentsLine]:
    if isinstance(section, TableSection):
        if not section.in_prose:
            yield ContentsLine(section, None, int(section.embedded), section.hand)
        return
    if not isinstance(section, PageSection):
        yield ContentsLine(section, None, int(section.embedded))
        return
    headings = [heading for heading in section.headings if heading.depth and not heading.is_passage]
    # A level-one heading is the title's peer. Without one, a book's title needs no line.
    below = int(not is_whole_book or not headings or any(each.level == 1 for each in headings))
    if below and not (is_whole_book and section.begins_with_chapter):
        yield ContentsLine(section, None, 0)
    under, ids = below, set(map(id, headings))
    for element in walk(section.flow):
        if (heading := element.heading) and id(heading) in ids:
            below = below and int(heading.level > 1)
            under = heading.depth + below
            yield ContentsLine(section, heading, under - 1)
        if isinstance(element, Embed) and not element.section.copy:
            yield from (replace(line, depth=under) for line in _lines(element.section, False))


def _parents(lines: Lines) -> list[int]:
    """The place of the line that each stands under, or -1."""
    found: list[int] = []
    for place, line in enumerate(lines):
        above = place - 1
        while above >= 0 and lines[above].depth >= line.depth:
            above = found[above]
        found.append(above)
    return found


def _without(lines: Lines, cut: Cut) -> Lines:
    """Returns the lines less the headings whose places `cut` gives, and those under them."""
    parents = _parents(lines)
    gone = {place for place in cut(lines, parents) if lines[place].heading and lines[place].depth}
    for place, line in enumerate(lines):
        if parents[place] in gone and line.heading:
            gone.add(place)
    return [line for place, line in enumerate(lines) if place not in gone]


def _without_echoes(lines: Lines) -> Lines:
    """Leaves out a table or a roll that has the title of the line that it stands under."""
    titles = [line.title.casefold() for line in lines]
    return [
        line
        for line, title, parent in zip(lines, titles, _parents(lines), strict=True)
        if not (line.section.embedded and parent >= 0 and titles[parent] == title)
    ]


def _repeated(lines: Lines, parents: list[int]) -> set[int]:
    """Headings such as "Starting gear", which stand under most of a row of siblings."""
    cousins: dict[tuple[int, str], list[int]] = defaultdict(list)
    siblings = Counter(parents[parent] for parent in set(parents) - {-1})
    for place, parent in enumerate(parents):
        if parent >= 0:
            cousins[parents[parent], lines[place].title.casefold()].append(place)
    found: set[int] = set()
    for (above, _), places in cousins.items():
        under = len({parents[place] for place in places})
        if under > 1 and (under == siblings[above] or under > max(2, siblings[above] / 2)):
            found.update(places)
    return found


def _of_level(level: int, lines: Lines, _: list[int]) -> set[int]:
    return {n for n, line in enumerate(lines) if line.heading and line.heading.level >= level}


def _questions(lines: Lines, _: list[int]) -> set[int]:
    """Headings that are a sentence, such as a table's question, and no topic."""
    return {n for n, line in enumerate(lines) if "?" in line.title or line.title.endswith(":")}


def _in_long_lists(_: Lines, parents: list[int]) -> set[int]:
    children = Counter(parents)
    return {place for place, parent in enumerate(parents) if children[parent] > LONG_LIST}
