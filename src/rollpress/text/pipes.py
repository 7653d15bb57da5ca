"""The lines of a Markdown pipe table."""

import re

# The line of dashes under a header.
RULE = re.compile(
    r"^[ >]*+(?=.*\|)\|?[ \t]*+:?-++:?[ \t]*+(?>(?:\|[ \t]*+:?-++:?[ \t]*+)*)\|?[ \t]*$",
    re.MULTILINE,
)
# A pipe that is escaped, or inside a [[link|label]] or a {pick|of|words}, does not end a cell.
_CELL = re.compile(
    r"((?>(?:\\.|\[\[[^\[\]|]*\|[^\[\]|]*\]\]|\{(?:[^{}|]|(?<!\s)\||\|(?=[^\s{}]|\}))*\}|[^|])*))\|"
)


def split_row(line: str) -> tuple[str, ...]:
    """Its cells, without any `^block-id` of Obsidian's after the last."""
    line = re.sub(r"(?<=\|)\s*\^[\w-]+$", "", line.strip()).removeprefix("|")
    closed = line.endswith("|") and not line.endswith("\\|")
    return tuple(
        cell.replace("\\|", "|") for cell in _CELL.findall(line if closed else f"{line} |")
    )


def alignments(rule: str) -> tuple[str, ...]:
    sides = {(True, True): "center", (True, False): "left", (False, True): "right"}
    dashes = (cell.strip() for cell in split_row(rule))
    return tuple(sides.get((each.startswith(":"), each.endswith(":")), "") for each in dashes)


def with_matching_rules(text: str) -> str:
    """Markdown in which each line of dashes is as wide as its header, and has one.

    Markdown takes a table for prose if they differ, though its writer plainly meant a table.
    """
    lines = text.split("\n")
    for number in range(1, len(lines) - 1):
        if "|" not in lines[number + 1] or not RULE.fullmatch(lines[number]):
            continue
        above, rule, below = (line.lstrip("> \t") for line in lines[number - 1 : number + 2])
        margin = lines[number].removesuffix(rule)
        dashes, header = split_row(rule), split_row(above) if above else ()
        in_body = number > 1 and "|" in lines[number - 2]
        if len(dashes) == len(header) or in_body or (above and "|" not in above):
            continue
        if not above and (len(dashes) < 2 or RULE.fullmatch(below)):
            continue
        width = max(len(header), min(len(dashes), len(split_row(below))))
        cells = [cell.replace("|", "\\|") for cell in header] + [" "] * width
        lines[number - 1] = f"{margin}|{'|'.join(cells[:width])}|"
        lines[number] = f"{margin}|{'|'.join([*dashes, *['-'] * width][:width])}|"
    return "\n".join(lines)
