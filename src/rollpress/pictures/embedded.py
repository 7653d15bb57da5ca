"""Pictures that lie inside a manuscript, under short names that a table's cell can hold."""

from rollpress.sources.folder import digest
from rollpress.sources.spool import Content, Spool

# A name depends only on its picture, so these can serve every build of the process.
_pictures: dict[str, Content] = {}
_spool = Spool()


def embedded_name(data: bytes, ending: str) -> str:
    """Keeps a picture, and returns its name. That has digits, as `2d6` in a hash would be dice."""
    name = f"embedded-{int(digest(data)[:20], 16)}{ending}"
    if name not in _pictures:
        _pictures[name] = _spool.add(data)
    return name


def embedded_picture(name: str) -> Content | None:
    return _pictures.get(name)
