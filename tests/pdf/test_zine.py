"""The zine, read back from its PDF."""

import json
import re

import pdfplumber
import pikepdf
import pytest
from player import lines_of

import rollpress as api

MM = 72 / 25.4


def awkward_tables():
    def table(title, entries, **keys):
        return json.dumps({"title": title, "entries": entries, **keys})

    files = {
        f"tables/t{n:02}.yaml": table(
            f"Heading{n}", [f"W{n}x{i} " + "and so on " * (n * i % 9) for i in range(n + 1)]
        )
        for n in range(1, 15)
    }
    files["tables/wide.yaml"] = table(
        "Heading20", [[f"W20x{i}", *["Unreasonablylongword"] * 11] for i in range(4)]
    )
    files["tables/word.yaml"] = table("Heading21", ["W21x0 " + "m" * 300, "W21x1 " + "on " * 4000])
    ranges = [{"roll": f"{n}-{n + 9}", "text": f"W22x{n // 10}"} for n in range(1, 100, 10)]
    files["tables/ranges.yaml"] = table("Heading22", ranges, roll="d100")
    return files


@pytest.mark.parametrize(
    ("size", "width", "height", "columns"),
    [
        ("a5", 148, 210, 1),
        ("half-letter", 139.7, 215.9, 2),
        ("a4", 210, 297, 2),
        ("letter", 215.9, 279.4, 1),
    ],
)
@pytest.mark.thorough
def test_nothing_is_lost_clipped_or_stranded(project, size, width, height, columns):
    files = awkward_tables()
    settings = f"page_size: {size}\ncolumns: {columns}\nappendix: false"
    root = project({**files, "zine.yaml": settings})
    problems = {(each.file, each.code) for each in api.build(root, only="pdf").problems}
    assert problems == {("tables/word.yaml", "broken-word")}
    text = ""
    with pdfplumber.open(root / "site/zine.pdf") as pdf:
        for page in pdf.pages[2:-1]:
            assert (page.width, page.height) == pytest.approx((width * MM, height * MM), abs=0.1)
            lines = lines_of(page)
            words = [word for line in lines for word in line]
            assert all(w["x0"] > 12 * MM and w["x1"] < page.width - 12 * MM for w in words)
            on_page = "\n".join(" ".join(word["text"] for word in line) for line in lines)
            for number in re.findall(r"Heading(\d+)", on_page):
                assert f"W{number}x0" in on_page
            text += on_page + "\n"
    written = re.findall(r"W\d+x\d+", " ".join(files.values()))
    assert sorted(re.findall(r"W\d+x\d+", text)) == sorted(written)
    assert len(re.findall(r"\bon\b", text)) >= 4000
    assert "01–10 W22x0" in text
    assert "91–00 W22x9" in text


def test_contents_bookmarks_heads_and_fonts(project):
    long_list = "".join(f"Entry {n} " + "goes on and on " * 12 + "\n" for n in range(40))
    root = project(
        {
            "zine.yaml": "title: Fen Book\nauthor: The Fen Press\nchapters:\n"
            "- {title: Waters, contents: [pools, eels]}\n",
            "tables/pools.txt": long_list,
            "tables/eels.txt": "Glass\nSilver\nYellow\nConger\n",
            "pages/note.md": "# Afterword\n\nSee the [eels](eels).\n",
        }
    )
    assert api.build(root, only="pdf").problems == ()
    with pdfplumber.open(root / "site/zine.pdf") as pdf:
        texts = [page.extract_text() for page in pdf.pages]
    assert "Fen Book" in texts[0]
    assert "The Fen Press" in texts[0]
    listed = dict(re.findall(r"^(Pools|Eels|Afterword).* (\d+)$", texts[1], re.MULTILINE))
    assert len(listed) == 3
    for title, number in listed.items():
        assert re.search(f"^{title}", texts[int(number) - 1], re.MULTILINE)
        assert texts[int(number) - 1].splitlines()[-1] == number
    assert "POOLS" in texts[3].splitlines()[0].replace(" ", "")

    with pikepdf.open(root / "site/zine.pdf") as pdf:
        outline = pdf.open_outline().root
        assert [item.title for item in outline] == ["Contents", "Waters", "Afterword"]
        assert [item.title for item in outline[1].children] == ["Pools", "Eels"]
        fonts = [o for o in pdf.objects if isinstance(o, pikepdf.Dictionary) and "/FontName" in o]
        assert fonts
        assert all("/FontFile2" in font and "Zine" in str(font.FontName) for font in fonts)
