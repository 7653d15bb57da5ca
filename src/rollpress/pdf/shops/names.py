"""What is known of the print edition before it is made: its files, and whether it can be."""

from rollpress.model.outcome import COVER, FOR_PRINT, INTERIOR
from rollpress.model.paper import paper_for
from rollpress.model.problem import Mistake, Problem
from rollpress.model.project import SETTINGS_FILE
from rollpress.model.settings import Settings
from rollpress.sources.folder import ProjectFiles


def shop_names(settings: Settings) -> list[str]:
    """Only a book is bound, and so only a book has an interior."""
    if not settings.print.shop or settings.format != "book":
        return [FOR_PRINT]
    return [FOR_PRINT, INTERIOR, *([COVER] if paper_for(settings).has_covers else [])]


def profile_problems(settings: Settings, files: ProjectFiles) -> list[Problem]:
    if not settings.print.profile:
        return []
    from rollpress.pdf.shops.profiles import read_profile

    try:
        read_profile(settings.print.profile, files)
    except Mistake as mistake:
        return [mistake.at(SETTINGS_FILE)]
    return []
