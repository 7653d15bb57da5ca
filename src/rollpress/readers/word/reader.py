"""A Word file to the tree."""

import io
import re
from collections import Counter
from collections.abc import Mapping
from itertools import takewhile
from xml.etree.ElementTree import ParseError
from xml.parsers.expat import ExpatError
from zipfile import BadZipFile, ZipFile
from zlib import error as zlib_error

from rollpress.immutable import immutable
from rollpress.model.document import Flow
from rollpress.model.inlines import text_of
from rollpress.model.problem import Mistake, Report
from rollpress.readers.footnotes import with_notes_numbered
from rollpress.readers.word.blocks import flow_of, without_front_pages
from rollpress.readers.word.body import read_parts
from rollpress.readers.word.fields import link_to_bookmarks
from rollpress.readers.word.files import SAVE_AS_DOCX
from rollpress.readers.word.habits import draw_blanks, find_headings, find_title_page
from rollpress.readers.word.lines import Line, Part, lines_of, words_of
from rollpress.readers.word.package import NOTHING, WordPackage, child
from rollpress.readers.word.preparing import Preparer
from rollpress.sources.limits import MAX_PAGE_LENGTH, SPLIT_IT, check_length

# The container of Word 97, in which later versions also wrap a file that has a password.
_OLD_CONTAINER = b"\xd0\xcf\x11\xe0"
# Zips, XML and mammoth have no one kind of error for a damaged file.
_DAMAGE = (BadZipFile, ParseError, ExpatError, zlib_error, EOFError, OSError)
_NONSENSE = (RuntimeError, LookupError, ValueError, TypeError)
MOST_QUOTED_WORDS = 8


@immutable
class WordDocument:
    flow: Flow
    # The `title`; and for a book of one file, its `subtitle`, `author`, `language` and `index`.
    about: dict[str, str]
    # How to find each paragraph or row in Word, by its number.
    places: dict[int, str]


def read_word(data: bytes, report: Report, styles: Mapping[str, str] | None) -> WordDocument:
    """Returns the tree, with spans and no ids. Raises Mistake.

    `styles` are those of zine.yaml, and None for a file that is a book by itself.
    """
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            package = WordPackage(archive)
            document = package.xml(package.main)
            if (body := child(document, "body")) is NOTHING:
                raise Mistake("this is not a Word document", SAVE_AS_DOCX, code="unreadable-file")
            preparer = Preparer(package, body, styles or {}, report)
            parts = read_parts(package, document, preparer)
    except Mistake:
        raise
    except (*_DAMAGE, *_NONSENSE) as error:
        raise _unreadable(data) from error
    lines = list(lines_of(parts))
    text = _checked_text(lines)
    for line in lines:
        draw_blanks(line)
    find_headings(parts)
    if styles is None:
        find_title_page(parts)
    link_to_bookmarks(lines)
    places, about = _places(parts), {}
    # A title page: each of these that comes before the text.
    roles = ("title", "subtitle", "author") if styles is None else ("title",)
    for line in takewhile(lambda line: line.role in roles, (x for x in lines if not x.is_empty)):
        if line.role not in about:
            about[line.role] = text_of(words_of(line.runs, line.span))
            line.runs = line.runs if line.role == "title" else []
    if styles is None and (language := _language(preparer.languages, text)):
        about["language"] = language
    if styles is None and "INDEX" in preparer.listings:
        about["index"] = "true"
    flow = without_front_pages(flow_of(parts), about.get("title", ""))
    return WordDocument(with_notes_numbered(flow), about, places)


def _unreadable(data: bytes) -> Mistake:
    if not data.startswith(_OLD_CONTAINER):
        is_zip = data.startswith(b"PK") or not data
        fault = "this Word file is damaged" if is_zip else "this is not a Word document"
        hint = "save it again from Word, whose Open and Repair may mend it; or use an earlier copy"
        return Mistake(fault, hint if is_zip else SAVE_AS_DOCX, code="unreadable-file")
    if "Encrypt".encode("utf-16-le") in data:
        hint = "remove its password in Word, under File, Info, Protect Document, and save it"
        return Mistake("this Word file is encrypted", hint, code="encrypted-file")
    message = "this file is in the old format of Word (.doc)"
    return Mistake(message, SAVE_AS_DOCX, code="unsupported-format")


def _checked_text(lines: list[Line]) -> str:
    """Returns all the text. Raises Mistake if it is past a page's limits."""
    for line in lines:
        check_length(line.text, "a paragraph", line.span.line)
    if len(text := " ".join(line.text for line in lines)) > MAX_PAGE_LENGTH:
        message = f"a page can have at most {MAX_PAGE_LENGTH:,} characters"
        raise Mistake(message, SPLIT_IT, code="over-limit")
    return text


def _language(letters: Counter[str], text: str) -> str:
    """Returns nothing for English, which many write without telling Word."""
    language = max(letters, key=letters.__getitem__, default="")
    english = len(re.findall(r"(?i)\b(?:the|and|of|you|with)\b", text))
    is_known = re.fullmatch("[a-z]{2,3}(?:-[A-Z]{2})?", language) and text.count(" ") > 50
    is_english = language.startswith("en") or 50 * english > text.count(" ")
    return language if is_known and not is_english else ""


def _places(parts: list[Part]) -> dict[int, str]:
    words: dict[int, list[str]] = {}
    headings: dict[int, str] = {}
    for line in lines_of(parts):
        label = [line.mark.label] if line.mark and line.mark.label[:1].isalnum() else []
        words.setdefault(line.span.line or 0, []).extend([*label, *line.text.split()])
        if line.role in ("heading", "title") and line.text.strip():
            headings[line.span.line or 0] = " ".join([*label, *line.text.split()])
    places, heading, last = {}, "", ""
    for number in range(1, max((*words, *(part.span.line or 0 for part in parts), 0)) + 1):
        own = words.get(number, [])
        quote = " ".join(own[:MOST_QUOTED_WORDS]) + ("..." if len(own) > MOST_QUOTED_WORDS else "")
        heading = headings.get(number, heading)
        if number in headings:
            places[number] = f'at the heading "{heading}"'
        else:
            near = f'at "{quote}"' if quote else f'after "{last}"' if last else "at the start"
            places[number] = f'under "{heading}", {near}' if heading else near
        last = quote or last
    return places
