"""The order of the book: as zine.yaml lists it, then whatever it leaves out."""

from collections.abc import Iterable, Sequence

from rollpress.book.book import Chapter
from rollpress.model.problem import Problem, Report, did_you_mean
from rollpress.model.project import SETTINGS_FILE, Project
from rollpress.model.section import Section


def arrange(
    project: Project, sections: Sequence[Section], complete: bool
) -> tuple[tuple[Chapter, ...], list[Problem]]:
    """`complete` is false if a file had errors: an unknown id may then be one of its tables."""
    named: dict[str, list[Section]] = {}
    for section in sections:
        named.setdefault(section.id, []).append(section)
    owners = {file.id: file.file for file in project.table_files}
    owners |= {rules.id: rules.file for rules in project.rules if rules.uses_tables}
    for id, path in owners.items():
        named[id] = [section for section in sections if section.file == path or section.id == id]

    report = Report(SETTINGS_FILE)
    left = {section.anchor: section for section in sections}
    groups: list[tuple[str, list[Section]]] = []
    for place, chapter in enumerate(project.settings.chapters):
        found = []
        for position, name in enumerate(chapter.contents):
            fresh = [left.pop(s.anchor) for s in named.get(name, []) if s.anchor in left]
            found += fresh
            if fresh or not complete:
                continue
            line = project.settings_lines.get(("chapters", place, "contents", position))
            if name in named:
                hint = "it prints once, in its first place"
                report.warning(line, f"`{name}` is listed twice", hint, code="listed-twice")
            elif any(rules.id == name for rules in project.rules):
                message = f"the game `{name}` has no sheet, so nothing of it prints here"
                hint = "its odds are in the appendix; give it a `sheet`, or take it off this list"
                report.warning(line, message, hint, code="nothing-to-print")
            else:
                hint = did_you_mean(name, named)
                report.error(line, f"no page or table has the id `{name}`", hint, code="unknown-id")
        groups.append((chapter.title, found))

    # A file of several tables makes a chapter, unless the author has placed some of them.
    books = [
        (file.title, [left.pop(s.anchor) for s in sections if s.file == file.file])
        for file in project.table_files
        if len(file.tables) > 1 and all(s.anchor in left for s in sections if s.file == file.file)
    ]
    groups += [("", list(left.values())), *books]
    return into_chapters(groups), report.problems


def into_chapters(groups: Iterable[tuple[str, Sequence[Section]]]) -> tuple[Chapter, ...]:
    """A chapter for each title that has sections."""
    chapters, number = [], 0
    for title, members in groups:
        if members:
            number += bool(title)
            chapters.append(Chapter(number if title else 0, title, tuple(members)))
    return tuple(chapters)
