"""The style sheet, made quicker for WeasyPrint to apply."""

import re
from collections import Counter


def written_out(css: str) -> str:
    """Each variable that is set only once, for the whole book, is put in wherever it is used.

    WeasyPrint would otherwise parse the rule again for every row that it matches.
    """
    settings = Counter(re.findall(r"(--[\w-]+)\s*:", css))
    root = re.search(r"(?m)^:root \{([^}]*)\}", css)
    values = dict(re.findall(r"(--[\w-]+): ([^;]*);", root[1] if root else ""))

    def value(found: re.Match[str]) -> str:
        return values[found[1]] if settings[found[1]] == 1 and found[1] in values else found[0]

    return re.sub(r"var\((--[\w-]+)(?:,[^()]*)?\)", value, css)
