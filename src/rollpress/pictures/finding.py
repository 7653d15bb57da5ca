"""From the name that an author wrote to a sound picture in the project."""

import os
import posixpath
import re
from base64 import b64decode
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote_to_bytes

from rollpress.immutable import immutable
from rollpress.model.problem import Mistake
from rollpress.pictures.damage import damaged
from rollpress.pictures.embedded import embedded_picture
from rollpress.sources.folder import ProjectFiles, digest, in_any_case

ENDINGS = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg")
FOLDERS = ("attachments", "assets", "images", "img", "pictures", "art")
# In a PDF, this marks a picture that `stand_ins.py` has put in place of the real one.
STAND_IN = b"rollpress picture "


@immutable
class Found:
    name: str
    digest: str
    # What the file holds, whatever its name says: png, jpg, gif, webp or svg.
    kind: str
    # In pixels, the right way up. None for a drawing.
    size: tuple[int, int] | None


def find_picture(files: ProjectFiles, target: str, source: str) -> Found:
    """Looks beside the file `source`, and then in the project. Raises Mistake."""
    if (kept := embedded_picture(target)) or target.startswith("data:"):
        data, ending = (bytes(kept), posixpath.splitext(target)[1]) if kept else unpacked(target)
        name = f"picture {digest(data)[:6]} inside {source}"
        files.embedded[name] = kept or data
        return examined(name, data, digest(data), ending)
    if re.match(r"[A-Za-z][\w+.-]*:|//", target):
        message = f"`{target[:80]}` is outside the project"
        raise Mistake(message, "put a copy in its folder", code="outside-project")
    if not target.lower().endswith(ENDINGS):
        hint = f"use one of {', '.join(ENDINGS)}"
        raise Mistake(f"`{target}` is not a picture", hint, code="not-a-picture")
    refusals = []
    for name in _places(files.root, target.replace("\\", "/"), posixpath.dirname(source)):
        try:
            data = files.read(name)
        except Mistake as mistake:
            refusals.append(mistake)
        else:
            return examined(name, data, files.seen[name], posixpath.splitext(name)[1])
    # The second place is the name as it was written, unless that would lead out of the project.
    raise next((each for each in refusals if each.code != "missing-file"), refusals[:2][-1])


def unpacked(address: str) -> tuple[bytes, str]:
    """What a `data:` address holds, and the ending that it would have. Raises Mistake."""
    kind, _, written = address.partition(",")
    data = unquote_to_bytes(written)
    try:
        data = b64decode(data + b"==") if ";base64" in kind else data
    except ValueError as error:
        raise damaged("the picture that is written out here is cut short") from error
    return data, ".svg" if "svg" in kind else ".png"


def examined(name: str, data: bytes, digest: str, ending: str) -> Found:
    """Raises Mistake, with the cause, if the file is not a whole picture."""
    # Most books have no picture, and need not load these.
    from rollpress.pictures import bitmaps, drawings

    try:
        if ending.lower() == ".svg" and not bitmaps.is_bitmap(data):
            drawings.parsed(data)
            return Found(name, digest, "svg", None)
        return Found(name, digest, *bitmaps.kind_and_size(data))
    except Mistake as mistake:
        raise Mistake(f"`{name}` {mistake.message}", mistake.hint, code=mistake.code) from mistake


def _places(root: Path, target: str, folder: str) -> Iterator[str]:
    beside = posixpath.normpath(posixpath.join(folder, target))
    from_top = posixpath.normpath(target.lstrip("/"))
    if not target.startswith("/"):
        yield beside
    if not from_top.startswith("../") or target.startswith("/"):
        yield from_top
    if target.startswith(("/", ".")):
        return
    # Obsidian gives only the name, or the end of the path, wherever its attachments are kept.
    yield from (posixpath.join(above, home, target) for above in (folder, "") for home in FOLDERS)
    # A book of one file may lie among all that its author owns, which is not to be searched.
    if folder or (root / ".obsidian").is_dir():
        first, *others = sorted(_named(root, target)) or [beside]
        if others:
            message = f"`{target}` could be `{first}` or `{others[0]}`"
            raise Mistake(message, "write its folder before its name", code="unclear-picture")
        yield first


def _named(root: Path, name: str) -> Iterator[str]:
    for parent, folders, names in os.walk(root):
        folders[:] = [each for each in folders if not each.startswith(".")]
        for each in names:
            if in_any_case(each) == in_any_case(posixpath.basename(name)):
                path = Path(parent, each).relative_to(root).as_posix()
                if in_any_case(f"/{path}").endswith(in_any_case(f"/{name}")):
                    yield path
