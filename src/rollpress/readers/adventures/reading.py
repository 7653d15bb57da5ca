"""A file of the kind `pool` or `adventure`."""

from dataclasses import dataclass

from rollpress.model.adventures import Pool, Tags
from rollpress.model.procedure import Procedure
from rollpress.readers.adventures.adventure import read_adventure
from rollpress.readers.adventures.filters import read_where
from rollpress.readers.names import file_id, file_title
from rollpress.readers.nodes import Node
from rollpress.readers.records import check_record
from rollpress.readers.source import Report


@dataclass(frozen=True)
class PoolFile:
    table: str
    where: Tags
    title: str = ""
    intro: str = ""


def read_procedure(kind: str, node: Node, report: Report) -> Procedure | None:
    if kind == "adventure":
        return read_adventure(node, report)
    checked = check_record(PoolFile, node, report)
    if (written := checked.value) is None:
        return None
    return Pool(
        id=file_id(report.file),
        title=written.title or file_title(report.file),
        file=report.file,
        kind=kind,
        intro=written.intro,
        table=written.table,
        line=checked.lines["table",],
        where=read_where(written.where, ("where",), checked.lines),
    )
