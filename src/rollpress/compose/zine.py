"""A whole project becomes a book."""

from rollpress.compose.book import Book, PageSection, Section
from rollpress.compose.contents import arrange
from rollpress.compose.paper import PAPERS
from rollpress.compose.tables import compose_table
from rollpress.model.problem import Mistake, Problem
from rollpress.model.project import Project

# Not the folder's name: the same sources give the same book wherever they are kept.
UNTITLED = "Random Tables"


def compose(project: Project, complete: bool = True) -> tuple[Book, list[Problem]]:
    """`complete` is false if reading left something out, which must not cause further errors."""
    settings = project.settings
    problems: list[Problem] = []
    sections: list[Section] = [
        PageSection(page.id, page.title, page.file, page.text) for page in project.pages
    ]
    for table in project.tables:
        try:
            sections.append(compose_table(table, settings))
        except Mistake as mistake:
            problems.append(mistake.at(table.file, table.line))
    chapters, misplaced = arrange(project, sections, complete and not problems)
    book = Book(
        title=settings.title or UNTITLED,
        subtitle=settings.subtitle,
        author=settings.author,
        language=settings.language,
        paper=PAPERS[settings.page_size],
        chapters=chapters,
        settings=settings,
    )
    return book, problems + misplaced
