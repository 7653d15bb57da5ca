"""A project's folder: zine.yaml, tables/, pages/, records/ and rules/."""

import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from rollpress.kinds.registry import read_rules_file
from rollpress.manuscripts.tables import with_tables
from rollpress.model.catalogue import ENGLISH, Catalogue
from rollpress.model.design import themed
from rollpress.model.problem import Mistake, Problem, Report, Stopped, has_errors
from rollpress.model.project import SETTINGS_FILE, Project, RulesFile
from rollpress.model.settings import Settings
from rollpress.model.table import Table, TableSettings
from rollpress.printings.recognising import title_in_print
from rollpress.printings.storage import read_printings
from rollpress.publish.loading.folders import PAPERS, claim, is_inside, walk
from rollpress.publish.loading.gamebooks import with_gamebooks_checked
from rollpress.publish.loading.pages import read_pages, read_single, without_title_page
from rollpress.publish.loading.place import is_manuscript
from rollpress.publish.loading.records import read_records
from rollpress.publish.loading.settings import on_sound_paper
from rollpress.publish.loading.tables import read_tables
from rollpress.publish.loading.unpublished import in_one_note, unpublished_ids, without_in_chapters
from rollpress.publish.loading.words import read_words
from rollpress.readers.word.files import with_word_places
from rollpress.schemes.bags import check_bag
from rollpress.sources.files import written_in
from rollpress.sources.records import Checked, read_record
from rollpress.sources.themes import bundled_design
from rollpress.tables.outgrown import FindPrinted, knowing_printed
from rollpress.tables.reading import read_file
from rollpress.text.names import slug
from rollpress.text.words import speaking


def read_project(root: Path) -> tuple[Project, list[Problem]]:
    """Everything that can be read, and all that is wrong. Tables with errors are left out."""
    if is_manuscript(root):
        return _read_alone(root)
    report = Report(SETTINGS_FILE)
    checked: Checked[Settings] = Checked(None)
    if os.path.lexists(path := root / SETTINGS_FILE) and is_inside(path, root, report):
        checked, report.problems[:] = read_record(Settings, path, SETTINGS_FILE)
        if checked.value and any(p.code.startswith("encoding-") for p in report.problems):
            with written_in(checked.value.language):
                checked, report.problems[:] = read_record(Settings, path, SETTINGS_FILE)
    elif os.path.lexists(root / "zine.yml"):
        report.about("zine.yml").error(
            None, "this file is not read", f"rename it {SETTINGS_FILE}", code="file-left-out"
        )
    settings = on_sound_paper(checked, report, root)
    try:
        check_bag(settings.bag)
    except Mistake as mistake:
        report.add(mistake, checked.lines.get(("bag",)))

    catalogue = read_words(root, settings, checked.lines, report)

    owners: dict[str, str] = {}
    find_printed = _finder(root)
    with knowing_printed(find_printed):
        files = read_tables(root, settings, checked.lines, owners, report)

    with speaking(Catalogue(marks=catalogue.marks)), written_in(settings.language):
        pages = read_pages(root, owners, report, settings.styles)
    with written_in(settings.language):
        rules = _read_rules(root, owners, report)
        records = read_records(root, owners, report)
    with speaking(Catalogue(marks=catalogue.marks)):
        is_alone = len(pages) == 1 and not files and not rules
        pages = [without_title_page(page, settings, is_alone) for page in pages]
    # A name that something in tables/ has is not a page's table's as well.
    free = {k: v for k, v in settings.tables.items() if not any(k in f.names for f in files)}
    zine = replace(settings, tables=free)
    with knowing_printed(find_printed):
        pages = [with_tables(page, zine, owners, report.about(page.file)) for page in pages]
    in_pages = tuple(table for page in pages for table in page.tables)
    # Settings for a page's table name nothing in tables/, and that table may not be rolled.
    ids = {id for id, file in owners.items() if file.startswith("pages/")} - {p.id for p in pages}
    ids |= {name for page in pages for name in page.table_names if name in free}
    # A table that a rules file makes can be told there how to grow.
    growing = TableSettings(room=0, renumber="", was={})
    ids |= {r.id for r in rules if growing.over(settings.tables.get(r.id, growing)) == growing}
    excused = {(SETTINGS_FILE, checked.lines.get(("tables", id), 0), "unknown-id") for id in ids}
    drafts = unpublished_ids(report.problems) - {*owners, *(each.id for each in rules)}
    settings, lines = without_in_chapters(drafts, settings, checked.lines)
    report.problems[:] = in_one_note(
        [each for each in report.problems if (each.file, each.line, each.code) not in excused]
    )
    if not files and not pages and not rules and not records and not has_errors(report.problems):
        fault = "there are no tables or pages here" if root.is_dir() else "there is no such folder"
        hint = "put table files in a tables/ folder, or start a project with `rollpress init DIR`"
        if root.is_file():
            fault = "this is neither a project's folder nor a Word or Markdown file"
            hint = "save a manuscript as .docx or .md; put a table's file in a tables/ folder"
        report.about(str(root)).error(None, fault, hint, code="empty-project")
    project = Project(root, settings, tuple(files), tuple(pages), lines, rules, in_pages)
    dealt = {id: others for each in rules for id, others in each.dealt.items()}
    on_cards = {slug(name) for name in settings.cards}
    records = tuple(replace(r, has_cards=not on_cards.isdisjoint(r.ids)) for r in records)
    project = replace(project, catalogue=catalogue, dealt=dealt, records=records)
    return _odds_if_wanted(with_gamebooks_checked(project, report)), report.problems


