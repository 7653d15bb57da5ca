"""Follow the tutorial word for word."""

import re
import shlex
from pathlib import Path

import pytest
from checkout import CHECKOUT

pytestmark = pytest.mark.thorough

TUTORIAL = CHECKOUT / "docs/tutorial.md"


def test_the_tutorial(rollpress, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    said, commands = "", 0
    steps = re.findall(r"(.*?)```(\w+)\n(.*?)```", TUTORIAL.read_text("utf-8"), re.DOTALL)
    for prose, language, block in steps:
        if edit := re.search(r"Change `(.*?)` to `(.*?)`", prose):
            (path,) = (p for p in Path("rules").iterdir() if edit[1] in p.read_text("utf-8"))
            path.write_text(path.read_text("utf-8").replace(edit[1], edit[2]), "utf-8")
        if saved := re.search(r"Save this as `(.*?)`", prose):
            Path(saved[1]).parent.mkdir(exist_ok=True)
            Path(saved[1]).write_text(block, "utf-8")
        elif language == "sh":
            for line in block.splitlines():
                result = rollpress(*shlex.split(line)[1:])
                assert result.exit_code == 0, result.stderr
                assert "warning" not in result.stderr
                said, commands = result.stdout, commands + 1
        else:
            assert block in said
    assert commands >= 7
    assert Path("site/zine-booklet.pdf").exists()
