"""What each page's running heads say."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from rollpress.book.book import Book, PageSection
from rollpress.model.document import Heading, Inset, walk
from rollpress.model.inlines import text_of
from rollpress.pdf.composer.items import PageItem
from rollpress.pdf.composer.placing import Page
from rollpress.text.words import say


def running_heads(pages: Sequence[Page], book: Book) -> Iterator[dict[str, str]]:
    """Yields each page's named strings: `chapter`, `section`, and any of the author's own.

    They name what stands at the top of the page, or else the first topic that begins on it, or
    else its first stat block.
    """
    now, in_table, names = {"chapter": book.title, "section": ""}, False, _stat_blocks(book)
    titles = {each.title for each in book.sections if isinstance(each, PageSection)}
    for page in pages:
        heads, numbers, first = None, [], now
        for place, item in enumerate(page.items):
            if heads is None and place and not page.items[place - 1].is_heading:
                heads = dict(first)
            if not place and in_table and not item.openings and not item.is_heading:
                heads = now | {"section": say("{title}, continued", title=now["section"])}
            first, now = now | _changes(item, only_first=True), now | _changes(item)
            in_table = item.openings[-1].is_table if item.openings else in_table
            numbers += [text for name, text in item.strip.strings if name == "range"]
            if heads and not heads["section"] and heads["chapter"] == now["chapter"]:
                heads["section"] = first["section"]
        heads = heads or dict(first)
        if heads["section"] in titles or not heads["section"]:
            own = takewhile(lambda item: not item.openings, page.items[1:])
            nodes = (name for item in (*page.items[:1], *own) for name, *_ in item.strip.nodes)
            if name := next((names[node] for node in nodes if node in names), ""):
                heads |= {"chapter": heads["section"] or heads["chapter"], "section": name}
        if numbers:
            heads["section"] = "–".join(dict.fromkeys((numbers[0], numbers[-1])))
        yield {name: text for name, text in heads.items() if name != "range"}


def _stat_blocks(book: Book) -> dict[str, str]:
    """Returns the name of each stat block and record, by its node."""
    pages = (section for section in book.sections if isinstance(section, PageSection))
    boxes = (each for page in pages for each in walk(page.flow) if isinstance(each, Inset))
    return {
        box.id: text_of(box.title)
        or next((e.text for e in walk(box.flow) if isinstance(e, Heading)), "")
        for box in boxes
        if {"statblock", "record"} & set(box.classes)
    }


def _changes(item: PageItem, only_first: bool = False) -> dict[str, str]:
    """With `only_first`, the second of two sections that stand side by side is left out."""
    changes: dict[str, str] = {}
    for before, opening in zip([None, *item.openings], item.openings, strict=False):
        if only_first and before and opening.level <= before.level and before.topic:
            break
        named = {"chapter": opening.chapter, "section": opening.topic}
        changes |= {name: text for name, text in named.items() if text is not None}
    return changes | dict(item.strip.strings)
