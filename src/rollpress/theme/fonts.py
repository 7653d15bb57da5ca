"""The book's typefaces. A theme's come from packages, so that every machine has the same files."""

from pathlib import Path

from rollpress.immutable import immutable
from rollpress.model.design import ThemeTypeface, design_of
from rollpress.model.settings import Settings, Typeface
from rollpress.sources.bundle import BUNDLED_URL, bundled_templates
from rollpress.sources.folder import ProjectFiles, project_url
from rollpress.sources.font_files import (
    ROLE_FAMILIES,
    SUITS,
    SUITS_FILE,
    bundled_font,
    family_name,
    packaged_font,
)
from rollpress.sources.themes import bundled_design

# By their keys in zine.yaml: the weight and the style.
CUTS = {
    "regular": (400, "normal"),
    "italic": (400, "italic"),
    "bold": (700, "normal"),
    "bold_italic": (700, "italic"),
}


@immutable
class Face:
    family: str
    weight: int
    style: str
    path: Path
    # Its address in the print style sheet, and what the credits call it.
    url: str
    name: str


def faces() -> list[Face]:
    """Those of the basic theme."""
    fonts, files = bundled_design().fonts, ProjectFiles(bundled_templates())
    roles = [role for role in fonts if role != "reserve"]
    return [face for role in roles for face in _cuts(role, fonts[role], files)]


def chosen_faces(settings: Settings, files: ProjectFiles) -> list[Face]:
    """The theme's, with those that zine.yaml names in their places."""
    fonts: dict[str, Typeface] = {**(design_of(settings).fonts or bundled_design().fonts)}
    fonts |= {role: typeface for role, typeface in vars(settings.fonts).items() if typeface}
    roles = [role for role in ROLE_FAMILIES if role in fonts]
    url = BUNDLED_URL + SUITS_FILE
    suits = [Face(SUITS, *cut, bundled_font(url), url, "") for cut in CUTS.values()]
    return [face for role in roles for face in _cuts(role, fonts[role], files)] + suits


def screen_faces(settings: Settings, files: ProjectFiles) -> list[Face]:
    """A browser has reserves of its own."""
    reserve = ROLE_FAMILIES["reserve"]
    return [face for face in chosen_faces(settings, files) if face.family != reserve]


def typefaces(chosen: list[Face]) -> list[str]:
    """Those that the credits name."""
    return list(dict.fromkeys(face.name for face in chosen if face.name))


def _cuts(role: str, typeface: Typeface, files: ProjectFiles) -> list[Face]:
    """Every cut is declared, so that none is faked by slanting or thickening another."""
    package, name = "", ""
    if isinstance(typeface, ThemeTypeface):
        package, name = typeface.package, typeface.name
    found = []
    for cut, (weight, style) in list(CUTS.items())[: 1 if role == "code" else None]:
        nearest = typeface.bold if cut == "bold_italic" else ""
        file = getattr(typeface, cut) or nearest or typeface.regular
        if package:
            path, url = packaged_font(package, file), f"{BUNDLED_URL}{package}/{file}"
        else:
            path, url = files.root / file, project_url(file)
        credit = ""
        if role not in ("code", "spare", "reserve"):
            credit = name or family_name(path.read_bytes() if package else files.read(file), file)
        found.append(Face(ROLE_FAMILIES[role], weight, style, path, url, credit))
    return found
