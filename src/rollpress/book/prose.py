"""The passes that take each page from the tree that was read to the tree that prints."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace

from rollpress.book.book import Chapter, GameSection, PageSection
from rollpress.book.contents import into_chapters
from rollpress.book.manuscript import PageComposer
from rollpress.book.mechanics import MechanicNames, MechanicSection
from rollpress.book.names import PageNames, Resolver, TableNames, with_embeds, with_links
from rollpress.book.parts import Embed
from rollpress.book.quoting.figures import with_figures
from rollpress.book.quoting.quotes import Quotes, roll_quotes, table_quotes
from rollpress.book.quoting.sandbox import Named, fill_in
from rollpress.book.records import RecordNames
from rollpress.manuscripts.anchors import outlined
from rollpress.model.document import Element, all_reworded, rebuilt
from rollpress.model.inlines import text_of
from rollpress.model.problem import Mistake, Problem, Report, Stopped, did_you_mean
from rollpress.model.project import Manuscript, Project
from rollpress.model.section import Section
from rollpress.tables.layout.section import TableSection
from rollpress.tables.references.scripts import Directory
from rollpress.text.quotation import curled, curled_text
from rollpress.text.words import spoken_now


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
    marks = spoken_now().marks
    sections = [
        replace(section, title=curled_text(section.title, marks))
        for chapter in chapters
        for section in chapter.sections
    ]
    problems: list[Problem] = []
    # A name may be unknown only because its file was left out, for errors of its own.
    report = Report("", problems if complete else [])
    records = RecordNames(project, directory, report)
    functions = {**_functions(sections, games), "record": of_one_text(records.record, "Bell Eel")}
    stops: list[Stopped] = []
    filled: dict[str, Section] = {section.anchor: section for section in sections}
    for section in sections:
        if isinstance(section, GameSection):
            own = Named("the game", games.get(section.id, {}))
            values = {**{name: own.get(name) for name in own.values}, **functions}
            try:
                text = fill_in(section.reminder, values, section.file, section.reminder_line or 1)
                filled[section.anchor] = replace(section, reminder=text)
            except Stopped as stop:
                stops.append(stop)

    manuscripts: dict[str, Manuscript] = {}
    for written in project.pages:
        try:
            written = _with_figures(written, functions, Report(written.file, problems))
        except Stopped as stop:
            written = replace(written, flow=())
            stops.append(stop)
        manuscripts[written.id] = written
    tables = {each.id: each for each in sections if isinstance(each, TableSection)}
    own_tables = {id: each for id, each in tables.items() if each.in_prose}
    pages = PageNames(list(manuscripts.values()))
    resolvers: list[Resolver] = [records] if project.records else []
    resolvers += TableNames(directory, tables, report), MechanicNames(sections), pages
    guests: dict[str, list[str]] = {}
    for page in (each for each in sections if isinstance(each, PageSection)):
        written = manuscripts[page.id]
        hosted = guests[page.anchor] = [
            own_tables[table.id].anchor for table in written.tables if table.id in own_tables
        ]

        def hosting(element: Element, hosted: list[str] = hosted) -> Iterable[Element]:
            if not isinstance(element, Embed) or element.section.anchor not in filled:
                return [element]
            section = filled[element.section.anchor]
            if not section.embedded:
                filled[section.anchor] = replace(section, embedded=True)
                hosted.append(section.anchor)
            return [
                replace(element, section=replace(section, copy=section.embedded, embedded=True))
            ]

        flow = with_embeds(written.flow, resolvers, report)
        flow = with_links(rebuilt(flow, hosting), resolvers)
        flow = all_reworded(flow, lambda words: curled(words, marks))
        flow, names = outlined(flow, written.title, written.heading)
        flow = PageComposer(written, own_tables, names, project.settings).compose(flow)
        title = curled_text(written.title, marks)
        filled[page.anchor] = replace(page, title=title, parts=flow, names=names)

    def members(chapter: Chapter) -> list[Section]:
        hosts = [s.anchor for s in chapter.sections if not filled[s.anchor].embedded]
        return [filled[name] for host in hosts for name in (host, *guests.get(host, ()))]

    # A page that quotes a broken table would only report the same fault again.
    problems += [s.problem for s in stops if complete or not _is_unknown(s)]
    groups = ((curled_text(chapter.title, marks), members(chapter)) for chapter in chapters)
    return into_chapters(groups), problems


def _with_figures(page: Manuscript, functions: Quotes, report: Report) -> Manuscript:
    """Returns the page with the figures in its text and its title filled in. Raises Stopped."""
    title = page.title
    if page.heading and "{" in title:
        words = (
            words
            for each in with_figures((page.heading,), functions, report)
            for words in each.phrases()
        )
        title = " ".join(map(text_of, words)) or title
    return replace(page, title=title, flow=with_figures(page.flow, functions, report))


def _is_unknown(stop: Stopped) -> bool:
    return isinstance(stop.__cause__, NotInBook) or stop.problem.code == "unknown-record"


def _functions(sections: Sequence[Section], games: Mapping[str, Quotes]) -> Quotes:
    def find(kind: str, id: str) -> Section:
        known = {each.id: each for each in sections if each.kind == kind}
        if id not in known:
            raise NotInBook(kind, id, known)
        return known[id]

    def table(id: str) -> Named:
        section = find("table", id)
        assert isinstance(section, TableSection)
        return Named(f"the table `{id}`", table_quotes(section), section)

    def game(id: str) -> Named:
        if id not in games:
            raise NotInBook("game", id, games)
        return Named(f"the game `{id}`", games[id])

    def odds(roll: str) -> object:
        quotes = roll_quotes(roll)
        return Named(f"`{roll}`", quotes) if isinstance(quotes, Mapping) else quotes

    def sheet(id: str) -> Named:
        return Named(f"the sheet `{id}`", {}, find("sheet", id))

    def mechanic(id: object = "", /, *others: object, **case: object) -> Named:
        if others or not id:
            hint = 'write it like `mechanic("action-roll", dice=3).Critical`'
            raise Mistake(
                "`mechanic` takes an id, and then names with values", hint, code="bad-figure"
            )
        section = find("mechanic", str(id))
        assert isinstance(section, MechanicSection)
        return Named(f"the mechanic `{id}`", section.quotes(case), None if case else section)

    examples = {table: "weather", sheet: "hero", game: "chase", odds: "2d6 >= 7"}
    simple = {each.__name__: of_one_text(each, example) for each, example in examples.items()}
    return {**simple, "mechanic": mechanic}


def of_one_text(function: Callable[[str], object], example: str) -> Callable[..., object]:
    """Returns the function, made to say in an author's terms that it is called wrongly."""

    def called(*values: object, **named: object) -> object:
        if len(values) != 1 or named or not isinstance(values[0], str | int):
            name = function.__name__
            message = f"`{name}` takes one thing between its brackets, in quotation marks"
            raise Mistake(message, f'write it like `{name}("{example}")`', code="bad-figure")
        return function(str(values[0]))

    return called
