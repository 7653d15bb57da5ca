"""Every edition has the page map's numbers, and a fault is blamed on its own line."""

import random
import re
from unittest.mock import patch

import pdfplumber
import pytest

import rollpress as api
from rollpress.pdf.composer.book import Composer
from rollpress.pdf.zine import render_pdfs
from rollpress.publish.cache import Cache
from rollpress.publish.prepare import prepare
from rollpress.publish.press import Press
from rollpress.sources.folder import ProjectFiles


def book_of(kind):
    rng, files = random.Random(5), {}
    for n in range(7):
        link = f"See [Goal{(n + 3) % 7}](g{(n + 3) % 7})."
        if kind == "prose":
            body = "\n\n".join("The tide goes out. " * rng.randint(2, 12) for _ in range(5))
            files[f"pages/g{n}.md"] = f"# Title{n}\n\n{link}\n\n{body}"
        else:
            rows = "".join(f"- Eel {row} of the shore\n" for row in range(rng.choice([3, 11])))
            files[f"tables/g{n}.md"] = f"# Title{n}\n\n- {link}\n{rows}"
    return files | {"zine.yaml": "page_size: a6\nappendix: false"}


@pytest.mark.parametrize("kind", ["prose", "tables"])
def test_every_edition_prints_the_page_maps_numbers(project, tmp_path, texts, kind):
    root = project(book_of(kind))
    book, files = prepare(root, Cache(root))[0], ProjectFiles(root)
    press = Press(files, Cache(root), 0)
    pdfs, _ = render_pdfs(book, files, ["accessible", "print"], press.submit)
    press.close()
    page_map, printed = pdfs["zine.pdf"].page_map, {}
    for name in ("zine.pdf", "zine-accessible.pdf", "zine-print.pdf"):
        (tmp_path / name).write_bytes(pdfs[name].data)
        printed[name] = [page.split() for page in texts(tmp_path / name)][
            : pdfs["zine.pdf"].pages - 1
        ]
    assert printed["zine.pdf"] == printed["zine-accessible.pdf"] == printed["zine-print.pdf"]
    words = " ".join(word for page in printed["zine.pdf"] for word in page)
    with pdfplumber.open(tmp_path / "zine.pdf") as pdf:
        for n, section in enumerate(book.sections):
            rect = page_map.rects[section.anchor][0]
            area = rect.left, rect.top, rect.right, rect.bottom
            assert f"Title{n}" in pdf.pages[rect.page - 1].crop(area).extract_text()
            assert re.findall(rf"Goal{n} \(p\. (\d+)\)", words) == [str(rect.page)]
            assert re.search(rf"Title{n} (d\d+ )?{rect.page} ", words)
            assert page_map.pages_of(f"all:{section.anchor}")[0] == rect.page
        for node, span in (each for each in book.spans.items() if each[1].line):
            line = (root / span.file).read_text().splitlines()[span.line - 1]
            if line.startswith("The tide") and "." not in node:  # A block, not its words.
                rect = page_map.rects[node][0]
                area = rect.left, rect.top + 2, rect.right, rect.bottom
                assert pdf.pages[rect.page - 1].crop(area).extract_text().startswith("The tide")


@pytest.mark.parametrize(
    ("file", "text", "code", "line"),
    [
        ("pages/b.md", "# B\n\nFine.\n\nFine too,\nbut \U000f1234 is not.", "missing-letters", 6),
        ("pages/b.md", "# B\n\nFine.\n\n> " + "Wide " * 60, "overflow", 5),
        ("tables/b.txt", "Eel\nPike\nCarp \U000f1234\nBream", "missing-letters", 3),
    ],
    ids=["letter", "overflow", "entry"],
)
def test_a_fault_is_blamed_on_its_own_line(project, file, text, code, line):
    files = {"pages/a.md": "# A\n\nWide and fine.", file: text, "pages/c.md": "# C\n\nFine."}
    files |= {f"tables/{name}.txt": "Dab\nSole\nRay" for name in ("abaft", "astern", "deck")}
    files["templates/custom.css"] = "blockquote p { white-space: nowrap }"
    (problem,) = api.build(project(files), only="pdf").problems
    assert (problem.file, problem.line, problem.code) == (file, line, code)


def test_a_link_to_an_early_page_is_set_once_and_a_wrong_estimate_only_costs_time(
    project, monkeypatch
):
    rows = "".join(f"- Eel {row} of the shore\n" for row in range(4))
    files = {"pages/a.md": "# Ebb\n\nSee [the flood](b).", "pages/b.md": f"# Flood\n\n{rows}"}
    root = project(files | {"zine.yaml": "page_size: a6\nsections: {1: page}"})
    book, files = prepare(root, Cache(root))[0], ProjectFiles(root)
    press = Press(files, Cache(root), 0)

    def built():
        """The PDF, and how many times the link was laid out."""
        jobs = []
        pdfs, _ = render_pdfs(book, files, (), lambda job: jobs.append(job) or press.submit(job))
        return bytes(pdfs["zine.pdf"].data), sum("the flood" in job.html for job in jobs)

    usual, times = built()
    monkeypatch.setattr("rollpress.pdf.composer.book.likely_pages", lambda book: {"page-b": 400})
    assert (times, built()) == (1, (usual, 2))
    press.close()


@pytest.mark.parametrize("seed", range(3))
def test_a_link_has_its_page_unless_it_stands_on_it(project, texts, seed):
    rng, text = random.Random(seed), "# Tide\n\n"
    for n in range(14):
        links = (f"[To{(n + step) % 14}x](#part{(n + step) % 14}x)" for step in (-1, 0, 1))
        filler = "The tide goes out. " * rng.randint(1, 14)
        text += f"## Part{n}x\n\n{filler}See {' or '.join(links)}.\n\n"
    root = project({"pages/a.md": text, "zine.yaml": "page_size: a6\ncontents: false"})
    assert api.build(root, only="pdf").ok
    pages = [" ".join(page.split("\n")[1:]) for page in texts(root / "site/zine.pdf")]
    homes = {n: at for at, page in enumerate(pages, 1) for n in re.findall(r"Part(\d+)x", page)}
    links = [
        (at, homes[n], int(printed or 0))
        for at, page in enumerate(pages, 1)
        for n, printed in re.findall(r"To(\d+)x(?: \(p\. (\d+)\))?", page)
    ]
    assert len(links) == 42 and len(set(homes.values())) > 2
    assert all(printed == home or (not printed and at == home) for at, home, printed in links)
    assert [link for link in links if link[0] == link[2]] == []


def test_a_number_that_is_dropped_from_a_line_has_no_page_composed_again(project, texts):
    root = project({"pages/a.md": "# Ebb\n\nSee [the flood](#flood).\n\n## Flood\n\nWet."})
    with patch.object(Composer, "_compose", autospec=True, side_effect=Composer._compose) as spy:
        assert api.build(root, only="pdf").ok
    assert "See the flood." in "".join(texts(root / "site/zine.pdf")) and spy.call_count == 1
