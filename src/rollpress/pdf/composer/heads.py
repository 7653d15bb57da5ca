"""What each page's running heads say."""

from collections.abc import Iterator, Sequence

from rollpress.pdf.composer.items import PageItem
from rollpress.pdf.composer.placing import Page
from rollpress.text.words import say


def running_heads(pages: Sequence[Page], title: str) -> Iterator[dict[str, str]]:
    """Yields each page's named strings: `chapter`, `section`, and any of the author's own.

    They name what stands at the top of the page, or else the first topic that begins on it.
    """
    now, in_table = {"chapter": title, "section": ""}, False
    for page in pages:
        heads, numbers = None, []
        for place, item in enumerate(page.items):
            if heads is None and place and not page.items[place - 1].is_heading:
                heads = dict(now)
            if not place and in_table and not item.openings and not item.is_heading:
                heads = now | {"section": say("{title}, continued", title=now["section"])}
            now |= _changes(item)
            in_table = item.openings[-1].is_table if item.openings else in_table
            numbers += [text for name, text in item.strip.strings if name == "range"]
            if heads and not heads["section"] and heads["chapter"] == now["chapter"]:
                is_opener = any(each.level <= 1 for each in page.items[0].openings)
                heads["section"] = "" if is_opener else now["section"]
        heads = heads or dict(now)
        if numbers:
            heads["section"] = "–".join(dict.fromkeys((numbers[0], numbers[-1])))
        yield {name: text for name, text in heads.items() if name != "range"}


def _changes(item: PageItem) -> dict[str, str]:
    changes: dict[str, str] = {}
    for opening in item.openings:
        named = {"chapter": opening.chapter, "section": opening.topic}
        changes |= {name: text for name, text in named.items() if text is not None}
    return changes | dict(item.strip.strings)
