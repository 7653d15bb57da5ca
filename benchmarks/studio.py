"""Time a save until Chromium shows the printed page, in the studio and under `serve`.

Usage: python benchmarks/studio.py [--chapters N] [--edits N]
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from manuscript import edit, write_book
from playwright.sync_api import Browser, sync_playwright

from build import compile_rollpress

PATIENCE = 600_000  # milliseconds
SHOWN = "([image, was]) => image.complete && image.currentSrc && image.currentSrc !== was"


def saves(browser: Browser, folder: Path, command: str, chapters: int, edits: int) -> float:
    """Returns the median, in seconds."""
    write_book(root := folder / command, chapters)
    flags = ["--no-open"] if command == "studio" else []
    call = [sys.executable, "-m", "rollpress", command, str(root), "--port", "0", *flags]
    settings, times = os.environ | {"XDG_CONFIG_HOME": str(folder)}, []
    with subprocess.Popen(call, stdout=subprocess.PIPE, text=True, env=settings) as server:
        try:
            assert server.stdout
            (address,) = re.findall(r"http://\S+", server.stdout.readline())
            tab = browser.new_page(viewport={"width": 1440, "height": 860})
            tab.set_default_timeout(PATIENCE)
            tab.goto(address if flags else f"{address}.preview/spreads.html")
            tab.wait_for_selector("[data-page]")
            site = tab.get_attribute("#site", "href") if flags else address
            plan = tab.request.get(f"{site}.preview/spreads.json").json()
            image = tab.wait_for_selector(f"[data-page='{plan['places']['Chapter 5 1'] + 1}'] img")
            assert image
            for count in range(edits + 1):
                image.scroll_into_view_if_needed()
                tab.wait_for_timeout(3000)
                was, start = image.evaluate("image => image.src"), time.perf_counter()
                edit(root, count)
                tab.wait_for_function(SHOWN, arg=[image, was], polling=20)
                times.append(time.perf_counter() - start)
            tab.close()
        finally:
            server.terminate()
    return median(times[1:])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--chapters", type=int, default=10, help="at least 5")
    parser.add_argument("--edits", type=int, default=9)
    options = parser.parse_args()
    compile_rollpress()
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        times = {
            command: saves(browser, Path(name), command, options.chapters, options.edits)
            for command in ("serve", "studio")
        }
    print(f"{'':8}{'seconds':>9}{'÷ serve':>9}")
    for command, seconds in times.items():
        print(f"{command:8}{seconds:9.2f}{seconds / times['serve']:9.2f}")


if __name__ == "__main__":
    main()
