"""The last chapter: the odds of everything in the book."""

from collections.abc import Mapping, Sequence

from rollpress.compose.book import ArticleSection, Section, TableSection
from rollpress.compose.game_odds import game_odds
from rollpress.compose.parts import Part
from rollpress.compose.questions import answer
from rollpress.compose.table_odds import table_odds
from rollpress.model.problem import Mistake, Problem
from rollpress.model.project import SETTINGS_FILE, Project
from rollpress.model.results import Study

TITLE = "The odds"


def appendix(
    project: Project,
    sections: Sequence[Section],
    studies: Mapping[str, Study],
    contributed: Sequence[ArticleSection],
) -> tuple[list[ArticleSection], list[Problem]]:
    problems = []
    answers: list[Part] = []
    for place, question in enumerate(project.settings.odds):
        try:
            answers += answer(question, project.settings)
        except Mistake as mistake:
            problems.append(mistake.at(SETTINGS_FILE, project.settings_lines.get(("odds", place))))
    tables = [section for section in sections if isinstance(section, TableSection)]
    places = {section.file: place for place, section in enumerate(sections)}
    games = sorted(project.games, key=lambda game: places.get(game.file, len(sections)))
    articles = []
    if project.settings.appendix:
        articles.append(("odds-tables", "Odds of the tables", SETTINGS_FILE, table_odds(tables)))
        articles += [
            (f"odds-of-{game.id}", f"Odds: {game.title}", game.file, game_odds(game, study))
            for game in games
            if (study := studies.get(game.id))
        ]
        articles += [
            (article.id, article.title, article.file, list(article.parts))
            for article in sorted(contributed, key=lambda a: places.get(a.file, len(sections)))
        ]
    articles.append(("odds-rolls", "Odds of the rolls", SETTINGS_FILE, answers))
    return [
        ArticleSection(id, title, file, tuple(parts), home="appendix")
        for id, title, file, parts in articles
        if parts
    ], problems
