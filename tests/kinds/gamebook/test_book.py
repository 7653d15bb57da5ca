"""What a gamebook prints, and what is reported of it."""

import json
import re
import shutil

import pytest
from gamebooks import BRIDGE, gamebook
from word_files import docx, p, style

import rollpress as api
from rollpress.kinds.gamebook.shuffling import shuffled


def chain(count, word="Plain"):
    passages = {f"Zq{n}": f"{word} {n}x. Turn to [[Zq{n + 1}]]." for n in range(count)}
    return gamebook("true", **passages, **{f"Zq{count}": f"{word} {count}x."})


def numbers_in(root, page="book"):
    """The number of each passage of a `chain`, and the number that it sends the reader to."""
    outcome = api.build(root, only="html")
    assert outcome.ok, outcome.problems
    html = (root / f"site/pages/{page}.html").read_text("utf-8")
    found = re.findall(r">(\d+)</h2>\s*<p>\w+ (\d+)x\.(?: Turn to <a[^>]*>(\d+)</a>)?", html)
    assert [int(each[0]) for each in found] == sorted(int(each[0]) for each in found)
    return {int(own): (int(number), int(to or 0)) for number, own, to in found}


def test_links_print_as_numbers_which_rewording_does_not_move(project):
    root = project({"pages/book.md": chain(20)})
    first = numbers_in(root)
    assert first[0][0] == 1 and {number for number, _ in first.values()} == set(range(1, 22))
    assert all(first[n][1] == first[n + 1][0] for n in range(20))
    assert all(abs(first[n][0] - first[n][1]) > 5 for n in range(20))
    (root / "zine.lock").unlink()
    assert numbers_in(project({"pages/book.md": chain(20, "Reworded" * 30)})) == first


def test_a_printing_freezes_the_numbers(project, rollpress):
    first = numbers_in(root := project({"pages/book.md": chain(6)}))
    assert rollpress("freeze", "first", root).exit_code == 0
    later = numbers_in(project({"pages/book.md": chain(8)}))
    assert [later[n][0] for n in range(7)] == [first[n][0] for n in range(7)]
    assert {later[7][0], later[8][0]} == {8, 9}
    found = json.loads(rollpress("simulate", root / "pages/book.md", "--json").stdout)
    assert [each["number"] for each in found["passages"]] == [later[n][0] for n in range(9)]

    (root / "pages/book.md").unlink()
    renamed = numbers_in(project({"pages/tale.md": chain(8).replace("Zq3", "Cave")}), "tale")
    assert [renamed[n][0] for n in range(7)] == [first[n][0] for n in range(7)]


def test_a_long_book_keeps_linked_passages_more_than_a_spread_apart():
    pairs = [(n, min(n + step, 399)) for n in range(399) for step in (1, 2 + n % 9)]
    at = shuffled(400, pairs, "seed")
    assert at[0] == 0 and sorted(at) == list(range(400))
    assert min(abs(at[one] - at[other]) for one, other in pairs) > 50


def test_no_name_step_or_route_is_published(project):
    text = (
        BRIDGE.replace("Troll", "Zqtroll").replace("Far bank", "Zqbank").replace("eaten", "zqend")
    )
    table = "| d2 | Way |\n|---|---|\n| 1 | [[Zqbank]] |\n| 2 | [back](#zqtroll) |\n\n"
    text = text.replace("## Ford\n", "## Ford\n" + table)
    other = (
        "# Hints\nSee [[book#Zqtroll]], or [Zqbank](book.md#zqbank), or [[book#Zqbank|the end]]."
    )
    root = project({"pages/book.md": text, "pages/hints.md": other, "zine.yaml": "appendix: full"})
    assert api.build(root, only="html").ok
    files = (path for path in (root / "site").rglob("*") if path.suffix in (".html", ".js"))
    everything = "".join(path.read_text("utf-8") for path in files)
    assert not re.search(r"(?i)zq(troll|bank|end)|stamina -=|best route", everything)
    assert "91.3%" in everything
    hints = re.sub("<[^>]+>", "", (root / "site/pages/hints.html").read_text("utf-8"))
    assert re.search(r"See \d, or (\d), or the end\xa0\(\1\)\.", hints)


def test_the_route_prints_if_it_is_asked_for(project):
    root = project({"pages/book.md": BRIDGE.replace("  aim:", "  route: true\n  aim:")})
    assert api.build(root, only="html").ok
    odds = (root / "site/appendix/odds-of-book.html").read_text("utf-8")
    assert re.search(r"these passages: 1, \d, \d\.", odds)


