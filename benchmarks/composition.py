"""Measure how full the pages are, and count bad breaks, beside plain WeasyPrint. See docs/speed.md.

The baseline is the same HTML and styles, in pages that WeasyPrint breaks. Both are read as PDFs.

Usage: python benchmarks/composition.py [PROJECT ...]
"""

import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from statistics import mean
from typing import NamedTuple
from unicodedata import normalize
from xml.etree.ElementTree import Element

import pypdfium2
import tinyhtml5

from rollpress.model.lengths import MOST_ROWS_KEPT
from rollpress.model.paper import Paper
from rollpress.pdf.composer import rounds
from rollpress.pdf.jobs import Job
from rollpress.pdf.zine import render_pdfs
from rollpress.publish.cache import Cache
from rollpress.publish.prepare import prepare
from rollpress.publish.press import Press
from rollpress.sources.folder import ProjectFiles
from rollpress.text.words import speaking

ROOT = Path(__file__).resolve().parents[1]
BOOKS = [ROOT, ROOT.parent / "shared/books/cairn-2e"]
MM = 72 / 25.4
EDGE = '<div class="edge"></div>'
HEADINGS = {f"h{level}" for level in range(1, 7)}
BOXES = {"note", "aside", "read-aloud", "statblock"}
# A text is known by this many letters, and looked for this far ahead.
KNOWN_BY, AHEAD = 24, 4_000
COLUMNS = ("pages", "mean fill", "under a third", "split", "stranded", "lone lines", "not found")


class Place(NamedTuple):
    page: int
    # Down from the top of the text area, as a share of its height.
    depth: float


def letters_of(text: str) -> str:
    return "".join(filter(str.isalpha, normalize("NFKC", text).casefold()))


