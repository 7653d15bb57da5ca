"""A Markdown note as one record: its front matter gives the fields, and its text follows them."""

import re
from pathlib import Path, PurePosixPath

from rollpress.model.document import Heading
from rollpress.model.problem import Report
from rollpress.readers.choice import is_in_vault, markdown_document
from rollpress.records.drafts import RecordDraft
from rollpress.records.keyed import fields_of
from rollpress.regex import regex
from rollpress.sources.files import read_text
from rollpress.sources.limits import check_page
from rollpress.sources.nodes import Node
from rollpress.text.inline import with_products
from rollpress.text.names import file_title, record_key
from rollpress.text.plain import literal

# What Obsidian and publishing tools keep about the note, and not about the thing.
ABOUT_THE_NOTE = regex(
    r"name|alias(es)?|tags?|cssclass(es)?|(dg-)?publish(ed)?|draft|skip|permalink|statblock|layout"
    r"|obsidian\w+|(date[ _-]?)?(created|modified|updated)"
)


def read_note(path: Path, report: Report) -> RecordDraft:
    """Raises Mistake."""
    text = read_text(path, report)
    check_page(text, 1)
    note = markdown_document(text, report, is_in_vault(path, report.file))
    front, flow = Node(note.front_matter, 1), note.flow
    stem = PurePosixPath(report.file).stem
    opening = flow[0].text if flow and isinstance(flow[0], Heading) else ""
    filed = opening if record_key(opening) == record_key(stem) else ""
    filed = filed or (stem if " " in stem or not stem.islower() else file_title(report.file))
    name = front.text("name") or note.title or filed
    if opening and record_key(opening) == record_key(name):
        flow = flow[1:]
    keys = {
        _as_written(key, text): node
        for key, node in note.front_matter.items()
        if not ABOUT_THE_NOTE.fullmatch(key)
    }
    aliases = [stem, front.text("aliases"), *(str(each.value) for each in front.items("aliases"))]
    fields = fields_of(keys, with_products)
    return RecordDraft(literal(name), report.file, 1, fields, flow, tuple(filter(None, aliases)))


def _as_written(key: str, text: str) -> str:
    """Front matter is read with its keys in lower case."""
    found = re.search(rf"""(?im)^["']?({re.escape(key)})["']?[ \t]*[:=]""", text)
    return found[1] if found else key
