"""The static site: relative links only, so that it works from a folder or under any path."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import partial
from zlib import crc32

from rollpress.book.book import ArticleSection, Book, PageSection
from rollpress.book.credits import SETTINGS, credits
from rollpress.book.parts import Embed
from rollpress.kinds.sheet.section import SheetSection
from rollpress.model.document import Element, walk
from rollpress.model.problem import Problem
from rollpress.model.script import references_in
from rollpress.model.section import Section
from rollpress.site.downloads import offers
from rollpress.site.fonts import font_files
from rollpress.site.kits import kit_data, set_data, tables_of
from rollpress.site.play_data import make_playable
from rollpress.site.record_data import record_files
from rollpress.site.roll_data import WebTable, as_script
from rollpress.site.script_words import script_words
from rollpress.site.search import description, search_data
from rollpress.sources.folder import ProjectFiles
from rollpress.sources.spool import Content
from rollpress.tables.layout.section import TableSection
from rollpress.tables.references.rolling import MOST_DEPTH, MOST_ROLLS
from rollpress.text.direction import with_marks
from rollpress.theme.fonts import screen_faces, typefaces
from rollpress.theme.links import Links, site_address
from rollpress.theme.markup import Typesetter
from rollpress.theme.palette import on_paper, on_screen
from rollpress.theme.templates import Theme

# Every page needs these, so they are sent as part of base.js.
WITH_BASE = ("keeping.js", "taps.js")


def render_site(
    book: Book, files: ProjectFiles, downloads: Collection[str]
) -> tuple[dict[str, Content], list[Problem]]:
    """The site's files by their paths. `downloads` names the PDFs that will stand beside them."""
    links = Links(book, site_address, files, downloads)
    typesetter = Typesetter(links)
    theme = Theme(files.root, typesetter)
    tables = _web_tables(book, typesetter)
    make_playable(theme, typesetter, tables.values())
    theme.environment.filters.update(
        web_table=lambda section: tables[id(section.table)],
        with_embedded=partial(_all_on_page, links=links),
        tables_beside=partial(_tables_beside, links=links),
        kit_data=partial(kit_data, links=links),
        set_data=set_data,
    )
    faces = screen_faces(book.settings, files)
    common = {
        "book": book,
        "downloads": downloads,
        "credits": credits(book),
        "limits": {"depth": MOST_DEPTH, "rolls": MOST_ROLLS},
    }

    texts = {}
    sections = book.sections
    chapters = [chapter for chapter in book.chapters for _ in chapter.sections]
    turns = _neighbours(sections)
    for chapter, section in zip(chapters, sections, strict=True):
        before, after = turns[section.anchor]
        values = {"chapter": chapter, "section": section, "before": before, "after": after}
        about = {"root": links.root, "description": description(book, section)}
        texts[section.path] = theme.render(f"site/{section.template}.html", common | values | about)
    for cards in book.cards:
        values = {"section": cards, "before": None, "after": None}
        about = {"root": links.root, "description": f"{cards.title} · {book.title}"}
        texts[cards.path] = theme.render(f"site/{cards.template}.html", common | values | about)
    texts |= record_files(book, theme)
    texts["assets/search-data.js"] = search_data(book, tables.values())
    referred = _referred_to(web.section for web in tables.values())
    referred |= {id for section in sections for id in section.rolls_on}
    for table in book.tables:
        if table.id in referred:
            texts[f"assets/tables/{table.id}.js"] = tables[id(table.table)].in_file

    links.root = ""
    common |= {
        "root": "",
        "description": book.subtitle or " · ".join(filter(None, [book.title, book.size])),
        "offers": offers(book, downloads),
        "cover_image": links.picture(book.settings.cover_image, SETTINGS, width="cover"),
        "settings_source": SETTINGS,
        "typefaces": typefaces(faces),
    }
    for name in ("index", "search", *(["credits"] if common["credits"] else [])):
        texts[f"{name}.html"] = theme.render(f"site/{name}.html", common)

    fonts = list(font_files(faces, files, texts.values()))
    light, dark = on_screen(book.settings)
    styles = {"faces": faces, "font_files": [name for name, _ in fonts]}
    common |= styles | {
        "colours": light,
        "light": light,
        "dark": dark,
        "is_dark": on_paper(book.settings).is_dark,
    }
    # Tables make the heaviest pages, so theirs leaves out the styles of everything else,
    # unless the tray may show a stat block.
    for name, for_tables in (("site", False), ("table", not book.records)):
        sheet = theme.render("site/site.css", common | {"for_tables": for_tables})
        texts[f"assets/{name}.css"] = _compact(sheet) if for_tables else sheet
    scripts = theme.scripts()
    scripts["base.js"] = _first_script(book, scripts, texts.values())
    scripts["words.js"] += script_words(scripts.values())
    texts |= {f"assets/scripts/{n}": text for n, text in scripts.items() if n not in WITH_BASE}
    for path in (path for path in texts if path.endswith(".html")):
        texts[path] = with_marks(texts[path], book.paper.right_to_left)
    made = {path: text.encode() for path, text in texts.items()} | links.assets
    return made | {f"assets/{name}": data for name, data in fonts}, links.problems()


