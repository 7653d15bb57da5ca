"""An author's SVG, made safe to publish. Opened at its own address, one could run script."""

import re
from base64 import b64encode
from html import escape
from xml.etree import ElementTree

from rollpress.regex import regex

# Anything but shapes, lettering and embedded photographs, as canonical XML spells it.
_ACTIVE = regex(
    r"""[<:](script|foreignObject|set|animate) | /xhtml | /MathML | <\? | \son\w+= | xml:base
    | href="(?!\#|data:image/(png|jpeg)) | @import | (url|image-set)\((?!\#) | \\""",
    re.VERBOSE | re.IGNORECASE,
)


def sealed(svg: bytes) -> bytes:
    """As it is, or else shown as a picture inside another, where browsers run and fetch nothing."""
    try:
        canonical = ElementTree.canonicalize(svg)
        if not _ACTIVE.search(canonical):
            return svg
        root = ElementTree.fromstring(canonical).attrib
    except (ElementTree.ParseError, LookupError, ValueError):
        root = {}
    size = {key: root[key] for key in ("width", "height") if "%" not in root.get(key, "%")}
    if len(size) < 2 and len(box := re.split(r"[\s,]+", root.get("viewBox", "").strip())) == 4:
        size["viewBox"] = f"0 0 {box[2]} {box[3]}"
    frame = "".join(f' {key}="{escape(value)}"' for key, value in size.items())
    address = f"data:image/svg+xml;base64,{b64encode(svg).decode()}"
    picture = f'<image width="100%" height="100%" href="{address}"/>'
    return f'<svg xmlns="http://www.w3.org/2000/svg"{frame}>{picture}</svg>'.encode()
