import json

from rollpress.model.lengths import page_size
from rollpress.publish.loading.project import read_project

TWO = "## Weather\n|d2|X|\n|-|-|\n|1|A|\n|2|B|\n\n" * 2


def test_ids_titles_and_order(project):
    files = {
        "tables/Погода.md": TWO,
        "tables/deep/Bob's list.txt": "A\nB\n",
        "tables/.hidden": "A",
        "tables/~$lock.xlsx": "A",
        "pages/10-end.md": "---\ntitle: No\n---\nText",
        "pages/2-start.md": "# Welcome\n\nText",
        "zine.yaml": "title: 007\npage_size: A4\nbag: [d6, d8]\n",
    }
    found, problems = read_project(project(files))
    assert problems == []
    assert [t.id for t in found.tables] == ["bobs-list", "погода-weather", "погода-weather-2"]
    assert [(p.title, [(*e.texts(), e.span.line) for e in p.flow]) for p in found.pages] == [
        ("Welcome", [("Text", 3)]),
        ("No", [("Text", 4)]),
    ]
    settings = found.settings
    assert (settings.title, page_size(settings.page_size), settings.bag) == (
        "007",
        (210, 297),
        "d6,d8",
    )
    assert found.settings_lines[("bag", 1)] == 3


def test_every_fault_of_the_settings_at_once(project):
    text = "titel: A\norientation: up\nchapters:\n  - content: [a]\nauthor: [x]\n"
    _, problems = read_project(project({"zine.yaml": text, "tables/a.txt": "A"}))
    assert [(p.line, p.message) for p in problems] == [
        (1, "unknown key `titel`"),
        (2, "`orientation` cannot be `up`"),
        (4, "unknown key `content`"),
        (4, "`contents` is missing"),
        (5, "`author` must be text"),
    ]
    assert problems[2].hint == "did you mean `contents`?"


def test_one_id_twice_and_a_link_out(project, tmp_path):
    root = project({"tables/a.txt": "A", "tables/A.json": '["A"]'})
    (tmp_path / "out.txt").write_text("A")
    (root / "tables/c.txt").symlink_to(tmp_path / "out.txt")
    assert [p.message for p in read_project(root)[1]] == [
        "this link leads outside the project",
        "tables/A.json and tables/a.txt both have the id `a`",
    ]


def test_an_empty_folder_suggests_init(tmp_path):
    (problem,) = read_project(tmp_path)[1]
    assert "rollpress init" in problem.hint


def test_read_prints_json_even_when_it_fails(project, rollpress):
    result = rollpress("read", project({"t.txt": "d6\n1-2 A\n4-6 B\n"}) / "t.txt", "--json")
    assert result.exit_code == 1
    assert json.loads(result.stdout)["problems"][0]["message"] == "no entry for roll 3 of the d6"
