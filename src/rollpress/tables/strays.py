"""Files that come with a downloaded folder of tables, and are not tables."""

import re
from pathlib import PurePosixPath

from rollpress.model.problem import Mistake
from rollpress.sources.nodes import Node

_SUFFIXES = {
    "a script": "js mjs cjs jsx ts tsx vue py pyc ipynb rb php lua pl sh bat cmd ps1 go rs java c h"
    " cpp cs swift gs exe dll hbs handlebars liquid njk ejs",
    "a style sheet": "css scss sass less map",
    "a package file": "toml ini cfg lock gemspec nix iml sln csproj code-workspace webmanifest",
    "a picture": "png jpg jpeg gif svg webp webm avif bmp ico tif tiff psd xcf heic",
    "a font": "ttf otf woff woff2 eot",
    "a sound or film": "mp3 ogg wav flac m4a mp4 mov",
}
_NAMES = {
    "a licence or read-me": r"(?i:(?:(?:un)?licen[cs]e|copying|readme)(?:[-_.](?:[a-z]{2,3}|cc.*"
    r"|mit|ogl|apache.*|code|content))?|ogl|open[-_ ]gam(?:e|ing)[-_ ]licen[cs]e|change_?log"
    r"|contributing|code[-_]of[-_]conduct)(?i:\.(?:md|txt|rst|html))?"
    r"|(?:AUTHORS|NOTICE|CREDITS|CONTRIBUTORS|SECURITY|SUMMARY|TODO|CHANGES)(?:\.md|\.txt)?",
    "a package file": r"(?:package(?:-lock)?|composer|[tj]sconfig|bower|deno)\.json|pnpm-lock\.yaml"
    r"|(?:_config|mkdocs|docker-compose)\.ya?ml|(?:requirements|robots)\.txt|go\.(?:mod|sum)"
    r"|(?:Make|Gem|Rake|Docker|Pip|Proc)file|CNAME|CURRENT|LOCK|LOG(?:\.old)?|MANIFEST(?:-\d+|\.in)"
    r"|\d{6}\.log",
}
_KINDS = {suffix: kind for kind, suffixes in _SUFFIXES.items() for suffix in suffixes.split()}


class Stray(Mistake):
    """The file is something other than a table, which its message names: "a script"."""


class NoTable(Mistake):
    """The file is of a kind that holds tables, but has none."""


class Unreadable(Mistake):
    """The file may hold tables, but in a form that is not read."""


def check_name(name: str) -> None:
    """Raises Stray."""
    path = PurePosixPath(name)
    named = (kind for kind, pattern in _NAMES.items() if re.fullmatch(pattern, path.name))
    if kind := _KINDS.get(path.suffix[1:].lower()) or next(named, ""):
        raise Stray(kind, code="not-a-table")


def check_text(text: str) -> None:
    """Raises Stray."""
    if text.startswith("#!/"):
        raise Stray("a script", code="not-a-table")


def check_data(node: Node) -> None:
    """Raises Stray."""
    records = node.value if isinstance(node.value, list) else [node]
    if records and all(map(_is_folder, records)):
        raise Stray("a record of a Foundry folder", code="not-a-table")
    keys = node.keys.keys()
    packaged = keys & {"compatibility", "minimumCoreVersion", "minAppVersion", "manifest_version"}
    if "version" in keys and (packaged or keys & {"packs", "esmodules", "dependencies"}):
        raise Stray("a package file", code="not-a-table")


def _is_folder(record: Node) -> bool:
    keys = record.keys.keys()
    sorts = {"sorting", "type"} <= keys and bool(keys & {"_id", "folder", "parent"})
    return (record.text("_key").startswith("!folders!") or sorts) and "results" not in keys
