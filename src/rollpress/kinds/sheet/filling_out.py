"""What a piece gets from the rest of the book, and the names of its blanks."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from rollpress.dice.exact import odds
from rollpress.dice.parser import parse
from rollpress.dice.syntax import names_used, substitute
from rollpress.kinds.kind import BookTables
from rollpress.kinds.sheet.drawing.lettering import FIGURE
from rollpress.kinds.sheet.model import COUNTED, Blank, Piece
from rollpress.model.problem import Mistake, Report, did_you_mean
from rollpress.text.names import slug
from rollpress.text.numbers import number
from rollpress.text.plain import literal, opening_words, plain
from rollpress.text.words import any_word, say, with_die_names

# More lines than a page can give to a journal of no set length.
OPEN_JOURNAL = 200


def with_words(piece: Piece, params: Mapping[str, str], book: BookTables, report: Report) -> Piece:
    """Raises Mistake."""
    if piece.hint:
        piece = replace(piece, hint=book.resolve(" ".join(piece.hint.split()), piece.line, report))
    match piece.kind:
        case "stat" if piece.start:
            return replace(piece, text=say("starts at {value}", value=_start(piece.start, params)))
        case "journal" if piece.label == "Journal":
            return replace(piece, label=say("Journal"))
        case "table":
            return _table(piece, book, report)
        case "text" if piece.is_reminder:
            return replace(piece, label=say("How to play"))
        case "text" | "checks":
            text, *items = (book.resolve(t, piece.line, report) for t in (piece.text, *piece.items))
            return replace(piece, text=text, items=tuple(items))
    return piece


def _start(start: str, params: Mapping[str, str]) -> str:
    """A start that is always the same prints as its number, and a rolled one as its dice."""
    expression = substitute(parse(start), {n: parse(t) for n, t in params.items()})
    for name in sorted(names_used(expression)):
        message = f"a stat's `start` can use only params and dice, and `{name}` is neither"
        raise Mistake(message, "to use another piece's value, write `roll`", code="bad-start")
    values = list(odds(expression).chances)
    return number(values[0], 0) if len(values) == 1 else with_die_names(params.get(start, start))


def _table(piece: Piece, book: BookTables, report: Report) -> Piece:
    table = book.directory.find(piece.text, report.file)
    if table is None or table.id not in book.tables:
        hint = did_you_mean(slug(piece.text), book.tables)
        raise Mistake(f"there is no table `{piece.text}`", hint, code="unknown-table")
    section = book.tables[table.id]
    faces, items, again = [], [], say("Roll again.")
    for block in section.blocks:
        for row in block.rows:
            faces.append(literal(" · ".join([*(step.faces for step in block.steps), row.label])))
            cells = row.result.cells if row.result.number else [f"*{again}*"]
            items.append(" · ".join(filter(None, cells)))
    # The book's own instruction speaks of the rows and columns that the table has there.
    throws = ([*(step.die for step in block.steps), block.die] for block in section.blocks)
    dice = literal(any_word(list(dict.fromkeys(" · ".join(filter(None, t)) for t in throws))))
    how = say("Roll {dice}.", dice=dice) if table.random and dice else ""
    columns = " · ".join(filter(None, table.columns)) if len(table.columns) > 1 else ""
    return replace(
        piece,
        label=piece.label or table.title,
        hint=" ".join(filter(None, [how, piece.hint, columns])),
        text="",
        items=tuple(items),
        faces=tuple(faces),
    )


def with_blanks(top: Piece) -> Piece:
    """Browsers hold players' sheets under the keys, so a change needs mending in sheets.js."""
    keys: Counter[str] = Counter()
    names: Counter[str] = Counter()

    def unique(key: str, name: str) -> Blank:
        keys[key] += 1
        names[name] += 1
        return Blank(
            key + (f"-{keys[key]}" if keys[key] > 1 else ""),
            name + (f" ({names[name]})" if names[name] > 1 else ""),
        )

    def blanks(piece: Piece) -> list[Blank]:
        key, label = f"{piece.kind}-{piece.label.replace('.', '·')}", piece.label
        if piece.kind in COUNTED:
            numbers = range(piece.first, piece.first + (piece.count or OPEN_JOURNAL))
            return [unique(f"{key}-{n}", f"{label} {n}") for n in numbers]
        if piece.kind == "checks":
            return [unique(f"{key}-{name}", name) for name in map(_item_name, piece.items)]
        if piece.max:
            return [unique(key, label), unique(f"max-{key}", say("{stat} max", stat=label))]
        return [unique(key, label)] if piece.kind in ("field", "notes", "stat") else []

    return top.with_leaves(lambda piece: replace(piece, blanks=tuple(blanks(piece))))


def _item_name(item: str) -> str:
    """A move is known by the bold words that it starts with, so that the rest can be reworded."""
    item = FIGURE.sub("…", item)
    before, *bold = item.split("**")
    return plain(opening_words(bold[0] if bold and not before else item)).rstrip(".:")