def _finder(root: Path) -> FindPrinted | None:
    """A damaged printing is reported when the book's history is read."""
    with suppress(Stopped):
        for latest in read_printings(root).values():
            return partial(title_in_print, list(latest.frozen.values()))
    return None


def _read_alone(path: Path) -> tuple[Project, list[Problem]]:
    project, problems = read_single(path)
    report = Report(path.name)
    catalogue = read_words(None, project.settings, project.settings_lines, report)
    language = project.settings.language
    # Its language is known only once it has been read.
    if catalogue.marks != ENGLISH.marks or language != "en":
        with speaking(Catalogue(marks=catalogue.marks)), written_in(language):
            project, problems = read_single(path)
    project = with_gamebooks_checked(replace(project, catalogue=catalogue), report)
    return _odds_if_wanted(project), problems + report.problems


def _odds_if_wanted(project: Project) -> Project:
    """A book that is only manuscripts has a chapter of odds only if it asks for one."""
    if project.table_files or project.rules or ("appendix",) in project.settings_lines:
        return project
    return replace(project, settings=replace(project.settings, appendix=False))


def _read_rules(root: Path, taken: dict[str, str], report: Report) -> tuple[RulesFile, ...]:
    """A game may share its id with a page or a table, so that a page can introduce it."""
    rules: list[RulesFile] = []
    games: dict[str, str] = {}
    for path, own in walk(root / "rules", root, report):
        if path.suffix.lower() in (".yaml", ".yml"):
            read, found = read_rules_file(path, own.file)
            report.problems += found
            if read and claim([read.id], taken if read.uses_tables else games, own):
                rules.append(read)
        elif not PAPERS.fullmatch(path.name):
            hint = "end its name in .yaml, or move prose to pages/"
            own.warning(None, "left out: rules are YAML", hint, code="file-left-out")
    # Sheets come before the rest, where zine.yaml does not place them.
    return tuple(sorted(rules, key=lambda each: each.uses_tables))


def tables_in(file: Path) -> tuple[Sequence[Table], list[Problem]]:
    """A project's page is read as the build reads it, and any other file as one of tables/."""
    path = file.absolute()
    home = next((up for up in path.parents if up.name in ("pages", "tables")), None)
    if home and home.name == "pages" and path.is_file():
        project, problems = read_project(home.parent)
        name = path.relative_to(home.parent).as_posix()
        for page in project.pages:
            if page.file == name:
                own = (problem for problem in problems if problem.file == name)
                return page.tables, with_word_places(own, home.parent)
    found, problems = read_file(file, file.as_posix(), zine=settings_around(file))
    return found.tables, with_word_places(problems, Path())


def settings_around(file: Path) -> Settings:
    """The settings of the project whose tables/ holds this file, or else the defaults."""
    for folder in file.absolute().parents:
        if folder.name == "tables":
            checked, _ = read_record(Settings, folder.parent / SETTINGS_FILE, SETTINGS_FILE)
            return on_sound_paper(checked, Report(SETTINGS_FILE), folder.parent)
    return themed(Settings(), bundled_design())
