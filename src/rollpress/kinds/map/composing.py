"""A map in print: the drawing, its counts, its key, and the dice for stocking another."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from rollpress.book.parts import KindPart, OnSite, Part, Prose
from rollpress.immutable import immutable
from rollpress.kinds.derived.cases import Cases, cases_of
from rollpress.kinds.derived.kind import article, resolved
from rollpress.kinds.kind import BookTables, Composed
from rollpress.kinds.map.drawing import (
    MapDrawing,
    Symbol,
    cells_of,
    column_name,
    drawing,
    symbols_of,
)
from rollpress.kinds.map.model import COLUMN, Map, MapFigures
from rollpress.kinds.playing import Play, Texts, playable
from rollpress.model.document import Heading
from rollpress.model.paper import paper_for
from rollpress.model.problem import Mistake, Report, Stopped, has_errors
from rollpress.model.settings import Settings
from rollpress.model.table import Entry, Table
from rollpress.printings.history import History, reached
from rollpress.tables.layout.composing import compose_table
from rollpress.tables.references.chains import Throw, every_throw
from rollpress.tables.references.rolling import Roller
from rollpress.tables.references.scripts import scripts_of
from rollpress.text.numbers import trimmed
from rollpress.text.words import grouped, in_turn, say

MOST_TRIES = 200  # for a text that the key does not have yet
MOST_LINES = 40  # in the lookup for stocking by hand


@immutable
class Legend(KindPart):
    searched = ("rows", "caption")
    family = "derived"
    shape = "legend"
    # A symbol, a name, and the counts: on this map, expected, and usual.
    rows: tuple[tuple[Symbol | None, str, tuple[str, str, str]], ...]
    caption: str


@immutable
class Key(KindPart):
    searched = ("rows",)
    family = "derived"
    shape = "key"
    # A cell, its symbol, its result's name, and what is there.
    rows: tuple[tuple[str, Symbol | None, str, str], ...]


def legend(chart: Map, figures: MapFigures) -> Legend:
    counts = Counter(cells_of(figures).values())
    rows = []
    for place, symbol in enumerate(symbols_of(chart, figures)):
        mean, (low, high) = figures.expected[place], figures.usual[place]
        expected = f"<{trimmed(0.01, 2)}" if 0 < mean < 0.01 else trimmed(mean, 2)
        usual = f"{grouped(low)}–{grouped(high)}" if low < high else grouped(low)
        rows.append((symbol, chart.results[place].name, (grouped(counts[place]), expected, usual)))
    return Legend(tuple(rows), say("At least nine maps in ten fall within each usual range."))


def compose(chart: Map, figures: MapFigures, book: BookTables, report: Report) -> Composed:
    figures = _as_recorded(chart, figures, book.history)
    results = resolved(chart.results, book, report)
    key = roll_key(chart, figures, book, report)
    printed, settings = replace(chart, results=results), book.settings
    drawn = drawing(printed, figures, symbols_of(chart, figures), paper_for(settings))
    play = _play(chart, figures, drawn, book)
    parts: list[Part] = [drawn, OnSite((play,)), legend(printed, figures)]
    if key.rows:
        parts += [Heading(say("Key")), key]
    elif any(result.text for result in chart.results):
        parts.append(OnSite((key,)))  # for a new stock to fill
    parts += _by_hand(printed, figures, settings)
    for cases in (part for part in parts if isinstance(part, Cases)):
        book.history.watch(chart.id, cases.rolls)
    return playable(article(printed, parts, book, report), play)


def _as_recorded(chart: Map, figures: MapFigures, history: History) -> MapFigures:
    def fits(cells: tuple[tuple[int, ...], ...]) -> bool:
        known = all(0 <= place < len(chart.results) for row in cells for place in row)
        return known and list(map(len, cells)) == [chart.columns] * chart.rows

    kind = tuple[tuple[int, ...], ...]
    cells = history.kept(f"{chart.id}: map", chart.source, kind, figures.cells, fits=fits)
    return replace(figures, cells=cells)


def _play(chart: Map, figures: MapFigures, drawn: MapDrawing, book: BookTables) -> Play:
    """For scripts/games/map.js: each cell's name, its spot, and which set of `chances` it has."""
    texts = Texts(book, chart.file)
    sets = (each for column in zip(*figures.stocked_by, strict=True) for each in column)
    rules = {
        "cells": list(zip(cells_of(figures), drawn.spots, sets, strict=True)),
        "chances": figures.chances,
        "results": [texts.number(result.text) if result.text else None for result in chart.results],
        "tries": MOST_TRIES if chart.no_repeats else 1,
    }
    return Play("map", rules, tuple(texts.scripts))


