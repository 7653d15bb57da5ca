"""A record as it prints: a stat block, a single line, or the author's own layout."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import field, replace
from functools import cache
from itertools import groupby, takewhile
from math import ceil
from typing import Self

from rollpress.book.names import as_quoted
from rollpress.book.quoting.figures import names_in, with_figures
from rollpress.book.quoting.sandbox import worded
from rollpress.immutable import immutable
from rollpress.model.document import (
    Element,
    Flow,
    Inset,
    Paragraph,
    Picture,
    all_reworded,
    inlines_of_flow,
    rebuilt,
)
from rollpress.model.inlines import (
    Braces,
    Break,
    Image,
    Inline,
    Link,
    Styled,
    Text,
    WikiLink,
    Words,
    rewritten,
    text_of,
)
from rollpress.model.problem import Mistake, Report, Span, Stopped, did_you_mean
from rollpress.model.records import Record, RecordList
from rollpress.regex import regex
from rollpress.text.markup import inlines_of
from rollpress.text.names import slug
from rollpress.text.plain import plain
from rollpress.text.quotation import curled
from rollpress.text.words import spoken_now

# In letters: a figure with digits, a cell of a strip, and a field that a single line takes.
FIGURE, IN_STRIP, IN_LINE = 20, 9, 48
# The letters of a word that may stand among figures.
ONE_WORD = 14
# How many figures a strip has.
FEWEST, MOST = 4, 7
# These columns say how to make cards.
FOR_CARDS = ("copies", "back")
_WIKI_LINK = regex(r"\[\[([^\[\]|]{1,300})\|?([^\[\]]*)\]\]")


@immutable
class RecordBox(Inset):
    part = "record"

    record: Record = field(kw_only=True)
    # False for one that nothing in the book prints or links to, which only the site has.
    on_paper: bool = field(default=True, kw_only=True)


@immutable
class RecordLine(Paragraph):
    record: Record = field(kw_only=True)

    @property
    def classes(self) -> str:
        return "run-in record-line"


@immutable
class FieldLine(Paragraph):
    """A labelled field, or a run of labelled figures."""

    is_figures: bool = False

    @property
    def classes(self) -> str:
        return "figures-line" if self.is_figures else "field"


@immutable
class FigureStrip(Element):
    """Figures side by side, each under its label."""

    part, is_text = "strip", True

    labels: tuple[str, ...]
    values: tuple[Words, ...]

    def phrases(self) -> tuple[Words, ...]:
        return self.values

    def saying(self, phrases: tuple[Words, ...]) -> Self:
        return replace(self, values=phrases)

    def texts(self) -> Iterable[str]:
        return (f"{a} {text_of(b)}" for a, b in zip(self.labels, self.values, strict=True))


class RecordSetter:
    """Sets the records of one list, so that each has a field in the same place as the others."""

    def __init__(self, records: RecordList, report: Report, across: int = MOST) -> None:
        """`across` is how many figures a strip has room for."""
        self.list, self.report, self.across = records, report, across
        unprinted = FOR_CARDS if records.has_cards else ()
        self.labels = [label for label in records.labels if label.lower() not in unprinted]
        self._typical = {label: _typical_length(label, records.records) for label in self.labels}
        self._longest = {
            label: max(
                (len(plain(each.fields.get(label, ""))) for each in records.records), default=0
            )
            for label in self.labels
        }
        self._figure_labels = {
            label
            for label, length in self._typical.items()
            if length <= IN_STRIP or (length <= FIGURE and _has_digits(label, records.records))
        }
        if self._figure_labels:  # A column of single words stands with them, and not above.
            self._figure_labels |= {x for x in self.labels if _is_of_words(x, records.records)}
        self._layout = cache(self._checked_layout)

    def box(self, record: Record) -> RecordBox:
        """Raises Stopped, for a fault in the author's layout."""
        if self.list.layout is not None:
            return RecordBox(("record",), (), self._laid_out(record), record=record)
        fields = self._fields(record)
        figures = {label: words for label, words in fields.items() if self._is_figure(label, words)}
        lines = [_field_line(*each) for each in fields.items() if each[0] not in figures]
        # A few words before the first figure, such as what kind of thing it is, stay there.
        top = len([*takewhile(lambda x: x not in figures and self._typical[x] <= IN_LINE, fields)])
        body = (*lines[:top], *self._figures(figures), *lines[top:])
        flow = (*_pictures(record, ("right",)), *body, *as_quoted(record.text))
        return RecordBox(("statblock", "record"), (Text(record.name),), flow, record=record)

    def line(self, record: Record, linked: bool = True) -> Words:
        """Returns its name, its figures, and those of its fields that are a few words."""
        name: Words = (Styled("strong", (Text(record.name),)),)
        pieces: list[Inline] = [Link(record.address, name)] if linked else [*name]
        brief = [each for each in self._fields(record).items() if self._typical[each[0]] <= IN_LINE]
        for place, (label, words) in enumerate(brief):
            pieces += [Text("\xa0· " if place else ": "), Text(f"{label}\xa0")]
            pieces += rewritten(words, _unlinked)
        return tuple(pieces)

    def values(self, record: Record) -> dict[str, object]:
        """Returns what braces can quote, by `field_key`. A field that it lacks is empty."""
        values: dict[str, object] = {
            field_key(label): worded(words_of(record.fields.get(label, ""), record))
            for label in self.list.labels
        }
        name = worded((Text(record.name),))
        names = dict.fromkeys(map(field_key, filter(None, ("name", self.list.heading))), name)
        if record.picture:
            image = Image(record.picture, record.name, span=_span(record))
            values[field_key(self.list.picture_label)] = worded((image,))
        return names | values

    def _fields(self, record: Record) -> dict[str, Words]:
        written = (label for label in self.labels if label in record.fields)
        fields = {label: words_of(record.fields[label], record) for label in written}
        return {label: words for label, words in fields.items() if words}

    def _is_figure(self, label: str, words: Words) -> bool:
        return label in self._figure_labels and len(text_of(words)) <= 2 * FIGURE

    def _figures(self, figures: dict[str, Words]) -> Iterator[Element]:
        """A few small figures make one strip. Of many, only a run such as STR to CHA does."""

        def is_small(label: str) -> bool:
            return max(len(label), self._longest[label]) <= IN_STRIP

        is_few = sum(map(is_small, figures)) <= self.across
        line: list[str] = []

        def run_in(labels: Sequence[str]) -> Iterator[FieldLine]:
            """One alone is a field like any other, as it is in a record where it is longer."""
            words = [
                w for x in labels for w in (Text(" \u2002"), *_labelled(x, figures[x], "\xa0"))
            ]
            if labels:
                yield FieldLine(tuple(words[1:]), is_figures=len(labels) > 1)

        for fits, run in groupby(
            figures, lambda label: is_small(label) and (is_few or _is_ability(label))
        ):
            labels = list(run)
            if not fits or len(labels) < FEWEST:
                line += labels
                continue
            yield from run_in(line)
            line, across = [], ceil(len(labels) / ceil(len(labels) / self.across))
            for start in range(0, len(labels), across):
                row = labels[start : start + across]
                yield FigureStrip(tuple(row), tuple(figures[label] for label in row))
        yield from run_in(line)

    def _checked_layout(self) -> dict[str, str]:
        """Returns the `field_key` of each name in the layout's braces. Raises Stopped."""
        known = {field_key(each): each for each in ("name", self.list.heading, *self.list.labels)}
        known = {"text": "text"} | known
        known.pop("", None)
        keys, own = {}, {"field"}
        for tag in inlines_of_flow(self.list.layout or ()):
            if not isinstance(tag, Braces):
                continue
            own |= set(re.findall(r"\A\{%[-+]?\s*set\s+(\w+)", tag.source))
            inside = re.sub(r"\A\{(?:\{|%[-+]?\s*\w+)", "", tag.source)
            asked = re.findall(r"""field\(\s*["']([^"']*)""", inside)
            for name in (*(name for name, _ in names_in(inside) if name not in own), *asked):
                if field_key(name) not in known:
                    mistake = no_field(self.list.title, name, known)
                    raise Stopped(mistake.at(tag.span.file, tag.span))
                keys[name] = field_key(name)
        return keys

    def _laid_out(self, record: Record) -> Flow:
        keys = self._layout()
        known = {"text": worded(tuple(_run_together(as_quoted(record.text))))} | self.values(record)

        def blocks(element: Element) -> Flow:
            """A note's text or a picture that has a paragraph to itself stays blocks."""
            tag = element.words[0] if isinstance(element, Paragraph) else None
            if not isinstance(tag, Braces) or len(element.phrases()[0]) > 1:
                return (element,)
            key = keys.get(tag.source.strip("{} "))
            if key == "text" and record.text:
                return as_quoted(record.text)
            is_picture = record.picture and key == field_key(self.list.picture_label)
            return _pictures(record, ()) if is_picture else (element,)

        values = {name: known[key] for name, key in keys.items()}
        values["field"] = lambda name: known.get(field_key(str(name)), "")
        return with_figures(rebuilt(self.list.layout or (), blocks), values, self.report)


