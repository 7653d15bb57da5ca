"""The GitHub Pages workflow that `init` writes."""

import json
from zipfile import ZipFile

import pytest
from ruamel.yaml import YAML

GIT = {"vcs": "git", "commit_id": "abc123"}


@pytest.mark.parametrize(
    ("origin", "source"),
    [
        (
            {"url": "https://git.example/rollpress", "vcs_info": GIT},
            "git+https://git.example/rollpress@abc123",
        ),
        ({"url": "https://token@git.example/rollpress", "vcs_info": GIT}, ""),
        ({"url": "file:///clone", "vcs_info": GIT}, ""),
        ({"url": "file:///rollpress.whl", "archive_info": {}}, ""),
    ],
)
def test_it_installs_the_authors_own_version(rollpress, tmp_path, monkeypatch, origin, source):
    record = tmp_path / "installed/rollpress-1.dist-info/direct_url.json"
    record.parent.mkdir(parents=True)
    record.write_text(json.dumps(origin))
    monkeypatch.syspath_prepend(tmp_path / "installed")
    result = rollpress("init", tmp_path / "zine")
    assert (result.exit_code, "fill in ROLLPRESS" in result.stdout) == (0, not source)
    workflow = YAML(typ="safe").load(tmp_path / "zine/.github/workflows/pages.yml")
    assert workflow["env"]["ROLLPRESS"] == source
    *_, build, upload = workflow["jobs"]["build"]["steps"]
    monkeypatch.chdir(tmp_path / "zine")
    assert rollpress(*build["run"].split()[1:], "--only", "html").exit_code == 0
    assert (tmp_path / "zine" / upload["with"]["path"] / "index.html").exists()


def test_the_zip_holds_the_site_and_nothing_else(rollpress, project, tmp_path):
    root = project({"tables/Bêtes.txt": "Eel\nPike\n", "site/notes.txt": "mine"})
    packed = []
    for _ in range(2):
        assert (
            rollpress("build", root, "--only", "html", "--zip", root / "site/web.zip").exit_code
            == 0
        )
        packed.append((root / "site/web.zip").read_bytes())
    assert packed[0] == packed[1]
    with ZipFile(root / "site/web.zip") as archive:
        names = set(archive.namelist())
        assert all(archive.read(name) == (root / "site" / name).read_bytes() for name in names)
    assert {"index.html", "assets/site.css"} < names
    assert any(name.startswith("tables/") for name in names)
    assert not [name for name in names if name.startswith((".", "notes", "web"))]


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        (["--zip", "tables/t.txt"], "ends in .zip"),
        (["--only", "pdf", "--zip", "web.zip"], "does not build"),
        (["--only", "html", "--zip", "tables/t.txt/web.zip"], "cannot write here"),
    ],
)
def test_a_zip_that_cannot_be_made_is_explained(rollpress, project, monkeypatch, flags, said):
    monkeypatch.chdir(root := project({"tables/t.txt": "a\nb\n"}))
    result = rollpress("build", *flags)
    assert result.exit_code
    assert said in result.stderr
    assert (root / "tables/t.txt").read_text() == "a\nb\n"
