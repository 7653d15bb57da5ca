"""Make the manual's pictures, from builds of its own examples, the starters and the sample.

python .ci/pictures.py                  all of them
python .ci/pictures.py tables themes    only those
python .ci/pictures.py choices          the studio's, of each starter and each theme
"""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

import pypdfium2
from PIL import Image, ImageChops, ImageOps
from playwright.sync_api import sync_playwright

import rollpress
from rollpress.publish.init import STARTERS
from rollpress.publish.studio.start import PICTURES as CHOICES
from rollpress.sources.themes import theme_names

ROOT = Path(__file__).resolve().parents[1]
SCRATCH = TemporaryDirectory()
THEMES = ("classic", "parchment", "starship", "doom", "dossier")
# In pixels: the width of one page, of one of several, and the gap between them.
WIDE, NARROW, GAP = 620, 420, 12


def example(page: str, place: int = 0) -> str:
    return re.findall(r"(?s)```\w+\n(.*?)```", (ROOT / f"docs/{page}.md").read_text("utf-8"))[place]


def saved(page: str) -> dict[str, str]:
    """The files that a page tells its reader to save."""
    text = (ROOT / f"docs/{page}.md").read_text("utf-8")
    return dict(
        re.findall(r"(?s)(?:Save this as|This is)\s`(\S+)`[^\n]*:\n\n```\w+\n(.*?)```", text)
    )


def from_sample(*names: str) -> dict[str, str]:
    return {name: (ROOT / name).read_text("utf-8") for name in names}


def built(files: Mapping[str, str], starter: str = "") -> Path:
    root = Path(mkdtemp(dir=SCRATCH.name))
    if starter:
        shutil.copytree(STARTERS / starter, root, dirs_exist_ok=True)
    for name, text in files.items():
        (root / name).parent.mkdir(exist_ok=True)
        (root / name).write_text(text, "utf-8")
    return _site_of(root)


@cache
def sample() -> Path:
    return _site_of(ROOT)


def _site_of(root: Path) -> Path:
    outcome = rollpress.build(root, out := Path(mkdtemp(dir=SCRATCH.name), "site"))
    if not outcome.ok:
        sys.exit("\n".join(map(str, outcome.problems)))
    return out


def bookmarks(pdf: pypdfium2.PdfDocument) -> dict[str, pypdfium2.PdfDest]:
    return {mark.get_title(): mark.get_dest() for mark in reversed([*pdf.get_toc()])}


def pages(site: Path, *wanted: int | str, file: str = "zine.pdf") -> list[Image.Image]:
    """Each by its number, or by its bookmark."""
    pdf = pypdfium2.PdfDocument(site / file)
    pdf.init_forms()
    marks = bookmarks(pdf)
    found = [pdf[each - 1 if isinstance(each, int) else marks[each].get_index()] for each in wanted]
    width = NARROW if wanted[1:] else WIDE
    return [page.render(2 * width / page.get_width()).to_pil().reduce(2) for page in found]


def run_from(site: Path, title: str) -> list[Image.Image]:
    """The page that it is on, and the next."""
    first = bookmarks(pypdfium2.PdfDocument(site / "zine.pdf"))[title].get_index() + 1
    return pages(site, first, first + 1)


def part(site: Path, title: str) -> list[Image.Image]:
    """From a title down to where the text of its page ends."""
    pdf, (image,) = pypdfium2.PdfDocument(site / "zine.pdf"), pages(site, title)
    _, (_, up, *_) = bookmarks(pdf)[title].get_view()
    top = int(image.height * (1 - up / pdf[0].get_height())) - GAP
    body = image.crop((0, top, image.width, int(image.height * 0.93)))
    _, _, _, bottom = ImageChops.invert(body.convert("L")).getbbox() or (0, 0, 0, 0)
    return [ImageOps.expand(body.crop((0, 0, body.width, bottom)), (0, GAP, 0, 2 * GAP), "white")]


def on_a_phone(*paths: str) -> list[Image.Image]:
    site = sample()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        tab, shots = browser.new_page(viewport={"width": 390, "height": 720}), []
        for path in paths:
            tab.goto((site / path).as_uri())
            if path.startswith("tables/"):
                tab.get_by_role("button", name="Roll", exact=True).first.click()
                tab.wait_for_timeout(1500)
            shots.append(Image.open(BytesIO(tab.screenshot())))
    return shots


def rulebook(settings: str) -> Path:
    own = (STARTERS / "rulebook/zine.yaml").read_text("utf-8")
    return built({"zine.yaml": own.replace("theme: parchment", settings)}, "rulebook")


def themes() -> list[Image.Image]:
    books = [pages(rulebook(f"theme: {theme}"), 1, 3) for theme in THEMES]
    return [book[row] for row in (0, 1) for book in books]


def studio() -> list[Image.Image]:
    """The rulebook, with a table's source open."""
    root = shutil.copytree(STARTERS / "rulebook", Path(mkdtemp(dir=SCRATCH.name), "book"))
    command = [sys.executable, "-m", "rollpress", "studio", root, "--port", "0", "--no-open"]
    settings = os.environ | {"XDG_CONFIG_HOME": SCRATCH.name}
    with (
        subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=settings) as server,
        sync_playwright() as playwright,
    ):
        try:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            tab = browser.new_page(viewport={"width": 1680, "height": 676})
            tab.goto(re.findall(r"http://\S+", server.stdout.readline())[0])
            tab.get_by_role("tab", name="Tables").click()
            tab.locator("#tables button").first.click(timeout=120_000)
            tab.get_by_role("tab", name="Settings").click()
            centred = "mark => mark.closest('[data-page]').scrollIntoView({block: 'center'})"
            tab.locator(".chosen").first.evaluate(centred)
            tab.mouse.move(0, 0)
            tab.wait_for_timeout(5000)
            return [Image.open(BytesIO(tab.screenshot()))]
        finally:
            server.terminate()


