"""The frozen projects, and descriptions of the commands that can be compared between releases.

Run as a script by a release, this records those descriptions: `python tests/release/frozen.py v2`.
"""

import json
import shlex
import shutil
import sys
from contextlib import chdir
from importlib.resources import files
from pathlib import Path

import click
from click.testing import CliRunner

from rollpress.cli.app import app

HERE = Path(__file__).resolve().parent
VERSIONS = sorted(path.name for path in HERE.glob("v[0-9]*"))
PROJECTS = sorted(f"{p.parents[1].name}/{p.parent.name}" for p in HERE.glob("v*/*/zine.yaml"))
# The cuts of a bundled font that are lent to a project whose zine.yaml has `fonts`.
CUTS = ("Regular", "It", "Bold", "BoldIt", "Semibold")
JSON_TYPES = {
    dict: "object",
    list: "list",
    str: "string",
    int: "number",
    float: "number",
    bool: "boolean",
}


def recorded(version, name):
    return json.loads((HERE / version / f"{name}.json").read_text("utf-8"))


def copy(name, folder):
    """Copy a project such as `v1/rules` into the folder, and return the copy."""
    root = shutil.copytree(HERE / name, folder / name)
    if "\nfonts:" in (root / "zine.yaml").read_text("utf-8"):
        (root / "fonts").mkdir()
        for cut in CUTS:
            font = files("font_source_sans_pro") / "files" / f"SourceSansPro-{cut}.ttf"
            (root / "fonts" / f"{cut}.ttf").write_bytes(font.read_bytes())
    if name == "v1/rules":
        # The changelog's step for a track whose last row was printed whole.
        game = root / "rules/firing.yaml"
        game.write_text(game.read_text("utf-8").replace("per_row: 5}", "per_row: 5, boxes: 15}"))
    return root


def run(*arguments):
    return CliRunner().invoke(app, [str(word) for word in arguments], catch_exceptions=False)


def commands():
    """Each command by its name; `rollpress` alone is under the empty name."""
    context = click.Context(app)
    return {"": app} | {name: app.get_command(context, name) for name in app.list_commands(context)}


def parameters(command):
    """Options by each of their spellings, and arguments by their position from 1."""
    arguments = [each for each in command.params if isinstance(each, click.Argument)]
    options = [each for each in command.params if isinstance(each, click.Option)]
    by_name = {name: each for each in options for name in each.opts + each.secondary_opts}
    return {str(place): each for place, each in enumerate(arguments, 1)} | by_name


def abilities(parameter):
    """What a caller can rely on. A later release may add to these."""
    found = ["switch" if getattr(parameter, "is_flag", False) else "value"]
    found += ["optional"] * (not parameter.required)
    found += ["repeats"] * (parameter.multiple or parameter.nargs == -1)
    return found + [f"={choice}" for choice in getattr(parameter.type, "choices", ())]


def keys(value, path="$"):
    """Each path in a JSON value with its type. Keys that are numbers are data, and become `*`."""
    if value is None:
        return {path: "null"}
    found = {path: JSON_TYPES[type(value)]}
    inside = []
    if isinstance(value, dict):
        for key, each in value.items():
            inside.append((f"{path}.{'*' if key.lstrip('-').isdigit() else key}", each))
    elif isinstance(value, list):
        inside = [(f"{path}[]", each) for each in value]
    for place, each in inside:
        for key, kind in keys(each, place).items():
            if found.get(key, "null") == "null":
                found[key] = kind
    return found


def keys_printed_by(call, version):
    """Run a command that writes nothing, with paths that start at the version's folder."""
    with chdir(HERE / version):
        result = run(*shlex.split(call))
    assert result.exit_code == 0, result.stderr
    return keys(json.loads(result.stdout))


def record(version):
    flags = {
        name: {key: " ".join(abilities(each)) for key, each in parameters(command).items()}
        for name, command in commands().items()
    }
    shapes = {call: keys_printed_by(call, version) for call in recorded(version, "json-keys")}
    for name, data in (("flags", flags), ("json-keys", shapes)):
        text = json.dumps(data, indent=1, ensure_ascii=False) + "\n"
        (HERE / version / f"{name}.json").write_text(text, "utf-8")


if __name__ == "__main__":
    record(sys.argv[1])
