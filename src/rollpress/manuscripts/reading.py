"""A document as a manuscript: its id, its title and its tree."""

from dataclasses import replace

from rollpress.model.document import Heading, identified
from rollpress.model.inlines import text_of
from rollpress.model.project import Manuscript
from rollpress.readers.choice import SourceDocument
from rollpress.sources.limits import check_length
from rollpress.text.names import file_id, file_title, slug
from rollpress.text.quotation import curled
from rollpress.text.words import spoken_now

# With one of these, the front matter's `title` is a label in a site's menu.
_MENU_KEYS = {"layout", "nav_order", "parent", "grand_parent", "has_children", "permalink"}


def manuscript_of(document: SourceDocument, file: str) -> Manuscript:
    """Returns the page, less a first heading that is its title. Raises Mistake."""
    named = "" if _MENU_KEYS & document.front_matter.keys() else document.title
    title, flow = document.title or file_title(file), document.flow
    heading = flow[0] if flow and isinstance(flow[0], Heading) and flow[0].text else None
    if heading and (slug(heading.text) == slug(title) or (heading.level == 1 and not named)):
        title, flow = named or text_of(curled(heading.words, spoken_now().marks)), flow[1:]
    else:
        heading = None
    check_length(title, "a title", 1)
    page = Manuscript(file_id(file), title, file, identified(flow, file), document.title, heading)
    return replace(page, rolls_on=document.rolls_on)
