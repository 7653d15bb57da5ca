"""An author's numbers, braces, quotation marks and links, from the file to the site."""

import re

import pytest
from bs4 import BeautifulSoup

import rollpress as api
from rollpress.text.quotation import curled_text


def words(main):
    return " ".join(main.text.split())


@pytest.mark.parametrize(
    "lead", ["Roll one d6 for each torch, and sum them.", "Throw your dice and find the total."]
)
def test_a_table_for_totals_gets_no_die_of_ours(page, lead):
    rows = "".join(f"| {n} | Find {n} |\n" for n in range(1, 21))
    main, problems = page(f"{lead}\n\n| Roll | Find |\n|---|---|\n{rows}")
    assert [row.text.split()[-1] for row in main.select("tbody tr")] == [
        str(n) for n in range(1, 21)
    ]
    assert not main.select(".embed-table") and "d20" not in main.text and not problems


def test_a_list_with_a_gap_keeps_its_numbers(page):
    main, (problem,) = page("## Rooms (d4)\n\n1. Porch\n2. Nave\n4. Crypt")
    assert [item["value"] for item in main.select("li")] == ["1", "2", "4"]
    assert problem.code == "missing-rolls"


def test_braces_of_other_programs_print_as_typed(page):
    marks = ["{{< map >}}", "{% include a %}", "{{ page.title }}", "{{1d6}}", "{{/if}}", "{{}}"]
    main, problems = page("\n\n".join(f"See {each} here." for each in marks))
    assert words(main) == " ".join(f"See {each} here." for each in marks)
    assert [(p.code, p.line, p.column) for p in problems] == [
        ("typed-markup", 3 + 2 * place, 5) for place in range(len(marks))
    ]


def test_a_figure_from_a_word_processor(page):
    main, _ = page("{{ odds(“2d6 \\>= 7”) }} and {{ odds(‘d4 == 1’) }} and {{ 2 \\+ 3 }}")
    assert words(main) == "58.3% and 25% and 5"


@pytest.mark.parametrize(
    ("figure", "said"),
    [
        ('table("monsters", "Eel")', "`table` takes one thing"),
        ("odds(2d6 >= 7)", "it goes wrong at `d6`"),
        ('odds("2d6"', "it goes wrong at `}`"),
        ('tabel("monsters")', "a page has no `tabel(...)`"),
    ],
)
def test_a_mistake_in_our_own_figure_is_an_error_in_plain_words(project, figure, said):
    (problem,) = api.build(project({"pages/p.md": f"One\ntwo {{{{ {figure} }}}}"})).problems
    assert (problem.severity, problem.line, problem.column) == ("error", 2, 5)
    assert said in problem.message


@pytest.mark.parametrize(
    "curled",
    [
        "’Twas in ’87, or the ’90s.",
        "Rock ’n’ roll. ’Ware the dog!",
        "He is 6'10\", with a 10' pole, in a 20'-30' pit.",
        "“A 10' pole,” said the dogs’ owner.",
        "“‘Hello,’ he said.”",
        "’Cause it is a 10'x10' room, and ‘Room 9 is 5'x5' too’.",
        "“Room 12” is ‘Room 13’ here.",
    ],
)
def test_quotation_marks(curled):
    typed = curled.translate(str.maketrans("“”‘’", "\"\"''"))
    assert curled_text(typed, tuple("“”‘’")) == curled


def test_a_spreadsheet_is_curled_like_the_page(page):
    main, _ = page("Bob's.\n\n![[wares]]", **{"tables/wares.csv": "Wares\nAnn's hat\nJo's cap\n"})
    assert "Bob’s" in main.text and "Ann’s hat" in main.text and "'" not in main.text


def test_a_name_that_occurs_twice_leads_to_the_higher_heading(page):
    main, problems = page("## Fights\n\n### Scars\n\nOne.\n\n## Scars\n\nSee [[#Scars]].")
    assert main.find(id=main.select_one("p a")["href"].partition("#")[2]).name == "h2"
    assert not problems
    _, (problem,) = page("## Scars\n\nOne.\n\n## Scars\n\nSee [[#Scars]].")
    assert (problem.code, problem.line) == ("ambiguous-heading", 9)