def read(data: bytes, paper: Paper) -> tuple[str, list[Place], list[float]]:
    """Returns the letters of the text as they are drawn, their places, and each page's fill."""
    text, places, fills = [], [], []
    with pypdfium2.PdfDocument(data) as pdf:
        for number, page in enumerate(pdf):
            top, room = page.get_height() - paper.top * MM, paper.text_height * MM
            sheet, fill = page.get_textpage(), 0.0
            for index in range(sheet.count_chars()):
                letter, box = sheet.get_text_range(index, 1), sheet.get_charbox(index, loose=True)
                depth = (top - (box[1] + box[3]) / 2) / room
                if letter.strip() and 0 < depth < 1:
                    fill = max(fill, (top - box[1]) / room)
                    text.append(letters_of(letter))
                    places += [Place(number, depth)] * len(text[-1])
            # A sheet's ruled lines and a picture fill a page too.
            ink = page.render(scale=0.5, grayscale=True).to_numpy().squeeze().astype(int)
            rows = ink[int(paper.top * MM / 2) : int((paper.top * MM + room) / 2) - 6]
            middle = rows[:, rows.shape[1] // 5 : -rows.shape[1] // 5]
            marked = (abs(middle[1:] - middle[:-1]).max(axis=1) > 12).nonzero()[0]
            fills.append(min(max(fill, 2 * marked.max(initial=0) / room), 1))
    return "".join(text), places, fills


def bad_breaks(body: Element, text: str, places: list[Place]) -> Counter[str]:
    found: Counter[str] = Counter()
    printed: dict[Element, list[Place]] = {}
    cursor = 0
    for element in _blocks(body):
        own = letters_of("".join(_words(element)))
        start = text.find(own[:KNOWN_BY], cursor, cursor + AHEAD)
        end = text.find(own[-KNOWN_BY:], start + max(len(own) - KNOWN_BY, 0), start + 2 * AHEAD)
        if own and min(start, end) < 0:
            found["not found"] += 1
        elif own:
            cursor = end + len(own[-KNOWN_BY:])
            printed[element] = places[start:cursor]
    for (element, own), (_, following) in pairwise(printed.items()):
        found["stranded"] += element.tag in HEADINGS and own[-1].page != following[0].page
    for element in body.iter():
        inside = [printed[each] for each in element.iter() if each in printed]
        pages = Counter(own[0].page for own in inside)
        if not inside or inside[0][0].page == inside[-1][-1].page:
            continue
        if element.tag == "table":
            rows = element.findall("tbody/tr")
            rows = max((cell.findall("p") for cell in rows[0]), key=len) if not rows[1:] else rows
            found["split"] += len(rows) <= MOST_ROWS_KEPT
        elif element.tag in ("ul", "ol"):
            found["lone lines"] += min(pages.values()) == 1 < len(pages)
        elif element in printed:
            depths = ([each.depth for each in inside[0] if each.page == n] for n in pages)
            last = [each.depth for each in inside[0] if each.page == inside[0][-1].page]
            found["lone lines"] += any(max(each) - min(each) < 0.012 for each in (*depths, last))
        found["split"] += bool(BOXES & set(element.get("class", "").split()))
    return found


def _blocks(element: Element) -> Iterator[Element]:
    inner = {"p", "ul", "ol", "table"} & {each.tag for each in element}
    if element.tag in HEADINGS or (element.tag in ("p", "li", "td", "th") and not inner):
        yield element
    else:
        for each in element:
            yield from _blocks(each)


def _words(element: Element) -> Iterator[str]:
    """Yields its text, less its footnotes and drawings."""
    yield element.text or ""
    for each in element:
        if each.get("class") not in ("footnote", "dice"):
            yield from _words(each)
        yield each.tail or ""


def measured(root: Path) -> Iterator[tuple[str, dict[str, object]]]:
    cache, files = Cache(root), ProjectFiles(root)
    book, _ = prepare(root, cache)
    galleys: dict[str, Job] = {}
    with closing(Press(files, cache, 10**6)) as press, speaking(book.catalogue):

        def submit(job: Job):  # type: ignore[no-untyped-def]
            if job.room:
                galleys.setdefault(job.html.split(EDGE)[1], job)
            return press.submit(job)

        composed = render_pdfs(book, files, (), submit, for_home=False)[0]["zine.pdf"].data
        body = "".join(html for html in galleys if "<nav" not in html)
        first = next(iter(galleys.values()))
        html = f'<html lang="{book.language}"><meta charset="utf-8"><body class="print">{body}'
        # The composer's own chapters begin pages, so the baseline's do.
        css = f"{first.css} .chapter:not(.continued), .credits {{ break-before: page }}"
        plain = press.submit(replace(first, mode="form", html=html, css=css)).result().pdf
    tree = tinyhtml5.parse(html, namespace_html_elements=False)
    front = book.paper.has_covers + bool(book.contents)
    for name, data, first_page, back in (("rollpress", composed, front, 1), ("plain", plain, 0, 0)):
        text, places, fills = read(bytes(data), book.paper)
        skipped = sum(place.page < first_page for place in places)
        fills = fills[first_page : len(fills) - back * book.paper.has_covers]
        figures = {"pages": len(fills), "mean fill": f"{mean(fills[:-1]):.1%}"}
        figures["under a third"] = sum(fill < 1 / 3 for fill in fills[:-1])
        yield name, figures | bad_breaks(tree, text[skipped:], places[skipped:])


def main() -> None:
    rounds.SHORT = 0  # No galley is held back, so they are submitted in the book's order.
    print(" " * 22 + "".join(f"{name:>14}" for name in COLUMNS))
    for root in [Path(name).resolve() for name in sys.argv[1:]] or filter(Path.is_dir, BOOKS):
        title = "the sample" if root == ROOT else root.name
        for name, figures in measured(root):
            print(f"{title:12}{name:10}" + "".join(f"{figures.get(n, 0):>14}" for n in COLUMNS))


if __name__ == "__main__":
    main()
