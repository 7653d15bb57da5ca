"""A theme's folder, bundled or the project's own, read into a design."""

import inspect
import pickle
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, replace
from functools import cache
from importlib.util import cache_from_source
from pathlib import Path
from typing import cast
from zlib import crc32

from rollpress.model.colours import hex_colour
from rollpress.model.design import Design, Inks, ThemeFile, ThemeTypeface
from rollpress.model.lengths import SIZES
from rollpress.model.problem import Mistake, Report, did_you_mean, has_errors, quoted
from rollpress.sources.bundle import bundled_templates
from rollpress.sources.folder import ProjectFiles
from rollpress.sources.font_files import family_name, packaged_font
from rollpress.sources.records import KeyPath, read_record

THEMES, THEME_FILE, BASIC = "themes", "theme.yaml", "classic"
ROLES = ("text", "tables", "headings", "code", "extra", "spare", "reserve")
CUTS = ("regular", "italic", "bold", "bold_italic")


def theme_names(folder: Path) -> list[str]:
    return sorted(path.parent.name for path in (folder / THEMES).glob(f"*/{THEME_FILE}"))


@cache
def bundled_design(name: str = BASIC) -> Design:
    folder = bundled_templates() / THEMES / name
    theme = _bundled_theme(folder / THEME_FILE)
    base = Design() if name == BASIC else bundled_design(theme.based_on)
    return replace(_over(base, theme), bundled=(*base.bundled, folder))


def _bundled_theme(path: Path) -> ThemeFile:
    """Kept beside Python's bytecode, so that a project without YAML need not load its readers."""
    stamp = crc32(path.read_bytes() + Path(inspect.getfile(ThemeFile)).read_bytes())
    kept = Path(cache_from_source(__file__)).with_name(f"{path.parent.name}-{stamp}.pickle")
    with suppress(OSError, EOFError, pickle.UnpicklingError):
        return cast(ThemeFile, pickle.loads(kept.read_bytes()))
    checked, problems = read_record(ThemeFile, path, path.parent.name, "utf-8")
    assert checked.value and not problems, problems
    with suppress(OSError):  # An installation may be read-only.
        kept.write_bytes(pickle.dumps(checked.value))
    return checked.value


def read_design(name: str, root: Path, report: Report) -> Design:
    """The project's own theme goes before a bundled one. Raises Mistake if there is neither."""
    own, bundled = theme_names(root), theme_names(bundled_templates())
    if name in own:
        return _own_design(f"{THEMES}/{name}", ProjectFiles(root), report)
    if name.strip().lower() in bundled:
        return bundled_design(name.strip().lower())
    hint = f"use {', '.join(sorted({*bundled, *own}))}, or write {THEMES}/{name}/{THEME_FILE}"
    raise Mistake(f"there is no theme called {quoted(name)}", hint, code="unknown-theme")


def _own_design(folder: str, files: ProjectFiles, report: Report) -> Design:
    own = Report(f"{folder}/{THEME_FILE}")
    files.read(own.file)  # It refuses a link that leads out of the project.
    checked, own.problems[:] = read_record(ThemeFile, files.root / own.file, own.file)
    theme = checked.value or ThemeFile()
    theme = replace(theme, fonts={role: _in(folder, face) for role, face in theme.fonts.items()})
    for key, mistake in _mistakes(theme, files):
        own.add(mistake, checked.lines.get(key))
    report.problems += own.problems
    if has_errors(own.problems):
        return bundled_design()
    return replace(_over(bundled_design(theme.based_on), theme), own=folder)


def _in(folder: str, typeface: ThemeTypeface) -> ThemeTypeface:
    paths = {cut: f"{folder}/{getattr(typeface, cut)}" for cut in CUTS if getattr(typeface, cut)}
    return typeface if typeface.package else replace(typeface, **paths)


def _mistakes(theme: ThemeFile, files: ProjectFiles) -> Iterator[tuple[KeyPath, Mistake]]:
    chosen: list[tuple[KeyPath, str, list[str]]] = [
        (("based_on",), theme.based_on, theme_names(bundled_templates())),
        *((("fonts", role), role, list(ROLES)) for role in theme.fonts),
        *((("pages", size), size, list(SIZES)) for size in theme.pages or ()),
    ]
    for key, word, choices in chosen:
        if word not in choices:
            yield (
                key,
                Mistake(
                    f"`{key[0]}` has no {quoted(word)}",
                    did_you_mean(word, choices),
                    code="unknown-key",
                ),
            )
    for key, number, least, most in _numbers(theme):
        if not least <= number <= most:
            yield (
                key,
                Mistake(
                    f"`{key[-1]}` cannot be {number:g}",
                    f"use {least:g} to {most:g}",
                    code="bad-value",
                ),
            )
    for group in ("colours", "light", "dark"):
        for name, colour in asdict(getattr(theme, group) or Inks()).items():
            try:
                hex_colour(colour, name)
            except Mistake as mistake:
                yield (group, name), mistake
    for role, typeface in theme.fonts.items():
        for cut, file in ((cut, getattr(typeface, cut)) for cut in CUTS):
            try:
                if file and typeface.package:
                    packaged_font(typeface.package, file)
                elif file:
                    family_name(files.read(file), file)
            except Mistake as mistake:
                yield ("fonts", role, cut), mistake


def _numbers(theme: ThemeFile) -> Iterator[tuple[KeyPath, float, float, float]]:
    """Each with its place, and the least and the most that it may be."""
    if theme.type_scale is not None:
        yield ("type_scale",), theme.type_scale, 0.8, 1.5
    for side, share in asdict(theme.margins).items() if theme.margins else ():
        yield ("margins", side), share, 0.02, 0.25
    for size, page in (theme.pages or {}).items():
        for name, number in asdict(page).items():
            yield ("pages", size, name), number, *((7, 14) if name == "type_size" else (3, 60))
    for letters, width in (theme.letters or {}).items():
        yield ("letters", letters), width, 0.05, 2


def _over(base: Design, theme: ThemeFile) -> Design:
    """What a theme restates takes with it whatever was made to match: see docs/themes.md."""
    if theme.colours:
        base = replace(base, colours=_over_inks(base.colours, theme.colours), light=None, dark=None)
    if theme.margins or theme.type_scale:
        base = replace(base, pages={})
    letters = {letter: width for run, width in (theme.letters or {}).items() for letter in run}
    return replace(
        base,
        light=_over_inks(Inks(), theme.light) if theme.light else base.light,
        dark=_over_inks(Inks(), theme.dark) if theme.dark else base.dark,
        fonts={**base.fonts, **theme.fonts},
        margins=theme.margins or base.margins,
        pages={**base.pages, **(theme.pages or {})},
        type_scale=theme.type_scale or base.type_scale,
        letters=letters if letters or "tables" in theme.fonts else base.letters,
    )


def _over_inks(base: Inks, written: Inks) -> Inks:
    return base.under(**{key: hex_colour(colour, key) for key, colour in asdict(written).items()})
