"""Faults are reported against their source, and pictures come only from the project."""

import http.server
import threading

import pdfplumber
import pytest

import rollpress as api

pytestmark = pytest.mark.thorough


@pytest.mark.parametrize(
    ("page", "css", "words"),
    [
        ("A private letter: \U000f1234", "", "U+F1234"),
        ("![Map](gone.png)", "", "there is no file `gone.png`"),
        ("![Map](small.png)", ".prose img { width: 100mm }", "prints at 25 pixels per inch"),
        ("![Map](broken.png)", "", "broken.png"),
        ("[Away](nowhere)", "", "leads nowhere"),
        ("Wide " * 60, ".page p { white-space: nowrap }", "overflows"),
        ("Deep " * 200, ".page p { height: 1cm }", "overflows"),
        ("Tall", ".page p { padding-top: 30cm }", "taller than a page"),
        ("Plain", ".page p { font-family: Nonesuch }", "stands in for"),
    ],
    ids=lambda value: value[:12],
)
def test_a_fault_names_its_source(project, picture, page, css, words):
    files = {"pages/small.png": picture(100, 50), "pages/broken.png": b"no picture"}
    root = project({**files, "pages/a.md": page, "pages/b.txt~": "", "templates/custom.css": css})
    (problem,) = api.build(root, only="pdf").problems
    assert (problem.file, problem.severity) == ("pages/a.md", "warning")
    assert words in problem.message
    # A build that finds nothing to do still says so.
    assert not api.build(root, only="pdf", strict=True).ok


def test_bad_css_is_not_swallowed(project):
    root = project({"pages/a.md": "Text", "templates/custom.css": "p { colour: red }"})
    (problem,) = api.build(root, only="pdf").problems
    assert "colour" in problem.message


def test_pictures_come_only_from_the_project(project, picture, tmp_path):
    asked = []

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_error(404)

    secret = tmp_path / "secret.png"
    secret.write_bytes(picture(900, 900))
    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        web = f"http://127.0.0.1:{server.server_port}/x.png"
        outside = [web, secret.as_uri(), str(secret), "../../secret.png", "../link.png"]
        images = "".join(f'<image href="{place}" width="9" height="9"/>' for place in outside)
        page = "".join(f"![x]({place})\n\n" for place in [*outside, "map.svg", "own.png"])
        root = project(
            {
                "pages/a.md": page,
                "pages/own.png": picture(600, 300),
                "pages/map.svg": f'<svg viewBox="0 0 9 9">{images}</svg>',
            }
        )
        (root / "link.png").symlink_to(secret)
        outcome = api.build(root)
        server.shutdown()
    assert outcome.ok
    assert len(outcome.problems) >= len(outside)
    assert asked == []
    with pdfplumber.open(root / "site/zine.pdf") as pdf:
        (size,) = (image["srcsize"] for page in pdf.pages for image in page.images)
        assert size[0] / size[1] == pytest.approx(2, abs=0.01)
    assert all(p.read_bytes() != secret.read_bytes() for p in root.glob("site/**/*.png"))
