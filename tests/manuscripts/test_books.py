"""A manuscript as a whole: its tables, its links, its order, and one file built on its own."""

import json
import re

import pikepdf
import pytest

import rollpress as api

pytestmark = pytest.mark.thorough

FINDS = "## Finds\n\nRoll once a day.\n\n| d4 | Find |\n|---|---|\n" + "".join(
    f"| {roll} | {find} |\n" for roll, find in enumerate(("Boot", "Map", "Eel", "Oar"), 1)
)
FILLER = "The tide goes out a mile, and comes back at a run. " * 20 + "\n\n"


def test_a_rolled_table_is_a_table_like_any_other(page, project, rollpress):
    main, problems = page(FINDS, **{"tables/luck.txt": "You find [[p-finds]].\nNothing\n"})
    assert problems == [] and main.text.count("Finds") == main.text.count("Roll once") == 1
    root = project({})
    assert "p-finds" in json.loads((root / "zine.lock").read_text())["tables"]
    rolled = rollpress("roll", "p-finds", "--project", root, "--json")
    assert json.loads(rolled.stdout)[0]["text"] in ("Boot", "Map", "Eel", "Oar")


def test_a_faulty_table_prints_as_it_stands(page):
    main, (problem, *_) = page(FINDS.replace("| 3 |", "| 2 |"))
    assert problem.severity == "warning" and "as it stands" in problem.message
    assert [cell.text for cell in main.select("td")][::2] == ["1", "2", "2", "4"]


def test_links_to_headings_give_their_true_pages(project, texts):
    links = "[Far](b.md#scars), [[b#Scars]], [near](#near) and [the PDF](zine.pdf)."
    root = project(
        {
            "pages/a.md": f"# A\n\n{links}\n\n{FILLER * 5}## Near\n\nHere.",
            "pages/b.md": f"# B\n\n{FILLER * 9}## Scars\n\nThere.",
            "tables/zine.txt": "x\ny\n",
        }
    )
    assert api.build(root).problems == ()
    pages = texts(root / "site/zine.pdf")
    far, near = (
        next(n for n, text in enumerate(pages, 1) if words in text) for words in ("There.", "Here.")
    )
    assert re.findall(r"\(p\. (\d+)\)", pages[2]) == [str(far), str(far), str(near)]
    assert re.search(rf"Scars {far}\b", pages[1])
    assert 'href="../zine.pdf"' in (root / "site/pages/a.html").read_text("utf-8")
    with pikepdf.open(root / "site/zine.pdf") as pdf, pdf.open_outline() as outline:
        marks = {item.title: [child.title for child in item.children] for item in outline.root}
    assert marks["B"] == ["Scars"]


def test_the_order_of_pages(project):
    def titled(title, **keys):
        lines = "".join(f"{key}: {value}\n" for key, value in {"title": title, **keys}.items())
        return f"---\n{lines}---\nWords."

    pages = {
        "a.md": titled("Last", nav_order=9),
        "b.md": titled("Child", nav_order=1, parent="Middle"),
        "c.md": titled("Middle", nav_order=5),
        "index.md": titled("First"),
        "part/index.md": titled("Part", nav_order=2),
        "part/z.md": titled("Within"),
    }
    root = project({f"pages/{name}": text for name, text in pages.items()})
    api.build(root, only="html")
    index = (root / "site/index.html").read_text("utf-8")
    order = ["First", "Part", "Within", "Middle", "Child", "Last"]
    assert sorted(set(order), key=lambda title: index.index(f">{title}<")) == order


def test_one_file_writes_nothing_beside_itself(tmp_path, rollpress, texts):
    (folder := tmp_path / "notes").mkdir()
    wide = [f"C{n}" for n in range(15)], ["---"] * 15, [f"value{n}" for n in range(15)]
    grid = "".join(f"|{'|'.join(row)}|\n" for row in wide)
    text = (
        f"---\npage_size: a6\n---\n# Ebb\n\n{FINDS}\n3. c\n4. d\n\n{{{{ site.title }}}}\n\n{grid}"
    )
    (file := folder / "ebb.md").write_text(text)
    result = rollpress("build", file, "--out", tmp_path / "out")
    assert result.exit_code == 0 and "ebb.md:20: warning: `{{ site.title }}`" in result.stderr
    assert list(folder.iterdir()) == [file]
    printed = " ".join(texts(tmp_path / "out/zine.pdf"))
    assert "3. c" in printed and {*wide[2]} <= {*printed.split()}
    assert "--out" in rollpress("build", file).stderr


@pytest.mark.parametrize("name", ["cairn/cairn-srd.md", "mausritter/22-hexcrawl-toolbox.md"])
def test_a_real_rulebook_loses_no_word_and_shows_no_markup(shared, tmp_path, name):
    from bs4 import BeautifulSoup

    source = shared / "tables" / name
    assert api.build(source, tmp_path, only="html").ok
    (built,) = (tmp_path / "pages").iterdir()
    printed = BeautifulSoup(built.read_text("utf-8"), "html.parser").main.get_text(" ")
    written = source.read_text("utf-8").split("---\n", 2)[-1]
    written = re.sub(r"<[^<>]*>|\]\([^()]*\)|\{:[^{}]*\}|&\w+;|Table of contents|TOC", " ", written)
    words = re.compile(r"[a-z]{4,}")
    assert set(words.findall(written.lower())) - set(words.findall(printed.lower())) <= {"index"}
    assert not re.search(r"\*\*|\{:|</?\w+>|\]\(", printed)


@pytest.mark.parametrize("count", [66, 74])
def test_a_few_lines_too_many_do_not_give_the_contents_a_second_page(project, texts, count):
    text = "# Rules\n\n" + "".join(f"## Part {n}\n\nWords.\n\n" for n in range(count))
    api.build(root := project({"pages/a.md": text, "zine.yaml": "margins: 20mm"}), only="pdf")
    assert f"Part {count - 1} " in texts(root / "site/zine.pdf")[1]