def test_a_missing_picture_leaves_no_word(page):
    main, problems = page("One ![lost](a.png) two.\n\n![[gone.png]]\n\n![x](b.png 'Its caption')")
    assert (words(main), [p.line for p in problems]) == ("One two.", [3, 5, 7])


def test_a_vault(page, picture):
    others = {
        "art/maps/Weir map.png": picture(60, 40),
        "pages/Terms.md": "## Wet\nNo torches.\n\n## Dazed\nAct last. ^late\n",
    }
    main, problems = page("![[maps/weir map.png]]\n\n![[Terms#Wet]]\n\n![[Terms#^late]]", **others)
    assert (words(main), len(main.select("img")), problems) == ("Wet No torches. Act last.", 1, [])


def test_a_brew_links_to_its_pages(page):
    main, problems = page("[On](#p2)\n{{pageNumber,auto}}\n\\page\n## Adit")
    assert (main.a["href"].partition("#")[2], problems) == ("adit", [])


def test_a_block_id_makes_a_table_only_if_a_button_rolls_on_it(page):
    lists = "- Rope\n- Oil\n\n^kit\n\nAnd:\n\n- Fog\n- Sun\n\n^sky"
    main, problems = page(lists, **{"pages/q.md": "![[p#^kit]]\n\nIt is `dice: [[p#^sky]]`."})
    (rolled,) = main.select(".embed-table")
    assert ("Fog" in rolled.text, main.li.text.strip(), problems) == (True, "Rope", [])


def test_a_comment_is_in_no_file_that_is_built(project):
    root = project(
        {
            "zine.yaml": "title: Eels <!-- hush -->\nsubtitle: Wet %% hush %%\n",
            "pages/a.md": "---\ntitle: Inn <!-- hush -->\n---\nWords.",
            "pages/b.md": '+++\ntitle = "Mill %% hush %%"\n+++\nWords.',
            "tables/c.csv": 'Entry\nA <!-- hush -->\n"B %% hush\nhush %%"\n',
            "tables/d.txt": "One <!-- hush\nhush -->\nTwo\n<!-- hush -->\nThree\n",
            "tables/e.yaml": "title: Sky <!-- hush -->\nentries: [Fog %% hush %%, Sun]\n",
        }
    )
    outcome = api.build(root, only="html")
    assert outcome.ok and outcome.size.endswith("3 tables · 7 entries")
    built = [root / "zine.lock", *(root / "site").rglob("*.*")]
    assert not [path.name for path in built if path.is_file() and b"hush" in path.read_bytes()]


def test_numbers_that_no_die_has_stay_the_authors(page):
    main, _ = page("| Roll | Hoard |\n|-|-|\n| 1-10 | Tin |\n| 11-20 | Iron |\n| 21-30 | Gold |")
    assert "21-30" in main.text and not main.select(".embed-table")


def test_words_beside_the_die_in_a_header_print(page):
    main, _ = page("## Town\n\n| Inns (d4) | |\n|-|-|\n| 1-2 | Eel |\n| 3-4 | Oar |")
    assert "Inns" in main.select_one(".embed-table").text


TREES = "## Trees (d2)\n\n1. Oak\n2. Ash\n\n## Fish (d2)\n\n1. Eel\n2. Pike\n"


