"""The appendix on references: what a roll finally leads to."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from rollpress.book.book import ArticleSection
from rollpress.book.odds.tables import entry_rows, link_to
from rollpress.book.parts import Figures, OnSite, Part, Prose
from rollpress.model.document import Heading
from rollpress.model.problem import Problem
from rollpress.model.project import SETTINGS_FILE
from rollpress.model.script import Joint, Reference
from rollpress.model.settings import Appendix
from rollpress.tables.layout.section import TableSection
from rollpress.tables.references.chains import PICK, Tables, chained, every_throw
from rollpress.text.numbers import percent, uncertain
from rollpress.text.plain import literal
from rollpress.text.words import say, say_count

if TYPE_CHECKING:
    from rollpress.tables.references.misses import Reach

# Every table may lead to every other, so each is given only so much room: the tables named in
# its line of the summary, and its share of the rows of results.
MOST_NAMED = 3
ALL_ROWS, FEWEST_ROWS = 800, 12


def chain_odds(tables: Tables, wanted: Appendix) -> tuple[list[ArticleSection], list[Problem]]:
    """The chains are checked even if the article is not `wanted`."""
    throws, problems = every_throw(tables)
    if problems or not throws:
        return [], problems
    from rollpress.tables.references.reach import reaches, runaway

    tables = chained(tables)
    for id in (id for id in runaway(tables, throws) if PICK not in id):
        message = f"a roll on `{id}` can go on and on: on average, each calls for one more or worse"
        hint = "make the entries that roll again rarer"
        problems.append(
            Problem(
                tables[id].file,
                tables[id].table.line,
                "warning",
                message,
                hint,
                code="endless-references",
            )
        )
    if not wanted:
        return [], problems
    found, tangled = reaches(tables, throws)
    if tangled := [id for id in tangled if PICK not in id]:
        first = tables[tangled[0]]
        names = ", ".join(f"`{id}`" for id in tangled[:5]) + (", ..." if len(tangled) > 5 else "")
        message = f"the references from {names} are too tangled for their odds to be worked out"
        hint = "the tables still print and roll; the appendix leaves out only those odds"
        problems.append(
            Problem(first.file, first.table.line, "note", message, hint, code="tangled-references")
        )
    found = {id: found[id] for id in tables if id in found and PICK not in id and found[id].visit}
    if not found:
        return [], problems
    parts = (*_summary(found, tables), OnSite(tuple(_results(found, tables))))
    title = say("Odds through references")
    return [ArticleSection("odds-chains", title, SETTINGS_FILE, parts, "appendix")], problems


def _likeliest_first(reach: "Reach") -> list[str]:
    ids = (id for id in reach.visit if PICK not in id)
    return sorted(ids, key=lambda id: -round(reach.visit[id], 9))


def _summary(found: Mapping[str, "Reach"], tables: Tables) -> list[Part]:
    rows = []
    for start, reach in found.items():
        # A player learns nothing from being told that a table leads back to itself.
        ids = [id for id in _likeliest_first(reach) if id != start]
        named = [f"**{percent(reach.visit[id])}**\xa0{literal(tables[id].title)}" for id in ids]
        if (more := len(named) - MOST_NAMED) > 1:
            rest = say_count("*and {count} more*", "*and {count} more*", more)
            named[MOST_NAMED:] = [rest.replace(" ", "\xa0")]
        if named:
            rows.append((link_to(tables[start]), " · ".join(named)))
    text = say(
        "Some entries send you on to another table. This is how often one roll gets there, "
        "directly or by way of others."
    )
    headings = say("A roll on"), say("Leads to")
    return [Prose(text), Figures(headings, tuple(rows), words=2)] if rows else []


def _results(found: Mapping[str, "Reach"], tables: Tables) -> list[Part]:
    text = say(
        "Below are the chances that one roll on the first table leads to each result at least "
        "once, when every reference is followed to its end."
    )
    parts: list[Part] = [Prose(text)]
    room = max(FEWEST_ROWS, ALL_ROWS // len(found))
    for id, reach in found.items():
        parts.append(Heading(say("From {table}", table=tables[id].title)))
        parts.append(_from(tables[id], reach, tables, room))
    return parts


def _from(start: TableSection, reach: "Reach", tables: Tables, room: int) -> Figures:
    rows: list[tuple[str, ...]] = []
    waiting = _likeliest_first(reach)
    while waiting and len(rows) < room:
        section = tables[id := waiting.pop(0)]
        title = literal(section.title)
        heading = (
            say("A roll on {table}, again", table=title)
            if section is start
            else say("A roll on {table}", table=title)
        )
        rows.append((f"**{heading}**", f"**{percent(reach.visit[id])}**"))
        # An entry that is nothing but a reference is no result.
        named = {
            number: _alike(reach.chance[id, number])
            for number, cells in enumerate(section.scripts, 1)
            if (id, number) in reach.chance
            and not all(_leads_on(piece) for cell in cells for piece in cell)
        }
        rows += [(text, percent(chance)) for text, chance in entry_rows(section, named, most=12)]
    caption = ""
    if waiting:
        caption = say_count(
            "It can lead to {count} more table, with a chance of {chance}.",
            "It can lead to {count} more tables, of which the likeliest has a chance of {chance}.",
            len(waiting),
            chance=percent(reach.visit[waiting[0]]),
        )
    return Figures((say("Leads to"), say("Chance")), tuple(rows), caption)


def _leads_on(piece: object) -> bool:
    return isinstance(piece, Joint) or (isinstance(piece, Reference) and PICK not in piece.table)


def _alike(chance: float) -> float:
    """Equal chances differ in their last digits, and are to be grouped."""
    return chance if chance == 1 else uncertain(round(chance, 11))
