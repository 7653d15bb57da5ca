import json

import pytest
from bs4 import BeautifulSoup

import rollpress as api
from rollpress.publish.cache import Cache
from rollpress.publish.freezing import write_printing
from rollpress.publish.prepare import prepare


class Author:
    """Edits one project. Its printings have everything on page 7, to spare laying them out."""

    def __init__(self, project):
        self.write = project
        self.root = project({"zine.yaml": "title: Fen\nappendix: false"})

    def table(self, entries, **settings):
        self.write(
            {"tables/t.json": json.dumps({"title": "Finds", **settings, "entries": entries})}
        )

    def freeze(self, name):
        book, problems = prepare(self.root, Cache(self.root))
        assert [problem for problem in problems if problem.severity == "error"] == []
        write_printing(self.root, name, book, lambda _: 7)

    def build(self):
        outcome = api.build(self.root, only="html")
        assert outcome.ok, outcome.problems
        return outcome

    def problems(self):
        return prepare(self.root, Cache(self.root))[1]

    def rolls(self, id="t"):
        self.build()
        return json.loads((self.root / "zine.lock").read_bytes())["tables"][id]["rolls"]

    def errata(self, name):
        self.build()
        if not (path := self.root / f"site/errata/{name}.html").exists():
            return None
        return " ".join(BeautifulSoup(path.read_bytes(), "html.parser").main.get_text(" ").split())


@pytest.fixture
def author(project):
    return Author(project)