@pytest.mark.parametrize(
    ("front", "zine", "rolled", "prints_fish"),
    [
        ("random: false", "", [], True),
        ("tables: {Fish: {random: false}}", "", ["p-trees"], True),
        ("tables: {Fish: {skip: true}}", "", ["p-trees"], False),
        ("", "tables: {p.md: {random: false}}", [], True),
        ("", "tables: {Fish: {random: false}}", ["p-trees"], True),
        ("", "tables: {p-fish: {skip: true}}", ["p-trees"], False),
    ],
)
def test_a_pages_table_takes_settings_as_any_other(project, front, zine, rolled, prints_fish):
    text = f"---\ntitle: P\n{front}\n---\n{TREES}"
    root = project({"pages/p.md": text, "zine.yaml": f"title: Z\n{zine}"})
    assert not [p for p in api.build(root, only="html").problems if p.severity != "note"]
    assert [each.stem for each in root.glob("site/tables/*.html")] == rolled
    assert ("Pike" in (root / "site/pages/p.html").read_text("utf-8")) == prints_fish


def test_a_title_has_its_figures_and_its_curled_marks(project):
    rules = "kind: mechanic\ntitle: Devil's due\noutcomes: {Don't: d6 > 3, Do: otherwise}"
    text = '# Odds of {{ odds("d4 > 1") }}\n\n![[due]]\n\n{{ mechanic("due")["Don\'t"] }} so.'
    root = project({"pages/p.md": text, "rules/due.yaml": rules})
    assert api.build(root, only="html").ok
    html = (root / "site/pages/p.html").read_text("utf-8")
    assert all(each in html for each in ("Odds of 75%", "Devil’s due", "Don’t", "50% so."))
    assert "odds(" not in (root / "site/index.html").read_text("utf-8")


def test_an_embed_in_a_footnote_or_of_its_own_page_is_a_link(page):
    text = "Once.[^1]\n\n![[p]]\n\n[^1]: See:\n\n    ![[other]]"
    main, (problem,) = page(text, **{"pages/other.md": "# The rest\n\nMore."})
    assert main.text.count("Once.") == 1 and problem.code == "bad-embed"
    assert main.select_one("a[href$='other.html']")


@pytest.mark.parametrize(
    ("lead", "is_rolled"),
    [("Roll 2d6:", False), ("Roll 3d4 and consult this.", False), ("Roll 2d6 times.", True)],
)
def test_rows_up_to_the_total_of_the_authors_dice_get_no_flat_die(page, lead, is_rolled):
    main, _ = page(f"## Omens\n\n{lead}\n\n" + "".join(f"{n}. Omen\n" for n in range(1, 13)))
    assert ("d12" in main.text) is is_rolled and main.text.count("Omen") > 12


def test_a_google_docs_cell_keeps_its_lines(page):
    main, _ = page("| Who | Has |\n| :---- | :---- |\n| Eel | Bite&#11;Coil |")
    assert list(main.select("td")[-1].stripped_strings) == ["Bite", "Coil"]


@pytest.mark.parametrize("name", ["b.docm", "b.gdoc", "b.pages"])
def test_a_manuscript_in_another_format_is_not_passed_over_in_silence(page, name):
    _, (problem,) = page("Text.", **{f"pages/{name}": "x"})
    assert problem.code == "file-left-out"


def test_a_google_docs_bookmark_leads_to_the_heading_that_it_names(page):
    main, (problem,) = page("[Scars](#bookmark=id.a1), [so](#bookmark=id.b2).\n\n## Scars\n\nA.")
    assert main.select_one("p a")["href"].endswith("#scars") and ".docx" in problem.hint


@pytest.mark.parametrize(
    "text",
    [
        '<div class="gm">Hush</div>\n\nSeen.\n\n<style>p, .gm { display: none }</style>',
        '<style>#x{display:none}</style>Seen <b id="x">Hush</b><input type="hidden" value="Hush">',
        "```metadata\ntitle: B\n```\n```css\n.page .gm {display:none}\n```\n"
        "{{gm\nHush\n}}\nSeen {{red,gm Hush}}",
    ],
)
def test_what_a_pages_own_styles_hide_does_not_print(project, text):
    root = project({"pages/p.md": text})
    assert api.build(root, only="html").ok
    html = (root / "site/pages/p.html").read_text("utf-8")
    assert "Seen" in html and "Hush" not in html


