import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from checkout import CHECKOUT
from hatchling.builders.wheel import WheelBuilder

pytestmark = pytest.mark.thorough


def test_the_wheel_works_away_from_the_checkout(tmp_path):
    (wheel,) = WheelBuilder(str(CHECKOUT)).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        assert all(name.startswith("rollpress") for name in archive.namelist())
        catalogues = {Path(name).stem for name in archive.namelist() if name.endswith(".po")}
        assert catalogues == {"de", "es", "fr", "ja", "pt"}
        archive.extractall(tmp_path / "installed")

    def run(*arguments):
        environment = {**os.environ, "PYTHONPATH": str(tmp_path / "installed")}
        return subprocess.check_output(
            [sys.executable, *arguments], cwd=tmp_path, env=environment, text=True
        )

    theme = run("-c", "import rollpress.sources.bundle as t; print(t.bundled_templates())")
    assert Path(theme.strip()).is_relative_to(tmp_path)
    run("-m", "rollpress", "init", "zine")
    run("-m", "rollpress", "build", "zine", "--strict")
    assert (tmp_path / "zine/site/zine.pdf").stat().st_size > 10_000
