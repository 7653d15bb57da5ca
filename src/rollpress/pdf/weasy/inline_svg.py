"""A drawing in the page takes its colour and its variables from the style sheet, as in a browser.

WeasyPrint reads each as a picture that stands alone, so its `currentColor` would be black.
"""

import re
from collections.abc import Iterable
from copy import deepcopy
from typing import Any

import tinycss2
from weasyprint.images import SVGImage

from rollpress.regex import regex

SVG = "{http://www.w3.org/2000/svg}"
_VARIABLE = regex(r"var\((--[\w-]+)(?:, *([^()]*))?\)")


def style_inline_svg(all_boxes: Iterable[Any]) -> None:
    """Gives each drawing among these boxes the values that its box has inherited."""
    for box in all_boxes:
        if box.element_tag == f"{SVG}svg" and (image := getattr(box, "replacement", None)):
            box.replacement = SVGImage(
                _styled(box), image._base_url, image._url_fetcher, image._context
            )


def _styled(box: Any) -> Any:
    def value(found: re.Match[str]) -> str:
        written = tinycss2.serialize(box.style[found[1].replace("-", "_")] or ()).strip()
        return str(written or found[2] or "")

    element = deepcopy(box.element)
    for each in element.iter():
        for name, written in each.items():
            if "var(" in written:  # Twice, for a variable that is set to another.
                each.set(name, _VARIABLE.sub(value, _VARIABLE.sub(value, written)))
    if "color" not in element.attrib:
        channels = box.style["color"].to("srgb").coordinates
        element.set("color", "#" + bytes(round(255 * min(max(c, 0), 1)) for c in channels).hex())
    return element
