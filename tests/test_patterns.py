import gc
import re
from importlib import import_module
from pathlib import Path
from pkgutil import walk_packages

import rollpress
from rollpress.regex import regex

SOURCES = {path: path.read_text("utf-8") for path in Path(rollpress.__file__).parent.rglob("*.py")}


def test_no_pattern_repeats_a_group_possessively():
    """In Python 3.11 that can match wrongly, or crash. An atomic group does the same job."""
    assert [p.name for p, text in SOURCES.items() if re.search(r"[^\\]\)[*+?]\+", text)] == []


def test_every_pattern_that_waits_for_its_first_use_compiles():
    for module in walk_packages(rollpress.__path__, "rollpress."):
        import_module(module.name)
    kind = type(regex(""))
    patterns = [each for each in gc.get_objects() if type(each) is kind]
    assert len(patterns) > 200 and all(each.groups >= 0 for each in patterns)


def test_none_of_those_is_given_to_a_function_of_re():
    def named(text):
        return set(re.findall(r"(?m)^(\w+) = regex\(", text))

    shared = {name for text in SOURCES.values() for name in named(text) if name[0] != "_"}
    for path, text in SOURCES.items():
        given = set(re.findall(r"\bre\.\w+\(\s*(\w+)[,)]", text))
        assert not given & (named(text) | shared), path