@pytest.mark.parametrize("text", ["**Lair:** ![[eel]]", "It says ![[eel#^wet]] and no more."])
def test_an_embed_among_words_prints_what_it_names(page, text):
    main, problems = page(text, **{"pages/eel.md": "# Eel\n\nVery damp. ^wet"})
    assert "Very damp." in main.text and not problems


@pytest.mark.parametrize(
    ("given", "markers"), [('type="A" start=3', "CD"), ("reversed", "21"), ("type=i", ["i", "ii"])]
)
def test_a_list_in_html_keeps_its_numbers(page, given, markers):
    main, _ = page(f"<ol {given}><li>Gate<li>Hall</ol>")
    assert [each["style"].split("'")[1] for each in main.select("li")] == [
        f"{m}. " for m in markers
    ]


def test_a_picture_by_reference_keeps_its_caption(page):
    svg = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>'
    main, _ = page('![A map][m]\n\n[m]: m.svg "The marsh"', **{"pages/m.svg": svg})
    assert main.figcaption.text == "The marsh"


def test_bounds_that_fit_no_die_and_the_words_beside_a_die_print(page):
    ages = "| Age | From | To |\n|-|-|-|\n| Child | 1 | 12 |\n| Adult | 13 | 60 |"
    foes = "| d6 per hour | Foe |\n|-|-|\n| 1-5 | Rat |\n| 6* | Bat |"
    main, _ = page(f"## Folk\n\nPeople age.\n\n{ages}\n\n## Foes\n\n{foes}")
    assert "d60" not in main.text and all(w in main.text for w in ("From", "per hour", "Bat*"))


@pytest.mark.thorough
def test_labels_and_the_titles_of_chapters_and_cards_are_curled(project, texts):
    root = project(
        {
            "zine.yaml": "chapters: [{title: Ann's, contents: [t]}]\ncards: {t: mini}",
            "tables/t.yaml": "title: Jo's signs\nentries: [Fog, Rain]",
            "rules/s.yaml": "kind: sheet\ntitle: Clerk's\nlayout: [{field: Mother's name}]",
        }
    )
    assert api.build(root).ok
    book, cards = (" ".join(texts(root / f"site/{name}.pdf")) for name in ("zine", "cards/t"))
    assert "Ann’s" in book and "MOTHER’S" in book and "’" in cards and "'" not in book + cards
    sheet = (root / "site/sheets/s.html").read_text("utf-8")
    assert "<span>Mother’s name" in sheet and 'name="field-Mother&#39;s name"' in sheet


def test_a_link_by_an_id_with_hyphens_prints_the_title(page):
    others = {"pages/platform-nine.md": "# Platform Nine\n\nA.", "pages/rules.md": "# Play\n\nB."}
    main, _ = page("See [[platform-nine]], [[platform nine]] and the [[rules]].", **others)
    assert words(main) == "See Platform Nine, platform nine and the rules."


def test_notion_leaves_line_breaks_in_its_cells(page):
    rows = "| Fog | Cannot see\nbeyond ten feet |\n| Hail | • Hide\n\n• Wait |\n| Sun | None |"
    main, problems = page(f"| Sky | Effect |\n| --- | --- |\n{rows}\n\nAfter.")
    cells = [cell.get_text("/", strip=True) for cell in main.select("tbody td, tbody th")]
    assert cells == ["Fog", "Cannot see/beyond ten feet", "Hail", "• Hide/• Wait", "Sun", "None"]
    assert main.select("p")[-1].text == "After." and not problems


def test_bold_as_exports_close_it(page):
    main, _ = page("**Speed: **30, **AC:**12, **a**, b **c**, 2 ** 3 and `**x **`")
    assert [each.text for each in main.select("strong")] == ["Speed:", "AC:", "a", "c"]
    assert words(main) == "Speed: 30, AC:12, a, b c, 2 ** 3 and **x **"


