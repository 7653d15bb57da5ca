"""Foundry's HTML, with its links and inline rolls, as inline Markdown."""

import re
from collections.abc import Mapping

from rollpress.dice.dialects import from_foundry, is_found_whole, is_rollable
from rollpress.readers.hidden_html import without_hidden
from rollpress.regex import regex
from rollpress.tables.formats.links import link_to, link_to_anchor
from rollpress.text.inline import from_html

_INSIDE = r"((?>(?:[^\[\]]|\[[^\[\]]*\])*))"
_LABEL = r"(?:\{([^{}]*)\})?"
# `@UUID[...]{label}` and `&Reference[...]`, or `[[/r 1d6]]{label}`.
_ENRICHER = regex(rf"(?:@|&(?:amp;)?)([A-Za-z]+)\[{_INSIDE}\]{_LABEL}|\[\[{_INSIDE}\]\]{_LABEL}")
_ROLL_COMMANDS = ("r", "roll", "gmr", "gmroll", "br", "blindroll", "sr", "selfroll", "pr")
_CHECK_COMMANDS = ("save", "check", "skill", "tool", "concentration")
# Options that only say how Foundry shows a thing.
_DISPLAY = regex(r"\b(?:average|format|apply|activity|traits|options)(?:[=:]\S+)?|\bextended\b")


def foundry_markdown(html: str, tables: Mapping[str, str]) -> str:
    """`tables` has the names of the file's tables, by their Foundry ids."""

    def enrich(found: re.Match[str]) -> str:
        kind, address, label, command, roll_label = found.groups(default="")
        return _link(kind, address, label, tables) if kind else _command(command, roll_label)

    if not re.search(r"<(?:p|br|div|li)\b", html):
        html = html.replace("\n", "<br>")
    return _ENRICHER.sub(enrich, from_html(without_hidden(html)))


def _link(kind: str, address: str, label: str, tables: Mapping[str, str]) -> str:
    if kind in ("Check", "Damage", "Template"):
        return _command(f"/{kind.lower()} {address.replace('|', ' ')}", label)
    if kind.lower() == "reference":
        return label or _words(address)
    # A link by name. Foundry takes any target of 16 letters and digits for an id.
    if kind == "RollTable" and not re.fullmatch(r"[A-Za-z0-9]{16}", address):
        return link_to_anchor(address, label) if address in tables else link_to(address, label)
    name = address.split()[0] if kind == "Embed" and address.strip() else address
    name = name.partition("#")[0].rpartition(".")[2]
    if name in tables:
        return link_to_anchor(name, label)
    is_table = kind == "RollTable" or "RollTable." in address
    if is_table or (kind == "Compendium" and re.search(r"tables?\d*\.[^.]*$", address)):
        return link_to(label or name)
    return label or name


def _command(text: str, label: str) -> str:
    name, _, rest = text[1:].partition(" ") if text.startswith("/") else ("r", "", text)
    if name in _ROLL_COMMANDS:
        formula, _, flavour = rest.partition("#")
        words = " ".join(re.sub(r"[\[\]]", " ", formula).split())
        if not text.startswith("/") and not re.search(r"\d|@", text):
            # No roll, so a link that the author wrote.
            return f"[[{text}]]"
        words = _in_our_notation(words)
        words += f" ({flavour.strip()})" if flavour.strip() and not label else ""
    elif name in _CHECK_COMMANDS:
        parts = _words(rest).split()
        parts.sort(key=lambda part: not part.isdigit())
        words = " ".join(f"DC {part}" if part.isdigit() else part.capitalize() for part in parts)
    else:
        words = _words(rest)
    # A label may hide the dice, which a reader on paper has to roll.
    hides_dice = re.search(r"d\d", words) and not re.search(r"[dD]\d", label)
    return f"{label} ({words})" if label and hides_dice else label or words


def _in_our_notation(words: str) -> str:
    """A formula, perhaps with a label after it. One that we would misread is left unrolled."""
    ours = " ".join(
        from_foundry(word) if re.search(r"(?i)d\d+[a-z]", word) else word for word in words.split()
    )
    if ours == words or is_found_whole(ours):
        return ours
    return f"[[{ours}]]" if is_rollable(ours) and "@" not in ours else f"`{words}`"


def _words(options: str) -> str:
    """The values of `type=fire formula="2d6"`, without their keys."""
    return " ".join(re.sub(r"\b\w+[=:]|[\"\[\]]", " ", _DISPLAY.sub("", options)).split())
