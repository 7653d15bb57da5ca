"""A starter project."""

import json
from importlib.metadata import distributions
from pathlib import Path
from secrets import token_hex

from rollpress.model.problem import Problem, Stopped
from rollpress.printings.record import BookRecord
from rollpress.printings.storage import LOCK_FILE, as_json
from rollpress.publish.writing.output import unwritable

STARTERS = Path(__file__).parent / "starters"
# Kept out of the starters' folders, where it would apply to this package's own files.
GITIGNORE = b"site/\nsite-print/\n.rollpress/\n"
WORKFLOW = Path(__file__).parent / "pages-workflow.yml"


def start_project(root: Path, starter: str) -> list[str]:
    """Write the starter's files and return their names. If one exists, nothing is written."""
    files = {
        path.relative_to(STARTERS / starter).as_posix(): path.read_bytes()
        for path in sorted((STARTERS / starter).rglob("*"))
        if path.is_file()
    }
    source = f"ROLLPRESS: {json.dumps(installed_from())}".encode()
    files[".github/workflows/pages.yml"] = WORKFLOW.read_bytes().replace(b'ROLLPRESS: ""', source)
    if taken := [name for name in files if (root / name).exists() or (root / name).is_symlink()]:
        message = f"this folder already has {', '.join(taken)}, so nothing was written"
        hint = "name a new folder, or run `rollpress build` on this one"
        raise Stopped(Problem(str(root), None, "error", message, hint, code="folder-in-use"))
    if not (root / ".gitignore").exists():
        files[".gitignore"] = GITIGNORE
    if not (root / LOCK_FILE).exists():
        # Zines begun from one starter must not share players' saved sheets.
        files[LOCK_FILE] = as_json(BookRecord(token_hex(8)))
    try:
        for name, data in files.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            with (root / name).open("xb") as file:
                file.write(data)
    except OSError as error:
        raise Stopped(unwritable(error, root)) from error
    return list(files)


def installed_from() -> str:
    """The public git address and commit that pip recorded for this copy, if there is one."""
    records = (found.read_text("direct_url.json") for found in distributions(name="rollpress"))
    origin = json.loads(next(records, None) or "{}")
    # An address with a user's name or token in it does not belong in a file that is published.
    url = origin.get("url", "")
    if "vcs_info" in origin and url.startswith("https://") and "@" not in url:
        return f"git+{url}@{origin['vcs_info']['commit_id']}"
    return ""
