"""Small projects from other programs, kept beside the checkout, each with what must print."""

import json
import re
import shutil
from pathlib import Path

import pytest

import rollpress as api

CASES = Path(__file__).resolve().parents[3] / "shared/cases/manuscripts"
EXPECTED = json.loads((CASES / "expected.json").read_text("utf-8")) if CASES.is_dir() else {}


@pytest.mark.thorough
@pytest.mark.parametrize("name", EXPECTED or ["absent"])
def test_a_project_prints_as_its_program_shows_it(name, shared, tmp_path, texts):
    root = shutil.copytree(CASES / name, tmp_path / name, copy_function=shutil.copyfile)
    root.chmod(0o700)
    outcome = api.build(root, out := tmp_path / "out")
    assert outcome.ok, outcome.problems
    lines = "\n".join(texts(out / "zine.pdf"))
    pdf = " ".join(lines.split())
    site = " ".join(path.read_text("utf-8") for path in out.rglob("*.html"))
    files = [path.read_bytes() for path in out.rglob("*") if path.is_file()]
    holds = {
        "why": lambda _: True,
        "pdf_has": lambda text: text in pdf,
        "pdf_lacks": lambda text: text not in pdf,
        "pdf_matches": lambda pattern: re.search(pattern, pdf),
        "pdf_lines": lambda text: text in lines.split("\n"),
        "site_has": lambda text: text in site,
        "site_lacks": lambda text: text not in site,
        "nowhere": lambda text: text not in pdf and not any(text.encode() in f for f in files),
    }
    checks = [(key, each) for key, all in EXPECTED[name].items() for each in all]
    assert not [(key, each) for key, each in checks if not holds[key](each)], pdf
