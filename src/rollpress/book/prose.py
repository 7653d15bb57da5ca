"""Pages and rule reminders get their figures, and pages the tables and sheets that they embed."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from rollpress.book.book import Chapter, GameSection, PageSection
from rollpress.book.contents import into_chapters
from rollpress.book.manuscript import PageComposer, linked
from rollpress.book.quotes import Quotes, roll_quotes, table_quotes
from rollpress.book.sandbox import Named, fill_in
from rollpress.manuscripts.reading import read_document
from rollpress.model.document import EMBED, Document
from rollpress.model.problem import Mistake, Problem, Report, Stopped, did_you_mean
from rollpress.model.project import Manuscript, Project
from rollpress.model.section import Section
from rollpress.tables.layout.section import TableSection
from rollpress.tables.references.scripts import Directory


class NotInBook(Mistake):
    """Prose names a table, a sheet or a game that is not there."""

    def __init__(self, kind: str, id: str, known: Iterable[str]) -> None:
        super().__init__(
            f"this zine has no {kind} `{id}`", did_you_mean(str(id), known), code="unknown-id"
        )


def fill_prose(
    project: Project,
    chapters: Sequence[Chapter],
    directory: Directory,
    games: Mapping[str, Quotes],
    complete: bool,
) -> tuple[tuple[Chapter, ...], list[Problem]]:
    """The first page to embed a section becomes its place in the zine; later ones print copies."""
    sections = [section for chapter in chapters for section in chapter.sections]
    functions = _functions(sections, games)
    stops: list[Stopped] = []
    filled: dict[str, Section] = {section.anchor: section for section in sections}
    for section in sections:
        if isinstance(section, GameSection):
            own = Named("the game", games.get(section.id, {}))
            values = {**{name: own.get(name) for name in own.values}, **functions}
            try:
                text = fill_in(section.reminder, values, section.file, section.reminder_line or 1)
                if EMBED in text:
                    mistake = Mistake(
                        "a reminder cannot embed a table", "link to it instead", code="bad-embed"
                    )
                    raise Stopped(mistake.at(section.file, section.reminder_line))
                filled[section.anchor] = replace(section, reminder=text)
            except Stopped as stop:
                stops.append(stop)

    guests: dict[str, list[str]] = {}
    problems: list[Problem] = []
    own_tables = {s.id: s for s in sections if isinstance(s, TableSection) and s.in_prose}
    manuscripts = {page.id: page for page in project.pages}
    for page in sections:
        if not isinstance(page, PageSection):
            continue
        written, report = manuscripts[page.id], Report(page.file, problems)
        hosted = guests[page.anchor] = [
            own_tables[table.id].anchor for table in written.tables if table.id in own_tables
        ]

        def guest(place: int, hosted: list[str] = hosted) -> Section:
            section = filled[sections[place].anchor]
            if not section.embedded:
                filled[section.anchor] = replace(section, embedded=True)
                hosted.append(section.anchor)
            return replace(section, copy=section.embedded, embedded=True)

        try:
            document = _with_figures(written, functions, report)
        except Stopped as stop:
            stops.append(stop)
            continue
        link = partial(linked, directory=directory, report=report if complete else Report(""))
        composer = PageComposer(written, own_tables, guest, project.settings)
        document = composer.compose(document, link)
        filled[page.anchor] = replace(
            page, parts=document.flow, notes=document.notes, names=document.names
        )

    def members(chapter: Chapter) -> list[Section]:
        hosts = [s.anchor for s in chapter.sections if not filled[s.anchor].embedded]
        return [filled[name] for host in hosts for name in (host, *guests.get(host, ()))]

    # A page that quotes a broken table would only report the same fault again.
    problems += [s.problem for s in stops if complete or not isinstance(s.__cause__, NotInBook)]
    return into_chapters((chapter.title, members(chapter)) for chapter in chapters), problems


def _with_figures(page: Manuscript, functions: Quotes, report: Report) -> Document:
    """Raises Stopped."""
    if not page.has_figures:
        return page.document
    try:
        text = fill_in(page.text, functions, page.file, page.line)
        _, document, problems = read_document(page, text)
    except Mistake as mistake:
        raise Stopped(mistake.at(page.file)) from mistake
    report.problems += problems
    return document


def _functions(sections: Sequence[Section], games: Mapping[str, Quotes]) -> Quotes:
    def find(kind: str, id: str) -> tuple[Section, str]:
        places = {s.id: place for place, s in enumerate(sections) if s.kind == kind}
        if id not in places:
            raise NotInBook(kind, id, places)
        return sections[places[id]], f"{EMBED}{places[id]}{EMBED}"

    def table(id: str) -> Named:
        section, mark = find("table", id)
        assert isinstance(section, TableSection)
        return Named(f"the table `{id}`", table_quotes(section), mark)

    def game(id: str) -> Named:
        if id not in games:
            raise NotInBook("game", id, games)
        return Named(f"the game `{id}`", games[id])

    def odds(roll: str) -> object:
        quotes = roll_quotes(str(roll))
        return Named(f"`{roll}`", quotes) if isinstance(quotes, Mapping) else quotes

    return {"table": table, "sheet": lambda id: find("sheet", id)[1], "game": game, "odds": odds}
