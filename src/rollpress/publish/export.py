"""Writing the tables for another tool."""

from pathlib import Path

from rollpress.exports import foundry, obsidian, records, roll20, spreadsheet
from rollpress.model.problem import Problem, Stopped, has_errors
from rollpress.publish.cache import Cache
from rollpress.publish.loading.place import files_of
from rollpress.publish.prepare import prepare_tables
from rollpress.publish.writing.output import clash_with_sources, write_among_others
from rollpress.text.names import portable_name
from rollpress.text.words import speaking

FORMATS = {"foundry": foundry, "roll20": roll20, "obsidian": obsidian, "csv": spreadsheet}


def write_export(root: Path, format: str, out: Path) -> tuple[list[str], list[Problem]]:
    """Returns the names of the files written, and the problems. No file is deleted."""
    book, problems = prepare_tables(root)
    if clash := clash_with_sources(root, out):
        problems.append(clash)
    if has_errors(problems):
        return [], problems
    sections = [section for section in book.tables if section.table.random or format == "csv"]
    for section in book.tables:
        table, notes = section.table, []
        if not table.random and format != "csv":
            notes.append("is not rolled, so only the csv export has it")
        elif table.modified:
            notes.append("takes a modifier, and is exported with the odds of an unmodified roll")
        elif format != "csv" and any(entry.chance == 0 for entry in table.entries):
            notes.append("has rows that cannot be rolled, which only the csv export has")
        problems += [
            Problem(table.file, table.line, "note", f"`{table.id}` {n}", code="export-differs")
            for n in notes
        ]
        if format == "obsidian" and table.random and obsidian.is_rounded(section):
            message = f"`{table.id}` is exported with its odds rounded to a d{obsidian.MOST_SIDES}"
            hint = "exact odds need a die too large for Dice Roller; smaller weights avoid that"
            problems.append(
                Problem(table.file, table.line, "warning", message, hint, code="odds-rounded")
            )
    with speaking(book.catalogue):
        if format == "obsidian":
            files = obsidian.export(sections, book.records)
        else:
            files = FORMATS[format].export(sections)
    if format == "csv":
        files |= records.as_sheets(book.records)
    elif book.records and format != "obsidian":
        message = "only the csv and obsidian exports have the records"
        problems.append(Problem("records", None, "note", message, code="export-differs"))
    data = {portable_name(name): text.encode() for name, text in files.items()}
    try:
        problems += write_among_others(out, data, Cache(files_of(root).root).folder)
    except Stopped as stop:
        problems.append(stop.problem)
    return [] if has_errors(problems) else list(data), problems
