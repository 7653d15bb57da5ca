"""The settings whose values depend on each other, or on the theme."""

from collections.abc import Callable
from dataclasses import asdict, replace
from pathlib import Path

from rollpress.model.colours import LEAST_CONTRAST, LEAST_FOR_HEADINGS, contrast, hex_colour
from rollpress.model.design import Design, themed
from rollpress.model.paper import paper_mistakes
from rollpress.model.problem import Mistake, Report
from rollpress.model.project import SETTINGS_FILE
from rollpress.model.settings import Colours, Settings
from rollpress.regex import regex
from rollpress.sources.folder import ProjectFiles
from rollpress.sources.font_files import family_name, letter_widths, packaged_font
from rollpress.sources.page_rule import size_in_css
from rollpress.sources.records import Checked, KeyPath
from rollpress.sources.themes import bundled_design, read_design
from rollpress.theme.palette import on_paper

# Gives the line of a key.
Lines = Callable[[KeyPath], int | None]
_UNQUOTED = regex(r"\s*(paper|ink|stripe|accent):\s+(#(?:[0-9a-fA-F]{3}){1,2})\s*")


def on_sound_paper(checked: Checked[Settings], report: Report, root: Path) -> Settings:
    """What cannot be used is an error; the usual thing in its place lets the rest be checked."""
    settings, line, files = checked.value or Settings(), checked.lines.get, ProjectFiles(root)
    settings = _with_sound_fonts(_with_sound_colours(settings, line, report), files, line, report)
    if report.file == SETTINGS_FILE and settings.format == "book":
        settings = _sized_by_css(settings, files)
    design = _design(settings.theme, root, line(("theme",)), report)
    settings = themed(settings, _measured(design, settings, files))
    _warn_of_comments(files, report)
    _warn_if_faint(settings, line, report)
    for key, mistake in paper_mistakes(settings):
        report.add(mistake, line((key,)))
        settings = replace(settings, page_size="a5", margins="", columns=None, format="book")
    return settings


def _sized_by_css(settings: Settings, files: ProjectFiles) -> Settings:
    size, turn = size_in_css(files)
    if not size and not turn:
        return settings
    return replace(settings, page_size=size or settings.page_size, orientation=turn)


def _design(name: str, root: Path, line: int | None, report: Report) -> Design:
    try:
        return read_design(name, root, report)
    except Mistake as mistake:
        found = mistake.at(report.file, line)
        if report.file == SETTINGS_FILE:
            report.problems.append(found)
        else:  # Front matter is often written for another program, which has themes of its own.
            report.warning(line, f"{found.message}; it is passed over", found.hint, code=found.code)
    return bundled_design()


def _with_sound_colours(settings: Settings, line: Lines, report: Report) -> Settings:
    def sound(written: str, *key: str) -> str:
        try:
            return hex_colour(written, key[-1])
        except Mistake as mistake:
            report.add(mistake, line(key))
            return ""

    colours = {key: sound(each, "colours", key) for key, each in asdict(settings.colours).items()}
    return replace(settings, colours=Colours(**colours), accent=sound(settings.accent, "accent"))


def _with_sound_fonts(
    settings: Settings, files: ProjectFiles, line: Lines, report: Report
) -> Settings:
    fonts = settings.fonts
    for role, typeface in asdict(fonts).items():
        for cut, file in (typeface or {}).items():
            try:
                if file or cut == "regular":
                    family_name(files.read(file), file)
            except Mistake as mistake:
                report.add(mistake, line(("fonts", role, cut)))
                fonts = replace(fonts, **{role: None})
    return replace(settings, fonts=fonts)


def _measured(design: Design, settings: Settings, files: ProjectFiles) -> Design:
    """Returns the design with the widths of the letters that the tables will really be set in."""
    own, theme = settings.fonts.tables, design.fonts["tables"]
    if design.letters and not own:
        return design
    file = (own or theme).regular
    packaged = theme.package and not own
    try:
        data = packaged_font(theme.package, file).read_bytes() if packaged else files.read(file)
        return replace(design, letters=letter_widths(data, file))
    except Mistake:  # It can be set, but has no plain map of its letters.
        return design


def _warn_of_comments(files: ProjectFiles, report: Report) -> None:
    """YAML reads all that follows a bare # as a comment."""
    if report.file != SETTINGS_FILE or not (files.root / SETTINGS_FILE).is_file():
        return
    try:
        text = files.read(SETTINGS_FILE).decode(errors="replace")
    except Mistake:  # It has been reported.
        return
    for number, written in enumerate(text.splitlines(), 1):
        if found := _UNQUOTED.fullmatch(written):
            message = f"`{found[1]}` is not read, because # begins a comment"
            report.warning(
                number, message, f'put it in quotes: {found[1]}: "{found[2]}"', code="yaml-comment"
            )


def _warn_if_faint(settings: Settings, line: Lines, report: Report) -> None:
    colours = on_paper(settings)
    pairs = [
        ("text", "ink", "paper", LEAST_CONTRAST),
        ("text in every other row", "ink", "stripe", LEAST_CONTRAST),
        ("headings", "accent", "paper", LEAST_FOR_HEADINGS),
    ]
    for what, front, ground, least in pairs:
        one, other = getattr(colours, front), getattr(colours, ground)
        if (ratio := contrast(one, other)) < least:
            blamed = (ground, front) if ground == "stripe" else (front, ground)
            keys = [(front,), *(("colours", name) for name in blamed), ("theme",)]
            message = (
                f"{what} will be too faint to read: `{front}` {one} on `{ground}` {other}"
                f" has a contrast of {int(ratio * 10) / 10:g} to 1"
            )
            hint = f"make one darker or the other lighter, to give {least:g} to 1 or more"
            report.warning(
                next(filter(None, map(line, keys)), None), message, hint, code="low-contrast"
            )
            return
