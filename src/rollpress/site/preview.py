"""What the live preview adds to a page: the problems, a way to the printed pages, and reloading."""

from collections.abc import Sequence

from jinja2 import Environment, FileSystemLoader

from rollpress.model.problem import Problem, has_errors
from rollpress.sources.bundle import bundled_templates
from rollpress.text.numbers import counted

# Never the project's own templates, which may be what is broken.
FOLDER = bundled_templates() / "preview"
ABSENT = (FOLDER / "absent.html").read_bytes()
SPREADS = ".preview/spreads.html"
ASSETS = {
    f".preview/{name}": (FOLDER / name).read_bytes()
    for name in (
        "panel.css",
        "reload.js",
        "pages.js",
        "pages.css",
        "spreads.html",
        "spreads.css",
        "spreads.js",
    )
}
PANEL = Environment(loader=FileSystemLoader(FOLDER), autoescape=True).get_template("panel.html")


def render_panel(problems: Sequence[Problem], version: str, stale: bool) -> bytes:
    """`stale` is true if the pages are those of an earlier build."""
    serious = [problem for problem in problems if problem.severity != "note"]
    return PANEL.render(
        problems=sorted(serious, key=lambda problem: problem.severity != "error"),
        count=counted(len(serious), "warning", "warnings"),
        failed=has_errors(problems),
        stale=stale,
        version=version,
    ).encode(errors="replace")
