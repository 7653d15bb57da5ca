"""Somebody else's files are safe to build: text stays text, and nothing outside is read."""

import http.server
import json
import threading

import pdfplumber
import pikepdf
import pytest
from bs4 import BeautifulSoup

import rollpress as api

SCRIPT = """</script></title></text>"'><x-ran onclick=go()><script>go()</script>"""
SECRET = "the-password-is-eel"


def everywhere(text):
    """JSON is YAML, and keeps the quoting out of the way."""
    game = {
        "title": text,
        "state": {"load": 0},
        "turn": ["load += d4", {"if": "load > 5", "then": "end home"}],
        "sweeps": [{"title": text, "show": "mean turns", "over": {"limit": "1-2"}}],
        "params": {"limit": 1},
        "sheet": {
            "fields": [f"Field {text}"],
            "stats": [f"Stat {text}"],
            "tracks": [{"label": text, "of": "load"}],
            "clocks": [{"label": f"Clock {text}", "of": "load"}],
            "journal": {"label": f"Journal {text}"},
            "reminder": text,
        },
    }
    table = {"title": text, "intro": text, "credit": text, "entries": [text, f"d6 {text} [[more]]"]}
    keys = ("title", "subtitle", "author", "back_text", "credits", "licence")
    zine = dict.fromkeys(keys, text) | {
        "chapters": [{"title": text, "contents": ["finds"]}],
        "odds": [{"title": text, "roll": "2d6", "bands": {text: "2-7", "high": "8-12"}}],
    }
    return {
        "zine.yaml": json.dumps(zine),
        "rules/game.yaml": json.dumps(game),
        "tables/finds.yaml": json.dumps(table),
        "tables/more.md": f"| d2 | Who | {text} |\n|---|---|---|\n| 1 | a | b |\n| 2 | c | d |\n",
        "tables/\"'><x-ran onclick=go()>.txt": f"Boot\n{text}\n",
        "pages/intro.md": f"# {text}\n\n{text}\n\n[link](javascript:go()) [{text}](finds)\n",
    }


def test_script_stays_text(project):
    root = project(everywhere(SCRIPT))
    outcome = api.build(root)
    assert outcome.ok, outcome.problems
    pages = list(root.glob("site/**/*.html"))
    assert len(pages) >= 7
    for path in pages:
        page = BeautifulSoup(path.read_text("utf-8"), "html.parser")
        assert not page.select("x-ran, [onclick], [href^=javascript]"), path
        for script in page.select("script:not([type='application/json'])"):
            assert "go()" not in script.text, path
        for data in page.select("script[type='application/json']"):
            json.loads(data.text)
    finds = BeautifulSoup((root / "site/tables/finds.html").read_text("utf-8"), "html.parser")
    assert finds.h1.text.strip() == SCRIPT.replace("\"'", "”’")
    with pdfplumber.open(root / "site/zine.pdf") as pdf:
        printed = "".join(letter["text"] for page in pdf.pages for letter in page.chars)
    assert printed.count("<script>go()</script>") >= 20
    for path in root.glob("site/**/*.pdf"):
        with pikepdf.open(path) as pdf:
            held = [each for each in pdf.objects if isinstance(each, pikepdf.Dictionary)]
            actions = [each.get("/A", each) for each in held]
            assert not [a for a in actions if "/JS" in a or "javascript" in str(a.get("/URI"))]


@pytest.fixture
def listener():
    """The address of a server of the test's own, and the requests that reached it."""
    asked = []

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_error(404)

    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/x", asked
        server.shutdown()


def leaks(root, outcome):
    found = [p for p in root.glob("site/**/*.*") if SECRET.encode() in p.read_bytes()]
    for path in root.glob("site/**/*.pdf"):
        with pikepdf.open(path) as pdf:
            streams = [each for each in pdf.objects if isinstance(each, pikepdf.Stream)]
            found += [path for each in streams if SECRET.encode() in each.read_bytes()]
        with pdfplumber.open(path) as pdf:
            found += [path for page in pdf.pages if SECRET in page.extract_text()]
    return found + [problem for problem in outcome.problems if SECRET in str(problem)]