def ready_for_cards(box: RecordBox) -> RecordBox:
    """Returns the box with its `[[names]]` as plain words, and its quotation marks curled."""
    marks = spoken_now().marks
    (done,) = all_reworded((box,), lambda words: curled(rewritten(words, _unlinked), marks))
    assert isinstance(done, RecordBox)
    return done


def field_key(label: str) -> str:
    """Returns what a field is asked for by: `Hit_points` and "hit points" are the same."""
    return slug(label.replace("_", " ")) or label.strip()


def no_field(owner: str, name: str, known: dict[str, str]) -> Mistake:
    """`known` has each label by its `field_key`."""
    hint = did_you_mean(field_key(name), known)
    hint = re.sub(r"[\w-]+(?=`|,|$)", lambda key: known.get(key[0], key[0]), hint)
    return Mistake(f"{owner} has no field `{name}`", hint, code="unknown-field")


def words_of(value: str, record: Record) -> Words:
    """Returns a field's words. It can have emphasis and links, but braces in it are only text."""
    span = _span(record)

    def linked(inline: Inline) -> Iterator[Inline]:
        if not isinstance(inline, Text):
            yield replace(inline, span=span)
            return
        pieces = _WIKI_LINK.split(inline.text)
        for place in range(0, len(pieces), 3):
            yield from [Text(pieces[place])] if pieces[place] else []
            if pieces[place + 1 :]:
                yield WikiLink(pieces[place + 1], pieces[place + 2], span=span)

    return rewritten(inlines_of(value), linked)