def _by_hand(chart: Map, figures: MapFigures, settings: Settings) -> list[Part]:
    """Returns [] where the rule has no short lookup; the map itself needs no dice."""
    lookup = figures.lookup
    if lookup is None or lookup.throws == 1:
        return []

    def keys(by: str, run: Sequence[int]) -> str:
        ends = dict.fromkeys((run[0], run[-1]))
        return "–".join(column_name(end - 1) if by == COLUMN else str(end) for end in ends)

    names = {place: result.name for place, result in enumerate(chart.results)}
    with suppress(Mistake):
        cases, throw = cases_of(lookup, names, keys, settings)
        if sum(len(case.lines) for case in cases.cases) <= MOST_LINES:
            texts = [f"- **{r.name}:** {r.text}" for r in chart.results if r.text]
            each = (
                say("Take each hex in turn.") if chart.hexes else say("Take each square in turn.")
            )
            parts: list[Part] = [
                Heading(say("To stock another")),
                Prose(in_turn([each, throw])),
                cases,
            ]
            return parts + ([Prose("\n".join(texts))] if texts else [])
    return []


def roll_key(chart: Map, figures: MapFigures, book: BookTables, report: Report) -> Key:
    """Each result's text is rolled as a table of one entry. Raises Stopped."""
    tables = dict(book.tables)
    own = Report(report.file)
    throws: dict[int, Throw] = {}
    for place, result in enumerate(chart.results):
        if result.text:
            # No id of the book has a space.
            id, entry = f"{result.name} ", Entry((result.text,), result.line, Fraction(1))
            table = Table(id, result.name, chart.file, result.line, (entry,))
            scripts = scripts_of(table, book.directory, own)
            tables[id] = compose_table(table, book.settings, scripts)
            throws[place] = Throw(id)
    own.problems += every_throw(tables)[1]
    report.problems += own.problems
    if has_errors(own.problems):
        return Key(())

    roller, symbols = Roller(tables, chart.seed), symbols_of(chart, figures)
    rows: list[tuple[str, Symbol | None, str, str]] = []
    seen: set[str] = set()
    spent: set[int] = set()
    for cell, place in cells_of(figures).items():
        if place not in throws:
            continue
        result = chart.results[place]
        rolled = any(
            not isinstance(piece, str) for piece in tables[throws[place].table].scripts[0][0]
        )
        fresh = chart.no_repeats and rolled and place not in spent
        for _ in range(MOST_TRIES if fresh else 1):
            try:
                ((text,),) = roller.roll(throws[place], 1, no_repeats=False)
            except Mistake as mistake:
                raise Stopped(mistake.at(chart.file, result.line)) from None
            if text not in seen:
                break
        if fresh and text in seen:
            spent.add(place)
            message = f"the key runs out of new texts for `{result.name}`, so some repeat"
            hint = "add entries to its tables, or remove `no_repeats`"
            report.warning(result.line, message, hint, code="key-repeats")
        seen.add(text)
        rows.append((cell, symbols[place], result.name, text))
    if not rows:
        return Key(())
    fresh_texts = {cell: text for cell, _, _, text in rows}
    drawn_on = reached((throw.table for throw in throws.values()), tables)
    texts = book.history.kept(
        f"{chart.id}: key",
        chart.source,
        dict[str, str],
        fresh_texts,
        [section for section in drawn_on if section.id in book.tables],
        fits=lambda texts: texts.keys() == fresh_texts.keys(),
    )
    return Key(tuple((cell, symbol, name, texts[cell]) for cell, symbol, name, _ in rows))