def test_the_four_faults_are_reported_together_with_their_lines(project):
    text = gamebook(
        "true",
        Gate="Go to [[Loop]], [[Stop]] or [[Home]].\nOr turn to [[Homes]].\nOr\nturn to **31**.",
        Loop="[[Round]]",
        Round="[[Loop]]",
        Stop="Nothing.",
        Lost="[[Home]]",
        Home=("Your stamina will return to 12 points. See [[finds]] and roll [[2d6]].", "end won"),
    )
    root = project({"pages/book.md": text, "tables/finds.txt": "a\nb\n"})
    lines = text.split("\n")
    problems = api.check(root).problems
    assert sorted(
        (each.code, lines[each.line - 1]) for each in problems if each.code != "unfinished-games"
    ) == [
        ("dead-link", "Or turn to [[Homes]]."),
        ("endless-passage", "## Loop"),
        ("endless-passage", "## Round"),
        ("endless-passage", "## Stop"),
        ("typed-number", "turn to **31**."),
        ("unreachable-passage", "## Lost"),
    ]
    assert "`Home`" in next(each.hint for each in problems if each.code == "dead-link")


@pytest.mark.parametrize(
    "old, new, code",
    [
        ("- go Far bank", "- go Far bnak", "dead-link"),
        ("- stamina -= 2", "- stamina -= wound", "unknown-name"),
        ("- stamina -= 2", "- stamina: [", "bad-yaml"),
        ("## Troll", "## ford", "passage-name-clash"),
        ("  over: {skill: 7-12}", "  over: {skil: 7-12}", "unknown-param"),
        ("  aim: chance of won", "  aim: chance of wn", "bad-aim"),
        ("  aim: chance of won", "  am: chance of won", "unknown-key"),
        ("  then: end drowned", "  then: go Gate", "step-without-link"),
    ],
)
def test_a_slip_is_reported_on_its_line(project, old, new, code):
    text = BRIDGE.replace(old, new)
    problems = api.check(project({"pages/book.md": text})).problems
    line = next(each.line for each in problems if each.code == code)
    assert line - 1 - text.split("\n").index(new) in ((0, 1, 2, 3) if code == "bad-yaml" else (0,))


def test_a_passage_behind_a_condition_that_is_never_met_cannot_be_reached(project):
    door = "[[Vault]] [[Out]]", "{if: key, then: go Vault}"
    text = gamebook("{state: {key: 0}}", Door=door, Vault="[[Out]]", Out=("Out.", "end won"))
    (problem,) = api.check(project({"pages/book.md": text})).problems
    assert (problem.code, text.split("\n")[problem.line - 1]) == ("unreachable-passage", "## Vault")


def test_the_first_passage_may_have_the_name_of_its_file(project):
    root = project({"pages/zq0.md": chain(3).replace("# A Book\n", "")})
    assert numbers_in(root, "zq0")[0][0] == 1


def test_a_passage_that_a_box_has_swallowed_is_a_dead_link(project):
    text = BRIDGE.replace("## Ford", "::: note\n## Ford").replace("## Troll", ":::\n## Troll")
    assert "dead-link" in [each.code for each in api.check(project({"pages/b.md": text})).problems]


def test_steps_in_a_page_that_is_no_gamebook_are_pointed_out(project):
    (problem,) = api.check(project({"pages/book.md": BRIDGE.split("---\n")[2]})).problems
    assert problem.code == "steps-outside-gamebook"


def test_a_gamebook_in_word(project, rollpress):
    def unprinted(*lines):
        return [p(line, style="Gamebook") for line in lines]

    data = docx(
        p("The Toll Bridge", style="Heading1"),
        *unprinted("state: {luck: 4}"),
        p("Gate", style="Heading2"),
        p("Wade to [[Ford]]."),
        p("Ford", style="Heading2"),
        p("Roll your luck or under."),
        *unprinted("- if: d6 > luck", "  then: end drowned", "- end won"),
        styles=style("Gamebook") + style("Heading1") + style("Heading2"),
    )
    root = project({"pages/book.docx": data})
    found = json.loads(rollpress("simulate", root / "pages/book.docx", "--json").stdout)
    assert found["endings"]["won"] == pytest.approx(2 / 3)
    assert api.build(root, only="html", strict=True).ok
    html = (root / "site/pages/book.html").read_text("utf-8")
    assert re.search("Wade to <a[^>]*>2</a>", html) and "Ford" not in html and "drowned" not in html


def test_one_file_on_paper(project, texts, tmp_path):
    notes = chain(30).replace("x. Turn", "x.^[Note.] Turn")
    file = shutil.copy(project({"book.md": notes}) / "book.md", tmp_path)
    assert api.build(file, out=tmp_path / "out").problems == ()
    pages = texts(tmp_path / "out/zine.pdf")
    assert not re.search(r"Zq|\(p\.", "".join(pages))
    for page in (page for page in pages if "Plain" in page):
        head, *lines, _ = page.split("\n")
        own = [
            line
            for line, after in zip(lines, [*lines[1:], ""], strict=True)
            if after.startswith("Plain")
        ]
        assert "–".join(dict.fromkeys([own[0], own[-1]])) in head
    assert not any(re.search(r"(?m)^\d+ ?\.{3}", page) for page in pages)
    assert re.findall(r"(?m)^(\d+)\s+Note", "\n".join(pages)) == [str(n) for n in range(1, 31)]