def test_markup_reaches_no_file_and_no_server(project, listener, tmp_path):
    web, asked = listener
    secret = tmp_path / "secret.txt"
    secret.write_text(SECRET)
    forms = [
        "![x](@)",
        "[x](@)",
        '<img src="@">',
        '<link rel="attachment" href="@">',
        '<a rel="attachment" href="@">x</a>',
        '<object data="@"></object>',
        "<style>@import url(@);</style>",
        '<b style="background: url(@)">x</b>',
    ]
    places = [web, secret.as_uri(), str(secret), "../../secret.txt"]
    lines = [
        form.replace("](@", f"]({p}").replace("(@", f"({p}").replace('"@', f'"{p}')
        for form in forms
        for p in places
    ]
    entity = f'<!DOCTYPE svg [<!ENTITY e SYSTEM "{secret.as_uri()}">]>'
    root = project(
        {
            "tables/t.yaml": json.dumps({"entries": lines}),
            "tables/saved.html": "<table>" + "".join(f"<tr><td>x {line}" for line in lines),
            "pages/p.md": "\n\n".join([*lines, "![x](map.svg)"]),
            "pages/map.svg": f'{entity}<svg xmlns="http://www.w3.org/2000/svg"><text>&e;</text></svg>',
        }
    )
    outcome = api.build(root)
    assert outcome.ok, outcome.problems
    assert (asked, leaks(root, outcome)) == ([], [])
    for path in root.glob("site/**/*.html"):
        page = BeautifulSoup(path.read_text("utf-8"), "html.parser")
        assert not page.select("[src*='127.0.0.1'], link[href*='127.0.0.1'], object, [style*=url]")


@pytest.mark.parametrize(
    "page",
    [
        '{% include "../../secret.txt" %}',
        '{{ table.__globals__["__builtins__"].open("../secret.txt").read() }}',
        '{{ table("t")|attr("values") }}',
        "{{ self._TemplateReference__context }}",
        '{{ "{0.__globals__}".format(table) }}',
    ],
)
def test_a_page_cannot_leave_its_sandbox(project, page):
    root = project({"tables/t.txt": "a\nb\n", "pages/p.md": f"Text\n\n{page}\n"})
    (problem,) = api.build(root, only="html").problems
    assert (problem.file, problem.line) == ("pages/p.md", 3)
    if problem.severity != "error":
        printed = BeautifulSoup((root / "site/pages/p.html").read_text("utf-8"), "html.parser")
        assert page in printed.text.translate(str.maketrans("“”", '""'))


@pytest.mark.parametrize(
    "name",
    [
        *("tables/link.txt", "pages/link.md", "rules/link.yaml", "zine.yaml", "zine.lock"),
        *("templates/custom.css", "templates/site/base.html"),
    ],
)
def test_a_link_out_of_the_project_is_not_followed(project, tmp_path, name):
    secret = tmp_path / "secret.txt"
    secret.write_text(f"{SECRET}: 1\n")
    root = project({"tables/t.txt": "a\nb\n"})
    (root / name).parent.mkdir(parents=True, exist_ok=True)
    (root / name).symlink_to(secret)
    outcome = api.build(root, only="html")
    assert not outcome.ok
    assert leaks(root, outcome) == []
    assert secret.read_text() == f"{SECRET}: 1\n"


def test_the_lock_is_not_written_through_a_link(project, tmp_path):
    other = tmp_path / "other.txt"
    other.write_text(SECRET)
    root = project({"tables/t.txt": "a\nb\n"})
    (root / ".zine.lock.new").symlink_to(other)
    assert api.build(root, only="html").ok
    assert other.read_text() == SECRET
