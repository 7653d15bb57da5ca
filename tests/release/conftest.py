from functools import cache

import pdfplumber
import pytest
from bs4 import BeautifulSoup
from release import frozen

# What a release printed wrongly, as `--locked` reports it.
CORRECTED = {"v1.1/rolled": ["  days: d4 -> 4 cards"]}


class Built:
    """A copy of a frozen project, after `rollpress build --locked`."""

    def __init__(self, name, folder):
        self.root = frozen.copy(name, folder)
        self.site = self.root / "site"
        result = frozen.run("build", self.root, "--locked")
        if name in CORRECTED:
            assert result.stderr.partition("out of date\n")[2].split("\n")[:-2] == CORRECTED[name]
            lock = (self.root / "zine.lock").read_bytes()
            result = frozen.run("build", self.root)
            (self.root / "zine.lock").write_bytes(lock)
        assert result.exit_code == 0, result.stderr
        with pdfplumber.open(self.site / "zine.pdf") as pdf:
            self.pages = [self.unspaced(page.extract_text()) for page in pdf.pages]

    @staticmethod
    def unspaced(text):
        """Line breaks follow the layout, and a narrow space is lost when a PDF is read back."""
        return "".join(text.split())

    def pages_with(self, words):
        return [n for n, text in enumerate(self.pages, 1) if self.unspaced(words) in text]

    def html(self, path):
        return BeautifulSoup((self.site / path).read_text("utf-8"), "html.parser")

    def text(self, path):
        return " ".join(self.html(path).body.get_text().split())


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """Build a project such as `v1/rules`, once for all the tests that ask for it."""
    return cache(lambda name: Built(name, tmp_path_factory.mktemp("release")))
