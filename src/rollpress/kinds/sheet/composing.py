"""A layout becomes a sheet in the book, and the steps that fill it."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from zlib import crc32

from rollpress.kinds.kind import BookTables
from rollpress.kinds.sheet.characters import CharacterRoller, for_scripts
from rollpress.kinds.sheet.drawing.fitting import SheetDrawing, fit, spare_notes
from rollpress.kinds.sheet.drawing.marks import DoesNotFit
from rollpress.kinds.sheet.drawing.misfits import no_room
from rollpress.kinds.sheet.drawing.ticking import MOST_SEGMENTS
from rollpress.kinds.sheet.filling_out import with_blanks, with_words
from rollpress.kinds.sheet.model import Layout, Piece
from rollpress.kinds.sheet.roll_checks import check_rolls
from rollpress.kinds.sheet.roll_reading import read_generator
from rollpress.kinds.sheet.section import SheetSection, as_reminder
from rollpress.kinds.sheet.steps import steps_article, steps_by_name
from rollpress.model.paper import paper_for
from rollpress.model.problem import Mistake, Report, has_errors
from rollpress.model.project import RulesFile
from rollpress.model.section import Section
from rollpress.printings.history import reached
from rollpress.tables.references.rolling import MOST_DEPTH, MOST_ROLLS

# The height of a chapter's title, in ems, with some to spare for a theme's.
CHAPTER_TITLE = 7
MOST_BLANKS = 2000


def compose_sheet(
    rules: RulesFile,
    layout: Layout,
    size: Callable[[Piece], int],
    params: Mapping[str, str],
    book: BookTables,
    report: Report,
) -> list[Section]:
    """`size` gives the count of a piece that has `of`, and may raise Mistake."""
    found = Report(report.file)
    # A name that is not found may belong to a file whose own errors have been reported.
    unsure = found if book.complete else Report(report.file)

    def complete(piece: Piece) -> Piece:
        try:
            piece = replace(piece, count=size(piece)) if piece.of else piece
            piece = with_words(piece, params, book, unsure)
        except Mistake as mistake:
            unsure.add(mistake, piece.line)
        if piece.kind == "clock" and (piece.count or 0) > MOST_SEGMENTS:
            message = f"`{piece.label}` needs {piece.count:,} segments; {MOST_SEGMENTS} fit a clock"
            found.error(
                piece.line, message, "make it a track, or set `segments`", code="does-not-fit"
            )
        elif (piece.count or 0) > MOST_BLANKS:
            found.add(no_room(DoesNotFit(piece), layout, book.settings), piece.line)
        return piece

    top = layout.top.with_leaves(complete)
    sections = []
    if not has_errors(found.problems + unsure.problems):
        layout = replace(layout, top=with_blanks(top))
        try:
            sections = _sections(rules, layout, params, book, unsure)
        except DoesNotFit as misfit:
            found.add(no_room(misfit, layout, book.settings), misfit.piece.line or top.line)
    report.problems += found.problems
    return sections


def _sections(
    rules: RulesFile, layout: Layout, params: Mapping[str, str], book: BookTables, report: Report
) -> list[Section]:
    generator = read_generator(layout.top, params, book, report)
    check_rolls(generator, book, report)
    pregens = []
    if book.complete and not has_errors(report.problems):
        roller = CharacterRoller(
            generator, book.tables, crc32(f"{rules.id} {layout.seed}".encode())
        )
        try:
            pregens = [character.filling for character in roller.party(layout.pregens)]
        except Mistake as mistake:
            report.add(mistake, layout.top.line)
    if pregens:
        tables, kind = reached(generator.tables, book.tables), list[dict[str, str | bool]]
        pregens = book.history.kept(f"{rules.id}: pregens", rules.source, kind, pregens, tables)
    book.history.watch(rules.id, steps_by_name(generator))
    paper = paper_for(book.settings)
    drawing = fit(layout, rules.title, paper)
    try:
        under_title: SheetDrawing | None = fit(layout, rules.title, paper, CHAPTER_TITLE)
    except DoesNotFit:
        under_title = None
    notes = [piece for piece in [spare_notes(layout.top)] if piece.blanks[0] in drawing.blanks]
    reminder, line = as_reminder(layout.top.leaves())
    sheet = SheetSection(
        rules.id,
        rules.title,
        rules.file,
        intro=layout.intro,
        top=replace(layout.top, pieces=(*layout.top.pieces, *notes)),
        drawing=drawing,
        under_title=under_title,
        generator=generator,
        script_data={
            "steps": list(for_scripts(generator, book.for_scripts)),
            "limits": {"depth": MOST_DEPTH, "rolls": MOST_ROLLS},
            "pregens": pregens,
            "untitled": not book.settings.title,
        },
        pregens=tuple(pregens),
        reminder=reminder,
        reminder_line=line,
    )
    return [steps_article(generator, rules, book.settings), sheet] if generator.steps else [sheet]
