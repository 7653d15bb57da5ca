"""The site's font files. An author's font is cut down, so that the site is no source for it."""

import io
from functools import lru_cache

from rollpress.sources.bundle import BUNDLED_URL
from rollpress.sources.folder import ProjectFiles, digest, project_name
from rollpress.theme.fonts import Face

# What readers may type on a sheet, and what the scripts and styles write.
ALWAYS = "".join(map(chr, range(0x20, 0x180))) + "–—‘’“”„•…€−→×"


def font_file(face: Face, files: ProjectFiles, letters: str) -> tuple[str, bytes]:
    """Returns its path under assets/, and its data. `letters` are those that the site shows."""
    if face.url.startswith(BUNDLED_URL):
        return f"fonts/{face.path.name}", face.path.read_bytes()
    shown = "".join(sorted({*ALWAYS, *letters, *letters.upper()}))
    data = _subset(files.read(project_name(face.url)), shown)
    # Two folders may each hold a Regular.ttf.
    return f"fonts/{digest(data)[:16]}.woff", data


@lru_cache(maxsize=16)
def _subset(data: bytes, letters: str) -> bytes:
    from fontTools import subset
    from fontTools.ttLib import TTFont

    font, out = TTFont(io.BytesIO(data), fontNumber=0, recalcTimestamp=False), io.BytesIO()
    options = subset.Options(layout_features=["*"], name_IDs=["*"], notdef_outline=True)
    options.drop_tables += ["FFTM", "meta"]
    subsetter = subset.Subsetter(options)
    subsetter.populate(text=letters)
    subsetter.subset(font)
    font.flavor = "woff"
    font.save(out)
    return out.getvalue()
