"""The theme's typefaces, which come from packages so that every machine has the same files."""

from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path


@dataclass(frozen=True)
class Face:
    family: str
    weight: int
    style: str
    path: Path


def faces() -> list[Face]:
    cuts = {
        "Regular": (400, "normal"),
        "It": (400, "italic"),
        "Bold": (700, "normal"),
        "BoldIt": (700, "italic"),
    }
    found = []
    for kind in ("Serif", "Sans"):
        package = find_spec(f"font_source_{kind.lower()}_pro")
        assert package and package.origin
        folder = Path(package.origin).parent / "files"
        found += [
            Face(f"Zine {kind}", weight, style, folder / f"Source{kind}Pro-{cut}.ttf")
            for cut, (weight, style) in cuts.items()
        ]
    return found
