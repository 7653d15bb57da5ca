"""Records as any format gives them, and the one step from there to a list."""

import re
from collections.abc import Sequence

from rollpress.immutable import immutable
from rollpress.model.document import Flow
from rollpress.model.problem import Report, quoted
from rollpress.model.records import Record, RecordList
from rollpress.regex import regex
from rollpress.text.names import record_key
from rollpress.text.plain import capital, plain

LONGEST_NAME = 200
# Keys of YAML and front matter are often in lower case, where a stat block has capitals.
INITIALS = {"hp", "ac", "hd", "xp", "cr", "str", "dex", "con", "int", "wis", "cha", "wil"}
_PATH = r"[^\n<>|\[\]]+?\.(?:png|jpe?g|gif|webp|svg)"
_PICTURE = regex(
    rf"!?\[\[({_PATH})(?:\|[^\]]*)?\]\]|!\[[^\]]*\]\(<?({_PATH})>?\)|({_PATH})", re.IGNORECASE
)
_NAMES_PICTURE = regex(r"picture|image|img|art|portrait|token|illustration", re.IGNORECASE)


@immutable
class RecordDraft:
    # Inline Markdown, as are the values of `fields`.
    name: str
    file: str
    line: int | None
    fields: dict[str, str]
    text: Flow = ()
    aliases: tuple[str, ...] = ()


@immutable
class ListDraft:
    title: str
    heading: str
    records: Sequence[RecordDraft]
    # The name of its sheet, in a workbook.
    tab: str = ""


def label_of(key: str) -> str:
    """Returns a key as a stat block's label: `hit_points` is "Hit points", and `hp` is "HP"."""
    words = key.replace("_", " ").strip()
    return words.upper() if words in INITIALS else capital(words) if words.islower() else words


def as_list(draft: ListDraft, id: str, group: str, file: str, report: Report) -> RecordList:
    """Returns the list without the records that have errors."""
    labels = list(dict.fromkeys(label for each in draft.records for label in each.fields))
    pictured = next((label for label in labels if _holds_pictures(label, draft.records)), "")
    records = []
    for each in draft.records:
        name, own = " ".join(plain(each.name).split()), report.about(each.file)
        fields = {label: value for label, value in each.fields.items() if value.strip()}
        if not name:
            hint = "write one in the first column, or remove the row"
            own.error(each.line, "this record has no name", hint, code="missing-name")
        elif len(name) > LONGEST_NAME:
            message = f"{quoted(name)} is too long for a name: the limit is {LONGEST_NAME} letters"
            own.error(each.line, message, "put the names in the first column", code="over-limit")
        else:
            path = _picture_in(fields.get(pictured, ""))
            fields = {label: v for label, v in fields.items() if not path or label != pictured}
            place = each.file, each.line
            records.append(
                Record(name, record_key(name), *place, fields, path, each.text, each.aliases)
            )
    return RecordList(
        id, draft.title, file, draft.heading, tuple(labels), tuple(records), group, pictured
    )


def _picture_in(value: str) -> str:
    found = _PICTURE.fullmatch(re.sub(r"\\(?=[_*(\[\]])", "", value.strip()))
    return found[found.lastindex or 0].replace("\\", "/") if found else ""


def _holds_pictures(label: str, records: Sequence[RecordDraft]) -> bool:
    named = [bool(_picture_in(value)) for each in records if (value := each.fields.get(label))]
    return any(named) and (2 * sum(named) > len(named) or bool(_NAMES_PICTURE.search(label)))
