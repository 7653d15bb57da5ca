"""Letters that the book's fonts lack: one warning for them all, which says how to add a font."""

from collections import Counter
from collections.abc import Iterator, Sequence
from unicodedata import category

from rollpress.model.problem import Problem
from rollpress.pdf.jobs import Proof

MOST_NAMED = 5
# The free Noto fonts are named for their scripts, except for these. By ISO 15924 code.
_NOTO = {
    **dict.fromkeys(("Latn", "Grek", "Cyrl"), "Noto Sans"),
    **dict.fromkeys(("Hira", "Kana"), "Noto Sans JP"),
    "Hang": "Noto Sans KR",
    "Hani": "Noto Sans SC",
}


def lacking_letters(proofs: Sequence[tuple[str, Proof]]) -> Iterator[Problem]:
    """It names the first file that has any."""
    lacking: dict[str, str] = {}
    files = []
    for file, proof in proofs:
        seen = {c: font for c, font in proof.lacking.items() if category(c) not in ("Zs", "Cf")}
        lacking |= seen
        files += [file] * bool(seen)
    if not lacking:
        return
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
    yield Problem(files[0], None, "warning", "; and ".join(faults), hint, code="missing-letters")


def _scripts(letters: Sequence[str]) -> dict[str, str]:
    """Their names by their codes, the commonest first. Signs belong to none."""
    from fontTools.unicodedata import script, script_name

    codes = Counter(map(script, sorted(letters))).most_common()
    return {code: script_name(code) for code, _ in codes if not code.startswith("Z")}


def _named(letters: Sequence[str]) -> str:
    # Letters before the marks and punctuation that go with them.
    first = sorted(letters, key=lambda letter: (not letter.isalpha(), letter))[:MOST_NAMED]
    named = ", ".join(f"`{letter}` (U+{ord(letter):04X})" for letter in first)
    named += f" and {len(letters) - len(first)} more" * (len(letters) > len(first))
    scripts = " and ".join(_scripts(letters).values())
    return f"the {scripts} {named}" if scripts else named


def _suggested(letters: Sequence[str]) -> str:
    scripts = _scripts(letters)
    if scripts.keys() & {"Hira", "Kana"}:  # Japanese shares its other letters with Chinese.
        return _NOTO["Hira"]
    for code, name in scripts.items():
        return _NOTO.get(code, f"Noto Sans {name}")
    return "Noto Emoji" if max(letters) >= "\U0001f300" else "Noto Sans Symbols 2"
