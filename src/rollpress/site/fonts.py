"""The site's font files. An author's font is cut down, so that the site is no source for it."""

import io
from collections.abc import Iterable, Iterator
from functools import lru_cache

from rollpress.sources.bundle import BUNDLED_URL
from rollpress.sources.folder import ProjectFiles, digest, project_name
from rollpress.theme.fonts import Face

# What readers may type on a sheet, and what the scripts and styles write.
ALWAYS = "".join(map(chr, range(0x20, 0x180))) + "–—‘’“”„•…€−→×"


def font_files(
    faces: Iterable[Face], files: ProjectFiles, texts: Iterable[str]
) -> Iterator[tuple[str, bytes]]:
    """Yields each one's path under assets/, and its data. `texts` are all that the site shows."""
    shown = ""
    for face in faces:
        if face.url.startswith(BUNDLED_URL):
            yield f"fonts/{face.path.name}", face.path.read_bytes()
            continue
        if not shown:
            letters = "".join(set().union(*texts))
            shown = "".join(sorted({*ALWAYS, *letters, *letters.upper()}))
        data = _subset(files.read(project_name(face.url)), shown)
        # Two folders may each hold a Regular.ttf.
        yield f"fonts/{digest(data)[:16]}.woff", data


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
