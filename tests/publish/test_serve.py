"""The preview, as a browser sees it."""

import shutil
import socket
import time
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from serving import served

pytestmark = pytest.mark.thorough

FINDS = "title: Finds\nentries: [Boot, Map]\n"
BROKEN = "title: Finds\nentries:\n  - Boot\n  - {text: Oar, '<b>weight': 2}\n"


def get(address, path, **headers):
    connection = HTTPConnection(urlsplit(address).netloc, timeout=30)
    connection.request("GET", path, headers=headers)
    with connection.getresponse() as response:
        return response.status, response.read().decode()


def once_it_shows(address, path, words):
    for _ in range(600):
        if words in (page := get(address, path)[1]):
            return page
        time.sleep(0.05)
    raise AssertionError(f"{words!r} never appeared in {page}")


def test_a_mistake_is_shown_over_the_last_good_build(project):
    root = project({"tables/finds.yaml": FINDS})
    with served(root) as address:
        assert address.startswith("http://127.0.0.1:")
        assert "Map" in get(address, "/tables/finds.html")[1]
        project({"tables/finds.yaml": BROKEN})
        page = once_it_shows(address, "/tables/finds.html", "tables/finds.yaml:4")
        assert "Map" in page and "last good" in page and "<b>weight" not in page
        project({"tables/finds.yaml": FINDS.replace("Map", "Eel"), "tables/été.txt": "Hay\nSun\n"})
        assert "preview-problems" not in once_it_shows(address, "/tables/finds.html", "Eel")
        once_it_shows(address, "/", "té")
        (root / "tables/finds.yaml").unlink()
        assert "reload.js" in once_it_shows(address, "/tables/finds.html", "no page here")
    assert [path.name for path in root.iterdir()] == ["tables"]


def test_a_project_that_starts_broken(project):
    root = project({"tables/finds.yaml": BROKEN, "templates/site/base.html": "{% nonsense %}"})
    with served(root) as address:
        page = get(address, "/")[1]
        assert "tables/finds.yaml:4" in page and "templates/site/base.html:1" in page
        (root / "templates/site/base.html").unlink()
        project({"tables/finds.yaml": FINDS})
        once_it_shows(address, "/tables/finds.html", "Map")


def test_only_the_site_is_served_and_only_by_its_own_name(project):
    with served(project({"tables/finds.yaml": FINDS, "notes.txt": "spoilers"})) as address:
        for path in ("/notes.txt", "/../notes.txt", "/tables/finds.yaml", "/%2e%2e/notes.txt"):
            assert get(address, path)[0] == 404
        assert get(address, "/", Host="elsewhere.invalid")[0] == 403
        assert get(address, "/?from=here", Host="localhost")[0] == 200


def test_a_port_in_use(project, rollpress):
    with socket.create_server(("127.0.0.1", 0)) as mine:
        port = mine.getsockname()[1]
        result = rollpress("serve", project({"tables/finds.yaml": FINDS}), "--port", port)
    assert result.exit_code == 1
    assert f"port {port}" in result.stderr and "--port" in result.stderr


def test_a_folder_that_is_replaced_is_still_followed(tmp_path):
    def write(folder, entry):
        (folder / "tables").mkdir(parents=True, exist_ok=True)
        (folder / "tables/finds.yaml").write_text(FINDS.replace("Map", entry))

    write(root := tmp_path / "zine", "Map")
    with served(root) as address:
        root.rename(tmp_path / "old")
        write(root, "Eel")
        once_it_shows(address, "/tables/finds.html", "Eel")
        shutil.rmtree(root)
        write(root, "Oar")
        once_it_shows(address, "/tables/finds.html", "Oar")
        write(root, "Net")
        once_it_shows(address, "/tables/finds.html", "Net")


def test_an_empty_template_does_not_stop_it(project):
    with served(project({"tables/finds.yaml": FINDS})) as address:
        for name in ("parts.html", "flow.html", "site/shapes.html"):
            root = project({f"templates/{name}": "", "pages/a.md": "# A\n\nWords."})
            once_it_shows(address, "/", f"templates/{name}")
            (root / "templates" / name).unlink()


def test_one_file_can_be_previewed(tmp_path):
    (file := tmp_path / "rules.md").write_text("# Rules\n\nRow hard.")
    with served(file) as address:
        file.write_text("# Rules\n\nBail harder.")
        once_it_shows(address, "/pages/rules.html", "Bail harder")
