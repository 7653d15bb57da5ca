"""The manual's examples work, and its links lead somewhere."""

import re
import shlex
import zipfile
from pathlib import Path

import pytest
from checkout import CHECKOUT

import rollpress as api
from rollpress.cli.app import COMMANDS, app

PAGES = [CHECKOUT / "README.md", *sorted((CHECKOUT / "docs").glob("*.md"))]


def text_of(page):
    return (CHECKOUT / "docs" / f"{page}.md").read_text("utf-8")


def example(page, language, place=0):
    return re.findall(rf"```{language}\n(.*?)```", text_of(page), re.DOTALL)[place]


def sample(*names):
    return {name: (CHECKOUT / name).read_bytes() for name in names}


@pytest.mark.parametrize(
    ("page", "language", "name", "others"),
    [
        ("sheets", "yaml", "rules/night.yaml", ()),
        ("appendix", "yaml", "zine.yaml", ("tables/tolls.yaml",)),
        ("appendix", "jinja", "pages/p.md", ("tables/tolls.yaml", "rules/muffin.yaml")),
        ("themes", "jinja", "templates/site/table.html", ("tables/tolls.yaml",)),
        ("themes", "css", "templates/custom.css", ("tables/tolls.yaml",)),
        ("lock", "yaml", "zine.yaml", ("tables/boats.yaml",)),
        (
            "references",
            "yaml",
            "tables/reeds.yaml",
            ("tables/beasts.yaml", "tables/flotsam.txt", "tables/tide.yaml"),
        ),
    ],
)
def test_an_example_builds(project, page, language, name, others):
    root = project({name: example(page, language), **sample(*others)})
    assert api.build(root, only="html").problems == ()


def test_the_records_examples(project):
    files = {"records/monsters.csv": example("records", "csv")}
    files["pages/crypt.md"] = example("records", "markdown")
    root = project(files | {"records/monsters.layout.md": example("records", "markdown", 1)})
    assert api.build(root, only="html").problems == ()
    page = (root / "site/pages/crypt.html").read_text("utf-8")
    assert 'class="inset-title">Bell Eel<' in page and "armour 1" in page


def test_the_examples_for_the_starter(rollpress, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rollpress("init", "my-zine")
    Path("my-zine/zine.yaml").write_text(example("zine", "yaml"), "utf-8")
    exec(example("commands", "python"))
    assert rollpress(*example("formats", "sh").split()[1:]).exit_code == 0
    assert Path("my-zine/site/index.html").exists()


def test_the_readmes_game_outgrows_its_track(project):
    rules = example("../README", "yaml")
    assert api.build(project({"rules/watch.yaml": rules}), only="html").problems == ()
    root = project({"rules/watch.yaml": rules.replace("d4", "d6")})
    assert api.build(root, only="html").report == ("Dread: 30 -> 40 boxes (watch)",)


def test_the_zip_for_itch_has_the_index_at_its_top(project, rollpress, monkeypatch):
    root = project({"tables/t.txt": "Eel\nPike\n"})
    monkeypatch.chdir(root)
    _, *arguments = shlex.split(example("site", "sh", 1).replace("my-zine", "."))
    assert rollpress(*arguments, "--only", "html").exit_code == 0
    with zipfile.ZipFile(root / "web.zip") as archive:
        assert {"index.html", "tables/t.html"} <= set(archive.namelist())


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text("utf-8"), flags=re.DOTALL)
    for path, fragment in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        if fragment:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert fragment in [
                re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings
            ]


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []


def test_every_command_and_flag_is_documented():
    for name in COMMANDS:
        command = app.get_command(None, name)
        assert f"rollpress {name}" in text_of("commands")
        flags = [flag for option in command.params for flag in option.opts if flag[:2] == "--"]
        assert [flag for flag in flags if flag not in text_of("commands")] == []
