"""Drafts, folders that begin with _ and conflicted copies are printed nowhere."""

import pytest

import rollpress as api
from rollpress.publish.loading.unpublished import why_unpublished

COPIES = [
    "inn (Ada's conflicted copy 2031-02-03).md",
    "inn (conflicted copy 2031-02-03 101112).md",
    "inn (Conflicted copy Laptop 203102031011).md",
    "inn (In Konflikt stehende Kopie von Ada 2031-02-03).md",
    "inn (Copie en conflit de Ada 2031-02-03).md",
    "inn.sync-conflict-20310203-101112-ABCDEFG.md",
    "inn_conflict-20310203-101112.md",
    "inn (SFConflict ada 2031-02-03-10-11-12).md",
    "inn [Conflict].md",
    "inn (conflicted).md",
    "inn-DESKTOP-4F7K2QA.md",
    "inn-Ada’s MacBook Pro.md",
    "old (Case Conflict)/inn.md",
]
OWN = ["Armed conflict.md", "inn (conflict resolution).md", "Knight (conflicted).md", "_index.md"]


@pytest.mark.parametrize("name", COPIES + OWN)
def test_a_conflicted_copy_is_known_by_its_name(project, name):
    root = project({"pages/inn.md": "Ale", f"pages/{name}": "Ale"})
    assert bool(why_unpublished(root / "pages" / name, root)) == (name in COPIES)


@pytest.mark.parametrize(
    ("front", "left_out"),
    [
        *((each, True) for each in ("draft: true", "Draft: Yes", "skip: true", 'publish: "false"')),
        *((each, True) for each in ("published: false", "draft:true", "draft: true  # for now")),
        ("date created: May\ntitle: Rules: the basics\ndraft: true", True),
        ("tables:\n  Weather:\n    skip: true", False),
        *((each, False) for each in ("draft: false", "published: 2031-02-03", "tags: [draft]")),
    ],
)
def test_front_matter_marks_a_draft(project, front, left_out):
    root = project({"pages/a.md": f"\ufeff---\r\n{front}\r\n---\r\ndraft: true"})
    assert bool(why_unpublished(root / "pages/a.md", root)) == left_out


def test_they_reach_no_file_and_get_one_note(project, picture):
    settings = "chapters: [{title: A, contents: [inn, plot, foes]}]\ntables: {foes: {dice: d4}}"
    root = project(
        {
            "zine.yaml": settings,
            "pages/inn.md": "Ale\n\n![Sign](_art/sign.png)",
            "pages/_art/sign.png": picture(40, 40),
            "pages/plot.md": "---\ndraft: true\n---\nSECRET",
            "pages/_notes/deep/a.md": "SECRET",
            f"pages/{COPIES[0]}": "SECRET",
            "tables/foes.md": "---\npublish: false\n---\n- SECRET\n- SECRET too",
            **{f"tables/_old/{n}.txt": "SECRET\nSECRET too" for n in range(9)},
            "rules/_old/game.yaml": "title: SECRET",
        }
    )
    outcome = api.build(root, only="html", strict=True)
    assert [(note.severity, note.code) for note in outcome.problems] == [("note", "unpublished")]
    assert "and 6 others" in outcome.problems[0].message
    written = [root / "zine.lock", *(root / "site" / name for name in outcome.files)]
    assert not [path for path in written if b"SECRET" in path.read_bytes()]
    assert any("pictures" in name for name in outcome.files)


@pytest.mark.parametrize("text", ["---\ntitle: Rules: the basics\n---\nx", "::: note\n" * 30])
def test_one_file_that_cannot_be_read_is_a_problem(project, text):
    outcome = api.check(project({"book.md": text}) / "book.md")
    assert [(each.file, each.severity) for each in outcome.problems] == [("book.md", "error")]
