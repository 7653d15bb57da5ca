"""Each problem's span holds the text at fault, which `‸` marks here."""

import json

import pytest

FINE = "# Fine\n\nWords.\n"
LEAD = "---\ntitle: Eels\n---\n\nOne <!-- a\nb --> two.\nThree "
GAME = "state: {hp: 3}\nturn:\n  - hp -= 1\n  - if: hp <= 0\n    then: end dead\n"
# In a manuscript the column is known too.
IN_A_PAGE = {
    "broken-link": ["‸[x](#lost)", "‸[[lost]]", "**a ‸[x](lost.md)**", "\n\n‸![[lost]]"],
    "unknown-heading": ["‸[x](a.md#lost)"],
    "missing-file": ["‸![x](lost.png)", "\n\n‸![[lost.png]]", "\n\n> - a\n>   ‸<img src=lost.png>"],
    "bad-width": ["‸![x](https://example.org/a.png){width=wide}"],
    "typed-markup": ["‸{{ page.title }}", "‸$\\int x$", "\n\n| a |b|\n|-|-|\n| c | ‸{% x %} |"],
    "unknown-id": ['‸{{ table("lost") }}'],
    "bad-braces": ["‸{% if 1 %}", "\n\n::: note\n- a ‸{{ odds(2d6) }}\n:::"],
    "unknown-footnote": ["‸[^1]"],
    "unused-footnote": ["\n\n‸[^1]: Lost."],
    "unsupported-html": ["‸<blink>"],
    "unclosed-box": ["\n\n‸::: note\nWords."],
    "stray-box-end": ["\n\n‸:::"],
    "unclosed-comment": ["\n\n‸<!-- lost"],
    "extra-cell": ["\n\n| a | b |\n|---|---|\n| c | d | ‸e |"],
    "stray-row": ["\n\n| a | b |\n|---|---|\n| c | d |\n\n‸| e | f |"],
    "indented-prose": ["\n\n\t‸The tide goes out a *whole* mile here,\nand runs back."],
    "plug-in-left-out": ["‸`= this.name`", "\n\n‸```dataview\nLIST\n```"],
    "bad-embed": ["\n\n‸![[song.mp3]]"],
}
ROLLED = "## Omens\n\n| d4 | Sign |\n|---|---|\n| 1-2 | Crow |\n"
BY_LINE = [
    ("broken-link", "pages/b.md", ROLLED + "| 3-4 | ‸[x](#lost) |"),
    ("broken-link", "pages/b.md", ROLLED + "| 3-4 | ‸[[lost]] |"),
    ("missing-file", "pages/b.md", ROLLED + "| 3-4 | ‸![x](lost.png) |"),
    ("overlapping-rolls", "pages/b.md", ROLLED + "| ‸2-4 | Smoke |"),
    ("overlapping-rolls", "tables/b.md", ROLLED + "| ‸2-4 | Smoke |"),
    ("bad-yaml", "pages/b.md", "Words.\n\n```statblock\nname: Hag\n‸hp: [9\n```"),
    ("unknown-table", "tables/b.md", "# B\n\n1. Crow\n2. Smoke,\n   ‸[[lost]]\n3. Rats\n"),
    ("unknown-table", "tables/b.csv", 'Sign\n"Crow,\nblack"\n‸[[lost]]\n'),
    ("unknown-table", "tables/b.txt", "Crow\n\nSmoke\n‸[[lost]]\n"),
    ("unknown-table", "tables/b.yaml", "title: B\nentries: [a, b]\n‸intro: see [[lost]]\n"),
    ("broken-link", "tables/b.yaml", "title: B\nentries: [a, b]\n‸intro: see [x](lost.md)\n"),
    ("broken-link", "tables/b.yaml", "entries:\n  - a\n  - ‸see [x](lost.md)\n"),
    ("unknown-key", "tables/b.yaml", "entries: [a, b]\n‸colour: red\n"),
    ("unknown-key", "zine.yaml", "title: Eels\n‸tilte: x\n"),
    ("unknown-theme", "zine.yaml", "title: Eels\n‸theme: lost\n"),
    ("bad-page-size", "zine.yaml", "title: Eels\n‸page_size: a99\n"),
    ("missing-file", "zine.yaml", "title: Eels\n‸cover_image: lost.png\n"),
    ("unknown-id", "zine.yaml", "title: Eels\n‸inside_front: lost\n"),
    ("unknown-id", "zine.yaml", "title: Eels\ntables:\n  ‸lost: {random: false}\n"),
    ("unknown-id", "zine.yaml", "chapters:\n  - contents:\n    - a\n    - ‸lost\n"),
    ("missing-file", "zine.yaml", "title: Eels\nfonts:\n  ‸text: {regular: lost.ttf}\n"),
    ("no-translation", "zine.yaml", "title: Eels\n‸language: zz-lost-1\n"),
    ("bad-bag", "zine.yaml", "title: Eels\n‸bag: [d6, lost]\n"),
    ("bad-value", "zine.yaml", "title: Eels\nprint:\n  ‸shop: lost\n"),
    ("bad-value", "pages/b.md", "---\ntitle: B\n‸sections: {1: lost}\n---\nWords."),
    ("bad-print-setting", "zine.yaml", "title: Eels\nprint:\n  shop: lulu\n  ‸bleed: 90\n"),
    ("unset-variable", "rules/b.yaml", GAME + "  - ‸lost += 1\n"),
    ("bad-braces", "rules/b.yaml", GAME + "sheet:\n  reminder: |\n    One.\n    ‸{{ lost }}\n"),
]


def problems_at_mark(rollpress, project, file, text):
    root = project({"pages/a.md": FINE, file: text.replace("‸", "")})
    found = json.loads(rollpress("check", root, "--json").stdout)["problems"]
    before = text.partition("‸")[0].split("\n")
    places = [(each["code"], each["file"], each["line"], each["column"]) for each in found]
    return places, len(before), len(before[-1]) + 1


@pytest.mark.parametrize(
    ("code", "text"), [(code, text) for code, texts in IN_A_PAGE.items() for text in texts]
)
def test_a_problem_in_a_page_has_its_line_and_column(rollpress, project, code, text):
    places, line, column = problems_at_mark(rollpress, project, "pages/b.md", LEAD + text)
    assert (code, "pages/b.md", line, column) in places


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("tables/b.csv", "Sign,When\nCrow,lost\nSmoke,see [[‸lost]]\n"),
        ("tables/b.yaml", "entries: [lost, b]\nintro: |\n  One.\n  See [x](‸lost.md).\n"),
        ("zine.yaml", "title: Eels\ncover_image: ‸lost.png\n"),
        ("rules/b.yaml", GAME + "  - hp += ‸lost\n"),
    ],
)
def test_the_words_that_a_problem_quotes_give_its_column(rollpress, project, file, text):
    places, line, column = problems_at_mark(rollpress, project, file, text)
    assert (file, line, column) in [place[1:] for place in places]


@pytest.mark.parametrize(("code", "file", "text"), BY_LINE)
def test_any_other_problem_has_its_line(rollpress, project, code, file, text):
    places, line, _ = problems_at_mark(rollpress, project, file, text)
    assert (code, file, line) in [place[:3] for place in places if place[3]]
