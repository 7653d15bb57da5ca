"""Fields: links, cross-references, index entries, and the lists that Word makes of a document."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from xml.etree.ElementTree import Element as Xml

from rollpress.immutable import immutable
from rollpress.model.inlines import Link
from rollpress.readers.word.lines import Line, Run, text_in
from rollpress.readers.word.package import W
from rollpress.regex import regex

# Their results hold Word's own page numbers.
_LEFT_OUT = ("TOC", "INDEX", "TOA", "PAGEREF")
_PAGE_WORDS = r"(?:pages?|pg\.?|pp?\.|seite|s\.|página|pág\.)"
_BEFORE_PAGE = regex(rf"(?i)(?<!\w){_PAGE_WORDS}\s*$")
# What stands between a cross-reference and its page: `“Crypt” on page `, `Crypt (see p. `.
_BETWEEN = regex(
    rf"(?i)(?P<quote>[”\"’»“]?)[\s,]*(?P<bracket>\(?)(?:(?:on|at|see|auf|à la|en la|na) )?"
    rf"{_PAGE_WORDS}?\s*"
)
_SEE = regex(
    r"(?i)^\s*(?:see|siehe|voir|véase|ver|vedi|zie|zob\.|см\.)\s+"
    r"(?:(?:also|auch|aussi|también|também|anche|ook)\s+)?"
)
MOST_NAMING_WORDS = 6


@dataclass
class WordField:
    code: str = ""
    # Its code is over, and its result has begun.
    shows: bool = False

    @property
    def words(self) -> list[str]:
        found = re.findall(r'["“]((?:\\.|[^"”\\])*)["”]|(\S+)', self.code)
        return [quoted or bare for quoted, bare in found] or [""]

    @property
    def kind(self) -> str:
        return "".join(self.code.split(maxsplit=1)[:1]).upper()

    @property
    def hides(self) -> bool:
        return not self.shows or self.kind in _LEFT_OUT

    @property
    def address(self) -> str:
        """Where its result leads, or nothing."""
        if self.kind not in ("REF", "HYPERLINK") or not (given := self.words[1:]):
            return ""
        if self.kind == "REF":
            return f"#{given[0]}"
        place = given[given.index("\\l") + 1 :][:1] if "\\l" in given else []
        return "#".join(["" if given[0].startswith("\\") else given[0], *place])

    @property
    def note(self) -> str | None:
        """The bookmark of the note whose number it shows. With `\\p` it says "above" too."""
        words = self.words if self.kind == "NOTEREF" else []
        return words[1] if words[1:] and "\\p" not in words else None

    @property
    def term(self) -> str:
        """The mark that it makes, as in `index monsters: eel` or `main eel`; or nothing."""
        if self.kind != "XE" or len(self.words) < 2:
            return ""
        # After a semicolon comes what it is sorted by.
        levels = re.split(r"(?<!\\):", re.split(r"(?<!\\);", self.words[1])[0])
        if "\\t" in self.words[:-1] and (text := self.words[self.words.index("\\t") + 1]):
            levels.append(f"see {_SEE.sub('', text)}")
        term = ": ".join(re.sub(r"\\(.)", r"\1", level).strip() for level in levels if level)
        return f"main {term}" if "\\b" in self.words else f"index {term}"


@immutable
class IndexEntry:
    term: str


def bookmarked_notes(body: Xml) -> Iterator[tuple[str, str]]:
    """Yields each bookmark that holds the call of a note, and that note's label."""
    open_now: dict[str | None, str] = {}
    for each in body.iter():
        id = each.get(W + "id")
        if each.tag == W + "bookmarkStart":
            open_now[id] = each.get(W + "name", "")
        elif each.tag == W + "bookmarkEnd":
            open_now.pop(id, None)
        elif each.tag in (W + "footnoteReference", W + "endnoteReference"):
            kind = each.tag.removeprefix(W).removesuffix("Reference")
            yield from ((name, f"{kind}:{id}") for name in open_now.values())
            open_now.clear()


def with_terms_marked(contents: Iterable[Run | IndexEntry]) -> list[Run]:
    """Returns the runs with the word before each entry marked, or else the first after it."""
    runs: list[Run] = []
    waiting: list[str] = []
    for each in contents:
        if isinstance(each, IndexEntry):
            waiting.append(each.term)
        else:
            runs.append(each)
        waiting = [term for term in waiting if not _mark_last_word(runs, term)]
    return runs


def link_to_bookmarks(lines: list[Line]) -> None:
    """Turns references to pages into links, and drops the bookmarks that only Word uses."""
    targets = {name: line for line in lines for name in line.names}
    notes = [run.content for line in lines for run in line.runs if isinstance(run.content, Line)]
    used = set()
    for line in (*lines, *notes):
        line.runs = _with_pages_as_links(line.runs, targets)
        used |= {_link(run)[1:] for run in line.runs}
    for line in lines:
        line.names = tuple(name for name in line.names if name in used or name[:1] != "_")


def _mark_last_word(runs: list[Run], term: str) -> bool:
    """Returns whether there was a word."""
    for place in reversed(range(len(runs))):
        text, marks = runs[place]
        if isinstance(text, str) and (word := re.search(r"(?<!\S)\S+\s*$", text)):
            links = sum(mark.startswith("link ") for mark in marks)
            marked = (*marks[:links], term, *marks[links:])
            runs[place : place + 1] = Run(text[: word.start()], marks), Run(word[0], marked)
            return True
    return False


def _with_pages_as_links(runs: list[Run], targets: Mapping[str, Line]) -> list[Run]:
    """Returns the runs with each PAGEREF, which is a link without words, put in our way.

    A printed link gains its page, so "Crypt on page 9" is "Crypt", and "page 9" is too.
    """
    done: list[Run] = []
    has_bracket = False
    for content, marks in runs:
        if has_bracket and isinstance(content, str) and content:
            content, has_bracket = content.removeprefix(")"), False
        if not isinstance(content, Link):
            done.append(Run(content, marks))
            continue
        start = len(done)
        while start and isinstance(done[start - 1].content, str) and not _link(done[start - 1]):
            start -= 1
        target = targets.get(content.address[1:])
        named = targets.get(_link(done[start - 1])[1:]) if start else None
        text = text_in(done[start:])
        if target and named is target and (between := _BETWEEN.fullmatch(text)):
            done[start:], has_bracket = [Run(between["quote"])], bool(between["bracket"])
            continue
        _drop_last(len(page[0]) if (page := _BEFORE_PAGE.search(text)) else 0, done)
        done.append(Run(_name_of(target), (f"link {content.address}", *marks)))
    return done


def _link(run: Run) -> str:
    return next((mark[5:] for mark in run.marks if mark.startswith("link ")), "")


def _drop_last(count: int, runs: list[Run]) -> None:
    while count > 0:
        text, marks = runs.pop()
        assert isinstance(text, str)
        runs += [Run(text[:-count], marks)] if len(text) > count else []
        count -= len(text)


def _name_of(target: Line | None) -> str:
    words = target.text.split() if target else ["?"]
    is_whole = len(words) <= MOST_NAMING_WORDS or (target and target.level)
    return " ".join(words) if is_whole else " ".join(words[:MOST_NAMING_WORDS]) + "…"
