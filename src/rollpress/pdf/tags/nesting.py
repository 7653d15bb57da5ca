"""Tags begin as the elements of HTML. These rules nest them as PDF/UA requires."""

from pikepdf import Name

from rollpress.pdf.tags.tree import Annotation, Tag
from rollpress.regex import regex

PLAIN = "NonStruct"
GROUPS = ("THead", "TBody", "TFoot")
CELLS = ("TH", "TD")
# What each of these must lie directly in.
PARENTS = {
    "LI": ("L",),
    "LBody": ("LI",),
    "TR": ("Table", *GROUPS),
    **dict.fromkeys(GROUPS, ("Table",)),
    **dict.fromkeys(CELLS, ("TR",)),
}
_HEADING = regex(r"H\d")


def mend(document: Tag) -> None:
    _prune(document)
    _nest(document, set())
    # A heading is one level below the last that outranks it, so that no level is skipped.
    above: list[str] = []
    for heading in (tag for tag in document.all() if _HEADING.fullmatch(tag.kind)):
        above = [*(kind for kind in above if kind < heading.kind), heading.kind]
        heading.kind = f"H{len(above)}"


def _prune(tag: Tag) -> bool:
    """Whether anything is left of it. An empty cell still holds its place."""
    tag.kids = [kid for kid in tag.kids if not isinstance(kid, Tag) or _prune(kid)]
    return tag.kind in CELLS or bool(tag.kids)


def _nest(tag: Tag, within: set[str]) -> None:
    if tag.kind == "Link" and "Link" in within:
        tag.kind = "Span"
    elif _HEADING.fullmatch(tag.kind) and any(map(_HEADING.fullmatch, within)):
        tag.kind = PLAIN
    links = [kid for kid in tag.kids if isinstance(kid, Annotation)]
    if links and tag.kind != "Link":
        # Every box inside a link has been given a link of its own.
        tag.kids = [kid for kid in tag.kids if not isinstance(kid, Annotation)]
        if "Link" not in within:
            tag.kids = [Tag("Link", [*links, *tag.kids])]
    if tag.kind == "L":
        tag.kids = [kid if kid.kind in ("LI", "L") else _item(kid) for kid in tag.tags]
    elif tag.kind == "LI":
        label = [kid for kid in tag.tags[:1] if kid.kind == "Lbl"]
        rest = tag.kids[len(label) :]
        if not all(isinstance(kid, Tag) and kid.kind == "LBody" for kid in rest):
            tag.kids = [*label, Tag("LBody", rest)]
    elif tag.kind == "Table":
        _square(tag)
    for kid in tag.tags:
        if tag.kind not in PARENTS.get(kid.kind, (tag.kind,)) or kid.kind == tag.kind == "P":
            kid.kind, kid.attributes = PLAIN, {}
        _nest(kid, within | {tag.kind})


def _item(tag: Tag) -> Tag:
    """Of a list of terms, each of which is in a box with its meaning."""
    if tag.tags[1:] and tag.tags[0].kind == "LI":
        tag.tags[0].kind = "Lbl"
    return Tag("LI", tag.kids)


def _square(table: Tag) -> None:
    """Make the rows of one length, and say which way each header cell faces."""
    parts = [kid for kid in table.tags if kid.kind != "Caption"]
    rows = [row for part in parts for row in (part.tags if part.kind in GROUPS else [part])]
    if not rows or any(r.kind != "TR" or {c.kind for c in r.tags} - {*CELLS} for r in rows):
        table.kind = "Div"  # Styles have made something else of it.
        return
    headed = [row for part in parts if part.kind == "THead" for row in part.tags]
    if not headed and all(cell.kind == "TH" for cell in rows[0].tags):
        headed = rows[:1]
    if not any(part.kind == "TBody" for part in parts):
        table.kids = [*(kid for kid in table.tags if kid.kind == "Caption"), *rows]
    if not any("/RowSpan" in cell.attributes for row in rows for cell in row.tags):
        width = max(len(row.tags) for row in rows)
        for row in rows:
            _fill(row, width)
    for row in rows:
        is_head = any(row is each for each in headed)
        for cell in row.tags:
            cell.attributes.pop("/Headers", None)
            cell.kind = "TH" if is_head else cell.kind
            if cell.kind == "TH":
                scope = Name.Column if is_head else Name.Row
                cell.attributes |= {"/O": Name.Table, "/Scope": scope}


def _fill(row: Tag, width: int) -> None:
    spare = width - len(row.tags)
    for cell in row.tags:
        if more := min(int(str(cell.attributes.pop("/ColSpan", 1))) - 1, spare):
            cell.attributes["/ColSpan"], spare = more + 1, spare - more
    row.kids += [Tag("TD") for _ in range(spare)]