def _unlinked(inline: Inline) -> Words:
    return (Text(inline.shown) if isinstance(inline, WikiLink) else inline,)


def _span(record: Record) -> Span:
    return Span(record.file, record.line)


def _typical_length(label: str, records: Sequence[Record]) -> int:
    """Returns the length that three in four of a column's values do not pass."""
    lengths = sorted(len(each.fields[label]) for each in records if label in each.fields)
    return lengths[3 * len(lengths) // 4] if lengths else 0


def _has_digits(label: str, records: Sequence[Record]) -> bool:
    """Whether at least half of a column's values have one."""
    found = [bool(re.search(r"\d", each.fields[label])) for each in records if label in each.fields]
    return 2 * sum(found) >= len(found)


def _is_of_words(label: str, records: Sequence[Record]) -> bool:
    """Whether each of a column's values is one short word."""
    values = (each.fields[label] for each in records if label in each.fields)
    return all(value.isalpha() and len(value) <= ONE_WORD for value in values)


def _is_ability(label: str) -> bool:
    return len(label) == 3 and label.isupper()


def _labelled(label: str, words: Words, space: str = " ") -> Words:
    return Styled("strong", (Text(label),)), Text(space), *words


def _field_line(label: str, words: Words) -> FieldLine:
    """A field of several lines begins below its label."""
    if any(isinstance(each, Break) for each in words):
        return FieldLine((Styled("strong", (Text(label),)), Break(), *words))
    return FieldLine(_labelled(label, words))


def _pictures(record: Record, classes: tuple[str, ...]) -> Flow:
    picture = Picture(record.picture, record.name, classes=classes, span=_span(record))
    return (picture,) if record.picture else ()


def _run_together(flow: Flow) -> Iterator[Inline]:
    for place, element in enumerate(each for each in flow if isinstance(each, Paragraph)):
        yield from (Text(" "), *element.words) if place else element.words
