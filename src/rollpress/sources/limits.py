"""How much a file may hold. Each limit is checked before the work that it bounds."""

from rollpress.model.problem import MistakeOnLine
from rollpress.regex import regex

MAX_ROWS = 10_000
MAX_COLUMNS = 100
# In one file.
MAX_TABLES = 1_000
MAX_LINES = 30_000
MAX_CELLS = 200_000
MAX_TAGS = 100_000
MAX_LINE_LENGTH = 100_000
# Spans, aliases and a spreadsheet's shared strings repeat text that the file holds only once.
MAX_CHARACTERS = 10_000_000
# Markdown takes quadratic time within one cell or paragraph.
MAX_PARAGRAPH_LENGTH = 20_000
MAX_PAGE_LENGTH = 2_500_000
# Titles, a header and footnotes, which are among a grid's lines but are not entries.
SPARE_ROWS = 20

SPLIT_IT = "split it into several"

# After an empty line, or at a list's item or a table's row.
_PARAGRAPH_START = regex(r"(?<=\n)\n|\n(?=[ \t]*+(?:\n|\||[-*+] |\d+[.)] ))")


def check_lines(text: str) -> None:
    if text.count("\n") > MAX_LINES:
        raise MistakeOnLine(
            None, f"the file has over {MAX_LINES:,} lines", SPLIT_IT, code="over-limit"
        )
    for number, line in enumerate(text.split("\n"), 1):
        if len(line) > MAX_LINE_LENGTH:
            message = f"this line has over {MAX_LINE_LENGTH:,} characters"
            raise MistakeOnLine(
                number, message, "give each entry a line of its own", code="over-limit"
            )


def check_tags(text: str) -> None:
    if text.count("<") - text.count("</") > MAX_TAGS:
        raise MistakeOnLine(
            None, f"the file has over {MAX_TAGS:,} HTML tags", SPLIT_IT, code="over-limit"
        )


def check_rows(count: int, line: int | None, spare: int = SPARE_ROWS) -> None:
    if count > MAX_ROWS + spare:
        raise MistakeOnLine(
            line, f"a table can have at most {MAX_ROWS:,} entries", SPLIT_IT, code="over-limit"
        )


def check_columns(count: int, line: int | None) -> None:
    if count > MAX_COLUMNS:
        message = f"a table can have at most {MAX_COLUMNS} columns"
        raise MistakeOnLine(line, message, "put each entry in a row", code="over-limit")


def check_tables(count: int, line: int | None) -> None:
    if count > MAX_TABLES:
        raise MistakeOnLine(
            line, f"a file can have at most {MAX_TABLES:,} tables", SPLIT_IT, code="over-limit"
        )


def check_cells(count: int, line: int | None) -> None:
    if count > MAX_CELLS:
        raise MistakeOnLine(
            line, f"a file can have at most {MAX_CELLS:,} cells", SPLIT_IT, code="over-limit"
        )


def check_length(text: str, what: str, line: int | None) -> None:
    if len(text) > MAX_PARAGRAPH_LENGTH:
        message = f"{what} can have at most {MAX_PARAGRAPH_LENGTH:,} characters"
        raise MistakeOnLine(line, message, f"shorten it, or {SPLIT_IT}", code="over-limit")


def check_page(text: str, first_line: int) -> None:
    if len(text) > MAX_PAGE_LENGTH:
        message = f"a page can have at most {MAX_PAGE_LENGTH:,} characters"
        raise MistakeOnLine(None, message, SPLIT_IT, code="over-limit")
    for paragraph in _PARAGRAPH_START.split(text):
        check_length(paragraph, "a paragraph", first_line)
        first_line += paragraph.count("\n") + 1