def save_choices() -> None:
    """The first page of each starter, and one book's cover in each theme."""
    books = {f"starter-{path.name}": built({}, path.name) for path in STARTERS.iterdir()}
    for theme in theme_names(ROOT / "templates"):
        settings = f"title: The Salt Road\nsubtitle: Tables for a long walk\ntheme: {theme}"
        books[f"theme-{theme}"] = built({"zine.yaml": settings, "pages/road.md": "Walk."})
    for name, site in books.items():
        (page,) = pages(site, 1)
        page.thumbnail((300, 430), Image.Resampling.LANCZOS)
        page.save(CHOICES / f"{name}.webp", quality=85)


def for_a_shop() -> Path:
    return rulebook("theme: parchment\neditions: [print]\nprint: {shop: lulu, spine: 9}")


def chart() -> Path:
    return built(
        saved("tables") | {"zine.yaml": "odds: [{title: A hero's strength, roll: 4d6kh3}]"}
    )


def references() -> Path:
    order = {"zine.yaml": "chapters: [{contents: [beasts, tide, flotsam, reeds]}]\nappendix: false"}
    others = from_sample("tables/beasts.yaml", "tables/flotsam.txt", "tables/tide.yaml")
    return built(saved("references") | others | order)


def figures() -> Path:
    others = from_sample("tables/tolls.yaml", "rules/muffin.yaml")
    return built(others | {"pages/waiting.md": example("appendix", 1)})


PICTURES: dict[str, Callable[[], list[Image.Image]]] = {
    "adventures": lambda: pages(sample(), "The Old Leaven", "The Old Leaven: Dorcas Finn"),
    "appendix": lambda: part(sample(), "Odds: You are a Muffin"),
    "cards": lambda: run_from(sample(), "Odds: Pearl Diver"),
    "characters": lambda: pages(sample(), 1, 2, file="sheets/salvager-pregens.pdf"),
    "derived": lambda: pages(sample(), "The glass", "A gang of wreckers", "The Widow Sands"),
    "dice": lambda: part(chart(), "Odds of the rolls"),
    "languages": lambda: pages(built({}, "dark-german"), 1, 4, 5),
    "manuscript": lambda: part(
        built({"pages/salt-road.md": example("manuscripts"), "zine.yaml": "title: Marsh"}),
        "The Salt Road",
    ),
    "mechanics": lambda: part(
        built({"rules/action-roll.yaml": example("mechanics")}), "Action roll"
    ),
    "pocketmod": lambda: pages(built({}, "pocketmod"), 1, file="zine-folded.pdf"),
    "printing": lambda: pages(rulebook("theme: classic"), 1, 2, file="zine-booklet.pdf"),
    "prose": lambda: part(figures(), "Waiting"),
    "records": lambda: pages(built({}, "adventure"), 8, 14),
    "references": lambda: part(references(), "In the reeds"),
    "rules": lambda: pages(sample(), "You are a Muffin", "Odds: You are a Muffin"),
    "schemes": lambda: part(sample(), "Hexes of the isle"),
    "sheets": lambda: pages(built({"rules/delver.yaml": example("sheets")}), "Delver"),
    "shops": lambda: pages(for_a_shop(), 1, file="../site-print/zine-cover.pdf"),
    "site": lambda: on_a_phone("index.html", "tables/beasts.html", "sheets/salvager.html"),
    "spread": lambda: pages(built({}, "adventure"), 6, 7),
    "storylets": lambda: run_from(sample(), "The Lodger"),
    "studio": studio,
    "tables": lambda: part(built(saved("tables")), "Finds"),
    "themes": themes,
    "tutorial": lambda: pages(built(saved("tutorial")), 1, "Finds", "Wading home"),
    "zine": lambda: pages(built({"zine.yaml": example("zine")}, "tables"), 1, 2, 3),
}


def in_rows(images: Sequence[Image.Image], across: int = len(THEMES)) -> Image.Image:
    framed = [ImageOps.expand(image.convert("RGB"), 1, "#999") for image in images]
    width, height = (max(image.size[side] for image in framed) + GAP for side in (0, 1))
    across = min(across, len(framed))
    sheet = Image.new(
        "RGB", (across * width - GAP, -(-len(framed) // across) * height - GAP), "white"
    )
    for place, image in enumerate(framed):
        sheet.paste(image, (place % across * width, place // across * height))
    return sheet


if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - {*PICTURES, "choices"}:
        sys.exit(f"there is no picture {', '.join(unknown)}; choose from {', '.join(PICTURES)}")
    for name in sys.argv[1:] or [*PICTURES, "choices"]:
        if name == "choices":
            save_choices()
            continue
        picture = in_rows(PICTURES[name]()).quantize(128, Image.Quantize.FASTOCTREE)
        picture.save(ROOT / f"docs/pictures/{name}.png", optimize=True)
