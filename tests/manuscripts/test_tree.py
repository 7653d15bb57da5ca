"""What one tree promises, whatever a manuscript holds."""

import random
import re

import pytest
from bs4 import BeautifulSoup

import rollpress as api
from rollpress.model.document import identified, inlines_of_flow, walk
from rollpress.model.inlines import Text
from rollpress.model.problem import Report
from rollpress.publish.loading.project import read_project
from rollpress.readers.choice import markdown_document

# Few enough that whole blocks are repeated.
WORDS = ["alder", "birch", "cedar"]
SHAPES = [
    "{} and **{}**.",
    "## Steps in order\n\n1. {}\n2. {}\n3. {}\n4. {}",
    "## Trees (d4)\n\n1. {}\n2. {}\n3. {}\n4. {}",
    "### The {}",
    "- {}\n  - {}\n- {}",
    "> {}\n>\n> - {}",
    "::: note {}\n{}\n:::",
    "> [!tip] {}\n> {}",
    "| d4 | Find |\n|---|---|\n| 1-2 | {} |\n| 3-4 | {} |",
    "| Name | Cost |\n|---|---|\n| {} | 2 |\n| {} | 5 |",
    "```\n{}\n```",
    "**{}** :: {}",
    "<div>{}<!-- birch --></div>",
]


def manuscript(seed, blocks=25):
    rng = random.Random(seed)
    made = [each.format(*rng.choices(WORDS, k=4)) for each in SHAPES]
    return "# Woods\n\n" + "\n\n".join(rng.choices(made, k=blocks)) + "\n"


def trees(text):
    return re.findall("|".join(WORDS), re.sub("<!--.*?-->", "", text))


def test_every_block_prints_once_and_in_order(project):
    pages = {f"pages/p{seed}.md": manuscript(seed) for seed in range(12)}
    root = project(pages)
    assert api.build(root, only="html").ok
    for name, text in pages.items():
        html = (root / "site" / name).with_suffix(".html").read_text("utf-8")
        article = BeautifulSoup(html, "html.parser").article
        for each in article.select("nav, script"):
            each.decompose()
        assert trees(article.text) == trees(text), name


def test_every_block_prints_once_on_paper(project, texts):
    """Tables stand side by side, so their words are counted, and the order is the paragraphs'."""
    blocks = manuscript(1, 40).split("\n\n")
    text = "".join(
        f"{block}\n\n" + f"Mark{n}.\n\n" * (n % 5 == 0) for n, block in enumerate(blocks)
    )
    settings = "format: book\ncover: false\ncontents: false\n"
    root = project({"pages/p.md": text.replace("### The", "The"), "zine.yaml": settings})
    assert api.build(root, only="pdf").ok
    printed = " ".join(texts(root / "site/zine.pdf"))
    assert re.findall(r"Mark\d+", printed) == re.findall(r"Mark\d+", text)
    assert sorted(trees(printed.lower())) == sorted(trees(text))


def test_of_two_lists_alike_only_the_one_under_a_die_is_rolled(page):
    items = "1. Ash\n2. Elm\n3. Oak\n4. Yew"
    main, _ = page(f"## Steps in order\n\n{items}\n\n## Trees (d4)\n\n{items}")
    (steps,), (rolled,) = main.select("ol"), main.select(".embed-table")
    assert steps.find_previous("h2").text.strip() == "Steps in order" and "Trees" in rolled.text


@pytest.mark.parametrize("seed", range(8))
def test_every_word_has_its_own_id_and_its_place_in_the_file(seed):
    text = "---\ntitle: Woods\n---\n" + manuscript(seed)
    flow = identified(markdown_document(text, Report("p.md")).flow, "p.md")
    nodes, lines = [*walk(flow), *inlines_of_flow(flow)], text.split("\n")
    assert len({node.id for node in nodes}) == len(nodes)
    for node in (each for each in nodes if isinstance(each, Text) and trees(each.text)):
        assert lines[node.span.line - 1][node.span.column - 1 :].startswith(node.text)


TABLES = [
    "## Omens (d4)\n\n1. A *crow*\n2. Smoke\n3. 1d6*10 or 2d6*10 rats\n4. Bob's bell",
    "## Omens (d6)\n\n1-3. A crow\n4-5. Smoke\n6. A bell",
    "## Omens (d4)\n\n- A crow\n- Smoke\n- Rats\n- A bell",
    "## Omens (d4)\n\n1. A crow\n   - on a gate\n2. Smoke\n3.Rats\n4. A bell <!-- cracked -->",
    "## Omens\n\n| d6 | Sign | When |\n|-|-|-|\n|1-4|A \\| crow|Dawn|\n|5-6|Smoke<br>up|Dusk|",
    "## Omens\n\n2d6\tSign\n2-6\tA crow\n7\tSmoke\n8-12\tA bell",
    "## Omens\n\n| d4 | Sign | d4 | Sign |\n|-|-|-|-|\n|1|Crow|3|Rats|\n|2|Smoke|4|Bell|",
    "## Omens\n\n<table><tr><th>d4<th>Sign<tr><td>1-3<td>A <b>crow</b><tr><td>4<td>Smoke</table>",
    "> [!note] Omens\n> | d4 | Sign |\n> |---|---|\n> | 1-3 | A crow |\n> | 4 | ==Smoke== |",
    "{{wide\n##### Omens\n| d4 | Sign |\n|:-:|:--|\n| 1-3 | A crow |\n| 4 | Smoke |\n}}",
    "## **Omens**\n\n| **d4** | **Sign** |\n| :---- | :---- |\n| 1\\-3 | Crow\\! |\n| 4 | Smoke |",
    "Roll a d4:\n\n1. `dice: 1d6` crows\n2. Smoke\n3. Rats\n4. A bell ^omens",
]


@pytest.mark.parametrize("text", TABLES, ids=range(len(TABLES)))
def test_a_table_is_the_same_in_a_page_and_in_a_file_of_tables(project, text):
    read, _ = read_project(project({"pages/a.md": text, "tables/b.md": text}))
    in_page, in_file = (
        [(t.roll, t.columns, [(e.line, e.chance, e.cells) for e in t.entries]) for t in tables]
        for tables in ([t for t in read.tables if t.file[0] == first] for first in "pt")
    )
    assert len(in_page) == 1 and in_page == in_file


def test_a_score_is_not_parted_from_its_number_on_paper(project, texts):
    lines = (f"{'wet ' * count}12 WIL and 2d6 + 1." for count in range(8, 22))
    root = project({"pages/p.md": "\n\n".join(lines), "zine.yaml": "cover: false\ncontents: false"})
    assert api.build(root, only="pdf").ok
    printed = "\n".join(texts(root / "site/zine.pdf"))
    assert printed.count("12 WIL") == printed.count("2d6 + 1") == 14
    assert re.search(r"wet\n12 WIL", printed) and re.search(r"and\n2d6", printed)
