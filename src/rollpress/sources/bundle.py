"""Where the bundled theme is."""

from functools import cache
from pathlib import Path

BUNDLED_URL = "file:///bundled/"


@cache
def bundled_templates() -> Path:
    """A wheel holds the theme inside the package; a checkout has it at the top."""
    package = Path(__file__).resolve().parents[1]
    in_wheel = package / "templates"
    return in_wheel if in_wheel.is_dir() else package.parents[1] / "templates"
