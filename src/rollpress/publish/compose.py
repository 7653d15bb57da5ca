"""A whole project becomes a book."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from rollpress.book.book import Book, Chapter, PageSection
from rollpress.book.cards import card_sets
from rollpress.book.composition import composition_problems, with_named_ways
from rollpress.book.contents import arrange
from rollpress.book.names import PageNames, with_page_links
from rollpress.book.odds import appendix
from rollpress.book.odds.chains import chain_odds
from rollpress.book.outline import contents_of
from rollpress.book.prose import fill_prose
from rollpress.book.quoting.quotes import Quotes
from rollpress.book.records import list_pages, with_main_places
from rollpress.kinds.kind import BookTables
from rollpress.kinds.registry import kind_called
from rollpress.manuscripts.anchors import CHAPTER
from rollpress.manuscripts.tables import softened
from rollpress.model.paper import paper_for
from rollpress.model.problem import Mistake, Problem, Report, Stopped, has_errors
from rollpress.model.project import Manuscript, Project, RulesFile
from rollpress.model.script import in_print
from rollpress.model.section import Section
from rollpress.model.table import Table
from rollpress.printings.history import History
from rollpress.printings.recognising import unrolled_in_page
from rollpress.printings.record import digest_of
from rollpress.site.hands import tree
from rollpress.tables.layout.composing import compose_table
from rollpress.tables.layout.decks import as_dealt
from rollpress.tables.layout.section import TableSection
from rollpress.tables.references.scripts import Directory, script_of, scripts_of
from rollpress.text.quotation import curled_text
from rollpress.text.words import say, spoken_now

# Each rules file whose figures could be worked out, with those figures.
SolvedFiles = Sequence[tuple[RulesFile, object]]


def compose(
    project: Project, solved: SolvedFiles, history: History, complete: bool = True
) -> tuple[Book, list[Problem]]:
    """`complete` is false if reading left something out, which must not cause further errors."""
    settings = project.settings
    project, unnumbered = _with_passages(with_named_ways(project), history)
    complete = complete and not unnumbered
    tables, directory, problems = compose_tables(project, solved, history, complete)
    problems += unnumbered
    complete = complete and not has_errors(problems)
    are_chapters = _are_chapters(project)
    sections: list[Section] = [_section_of(page, are_chapters) for page in project.pages]
    lists = list(list_pages(project))
    sections += [*tables.values(), *(page for _, page in lists)]

    odds, circular = chain_odds(tables, settings.appendix)
    problems += circular
    games: dict[str, Quotes] = {}
    by_id = {rules.id: figures for rules, figures in reversed(solved)}
    book_tables = BookTables(settings, tables, directory, by_id, complete, tree, history)
    for rules, figures in (each for each in solved if complete or not each[0].uses_tables):
        report = Report(rules.file, problems)
        try:
            made = kind_called(rules.kind).compose(rules, figures, book_tables, report)
        except Stopped as stop:
            problems.append(stop.problem)
            continue
        sections += made.sections
        title = say("{topic}: {title}", topic=made.odds_title or say("Odds"), title=rules.title)
        odds.append(appendix.odds_article(f"of-{rules.id}", title, rules.file, made.odds))
        games |= {rules.id: made.quotes} if made.quotes else {}

    chapters, found = arrange(project, sections, complete and not has_errors(problems))
    problems += found
    complete = complete and not has_errors(problems)
    linked = set(directory.linked_records)
    with_lists = replace(project, pages=(*project.pages, *(written for written, _ in lists)))
    chapters, found = fill_prose(with_lists, chapters, directory, games, complete)
    chapters = with_main_places(chapters, linked) if project.records else chapters
    in_order = [section for chapter in chapters for section in chapter.sections]
    articles, unanswered = appendix.appendix(project, in_order, odds)
    if articles:
        number = max((chapter.number for chapter in chapters), default=0) + 1
        chapters += (Chapter(number, say("The odds"), tuple(articles)),)
    cards, unmade = card_sets(project, tables) if complete else ((), [])
    problems += unmade
    is_alone = len(project.pages) == 1 and not project.table_files
    own = (s.title for s in in_order if isinstance(s, PageSection) and s.id == project.pages[0].id)
    alone = next(own, "") if is_alone else ""
    # Not the folder's name: the same sources give the same book wherever they are kept.
    marks = spoken_now().marks
    # A book of one file has its page's title, with any figures filled in.
    given = "" if project.single else curled_text(settings.title, marks)
    title = given or alone or say("Random Tables")
    book = Book(
        title=title,
        subtitle=curled_text(settings.subtitle, marks),
        author=settings.author,
        language=settings.language.replace("_", "-"),
        paper=paper_for(settings),
        chapters=chapters,
        settings=settings,
        contents=contents_of(
            chapters, title, settings.contents, {p.id: p.parent for p in project.pages}
        ),
        single=project.single,
        settings_lines={str(k[0]): n for k, n in project.settings_lines.items() if len(k) == 1},
        identity=history.identity or _first_identity(project),
        history=history,
        records=project.records,
        cards=cards,
        prints_appendix=settings.format == "book" or ("appendix",) in project.settings_lines,
    )
    if settings.index is not False:
        from rollpress.book.index.gathering import with_index  # It loads ICU.

        book, unindexed = with_index(book, project, complete)
        problems += unindexed
    book = book.with_rows()
    return book, [*problems, *unanswered, *found, *composition_problems(book, project, complete)]


def compose_tables(
    project: Project, solved: SolvedFiles, history: History, complete: bool
) -> tuple[Mapping[str, TableSection], Directory, list[Problem]]:
    """The author's tables and those that rules files make, with their references resolved."""
    problems: list[Problem] = []
    tables: dict[str, Table] = {table.id: table for table in project.tables}
    for rules, figures in solved:
        report = Report(rules.file, problems if complete else [])
        table = kind_called(rules.kind).table(rules, figures, tables, report)
        if table and table.id in project.settings.tables:
            table = table.with_growth(project.settings.tables[table.id])
        if table and (owner := tables.setdefault(table.id, table)) is not table:
            message = f"{owner.file} and {table.file} both have the id `{table.id}`"
            problems.append(Mistake(message, "rename one of them", code="id-clash").at(table.file))
    complete = complete and not has_errors(problems)
    directory = Directory(list(tables.values()), project.records)
    sections = {}
    history.recognise(list(tables.values()))
    if complete and (lost := history.lost):
        problems += (each for page in project.pages for each in unrolled_in_page(page, lost))
    pages = PageNames(project.pages)
    in_pages = {table.id for table in project.page_tables}
    for table in tables.values():
        report = Report(table.file, problems if complete else [])
        if table.id in project.dealt:
            table = as_dealt(table, project.dealt[table.id])
        if in_page := table.id in in_pages:
            table = with_page_links(table, directory, pages)
        scripts = scripts_of(table, directory, report)
        intro, *footnotes = (
            in_print(script_of(text, table.line, directory, report, table))
            for text in (table.intro, *table.footnotes)
        )
        try:
            table = history.numbered(table, project.settings, report)
        except Mistake as mistake:  # To print a page's table as it stands would move its rolls.
            problems.append(mistake.at(table.file, table.line))
            continue
        try:
            worded = replace(table, intro=intro, footnotes=tuple(footnotes))
            section = compose_table(worded, project.settings, scripts)
            hosted = in_page and bool(project.pages)
            sections[table.id] = replace(section, embedded=hosted, in_prose=in_page)
        except Mistake as mistake:
            found = mistake.at(table.file, table.line)
            problems.append(softened(found) if in_page else found)
    return sections, directory, problems


