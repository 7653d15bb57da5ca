"""A whole project becomes a book."""

from collections.abc import Mapping
from types import MappingProxyType

from rollpress.compose import appendix
from rollpress.compose.book import Book, Chapter, PageSection, Section
from rollpress.compose.contents import arrange
from rollpress.compose.paper import paper_for
from rollpress.compose.parts import Prose
from rollpress.compose.quotes import game_quotes
from rollpress.compose.sheets import compose_sheet
from rollpress.compose.tables import compose_table
from rollpress.model.problem import Mistake, Problem, Stopped
from rollpress.model.project import Project
from rollpress.model.results import Study

# Not the folder's name: the same sources give the same book wherever they are kept.
UNTITLED = "Random Tables"


def compose(
    project: Project, studies: Mapping[str, Study] = MappingProxyType({}), complete: bool = True
) -> tuple[Book, list[Problem]]:
    """`complete` is false if reading left something out, which must not cause further errors."""
    settings = project.settings
    paper = paper_for(settings)
    problems: list[Problem] = []
    sections: list[Section] = [
        PageSection(page.id, page.title, page.file, (Prose(page.text),), page.line)
        for page in project.pages
    ]
    for table in project.tables:
        try:
            sections.append(compose_table(table, settings))
        except Mistake as mistake:
            problems.append(mistake.at(table.file, table.line))
    studied = [(game, studies[game.id]) for game in project.games if game.id in studies]
    for game, study in studied:
        try:
            sections += [compose_sheet(game, game.sheet, study, paper)] if game.sheet else []
        except Stopped as stop:
            problems.append(stop.problem)

    chapters, misplaced = arrange(project, sections, complete and not problems)
    in_order = [section for chapter in chapters for section in chapter.sections]
    articles, unanswered = appendix.appendix(project, in_order, studies)
    if articles:
        number = max((chapter.number for chapter in chapters), default=0) + 1
        chapters += (Chapter(number, appendix.TITLE, tuple(articles)),)
    book = Book(
        title=settings.title or UNTITLED,
        subtitle=settings.subtitle,
        author=settings.author,
        language=settings.language,
        paper=paper,
        chapters=chapters,
        settings=settings,
        games={game.id: game_quotes(game, study) for game, study in studied},
    )
    return book, problems + misplaced + unanswered
