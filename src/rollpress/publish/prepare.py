"""From a project's folder to the book, ready to print."""

from pathlib import Path

from rollpress.compose.book import Book
from rollpress.compose.zine import compose
from rollpress.model.game import Game
from rollpress.model.problem import Problem, has_errors
from rollpress.model.results import Study
from rollpress.publish.cache import Cache, key_of
from rollpress.readers.project import read_project
from rollpress.readers.stored import dump, load
from rollpress.render.prose import fill_prose

Studied = tuple[Study | None, list[Problem]]


def prepare(root: Path, cache: Cache | None = None) -> tuple[Book, list[Problem]]:
    cache = cache or Cache(root)
    project, problems = read_project(root)
    studies = {}
    for game in project.games:
        study, found = _study(game, cache)
        problems += found
        if study:
            studies[game.id] = study
    book, found = compose(project, studies, complete=not has_errors(problems))
    problems += found
    # A page that quotes a broken table would only report the same fault again.
    book, found = fill_prose(book, complete=not has_errors(problems))
    return book, problems + found


def _study(game: Game, cache: Cache) -> Studied:
    key = key_of("study", repr(game))
    studied: Studied | None = load(Studied, cache.get(key))
    if studied is None:
        from rollpress.games.study import study

        studied = study(game)
        cache.put(key, dump(Studied, studied))
    return studied
