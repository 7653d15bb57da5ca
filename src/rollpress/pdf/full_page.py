"""Whether a picture that has a page to itself may run off its edges."""

import re

from rollpress.sources.folder import ProjectFiles, project_name

# Of the picture's width or height.
MOST_CUT = 1 / 20
# A picture of the page's own shape, to within this, was made to bleed.
SAME_SHAPE = 0.01


def fills(files: ProjectFiles, bleed: float, address: str, width: float, height: float) -> bool:
    """Whether little of it is lost if it covers a page of this size, and the bleed around that."""
    from rollpress.pictures.stand_ins import pixels_at  # Most books have no such picture.

    across, down = pixels_at(address) or _drawing_size(files, address)
    if not across or not down:
        return False
    scale = max((width + 2 * bleed) / across, (height + 2 * bleed) / down)
    least, most = sorted((width / across, height / down))
    return least / scale >= 1 - MOST_CUT or least / most >= 1 - SAME_SHAPE


def _drawing_size(files: ProjectFiles, address: str) -> tuple[float, float]:
    """Returns noughts if it states none."""
    from rollpress.pictures.drawings import parsed
    from rollpress.pictures.finding import unpacked

    is_inline = address.startswith("data:")
    root = parsed(unpacked(address)[0] if is_inline else files.read(project_name(address)))
    stated = root.get("viewBox") or f"{root.get('width')} {root.get('height')}"
    *_, across, down = 0, 0, *map(float, re.findall(r"\d*\.?\d+", stated))
    return across, down
