"""Letters that the book's fonts lack: a warning that says how to add a font."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from math import inf
from unicodedata import category

from rollpress.model.problem import Problem, Span

MOST_NAMED, MOST_FILES = 5, 3
# The free Noto fonts are named for their scripts, except for these. By ISO 15924 code.
_NOTO = {
    **dict.fromkeys(("Latn", "Grek", "Cyrl"), "Noto Sans"),
    **dict.fromkeys(("Hira", "Kana"), "Noto Sans JP"),
    "Hang": "Noto Sans KR",
    "Hani": "Noto Sans SC",
}


def lacking_letters(found: Mapping[str, tuple[str, Span]]) -> Iterator[Problem]:
    """`found` has each letter's stand-in font and first place. A few files get a warning each."""
    files: dict[str, list[str]] = {}
    for letter, (_, span) in found.items():
        if category(letter) not in ("Zs", "Cf"):
            files.setdefault(span.file, []).append(letter)
    # One font will serve all the files that lack the same script.
    by_font: dict[str, list[str]] = {}
    for file, letters in files.items():
        by_font.setdefault(_suggested(letters) if _scripts(letters) else file, []).extend(letters)
    groups = list(by_font.values())
    for letters in groups if len(groups) <= MOST_FILES else [list(chain(*groups))]:
        spans = [found[c][1] for c in letters if found[c][1].file == found[letters[0]][1].file]
        first = min(spans, key=lambda span: (span.line or inf, span.column or 0))
        yield _warning({letter: found[letter][0] for letter in letters}, first)


def _warning(lacking: Mapping[str, str], where: Span) -> Problem:
    faults = []
    if boxes := [letter for letter, font in lacking.items() if not font]:
        faults.append(f"no font has {_named(boxes)}: a box prints instead")
    if borrowed := [letter for letter, font in lacking.items() if font]:
        font = Counter(lacking[letter] for letter in sorted(borrowed)).most_common(1)[0][0]
        stand_in = f"this computer's font {font} stands in for {_named(borrowed)}"
        faults.append(f"{stand_in}, so the PDF may differ on another")
    font = _suggested(list(lacking))
    hint = (
        f"put a font that has them, such as {font} (free from fonts.google.com), in your project,"
        " and add to zine.yaml: "
        f"fonts: {{extra: {{regular: fonts/{font.replace(' ', '')}-Regular.ttf}}}}"
    )
    return where.problem("warning", "; and ".join(faults), hint, code="missing-letters")


def _scripts(letters: Sequence[str]) -> dict[str, str]:
    """Their names by their codes, the commonest first. Signs belong to none."""
    from fontTools.unicodedata import script, script_name

    codes = Counter(map(script, sorted(letters))).most_common()
    return {code: script_name(code) for code, _ in codes if not code.startswith("Z")}


def _named(letters: Sequence[str]) -> str:
    # Letters before the marks and punctuation that go with them.
    first = sorted(letters, key=lambda letter: (not letter.isalpha(), letter))[:MOST_NAMED]
    named = ", ".join(f"`{letter}` (U+{ord(letter):04X})" for letter in first)
    named += f" and {len(letters) - len(first)} more" if len(letters) > len(first) else ""
    scripts = " and ".join(_scripts(letters).values())
    return f"the {scripts} {named}" if scripts else named


def _suggested(letters: Sequence[str]) -> str:
    scripts = _scripts(letters)
    if scripts.keys() & {"Hira", "Kana"}:  # Japanese shares its other letters with Chinese.
        return _NOTO["Hira"]
    for code, name in scripts.items():
        return _NOTO.get(code, f"Noto Sans {name}")
    return "Noto Emoji" if max(letters) >= "\U0001f300" else "Noto Sans Symbols 2"
