import ast
from collections import defaultdict
from pathlib import Path

import rollpress


def test_no_two_public_classes_share_a_name():
    source, files = Path(rollpress.__file__).parent, defaultdict(list)
    for path in source.rglob("*.py"):
        for node in ast.parse(path.read_text("utf-8")).body:
            if isinstance(node, ast.ClassDef) and not node.name.startswith("_"):
                files[node.name].append(path.relative_to(source).as_posix())
    assert "Settings" in files
    assert {name: found for name, found in files.items() if len(found) > 1} == {}
