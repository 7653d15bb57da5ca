"""From a project's folder to the book, ready to print."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from types import GenericAlias

from rollpress.book.book import Book
from rollpress.kinds.registry import kind_called
from rollpress.model.catalogue import ENGLISH, Catalogue
from rollpress.model.design import design_of
from rollpress.model.paper import with_gutter
from rollpress.model.problem import Mistake, Problem, Stopped, has_errors
from rollpress.model.project import Project, RulesFile
from rollpress.printings.history import History, read_history
from rollpress.publish.cache import Cache, key_of
from rollpress.publish.compose import compose
from rollpress.publish.loading.project import read_project
from rollpress.readers.word.files import with_word_places
from rollpress.sources.records import dump, load
from rollpress.tables.layout.widths import measuring
from rollpress.text.words import speaking


def prepare(root: Path, cache: Cache) -> tuple[Book, list[Problem]]:
    return _book(*read_project(root), cache)


def widened(book: Book, pages: int, root: Path, cache: Cache) -> Book | None:
    """The book composed again, if its shop wants a wider gutter for so many pages."""
    settings = with_gutter(book.settings, pages)
    if settings is book.settings:
        return None
    project, problems = read_project(root)
    project = replace(project, settings=replace(project.settings, margins=settings.margins))
    return _book(project, problems, cache)[0]


def prepare_tables(root: Path) -> tuple[Book, list[Problem]]:
    """A book for rolling and exporting, made without the work that only its pages need."""
    project, problems = read_project(root)
    settings = replace(project.settings, chapters=(), appendix=False, odds=())
    rules = tuple(each for each in project.rules if each.uses_tables)
    problems = with_word_places(problems, project.root)
    return _book(replace(project, settings=settings, pages=(), rules=rules), problems, Cache(root))


def prepare_sheets(root: Path) -> tuple[Book, list[Problem]]:
    """A book for rolling characters. Games are in it, since their figures can size a sheet."""
    project, problems = read_project(root)
    settings = replace(project.settings, chapters=(), appendix=False, odds=())
    return _book(replace(project, settings=settings, pages=()), problems, Cache(root))


def gamebook_in(file: Path) -> tuple[RulesFile | None, list[Problem]]:
    """Returns a manuscript's gamebook, numbered as a build would; or None if it has errors."""
    from rollpress.kinds.gamebook.model import Gamebook
    from rollpress.kinds.gamebook.shuffling import numbered

    path = file.absolute()
    root = next((up.parent for up in path.parents if up.name == "pages" and path.is_file()), None)
    name = path.relative_to(root).as_posix() if root else path.name
    project, problems = read_project(root or file)
    problems = with_word_places((p for p in problems if p.file == name), root or path.parent)
    gamebook = next((page.gamebook for page in project.pages if page.file == name), None)
    if not isinstance(gamebook, Gamebook) and not has_errors(problems):
        hint = "name a file in rules/, or a page with `gamebook` in its front matter"
        problems.append(Mistake("this is not a gamebook", hint, code="wrong-kind").at(name))
    problems = [replace(each, file=str(file)) for each in problems]
    if not isinstance(gamebook, Gamebook) or has_errors(problems):
        return None, problems
    try:
        history = read_history(root, project.settings.language) if root else History()
        return replace(numbered(gamebook, history), file=str(file)), problems
    except Stopped as stop:
        return None, [stop.problem]


def _book(project: Project, problems: list[Problem], cache: Cache) -> tuple[Book, list[Problem]]:
    """A book in other words is composed in English too, for the lock and for the messages."""
    catalogue = project.catalogue
    in_english: list[tuple[RulesFile, object]] = []
    translated: list[tuple[RulesFile, object]] = []
    history = History()
    try:
        if not project.single:
            history = read_history(project.root, project.settings.language)
    except Stopped as stop:
        problems.append(stop.problem)
    for written in project.rules:
        kind = kind_called(written.kind)
        rules, found = kind.with_tables(written, lambda: {t.id: t for t in project.tables})
        # A table may have been left out for errors of its own.
        is_incomplete = has_errors(problems)
        problems += [p for p in found if not (is_incomplete and p.code == "unknown-table")]
        if rules is None:
            continue
        figures, found, has_words = _solved(rules, ENGLISH, cache)
        problems += found
        if figures is None:
            continue
        if watched := kind.headlines(rules, figures):
            history.figures[rules.id] = watched
        try:
            figures = kind.as_recorded(rules, figures, history, partial(_figures, ENGLISH, cache))
            in_english.append((rules, figures))
            if has_words and catalogue != ENGLISH:
                solve = partial(_figures, catalogue, cache)
                figures = kind.as_recorded(rules, solve(rules), history, solve)
            translated.append((rules, figures))
        except Stopped as stop:
            problems.append(stop.problem)
    complete = not has_errors(problems)
    letters = design_of(project.settings).letters
    with measuring(letters):
        english, found = compose(project, in_english, history, complete)
    if catalogue == ENGLISH:
        return english, problems + found
    with speaking(catalogue), measuring(letters):
        book, own = compose(project, translated, history, complete)
    # Longer words may not fit where the English does, so the faults are the translation's own.
    twins: dict[object, list[Problem]] = {}
    for problem in found:
        twins.setdefault(_gist(problem), []).append(problem)
    found = [(twins.get(_gist(problem)) or [problem]).pop(0) for problem in own]
    return replace(book, catalogue=catalogue, untranslated=english), problems + found


def _gist(problem: Problem) -> tuple[object, ...]:
    """Returns what is the same in any language: its code and its place."""
    return problem.code, problem.severity, problem.file, problem.line, problem.column


def _figures(catalogue: Catalogue, cache: Cache, rules: RulesFile) -> object:
    return _solved(rules, catalogue, cache)[0]


def _solved(
    rules: RulesFile, catalogue: Catalogue, cache: Cache
) -> tuple[object, list[Problem], bool]:
    """Returns the figures, the problems, and whether anything was worded.

    If not, the figures serve every language.
    """
    kind, key = kind_called(rules.kind), key_of("figures", repr(rules), catalogue.stamp)
    stored = GenericAlias(tuple, (kind.figures | None, list[Problem], bool))
    if (answer := load(stored, cache.get(key))) is None:
        with speaking(catalogue) as speech:
            answer = (*kind.solve(rules), speech.used)
        cache.put(key, dump(stored, answer))
    return answer[0], answer[1], answer[2]