def _compact(css: str) -> str:
    """Returns it without lines of comment, and without spare spaces in lines that quote nothing."""
    lines = re.sub(r"(?m)^ *(?:/\* [^*\n]* \*/)?\n|^ +", "", css).split("\n")
    return "\n".join(
        line
        if re.search(r"""["'\\]|url\(""", line)
        else re.sub(r" (?=[{}])|(?<=[{}:;,]) ", "", line)
        for line in lines
    )


def _neighbours(sections: Sequence[Section]) -> dict[str, tuple[Section | None, Section | None]]:
    """A reader who turns from page to page meets nothing twice, except a sheet to fill in."""
    found: dict[str, tuple[Section | None, Section | None]] = {}
    read = [each for each in sections if not each.embedded or each.kind == "sheet"]
    for order in ([None, *sections, None], [None, *read, None]):
        threes = zip(order, order[1:], order[2:], strict=False)
        found |= {own.anchor: (before, after) for before, own, after in threes if own}
    return found


def _web_tables(book: Book, typesetter: Typesetter) -> dict[int, WebTable]:
    """By the identity of each table, which all the printings of it share."""
    tables = {id(each.table): WebTable(each, each, typesetter) for each in book.tables}
    for home in book.sections:
        for each in _with_embedded(home):
            if isinstance(each, TableSection) and id(each.table) not in tables:
                tables[id(each.table)] = WebTable(each, home, typesetter)
    return tables


def _with_embedded(section: Section) -> list[Section]:
    parts = section.parts if isinstance(section, PageSection | ArticleSection) else ()
    elements = walk(tuple(part for part in parts if isinstance(part, Element)))
    return [section, *(each.section for each in elements if isinstance(each, Embed))]


def _tables_beside(sheet: SheetSection, home: Section, links: Links) -> list[TableSection]:
    """Returns the tables, less those that its page has already."""
    shown = {each.id for each in _with_embedded(home) if isinstance(each, TableSection)}
    return [table for table in tables_of(sheet, links) if table.id not in shown]


def _all_on_page(home: Section, links: Links) -> list[Section]:
    own = _with_embedded(home)
    sheets = (each for each in own if isinstance(each, SheetSection))
    return [*own, *(table for sheet in sheets for table in _tables_beside(sheet, home, links))]


def _first_script(book: Book, scripts: Mapping[str, str], pages: Iterable[str]) -> str:
    """base.js, then what tells this zine and this build of it from others, then what needs that."""
    zine = {
        "id": book.identity,
        "build": f"{crc32(''.join(pages).encode()):x}",
        # As it was typed: the first release kept a player's sheets under that.
        "title": book.settings.title or book.title,
        "sheets": [section.id for section in book.sections if isinstance(section, SheetSection)],
    }
    known = f"rollpress.zine = {as_script(zine)};\n"
    return scripts["base.js"] + known + "".join(scripts[name] for name in WITH_BASE)


def _referred_to(tables: Iterable[TableSection]) -> set[str]:
    rolling = (table for table in tables if not table.is_only_text)
    cells = (cell for table in rolling for entry in table.scripts for cell in entry)
    return {reference.table for cell in cells for reference in references_in(cell)}
