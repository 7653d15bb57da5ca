"""The last chapter: the odds of everything in the book.

Each article has what a player can use. The designer's figures are in it too, as `OnSite` parts,
which the PDF prints only under `appendix: full`.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from rollpress.book.book import ArticleSection
from rollpress.book.odds.questions import answer
from rollpress.book.odds.tables import table_odds
from rollpress.book.parts import OnSite, Part
from rollpress.model.problem import Mistake, Problem, Report
from rollpress.model.project import SETTINGS_FILE, Project
from rollpress.model.section import Section
from rollpress.tables.layout.section import TableSection
from rollpress.text.words import say


def appendix(
    project: Project, sections: Sequence[Section], contributed: Sequence[ArticleSection]
) -> tuple[list[ArticleSection], list[Problem]]:
    report = Report(SETTINGS_FILE)
    answers: list[Part] = []
    tables = {each.id: each for each in sections if isinstance(each, TableSection)}
    asked = {question.table for question in project.settings.odds}
    for place, question in enumerate(project.settings.odds):
        try:
            answers += answer(question, project.settings, tables)
        except Mistake as mistake:
            report.add(mistake, project.settings_lines.get(("odds", place)))
    articles = []
    if project.settings.appendix:
        title = say("Odds of the tables")
        articles = [
            odds_article("tables", title, SETTINGS_FILE, table_odds(list(tables.values()), asked))
        ]
        articles += contributed
        # Those about the whole book come first, and the rest in the order of their subjects.
        places = {SETTINGS_FILE: -1} | {section.file: n for n, section in enumerate(sections)}
        articles.sort(key=lambda article: places.get(article.file, len(sections)))
    if project.settings.appendix == "full":
        articles = [replace(article, parts=in_full(article.parts)) for article in articles]
    articles.append(odds_article("rolls", say("Odds of the rolls"), SETTINGS_FILE, answers))
    return [article for article in articles if article.parts], report.problems


def odds_article(name: str, title: str, file: str, parts: Sequence[Part]) -> ArticleSection:
    return ArticleSection(f"odds-{name}", title, file, tuple(parts), home="appendix")


def in_full(parts: Iterable[Part]) -> tuple[Part, ...]:
    """Returns the parts with the designer's figures among the rest."""
    return tuple(
        each for part in parts for each in (part.parts if isinstance(part, OnSite) else [part])
    )
