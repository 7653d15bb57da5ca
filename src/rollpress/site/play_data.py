"""What makes the site playable beyond its tables: games, and the dice in running text."""

from collections.abc import Iterable
from functools import cache, partial
from html import escape

from markupsafe import Markup

from rollpress.dice.parser import parse
from rollpress.kinds.playing import Play, PlayedArticle
from rollpress.site.hands import scheme_roll, tree
from rollpress.site.roll_data import Rolls, WebTable, as_script
from rollpress.tables.references.rolling import MOST_DEPTH, MOST_ROLLS
from rollpress.text.direction import with_marks
from rollpress.theme.links import Links
from rollpress.theme.markup import Typesetter
from rollpress.theme.templates import Theme


def make_playable(theme: Theme, typesetter: Typesetter, tables: Iterable[WebTable]) -> None:
    """Call this before any page is rendered."""

    def play_data(play: Play, section: PlayedArticle) -> Markup:
        """The texts are the `cells` of a table, and are resolved as its entries would be."""
        rolls = Rolls()
        inline = partial(typesetter.inline, source=section)
        prose = partial(theme.environment.filters["prose"], source=section)
        marked = (rolls.marked(text, prose if long else inline) for text, long in play.texts)
        cells = [[with_marks(html, typesetter.links.book.paper.right_to_left)] for html in marked]
        texts = {"cells": cells, "columns": [], **rolls.data}
        limits = {"depth": MOST_DEPTH, "rolls": MOST_ROLLS}
        data = {"id": section.id, "texts": texts, "limits": limits, **play.rules}
        return Markup(as_script(data | (scheme_roll(play.scheme) if play.scheme else {})))

    theme.environment.filters.update(play_data=play_data, rollable=typesetter.with_dice)
    typesetter.dice_tag = cache(_dice_tag)
    _lead_to_texts(tables, typesetter.links)


def _dice_tag(expression: str) -> str:
    roll = escape(as_script(tree(parse(expression))), quote=False).replace("'", "&#39;")
    return f"<span data-dice='{roll}'>"


def _lead_to_texts(tables: Iterable[WebTable], links: Links) -> None:
    """An entry that names a storylet or an encounter links to it."""
    articles = [each for each in links.book.sections if isinstance(each, PlayedArticle)]
    homes = {(article.file, id): article for article in articles for id in article.leads}
    for web in tables:
        if not (home := homes.get((web.section.file, web.section.id))):
            continue
        page = "" if web.path == home.path else links.root + links.address(home)
        for cells, anchor in zip(web.cells.values(), home.leads[web.section.id], strict=True):
            cells[0] = Markup('<a href="{}#{}">{}</a>').format(page, anchor, cells[0])
