"""Make the index of a book: gather each term's places, and put the terms in order."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby

from rollpress.book.book import Book, Chapter, ContentsLine, PageSection
from rollpress.book.index.ordering import Alphabet
from rollpress.book.index.section import (
    CrossReference,
    IndexLetter,
    IndexLine,
    IndexSection,
    SitePlace,
)
from rollpress.book.index.terms import (
    IndexMark,
    Term,
    TermFinder,
    key_of,
    mark_from,
    place_of,
    tokens_of,
)
from rollpress.book.manuscript import callout_title
from rollpress.book.outline import LONG_LIST
from rollpress.book.parts import Embed
from rollpress.book.record_boxes import RecordBox, RecordLine
from rollpress.book.tabulation import Tabulation
from rollpress.immutable import immutable
from rollpress.model.document import Element, Heading, Inset, walk
from rollpress.model.inlines import Words, text_of
from rollpress.model.problem import Problem, Span, did_you_mean, quoted
from rollpress.model.project import SETTINGS_FILE, Project
from rollpress.model.script import in_print
from rollpress.model.section import Section
from rollpress.readers.short import blocks
from rollpress.tables.layout.section import TableSection
from rollpress.text.markup import inlines_of
from rollpress.text.quotation import curled_text
from rollpress.text.words import say, spoken_now

MOST_ENTRIES, MOST_LEVELS, LONGEST_TERM = 20_000, 3, 200
PLURAL_IN_S = ("en", "es", "fr", "pt")


def with_index(book: Book, project: Project, complete: bool) -> tuple[Book, list[Problem]]:
    """`complete` is false if a file was left out, so that a term may seem to have no place."""
    gathered = _Gatherer(book, project)
    letters = gathered.letters(Alphabet(book.language))
    problems = [each for each in gathered.problems if complete or each.severity == "error"]
    if not letters:
        return book, problems
    id = "book-index" if any(section.id == "index" for section in book.sections) else "index"
    index = IndexSection(id, say("Index"), SETTINGS_FILE, letters, gathered.finder)
    chapters = (*book.chapters, Chapter(0, "", (index,)))
    contents = (*book.contents, ContentsLine(index, None, 0))
    return replace(book, chapters=chapters, contents=contents), problems


@dataclass
class _Entry:
    title: str
    # Each name in the page map, and whether it is a main place.
    places: dict[str, bool] = field(default_factory=dict)
    links: dict[tuple[str, str], SitePlace] = field(default_factory=dict)
    # The entries that it sends the reader to, and where each was asked for.
    see: dict[Term, Span] = field(default_factory=dict)
    under: dict[str, "_Entry"] = field(default_factory=dict)
    is_target: bool = False
    # It is a record, or has a mark that says which place is the main one.
    has_own_main: bool = False

    @property
    def is_empty(self) -> bool:
        return not (self.places or self.see) and all(e.is_empty for e in self.under.values())


@immutable
class _Titled:
    """A table or a box. `topic` is the heading or the page that it stands in."""

    title: str
    topic: str
    places: tuple[str, ...]
    link: SitePlace
    is_table: bool


class _Gatherer:
    def __init__(self, book: Book, project: Project) -> None:
        self.problems: list[Problem] = []
        self._root, self._size = _Entry(""), 0
        self._in_records: set[str] = set()
        self._titled: list[_Titled] = []
        self._headings: list[tuple[Heading | None, SitePlace]] = []
        # The headings directly under each page and heading.
        self._siblings: dict[str, list[tuple[Heading, SitePlace]]] = defaultdict(list)
        pages = [each for each in book.sections if isinstance(each, PageSection)]
        self._heading_uses = Counter(each.text for page in pages for each in page.headings)
        self._setting = book.settings_span("index")
        records = [record for each in project.records for record in each.records]
        for record in records:
            self._entry((curled_text(record.name, spoken_now().marks),)).has_own_main = True
            for alias in record.aliases:
                self._add(
                    IndexMark((alias,), see=(record.name,)), None, Span(record.file, record.line)
                )
        listed = {
            mark: replace(self._setting, line=project.settings_lines.get(("index", place)))
            for place, mark in _listed(project)
        }
        for mark, span in listed.items():
            self._add(mark, None, span)
        sought = [mark.term for mark in listed if not mark.see or mark.also]
        self.finder = TermFinder(sought, {each.address: (each.name,) for each in records})
        for section in (each for each in book.sections if not each.embedded):
            self._read(section)
        self._add_titled()
        self._add_long_lists(book)
        self._add_headings(sought if book.language[:2] in PLURAL_IN_S else ())
        for mark, span in listed.items():
            if not mark.see and _fits(mark.term) and self._entry(mark.term).is_empty:
                message = f"the book never mentions {quoted(mark.term[-1])}, so the index omits it"
                hint = "whole words are sought: check its spelling, or list its plural"
                self.problems.append(span.problem("warning", message, hint, code="unused-term"))

    def _entry(self, term: Term) -> _Entry:
        entry = self._root
        for key, title in zip(key_of(term), term, strict=True):
            self._size += key not in entry.under
            entry = entry.under.get(key) or entry.under.setdefault(key, _Entry(title))
        return entry

    def _add(self, mark: IndexMark, link: SitePlace | None, span: Span) -> None:
        if not _fits(mark.term):
            message = f"{quoted(': '.join(mark.term))} is too long for the index"
            hint = f"an entry has at most {MOST_LEVELS} levels, each of {LONGEST_TERM} characters"
            self.problems.append(span.problem("error", message, hint, code="too-large"))
        elif mark.see:
            self._entry(mark.term).see.setdefault(mark.see, span)
        elif link:
            self._entry(mark.term).has_own_main |= mark.is_main
            names = [place_of(mark.term, mark.is_main)]
            self._place(mark.term, names, replace(link, is_main=mark.is_main))
        else:
            self._entry(mark.term)

    def _place(self, term: Term, names: Iterable[str], link: SitePlace) -> None:
        entry, key = self._entry(term), (link.section.anchor, link.title)
        entry.places |= {n: link.is_main or entry.places.get(n, False) for n in filter(None, names)}
        if key not in entry.links or link.is_main > entry.links[key].is_main:
            entry.links[key] = link

    def _read(self, section: Section) -> None:
        here = SitePlace(section, "", section.title, False)
        self._headings.append((None, here))
        if not isinstance(section, PageSection):
            self._read_other(section, f"all:{section.anchor}", "", here)
            return
        self._read_title(section, here)
        above: list[Heading] = []
        for element in walk(section.flow):
            if (heading := element.heading) and heading.depth:
                above = [*(each for each in above if each.level < heading.level), heading]
                names = [section.title, *(each.text for each in above if self._names_a_place(each))]
                here = SitePlace(section, heading.anchor, names[-1], False)
                self._headings.append((heading, here))
                parent = above[-2].id if above[1:] else section.anchor
                self._siblings[parent].append((heading, here))
                if "index" in heading.classes:
                    self._place((heading.text,), [heading.id], replace(here, is_main=True))
            topics = [section.title, *(each.text for each in above if each is not heading)]
            self._read_element(element, topics[-1], here)

    def _names_a_place(self, heading: Heading) -> bool:
        """One that many pages have, such as "Starting gear", does not; nor does a question."""
        return self._heading_uses[heading.text] == 1 and "?" not in heading.text

    def _read_element(self, element: Element, topic: str, here: SitePlace) -> None:
        own = replace(here, anchor=element.anchor or here.anchor, is_main=True)
        if isinstance(element, RecordBox | RecordLine):
            is_main = element.anchor == element.record.anchor
            self._in_records.update(each.id for each in walk((element,)))
            self._place((element.record.name,), [element.id], replace(own, is_main=is_main))
        elif element.id in self._in_records:
            pass
        elif isinstance(element, Embed):
            self._read_other(element.section, element.id, topic, here)
        elif isinstance(element, Tabulation) and element.title:
            self._titled.append(_Titled(element.title.text, topic, (element.id,), own, True))
        elif isinstance(element, Inset) and (title := _own_title(element)):
            self._titled.append(_Titled(title, topic, (element.id,), own, False))
        for words in element.phrases():
            self._read_words(words, here, element.span)

    def _read_other(self, section: Section, extent: str, topic: str, here: SitePlace) -> None:
        """A table, a sheet or an article, whose texts are Markdown."""
        self._read_title(section, here, extent if section.copy else "")
        texts = [each for text in section.texts() for each in walk(blocks(text))]
        phrases = [words for each in texts for words in each.phrases()]
        if isinstance(section, TableSection):
            cells = (in_print(cell) for entry in section.scripts for cell in entry)
            phrases += map(inlines_of, (*section.table.columns, *cells))
        if section.kind in ("table", "mechanic"):
            if section.copy:
                self._place((section.title,), [extent], here)
            else:
                link = replace(here, is_main=True)
                self._titled.append(
                    _Titled(section.title, topic, (section.anchor, extent), link, True)
                )
        for words in phrases:
            self._read_words(words, here, Span(section.file))

    def _read_title(self, section: Section, here: SitePlace, name: str = "") -> None:
        if not (section.embedded and section.in_prose):
            for term, _, _ in self.finder.in_text(section.title):
                self._place(term, [name or section.anchor], here)

    def _read_words(self, words: Words, here: SitePlace, span: Span) -> None:
        for mark in self.finder.marks(words):
            self._add(mark, here, span)

    def _add_titled(self) -> None:
        """Tables of one title are told apart by their topics. A question is under its topic."""
        uses = Counter(tokens_of(each.title) for each in self._titled)
        for each in self._titled:
            title = curled_text(each.title.rstrip(": "), spoken_now().marks)
            is_alone = uses[tokens_of(each.title)] == 1
            has_topic = each.is_table and tokens_of(each.topic) not in ((), tokens_of(title))
            if has_topic and "?" in title:
                self._place((each.topic, title), each.places, each.link)
            elif title:
                term = (title, each.topic) if has_topic and not is_alone else (title,)
                self._place(
                    term, each.places, replace(each.link, is_main=is_alone or each.is_table)
                )

    def _add_long_lists(self, book: Book) -> None:
        """Headings that are too many for the contents, as a bestiary's are, go in the index."""
        listed = {line.heading.id for line in book.contents if line.heading}
        for headings in (each for each in self._siblings.values() if len(each) > LONG_LIST):
            for heading, link in headings:
                if heading.id not in listed and _fits((heading.text,)):
                    self._place((heading.text,), [heading.id], replace(link, is_main=True))

    def _add_headings(self, singulars: Iterable[Term]) -> None:
        """Unless the author chose an entry's main place, a heading that says the same is one.

        For `singulars`, so is a heading that is their plural, and has no entry of its own.
        """
        found: dict[str, list[tuple[int, str, SitePlace]]] = {}
        for heading, link in self._headings:
            place = (heading.level, heading.id) if heading else (1, link.section.anchor)
            found.setdefault(key_of((heading.text if heading else link.title,))[0], []).append(
                (*place, link)
            )
        for key in (key_of(term)[0] for term in singulars if not term[1:]):
            for plural in (f"{key}s", f"{key}es"):
                if plural in found and plural not in self._root.under:
                    found.setdefault(key, found[plural])
        for key, entry in self._root.under.items():
            if key in found and not entry.has_own_main and not entry.is_empty:
                top = min(level for level, _, _ in found[key])
                highest = [each for each in found[key] if each[0] == top]
                for _, name, link in highest if len(highest) <= 2 else ():
                    self._place((entry.title,), [name], replace(link, is_main=True))

    def letters(self, alphabet: Alphabet) -> tuple[IndexLetter, ...]:
        if self._size > MOST_ENTRIES or self._root.is_empty:
            self.problems.append(self._wrong_size())
            return ()
        self._check_references(self._root)
        lines = self._lines(self._root, (), alphabet)
        letters: dict[str, list[IndexLine]] = {}
        for letter, run in groupby(lines, lambda line: alphabet.letter_of(line.title)):
            letters.setdefault(letter, []).extend(run)
        return tuple(IndexLetter(letter, tuple(under)) for letter, under in letters.items())

    def _wrong_size(self) -> Problem:
        if self._root.is_empty:
            hint = "list words, as in `index: [Armour]`, or mark one: `[armour]{.index}`"
            message = "there is nothing to put in the index"
            return self._setting.problem("warning", message, hint, code="empty-index")
        message = f"the index would have {self._size:,} entries; the limit is {MOST_ENTRIES:,}"
        return self._setting.problem("error", message, "split the book", code="too-large")

    def _find(self, term: Term) -> _Entry | None:
        entry: _Entry | None = self._root
        for key in key_of(term):
            entry = entry and entry.under.get(key)
        if not entry and term[1:]:  # A title may have a colon of its own.
            return self._find((": ".join(term),))
        return entry if entry and not entry.is_empty else None

    def _check_references(self, entry: _Entry) -> None:
        for term, span in list(entry.see.items()):
            if (target := self._find(term)) and target is not entry:
                target.is_target = True
                continue
            del entry.see[term]
            if not target:
                written = ": ".join(term)
                message = f"the index cannot say to see {quoted(written)}: it has no such entry"
                known = [each.title for each in self._root.under.values() if not each.is_empty]
                hint = did_you_mean(written, known)
                self.problems.append(span.problem("warning", message, hint, code="unknown-term"))
        for each in entry.under.values():
            self._check_references(each)

    def _lines(self, above: _Entry, term: Term, alphabet: Alphabet) -> tuple[IndexLine, ...]:
        entries = (each for each in above.under.values() if not each.is_empty)
        return tuple(
            IndexLine(
                title=each.title,
                anchor=_anchor((*term, each.title)),
                places=tuple(each.places),
                main_places=tuple(name for name, is_main in each.places.items() if is_main),
                links=tuple(sorted(each.links.values(), key=lambda link: not link.is_main)),
                see=tuple(map(self._reference, each.see)),
                under=self._lines(each, (*term, each.title), alphabet),
                is_target=each.is_target,
            )
            for each in sorted(entries, key=lambda entry: alphabet.sort_key(entry.title))
        )

    def _reference(self, term: Term) -> CrossReference:
        whole = (": ".join(term),)
        return CrossReference(whole[0], _anchor(whole if self._find(whole) else term))


def _fits(term: Term) -> bool:
    return len(term) <= MOST_LEVELS and max(map(len, term)) <= LONGEST_TERM


def _anchor(term: Term) -> str:
    return place_of(term).replace("term:", "entry-")


def _listed(project: Project) -> Iterator[tuple[int, IndexMark]]:
    """Yields the terms of zine.yaml, each with its place in the list."""
    asked = project.settings.index
    for place, item in enumerate(() if isinstance(asked, bool) else asked):
        texts = [item] if isinstance(item, str) else [f"{a}: {b}" for a in item for b in item[a]]
        yield from ((place, mark) for mark in map(mark_from, texts) if mark.term)


def _own_title(box: Inset) -> str:
    """Returns its title, unless that only says what kind of box it is, as "Note" does."""
    title = text_of(box.title)
    return "" if any(title == callout_title(kind.title()) for kind in box.classes) else title