def _with_passages(project: Project, history: History) -> tuple[Project, list[Problem]]:
    if not any(page.gamebook for page in project.pages):
        return project, []
    from rollpress.kinds.gamebook.pages import with_passages

    try:
        return with_passages(project, history), []
    except Stopped as stop:
        return with_passages(project, History()), [stop.problem]


def _section_of(page: Manuscript, opens: bool) -> PageSection:
    """Returns it with no parts as yet."""
    made = PageSection(
        page.id, page.title, page.file, (), opens=opens, ways=page.ways, in_prose=True
    )
    made = replace(made, unrolled=page.unrolled)
    if not page.gamebook:
        return made
    from rollpress.kinds.gamebook.on_site import played

    return played(made, page.gamebook, tree)


def _first_identity(project: Project) -> str:
    """Not random: the same sources give the same book."""
    settings = project.settings
    tables = [[entry.cells for entry in table.entries] for table in project.tables]
    files = [each.id for each in project.pages], [each.source for each in project.rules]
    return digest_of(settings.title, settings.author, files, tables)


def _are_chapters(project: Project) -> bool:
    """Decided for the whole book, so that all its pages' titles look alike."""
    pages, untitled = project.pages, [c.contents for c in project.settings.chapters if not c.title]
    alone = sum((page.id,) in untitled for page in pages)
    if alone > max(len(pages) / 2, 1):  # zine.yaml makes most of them a chapter each.
        return True
    is_long = sum(page.letters for page in pages) >= CHAPTER / 2 * len(pages)
    return is_long or any(page.has_peers for page in pages)
