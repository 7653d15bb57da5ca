"""The static site: relative links only, so that it works from a folder or under any path."""

from collections.abc import Collection
from functools import partial
from pathlib import PurePosixPath

from markupsafe import Markup

from rollpress.compose.book import ArticleSection, Book, PageSection, Section
from rollpress.compose.credits import SETTINGS, credits
from rollpress.compose.downloads import offers
from rollpress.compose.parts import Embed
from rollpress.compose.printing import accent_colour
from rollpress.compose.rolling import MOST_DEPTH, MOST_ROLLS
from rollpress.model.problem import Problem
from rollpress.model.script import Reference
from rollpress.render import roll_data
from rollpress.render.files import BUNDLED_URL, ProjectFiles, digest, project_name
from rollpress.render.fonts import Face, chosen_faces
from rollpress.render.links import Links, site_address
from rollpress.render.markup import MAY_BE_MARKUP, Typesetter
from rollpress.render.palette import palettes
from rollpress.render.search import description, search_data
from rollpress.render.theme import Theme


class _SetOnce(Typesetter):
    """An entry is wanted for its page, for rolling and for search, and Markdown is slow."""

    def __init__(self, links: Links) -> None:
        super().__init__(links)
        self._done: dict[tuple[str, ...], Markup] = {}

    def inline(self, text: str, source: Section) -> Markup:
        if not MAY_BE_MARKUP.search(text):
            return super().inline(text, source)
        if (key := ("inline", text, source.file, self.links.root)) not in self._done:
            self._done[key] = super().inline(text, source)
        return self._done[key]

    def prose(self, text: str, source: Section) -> Markup:
        if (key := ("prose", text, source.file, self.links.root)) not in self._done:
            self._done[key] = super().prose(text, source)
        return self._done[key]


def render_site(
    book: Book, files: ProjectFiles, downloads: Collection[str]
) -> tuple[dict[str, bytes], list[Problem]]:
    """The site's files by their paths. `downloads` names the PDFs that will stand beside them."""
    links = Links(book, site_address, files)
    typesetter = _SetOnce(links)
    theme = Theme(files.root, typesetter)
    theme.environment.filters.update(
        roll_data=partial(roll_data.in_page, typesetter=typesetter), with_embedded=_with_embedded
    )
    faces, _ = chosen_faces(book.settings.fonts, files)
    common = {
        "book": book,
        "downloads": downloads,
        "credits": credits(book),
        "limits": {"depth": MOST_DEPTH, "rolls": MOST_ROLLS},
    }

    texts = {}
    sections = book.sections
    chapters = [chapter for chapter in book.chapters for _ in chapter.sections]
    order = [None, *sections, None]
    for chapter, section, before, after in zip(chapters, sections, order, order[2:], strict=False):
        values = {"chapter": chapter, "section": section, "before": before, "after": after}
        about = {"root": links.root, "description": description(book, section, typesetter)}
        texts[section.path] = theme.render(f"site/{section.kind}.html", common | values | about)
    texts["assets/search-data.js"] = search_data(book, texts, typesetter)
    referred = _referred_to(book)
    for table in book.tables:
        if table.id in referred:
            texts[f"assets/tables/{table.id}.js"] = roll_data.in_file(table, typesetter)

    links.root = ""
    common |= {
        "root": "",
        "description": book.subtitle or " · ".join(filter(None, [book.title, book.size])),
        "offers": offers(book, downloads),
        "cover_image": links.picture(book.settings.cover_image, SETTINGS),
        "settings_source": SETTINGS,
        "typefaces": list(dict.fromkeys(face.name for face in faces)),
    }
    for name in ("index", "search", *(["credits"] if common["credits"] else [])):
        texts[f"{name}.html"] = theme.render(f"site/{name}.html", common)

    fonts = [_font_file(face, files) for face in faces]
    light, dark = palettes(accent_colour(book.settings))
    styles = {"faces": faces, "font_files": [name for name, _ in fonts]}
    colours = {"light": light, "dark": dark}
    texts["assets/site.css"] = theme.render("site/site.css", common | styles | colours)
    texts |= {f"assets/scripts/{name}": text for name, text in theme.scripts().items()}
    made = {path: text.encode() for path, text in texts.items()} | links.assets
    return made | {f"assets/{name}": data for name, data in fonts}, links.problems()


def _with_embedded(section: Section) -> list[Section]:
    parts = section.parts if isinstance(section, PageSection | ArticleSection) else ()
    return [section, *(part.section for part in parts if isinstance(part, Embed))]


def _referred_to(book: Book) -> set[str]:
    cells = (cell for table in book.tables for entry in table.scripts for cell in entry)
    return {piece.table for cell in cells for piece in cell if isinstance(piece, Reference)}


def _font_file(face: Face, files: ProjectFiles) -> tuple[str, bytes]:
    """An author's font is named by its contents: two folders may each hold a Regular.ttf."""
    if face.url.startswith(BUNDLED_URL):
        return f"fonts/{face.path.name}", face.path.read_bytes()
    data = files.read(project_name(face.url))
    suffix = "".join(filter(str.isalnum, PurePosixPath(face.url).suffix.lower()))
    return f"fonts/{digest(data)[:16]}.{suffix}", data
