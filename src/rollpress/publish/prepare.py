"""From a project's folder to the book, ready to print."""

from pathlib import Path

from rollpress.compose.book import Book
from rollpress.compose.zine import compose
from rollpress.model.problem import Problem, has_errors
from rollpress.readers.project import read_project


def prepare(root: Path) -> tuple[Book, list[Problem]]:
    project, problems = read_project(root)
    book, found = compose(project, complete=not has_errors(problems))
    return book, problems + found
