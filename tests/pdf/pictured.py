"""A short manuscript with every kind of part, picture, colour and transparency."""

import io
from dataclasses import replace

import numpy as np
from PIL import Image, ImageDraw

from rollpress.model.printing import SHOPS
from rollpress.sources.bundle import bundled_templates

THEMES = sorted(path.parent.name for path in bundled_templates().glob("themes/*/theme.yaml"))
# For a slow test: the quick run has the default theme, and the thorough one the others.
DRAWING = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 300 100"><defs>
<linearGradient id="dusk"><stop stop-color="#003"/><stop offset="1" stop-color="orange"/>
</linearGradient><radialGradient id="glow"><stop stop-color="red"/>
<stop offset="1" stop-color="red" stop-opacity="0"/></radialGradient>
<pattern id="dots" width="20" height="20" patternUnits="userSpaceOnUse">
<circle cx="10" cy="10" r="6" fill="green"/></pattern></defs>
<rect width="100" height="100" fill="url(#dusk)"/>
<rect x="100" width="100" height="100" fill="url(#dots)"/>
<circle cx="200" cy="50" r="50" fill="url(#glow)"/>
<g opacity=".5"><rect x="230" y="10" width="50" height="50" fill="teal"/>
<rect x="250" y="30" width="50" height="50" fill="gold"/></g></svg>"""
TEXT = """# Pictures

![A sunset](photo.jpg){width=20% .left}

![The same in four inks](cmyk.jpg){width=20% .right}

Some *faded* and **blue** words, a [link to **the end**](#end), and <https://example.org>.[^1]

![A ring](ring.png){width=20%}

![Shapes](shapes.svg){width=60%}

> Quoted on a veil.

#### A level is skipped

- [x] Packed
- [ ] Paid
  1. Ferry

Ebb
: When the water leaves

| | Salt | Tar |
|---|---|---|
| Barrel | 1 | |
| Keg | 3 | 4 |

## End

| d4 | Bird |
|---|---|
| 1 | Tern |
| 2-4 | Gull |

::: note Tides
They turn twice a day.
:::

[^1]: A footnote with a [link](#end).
"""
STYLES = """
.prose em { color: rgb(120 0 0 / 60%); }
.prose strong { color: oklch(50% .15 250); }
.prose blockquote { background: rgb(0 80 200 / 25%); }
.prose .inset { opacity: .7; }
"""


def bind_thin_books(monkeypatch):
    """Lets a short book stand for a long one."""
    for shop in ("drivethru", "lulu"):
        fewest = 1 if shop == "drivethru" else SHOPS[shop].fewest_glued
        rules = replace(SHOPS[shop], fewest_glued=fewest, fewest_lettered=0)
        monkeypatch.setitem(SHOPS, shop, rules)


def files(settings):
    y, x = np.indices((300, 450))
    photo = Image.fromarray(np.dstack([x // 2, y // 2, (x + y) // 8]).astype("uint8"))
    heavy = Image.merge("CMYK", [*photo.convert("CMYK").split()[:3], photo.getchannel(0)])
    ring = Image.new("RGBA", photo.size)
    ImageDraw.Draw(ring).ellipse((20, 20, 280, 280), outline="black", width=20)
    ImageDraw.Draw(ring).rectangle((200, 100, 430, 200), fill=(200, 0, 0, 128))
    made = {}
    for name, picture in {"photo.jpg": photo, "cmyk.jpg": heavy, "ring.png": ring}.items():
        picture.save(data := io.BytesIO(), "PNG" if name.endswith("png") else "JPEG")
        made[f"pages/{name}"] = data.getvalue()
    return made | {
        "pages/shapes.svg": DRAWING,
        "pages/text.md": TEXT,
        "templates/custom.css": STYLES,
        "zine.yaml": f"title: Tideway\nauthor: Quill\nappendix: false\n{settings}",
    }
