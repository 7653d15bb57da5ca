"""Build a book of photographs, and give its memory and the size of its files. See docs/speed.md.

Usage: python benchmarks/pictures.py [--photographs 200] [--width 4000]
"""

import argparse
import io
import sys
import tempfile
from pathlib import Path

from measure import rollpress, run
from PIL import Image, ImageChops

MOST_MEGABYTES = 300
# The baseline: Pillow makes one thumbnail of each.
THUMBNAILS = """
import pathlib, sys
from PIL import Image
for path in pathlib.Path(sys.argv[1]).glob("*.jpg"):
    Image.open(path).thumbnail((1280, 1280))
"""


def photograph(width: int) -> bytes:
    """Noise at several scales, which compresses about as well as a landscape does."""
    size = width, width * 3 // 4
    bands = [Image.effect_noise((40, 30), 50).resize(size, Image.Resampling.BICUBIC) for _ in "rgb"]
    picture = Image.merge("RGB", bands)
    for grain, strength in ((16, 14), (4, 8), (1, 5)):
        noise = Image.effect_noise((size[0] // grain, size[1] // grain), strength).resize(size)
        picture = ImageChops.add(picture, noise.convert("RGB"), offset=-128)
    picture.save(data := io.BytesIO(), "JPEG", quality=92)
    return data.getvalue()


def write_album(pages: Path, count: int, width: int) -> None:
    pages.mkdir(parents=True)
    jpeg = photograph(width)
    for number in range(count):
        # What follows a JPEG's end is ignored, and makes each a file of its own.
        (pages / f"{number}.jpg").write_bytes(jpeg + str(number).encode())
        with (pages / f"part-{number // 20}.md").open("a") as page:
            page.write(f"## View {number}\n\n![View {number}]({number}.jpg)\n\n")


def megabytes(*paths: Path) -> float:
    return sum(path.stat().st_size for path in paths if path.is_file()) / 2**20


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--photographs", type=int, default=200)
    parser.add_argument("--width", type=int, default=4000, help="in pixels")
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        root = Path(name)
        write_album(root / "pages", asked.photographs, asked.width)
        baseline = run(sys.executable, "-c", THUMBNAILS, root / "pages")
        costs = {"Pillow's thumbnails": baseline, "first build": rollpress("build", root)}
        (root / "pages/words.md").write_text("One more page.")
        costs["after an edit"] = rollpress("build", root)
        given, made = (megabytes(*root.glob(f"{each}/**/*")) for each in ("pages", "site"))
    print(f"{'':22}{'seconds':>8}{'÷ Pillow':>10}{'memory, MB':>12}")
    for what, cost in costs.items():
        print(f"{what:22}{cost.wall:8.1f}{cost.wall / baseline.wall:10.2f}{cost.megabytes:12.0f}")
    print(f"{given:.0f} MB of photographs give {made:.0f} MB of site and PDFs")
    if max(made, *(cost.megabytes for cost in costs.values())) > MOST_MEGABYTES:
        sys.exit(f"over {MOST_MEGABYTES} MB")


if __name__ == "__main__":
    main()
