"""Markdown as on GitHub, in Obsidian and in Homebrewery."""

import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt

BLOCKS = {"p", "ul", "ol", "li", "blockquote", "pre", "hr", "h2", "h3"}
COMMONMARK = """\
Pack these:
- rope
  - hemp
  - silk
- oil

3. Third
4. Fourth

   More of the fourth.
1) Another list

> Quoted
lazily.
> - and a list

    indented code

~~~
fenced | code

- not a list
~~~

Underlined
----------
* * *
### Closed ###
"""


def shape(node):
    found = []
    for child in node.find_all(True, recursive=False):
        inside = shape(child)
        found += [(child.name, child.get("start"), inside)] if child.name in BLOCKS else inside
    return found


def test_blocks_are_those_of_commonmark(page):
    main, problems = page(COMMONMARK)
    expected = BeautifulSoup(MarkdownIt("commonmark").render(COMMONMARK), "html.parser")
    assert (shape(main), problems) == (shape(expected), [])
    assert main.text.split() == expected.text.split()


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("::: note Tides\nMind the *mud*.\n:::", "note"),
        ("::: read-aloud\nMind the *mud*.\n:::", "read-aloud"),
        ("::: my-own\nMind the *mud*.\n:::", "my-own"),
        ("> [!warning] Tides\n> Mind the *mud*.", "note"),
        ("{{note\n##### Tides\nMind the *mud*.\n}}", "note"),
        ("{{monster,frame\n## Eel\nMind the *mud*.\n}}", "statblock"),
        ("<details>\n<summary>Tides</summary>\n\nMind the *mud*.\n</details>", "note"),
        ('<div class="aside">\nMind the *mud*.\n</div>', "aside"),
    ],
)
def test_every_way_to_write_a_box(page, text, kind):
    main, problems = page(f"Before.\n\n{text}\n\nAfter.")
    (box,) = main.select(f".inset.{kind}")
    assert (box.em.text, problems) == ("mud", [])
    assert "After" not in box.text and not set("{}<>:[") & set(main.text)


def test_marks_for_other_programs_print_nothing(page):
    main, problems = page("{: .no_toc }\nOne %% hidden %%two. <!-- no -->\n\n<p></p>\n\n\\page")
    assert (main.text.split(), problems) == (["One", "two."], [])


def test_phrases(page):
    main, _ = page('"It\'s ~~dry~~," she said.[^a] `"as is"`\n\n[^a]: She lied.')
    assert "“It’s dry,” she said." in main.text and main.code.text == '"as is"'
    assert main.select_one("s, del").text == "dry"
    assert "She lied." in main.find(id=main.sup.a["href"][1:]).text


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script>",
        '<div class="note" onclick="alert(1)">alert(1)</div>',
        '<iframe src="alert(1)"></iframe>',
    ],
)
def test_script_stays_text_with_a_warning(page, text):
    main, problems = page(text)
    assert "alert(1)" in main.text and problems[0].line == 3
    assert not main.select("iframe, style, [onclick]")


def test_pictures(page, picture):
    art = {"pages/map.png": picture(60, 40)}
    main, problems = page("![A map](map.png){width=50% .left}\n\n![[map.png|120]]", **art)
    floated, sized = main.select("figure")
    assert "left" in floated["class"] and floated["style"] == "width: 50%"
    assert (sized["style"], floated.img["alt"], problems) == ("width: 120px", "A map", [])


def test_a_cell_too_many_is_kept_and_reported(page):
    main, (problem,) = page("| Item | Cost |\n|---|---|\n| Oar | 2 | spare |\n")
    assert "spare" in main.text and problem.line == 5


def test_a_heading_typed_with_a_no_break_space(page):
    main, _ = page("##\xa0Wounds\n\nWords.")
    assert main.select_one("h2#wounds").text.strip() == "Wounds"
