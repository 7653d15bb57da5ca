"""rollpress replaces only a file that it wrote, and that has not changed since."""

import json
import shutil
from pathlib import Path
from zipfile import ZipFile

import pytest

import rollpress as api
from rollpress.publish import pipeline
from rollpress.publish.writing.output import MANIFEST, print_folder, write_output

FINDS = {"tables/finds.txt": "A boot\nA bell\n", "tables/foes.txt": "An eel\nA heron\n"}


def write(out, files):
    return write_output(out, files, spare=lambda name: False)


def held(folder):
    return {path.name: path.read_bytes() for path in folder.rglob("[!.]*") if path.is_file()}


@pytest.mark.parametrize(
    ("format", "name"),
    [("obsidian", "finds.md"), ("csv", "finds.csv"), ("foundry", "finds.json")],
)
def test_an_export_replaces_only_its_own_unchanged_files(project, rollpress, format, name):
    root = project(FINDS | {f"vault/{name}": "My own notes"})
    vault, call = root / "vault", ("export", format, "--project", root, "--out", root / "vault")
    refused = rollpress(*call)
    assert refused.exit_code == 1 and name in refused.stderr
    assert held(vault) == {name: b"My own notes"}

    (vault / name).unlink()
    assert rollpress(*call).exit_code == 0
    (root / "tables/finds.txt").write_text("A boot\nA lamp\n")
    assert rollpress(*call).exit_code == 0
    assert b"A lamp" in held(vault)[name] and len(list(vault.iterdir())) == 2

    (vault / name).write_bytes(edited := held(vault)[name] + b" and a note")
    assert rollpress(*call).exit_code == 1
    assert held(vault)[name] == edited


def test_a_zip_replaces_only_its_own_unchanged_zip(project, rollpress):
    root = project(FINDS)
    call = ("build", root, "--only", "html", "--zip", path := root / "art.zip")
    with ZipFile(path, "w") as archive:
        archive.writestr("dragon.psd", "layers")
    art = path.read_bytes()
    assert rollpress(*call).exit_code == 1
    assert path.read_bytes() == art and not (root / "site").exists()

    path.unlink()
    assert rollpress(*call).exit_code == 0
    shutil.rmtree(root / ".rollpress")
    (root / "tables/finds.txt").write_text("A boot\nA lamp\n")
    assert rollpress(*call).exit_code == 0
    with ZipFile(path, "a") as archive:
        assert b"A lamp" in archive.read("tables/finds.html")
        archive.writestr("readme.txt", "Mine")
    assert rollpress(*call).exit_code == 1
    assert ZipFile(path).read("readme.txt") == b"Mine"


def test_a_sheet_that_was_filled_in_is_kept_and_still_opens(tmp_path):
    write(tmp_path, {"sheets/hero.pdf": b"blank"})
    for number, filled in enumerate((b"Ansa", b"Brede"), 1):
        (tmp_path / "sheets/hero.pdf").write_bytes(filled)
        (note,) = write(tmp_path, {"sheets/hero.pdf": b"blank"}).problems
        assert f"hero.{number}.bak.pdf" in note.message
    kept = {"hero.1.bak.pdf": b"Ansa", "hero.2.bak.pdf": b"Brede"}
    assert held(tmp_path) == {"hero.pdf": b"blank"} | kept
    assert write(tmp_path, {}).removed == ["sheets/hero.pdf"]
    assert held(tmp_path) == kept


def test_a_changed_file_is_not_deleted_with_its_source(tmp_path):
    write(tmp_path, {"a.html": b"a", "b.html": b"b"})
    (tmp_path / "a.html").write_bytes(b"mine")
    assert [note.code for note in write(tmp_path, {}).problems] == ["file-kept"]
    assert write(tmp_path, {}).problems == []
    assert held(tmp_path) == {"a.html": b"mine"}


def test_the_manifest_of_an_earlier_release_is_understood(tmp_path):
    old = {"index.html": b"old", "zine-print.pdf": b"old", "sheets/hero.pdf": b"Ansa"}
    write(tmp_path, old)
    (tmp_path / MANIFEST).write_text(json.dumps({"files": [*old, "../outside.txt"]}))
    write(tmp_path, new := {"index.html": b"new", "sheets/hero.pdf": b"blank"})
    assert held(tmp_path) == {"index.html": b"new", "hero.pdf": b"blank", "hero.1.bak.pdf": b"Ansa"}
    (tmp_path / "index.html").write_bytes(b"mine")
    write(tmp_path, new)
    assert held(tmp_path)["index.html.1.bak"] == b"mine"


def test_a_pdf_that_a_viewer_holds_open_does_not_stop_the_rest(tmp_path, monkeypatch):
    write(tmp_path, {"zine.pdf": b"first", "index.html": b"first"})
    replace, new = Path.replace, {"zine.pdf": b"second", "index.html": b"second"}

    def as_on_windows(source, target):
        if target.name == "zine.pdf":
            raise PermissionError(13, "Access is denied")
        return replace(source, target)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", as_on_windows)
        (warning,) = write(tmp_path, new).problems
    assert (warning.severity, warning.code) == ("warning", "file-open")
    assert held(tmp_path) == new | {"zine.pdf": b"first", "zine.new.pdf": b"second"}
    assert write(tmp_path, new).problems == []
    assert held(tmp_path) == new


def test_the_shops_files_and_stale_pdfs_are_in_no_site_or_zip(project):
    root = project(FINDS | {"zine.yaml": "appendix: false\nprint: {shop: mixam, spine: 0}"})
    site, web = root / "site", root / "web.zip"
    outcome = pipeline.build(root, editions=["print"], archive=web)
    assert outcome.ok, outcome.problems
    shop = {"zine-print.pdf", "zine-interior.pdf", "zine-cover.pdf"}
    assert held(root / "site-print").keys() == shop < outcome.pages.keys()
    assert all((site / name).is_file() for name in outcome.files)
    assert not shop & {*held(site), *ZipFile(web).namelist()}
    assert "zine.pdf" in ZipFile(web).namelist()
    assert not any(b"zine-print" in data for data in held(site).values())

    assert api.build(root, editions=["print"]).changed == ()
    (root / "site-print/zine-cover.pdf").unlink()
    assert api.build(root, editions=["print"]).changed == ("../site-print/zine-cover.pdf",)

    (root / "tables/foes.txt").write_text("Rat\nBat\nCat\n")
    (site / "notes.txt").write_text("Private")
    outcome = pipeline.build(root, only="html", archive=web)
    assert outcome.ok and "stale-pdf" in [problem.code for problem in outcome.problems]
    with ZipFile(web) as archive:
        assert not [name for name in archive.namelist() if name.endswith((".pdf", "notes.txt"))]
        assert b".pdf" not in archive.read("index.html")

    (root / "tables/foes.txt").unlink()
    assert "zine.pdf" in pipeline.build(root, only="html").removed
    assert not list(site.rglob("*.pdf")) and b".pdf" not in (site / "index.html").read_bytes()


@pytest.mark.parametrize("out", ["public", "public/", "public/x/..", "./public/."])
def test_the_shops_folder_is_beside_the_output(tmp_path, out):
    assert print_folder(tmp_path / out) == tmp_path / "public-print"
