"""Records as a spreadsheet, and as a folder of notes. Both can be read back from records/."""

import json
import re
from collections.abc import Sequence

from rollpress.exports.spreadsheet import as_csv
from rollpress.model.document import Flow, Heading, Items
from rollpress.model.records import Record, RecordList
from rollpress.text.markup import markdown_of
from rollpress.text.names import portable_name


def as_sheets(lists: Sequence[RecordList]) -> dict[str, str]:
    return {f"{each.id}.csv": as_csv(_rows(each)) for each in lists}


def _rows(listed: RecordList) -> list[list[str]]:
    rows = [[listed.heading or "Name", *listed.labels, "Text"]]
    for record in listed.records:
        fields = _fields(record, listed)
        cells = [fields.get(label, "") for label in listed.labels]
        rows.append([record.name, *cells, "\n".join(_blocks(record.text))])
    has_text = any(record.text for record in listed.records)
    return rows if has_text else [row[:-1] for row in rows]


def as_notes(lists: Sequence[RecordList]) -> dict[str, str]:
    return {
        f"{portable_name(each.id)}/{note_name(record)}.md": _note(record, each)
        for each in lists
        for record in each.records
    }


def note_name(record: Record) -> str:
    """Returns its own name, unless that has a sign that a file or an Obsidian link may not."""
    is_safe = not re.search(r'[\\/:*?"<>|#^\[\]]|\A[._]|[. ]\Z', record.name)
    fits = is_safe and len(record.name.encode()) < 200
    return portable_name(record.name if fits else record.id[:60])


def _note(record: Record, listed: RecordList) -> str:
    """JSON's strings are YAML's too, so that no field can be taken for anything but text."""
    fields = _fields(record, listed)
    if note_name(record) != record.name:
        fields = {"name": record.name} | fields
    keys = [
        f"{key if re.fullmatch(r'[A-Za-z]+', key) else _quoted(key)}: {_quoted(value)}"
        for key, value in fields.items()
    ]
    return "\n".join(["---", *keys, "---", *(f"\n{each}" for each in _blocks(record.text))]) + "\n"


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _fields(record: Record, listed: RecordList) -> dict[str, str]:
    return record.fields | ({listed.picture_label: record.picture} if record.picture else {})


def _blocks(flow: Flow) -> list[str]:
    """Returns a note's text as Markdown. Of blocks other than these, only the words are kept."""
    blocks = []
    for element in flow:
        if isinstance(element, Heading):
            blocks.append(f"{'#' * element.level} {markdown_of(element.words)}")
        elif isinstance(element, Items):
            mark = "-" if element.start is None else "1."
            blocks.append("\n".join(f"{mark} {' '.join(_blocks(item))}" for item in element.items))
        else:
            phrases = (markdown_of(words) for words in element.phrases() if words)
            inside = (text for inner in element.inside() for text in _blocks(inner))
            blocks += filter(None, [" · ".join(phrases) or " ".join(element.texts()), *inside])
    return blocks