def test_a_label_in_brackets_is_no_link_definition(page):
    hidden = "[//]: # (ZZ)\n\n[comment]: ZZ\n\n[map]: https://example.com/ZZ"
    main, _ = page(f"[STR]: 12\n\n- [Exit]: north (locked)\n\nTest [STR].\n\n{hidden}")
    assert words(main) == "[STR]: 12 [Exit]: north (locked) Test [STR]."


def test_lines_that_each_start_with_a_number_stay_apart(page):
    main, _ = page("1 Goblin\n2 Orcs\n3 Wolves")
    assert main.p.get_text("/", strip=True) == "1 Goblin/2 Orcs/3 Wolves"


@pytest.mark.parametrize(
    "text",
    [
        "Hits ___/___, luck (___) and debt (____).",
        "D**n the eels, and d**n the fog.",
        "Name <a rival>, <small hidden thing> and <main villain>, if a<b and c>d.",
        "<A> owes <B> a <picture>.",
        ">= 12 is a triumph",
        ">15: the crew runs",
        "Cellar <-- hall --> stair",
        "# of doors",
        "Pay $6 now or 7$ later.",
    ],
)
def test_signs_that_are_no_markup_print_in_a_paragraph_an_item_and_an_entry(page, text):
    main, _ = page(f"{text}\n\n- {text}\n\n|d4|Omen|\n|-|-|\n|1-3|{text}|\n|4|None|")
    assert main.select(".embed-table") and words(main).count(text) == 3


def test_marks_that_are_meant_still_work(page):
    main, _ = page("__a:__ ___b___ un**c**ut **D**og <b>e</b>\n\n> 10 men\n\n>Go\n>20 feet")
    assert [each.text for each in main.select("strong, b")] == ["a:", "b", "c", "D", "e"]
    assert [words(each) for each in main.select("blockquote")] == ["10 men", "Go 20 feet"]


def test_a_plus_beside_a_minus_is_no_bullet(page):
    main, _ = page("+ 2 to hit\n- 1 to Armour\n\nOr:\n\n+ Rope\n+ Oar")
    assert list(map(words, main.select("li"))) == ["+ 2 to hit", "- 1 to Armour", "Rope", "Oar"]


def test_a_list_to_fill_in_and_a_mixed_number(page):
    main, _ = page("Name $1\\frac{1}{2}$ fears:\n\n1.\n2.\n3.")
    assert words(main) == "Name 1 1/2 fears:" and len(main.select("ol li")) == 3


def test_an_entry_may_be_a_dash_or_begin_with_a_sign(page):
    main, _ = page("## Gifts (d4)\n\n1. + 1 STR\n2. - 1 DEX\n3. -\n4. **Bell ****Eel**")
    entries = [words(row.select("td")[-1]) for row in main.select("tbody tr")]
    assert entries == ["+ 1 STR", "- 1 DEX", "-", "Bell Eel"]


def test_steps_after_a_roll_are_not_rolled(page):
    main, _ = page("Roll a d4 for Luck, and then:\n\n1. Name\n2. Trade\n3. Gear\n4. Oath")
    assert not main.select("table") and len(main.select("ol li")) == 4


def test_a_remark_over_the_rolls_prints(page):
    main, _ = page("|Roll (referee only)|Mood|\n|-|-|\n|1-3|Cold|\n|4-6|Warm|")
    assert main.select(".embed-table") and "Roll (referee only)" in words(main)


@pytest.mark.thorough
def test_the_last_rows_of_a_table_file_are_notes_below_it(project, texts):
    root = project(
        {
            "zine.yaml": "tables: {t: {intro: At dusk.}}",
            "tables/t.csv": "d4,Who\n1-2,Smith*\n3-4,Cook\n* He lies,\nNote: see [[u]],",
            "tables/u.txt": "# Omens\nFog\nRain",
        }
    )
    assert api.build(root).ok
    site = BeautifulSoup((root / "site/tables/t.html").read_text("utf-8"), "html.parser").text
    for text in (site, " ".join(texts(root / "site/zine.pdf"))):
        assert re.search(r"(?s)At dusk.*Smith\*.*Cook.*\* He lies\s*Note: see Omens", text)
