"""Font files, from the project or from an installed package of fonts."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from rollpress.model.problem import Mistake
from rollpress.sources.bundle import BUNDLED_URL, bundled_templates

# What style sheets call the typeface of each role.
ROLE_FAMILIES = {
    "text": "Zine Serif",
    "tables": "Zine Sans",
    "headings": "Zine Display",
    # A letter that those lack is looked for in these three, in this order.
    "extra": "Zine Extra",
    "spare": "Zine Spare",
    "reserve": "Zine Reserve",
    "code": "Zine Mono",
}
SUITS, SUITS_FILE = "Zine Suits", "suits.ttf"
FAMILIES = (*ROLE_FAMILIES.values(), SUITS)


def bundled_font(url: str) -> Path:
    """Raises Mistake."""
    if url == BUNDLED_URL + SUITS_FILE:
        return bundled_templates() / SUITS_FILE
    package, _, file = url.removeprefix(BUNDLED_URL).partition("/")
    return packaged_font(package, file)


def packaged_font(package: str, file: str) -> Path:
    """Only packages that are named as fonts are looked in, and none is imported."""
    named = re.fullmatch(r"font(pkg)?[-_][\w-]+", package)
    found = find_spec(package.replace("-", "_")) if named else None
    if not found or not found.origin:
        hint = "install it with pip; its name must begin with `fontpkg-` or `font-`"
        raise Mistake(f"there is no package of fonts called `{package}`", hint, code="unknown-font")
    folder = Path(found.origin).parent / "files"
    names = sorted(path.name for path in folder.glob("*.[ot]tf"))
    if file not in names:
        raise Mistake(
            f"`{package}` has no font `{file}`",
            f"it has {', '.join(names) or 'none'}",
            code="unknown-font",
        )
    return folder / file


def family_name(data: bytes, file: str) -> str:
    with _opened(data, file) as font:
        return str(font["name"].getBestFamilyName())


def letter_widths(data: bytes, file: str) -> dict[str, float]:
    """In ems. Every digit counts as the widest, since tables set them all at one width."""
    with _opened(data, file) as font:
        metrics, em = font["hmtx"].metrics, font["head"].unitsPerEm
        widths = {chr(code): metrics[name][0] / em for code, name in font.getBestCmap().items()}
    digits = [digit for digit in "0123456789" if digit in widths]
    return widths | dict.fromkeys(digits, max((widths[digit] for digit in digits), default=0))


@contextmanager
def _opened(data: bytes, file: str) -> Iterator[Any]:
    from fontTools.ttLib import TTFont

    try:
        yield TTFont(io.BytesIO(data), lazy=True)
    except Exception as error:  # A damaged font can fail in any of its tables' readers.
        raise Mistake(
            f"`{file}` is not a font", "use a .ttf, .otf or .woff2 file", code="bad-font"
        ) from error
