"""The cache, the workers and the output folder: the same bytes, and nothing lost."""

import shutil
import subprocess
import sys

import pytest

import rollpress as api
from rollpress.pdf.weasy.worker import LayoutWorker
from rollpress.publish import press, worker
from rollpress.publish.cache import Cache

pytestmark = pytest.mark.thorough

TABLES = {f"tables/t{n}.txt": "".join(f"Thing {n}.{i}\n" for i in range(12)) for n in range(3)}


@pytest.fixture
def root(project, picture):
    page = "See [the last](t2).\n\n![Map](map.png)"
    settings = "appendix: false\neditions: [print, accessible]"
    files = {"pages/a.md": page, "pages/map.png": picture(600, 300), "zine.yaml": settings}
    return project(TABLES | files)


def output(folder):
    files = (path for path in folder.rglob("[!.]*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def clean_build(root, folder):
    shutil.copytree(root, folder, ignore=shutil.ignore_patterns(".rollpress", "site"))
    assert api.build(folder).ok
    return output(folder / "site")


def test_an_incremental_build_equals_a_clean_one_by_workers_elsewhere(
    root, picture, tmp_path, monkeypatch
):
    assert api.build(root).ok
    edits = {
        "tables/t0.txt": "".join(f"Thing {i} {'grows ' * 60}\n" for i in range(12)).encode(),
        "templates/custom.css": b".prose { color: navy }",
        "pages/map.png": picture(600, 500, "red"),
    }
    for name, data in edits.items():
        (root / name).parent.mkdir(exist_ok=True)
        (root / name).write_bytes(data)
        assert "zine.pdf" in api.build(root).changed
    monkeypatch.setattr(press, "SMALL_PROJECT", 0)
    assert clean_build(root, tmp_path / "é lsewhere") == output(root / "site")


def test_an_edit_sets_one_part_and_no_change_sets_none(project, monkeypatch):
    root = project(TABLES)
    api.build(root)
    jobs, do = [], LayoutWorker.do
    monkeypatch.setattr(LayoutWorker, "do", lambda bench, job: jobs.append(job) or do(bench, job))
    assert api.build(root).changed == ()
    assert jobs == []
    (root / "tables/t1.txt").write_text(TABLES["tables/t1.txt"].replace("1.5", "1.55"))
    api.build(root)
    assert [b"1.55" in job for job in jobs if b"print galley" in job] == [True]


def test_a_new_table_among_many_short_ones_sets_only_its_neighbours_again(project, monkeypatch):
    entries = "".join(f"Thing {n}\n" for n in range(26))
    api.build(project({f"tables/t{n}.txt": entries for n in range(1, 33)}), only="pdf")
    jobs, do = [], LayoutWorker.do
    monkeypatch.setattr(LayoutWorker, "do", lambda bench, job: jobs.append(job) or do(bench, job))
    monkeypatch.setattr(press, "SMALL_PROJECT", 10**6)
    api.build(project({"tables/t0.txt": entries}), only="pdf")
    assert 0 < sum(job.count(b"all:table-") for job in jobs) <= 16


def test_a_damaged_cache_or_output_is_made_good(root):
    api.build(root)
    before = output(root / "site")
    (root / "site/zine.pdf").write_bytes(b"torn")
    assert api.build(root).changed == ("zine.pdf",)
    for item in (root / ".rollpress").glob("*.item"):
        item.write_bytes(item.read_bytes()[:-9])
    assert api.build(root).changed == ()
    assert output(root / "site") == before | {"zine.1.bak.pdf": b"torn"}


def test_a_cache_that_cannot_be_written_is_no_error(project):
    root = project({"tables/a.txt": "x\ny", ".rollpress": "a file is in the way"})
    assert api.build(root, only="html").problems == ()


def test_the_cache_drops_what_has_long_been_unused(tmp_path, monkeypatch):
    cache = Cache(tmp_path)
    cache.put("used", b"1")
    cache.put("unused", b"2")
    assert not cache.folder.exists()
    cache.save()
    monkeypatch.setattr("rollpress.publish.cache.KEPT_SECONDS", -1)
    cache = Cache(tmp_path)
    assert cache.get("used") == b"1"
    cache.save()
    assert [Cache(tmp_path).get(key) for key in ("used", "unused")] == [b"1", None]


def test_a_failed_locked_build_writes_nothing(root):
    before = sorted(root.rglob("*"))
    assert not api.build(root, locked=True).ok
    assert sorted(root.rglob("*")) == before


def test_a_file_that_was_in_the_way_is_kept(project):
    root = project({"tables/a.txt": "x\ny", "site/index.html": "my own page"})
    (note,) = api.build(root, only="html").problems
    assert "index.html.1.bak" in note.message
    assert (root / "site/index.html.1.bak").read_text() == "my own page"


def test_a_crashed_worker_is_an_error_and_leaves_the_old_site(project, monkeypatch):
    root = project(TABLES)
    api.build(root, only="html")
    before, send = output(root / "site"), worker.send
    monkeypatch.setattr(press, "SMALL_PROJECT", 0)
    monkeypatch.setattr(worker, "send", lambda pipe, job: send(pipe, b""))
    (problem,) = api.build(root).problems
    assert "stopped" in problem.message
    assert output(root / "site") == before


def test_a_build_killed_while_writing_is_recovered_from(root, tmp_path):
    api.build(root, only="html")
    (root / "tables/t1.txt").rename(root / "tables/t9.txt")
    script = """
import os, pathlib, sys, rollpress
replace = pathlib.Path.replace
pathlib.Path.replace = lambda a, b: os._exit(9) if b.name == "t2.html" else replace(a, b)
rollpress.build(sys.argv[1], only="html")
"""
    lock = (root / "zine.lock").read_bytes()
    assert subprocess.run([sys.executable, "-c", script, root], check=False).returncode == 9
    assert (root / "zine.lock").read_bytes() == lock
    assert all(page.read_text("utf-8").endswith("</html>") for page in root.glob("site/**/*.html"))
    assert api.build(root).ok
    assert output(root / "site") == clean_build(root, tmp_path / "clean")


def test_two_unguarded_scripts_at_once(root, tmp_path):
    script = tmp_path / "make.py"
    script.write_text(
        "import sys, rollpress\nfrom rollpress.publish import press\n"
        "press.SMALL_PROJECT = 0\nprint(rollpress.build(sys.argv[1]).ok)\n"
    )
    command = [sys.executable, script, root]
    builds = [subprocess.Popen(command, stdout=subprocess.PIPE, text=True) for _ in range(2)]
    assert [build.communicate()[0] for build in builds] == ["True\n", "True\n"]
    assert output(root / "site") == clean_build(root, tmp_path / "clean")
