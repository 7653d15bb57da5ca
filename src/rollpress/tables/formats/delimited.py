"""CSV and TSV, with any common separator."""

import csv
import io
import re
from collections import Counter
from itertools import islice, takewhile

from rollpress.model.problem import MistakeOnLine, Report, quoted
from rollpress.regex import regex
from rollpress.tables.draft import Context, RawRow, RawTable
from rollpress.tables.inference.columns import runs_on
from rollpress.tables.inference.headings import names_index, names_weight

# Of those that fit equally well the first wins: in `1,5;Pie` the comma is a decimal one.
SEPARATORS = "\t;|,"
LINES_SAMPLED = 200
# Or an empty line. Not the headings `#,Name` and `# of foes,Foe`, nor the entry `#1 fan`.
_COMMENT = regex(
    r"\s*$|#+ ?[^\W\d][\w ]{0,30}: |#+ (?!of |[,;|\t\d])(?>(?:[^,;|\t]|[,;] )*)[,;|\t]*+$"
    r"|(?i:(?:// ?)?(?:export|generat|download)ed(?::| on| at)? \d[\d/.:TZ -]{7,})[,;|\t]*+$"
)
# A separator in `[[tide, +d4]]` or `{bold|meek}` parts no cells, so a noncharacter replaces it.
_ROLLED = regex(r'\[\[[^\[\]\n\t"]*\]\]|\{(?>(?:[^{}\n\t"]|\{[^{}\n\t"]*\})*)\}')
_MASK, _UNMASK = (
    str.maketrans(";|,", "\ufdd5\ufdd6\ufdd7"),
    str.maketrans("\ufdd5\ufdd6\ufdd7", ";|,"),
)


def _masked(text: str) -> str:
    return _ROLLED.sub(lambda found: found[0].translate(_MASK), text)


def without_comments(text: str, report: Report) -> str:
    """Returns CSV with the `# Exported: ...` lines above and below its rows left empty."""
    lines = text.split("\n")
    for places in (range(len(lines)), reversed(range(len(lines)))):
        for place in takewhile(lambda p: _COMMENT.match(lines[p]), places):
            if words := lines[place].strip():
                message = f"{quoted(words)} is read as a comment, and left out"
                hint = "if it is a part of the table, put its first cell in quotes"
                report.note(place + 1, message, hint, code="comment-assumed")
                lines[place] = ""
    return "\n".join(lines)


def read_delimited(text: str, separators: str = SEPARATORS) -> RawTable:
    first_line, is_masked, text = 1, bool(_ROLLED.search(text)), _masked(text)
    if declared := re.match(r'"?sep=(.)"?.*\n', text, re.IGNORECASE):
        separators, text, first_line = declared[1], text[declared.end() :], 2
    separator = max(separators, key=lambda separator: _fit(text, separator))
    one_column = not _fit(text, separator)
    if one_column and len(separators) > 1:
        separator = ","
    # Text between tabs is not quoted, so there a quotation mark may just begin some speech.
    strict = separator != "\t"
    try:
        lines = _split(text, separator, first_line, True, one_column)
    except MistakeOnLine:
        if strict and not one_column:
            raise
        lines = _split(text, separator, first_line, False, one_column)
    if one_column:
        # The few separators in a single column belong to its text.
        lines = [
            RawRow((separator.join(line.cells).strip(separator),), line.number) for line in lines
        ]
    if is_masked:
        lines = [RawRow(tuple(c.translate(_UNMASK) for c in r.cells), r.number) for r in lines]
    return RawTable(tuple(lines), Context(first_line))


def read_delimited_if_headed(text: str) -> RawTable | None:
    """CSV under another name, which shows itself by a column of rolls or weights."""
    typed, text = text, _masked(text)
    first = text.lstrip().partition("\n")[0]
    for separator in SEPARATORS:
        cells = [cell.strip('" ') for cell in first.split(separator)]
        if len(cells) < 2:
            continue
        below = [line.split(separator)[0] for line in text.split("\n") if line.strip()]
        named = any(names_index(cell) or names_weight(cell) for cell in cells)
        # "3,Wolves", but not "1,000 gp" or "1,3 Rats".
        counted = not re.search(rf"(?m)^(?![-–\d]++{re.escape(separator)} ?[^\d\s]| *+$)", text)
        rolls = runs_on(below) and not re.match(r"\d+,\d{3}\b", first)
        if counted or (_fit(text, separator) >= 2 and (named or rolls)):
            return read_delimited(typed, separator)
    return _aligned(typed)


def _aligned(text: str) -> RawTable | None:
    """Three or more columns set apart by runs of spaces, under a die."""
    if "  " not in text:
        return None
    lines = [
        RawRow(tuple(re.split(r" {2,}", line.strip())), number)
        for number, line in enumerate(text.split("\n"), 1)
        if line.strip("-= ")
    ]
    widths = {len(line.cells) for line in lines}
    if len(lines) < 2 or len(widths) > 1 or min(widths) < 3 or not names_index(lines[0].cells[0]):
        return None
    return RawTable(tuple(lines), Context(lines[0].number))


def _split(text: str, separator: str, first_line: int, quotes: bool, spaces: bool) -> list[RawRow]:
    reader = csv.reader(
        io.StringIO(re.sub(rf'" +(?={re.escape(separator)}|$)', '"', text, flags=re.MULTILINE)),
        delimiter=separator,
        quoting=csv.QUOTE_MINIMAL if quotes else csv.QUOTE_NONE,
        skipinitialspace=not spaces,
        strict=True,
    )
    lines = []
    number = first_line
    try:
        for cells in reader:
            lines.append(RawRow(tuple(cells), number))
            number = first_line + reader.line_num
    except csv.Error as error:
        if "limit" in str(error):
            raise MistakeOnLine(
                number, "a cell here is too long", 'look for a stray `"`', code="over-limit"
            ) from error
        raise MistakeOnLine(
            number,
            "a quotation mark in this row is not closed at the end of its cell",
            'put the whole cell in quotes, and double those inside it: """Halt!"" she says"',
            code="unclosed-quote",
        ) from error
    return lines


def _fit(text: str, separator: str) -> float:
    """How well a separator cuts the lines into equal numbers of cells; 0 if it cuts few of them."""
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    try:
        widths = [len(cells) for cells in islice(reader, LINES_SAMPLED) if "".join(cells).strip()]
    except csv.Error:
        return 0
    cut = [width for width in widths if width > 1]
    if 2 * len(cut) <= len(widths):
        return 0
    return (len(cut) + Counter(cut).most_common(1)[0][1]) / len(widths)
