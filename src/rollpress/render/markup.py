"""Markdown to HTML. Whatever is not Markdown stays text, HTML included."""

import re

import nh3
from markdown import Markdown
from markdown.inlinepatterns import HtmlInlineProcessor, SimpleTagInlineProcessor
from markupsafe import Markup, escape

from rollpress.compose.book import Section
from rollpress.render.links import Links

# The only HTML that is obeyed: comments, and bare tags for what Markdown cannot say in a table.
BARE_TAGS = r"(?i)(<!--[\s\S]*?-->|</?(?:br|b|i|em|strong|u|s|sub|sup|small)\s*/?>)"
STRUCK = r"(~~)(?=\S)(.+?)(?<=\S)~~"
MAY_BE_MARKUP = re.compile(r"[*_`\[<&\\\n~]")


def _markdown(extensions: list[str]) -> Markdown:
    markdown = Markdown(extensions=extensions, output_format="html")
    markdown.preprocessors.deregister("html_block")
    markdown.inlinePatterns.register(HtmlInlineProcessor(BARE_TAGS, markdown), "html", 90)
    markdown.inlinePatterns.register(SimpleTagInlineProcessor(STRUCK, "s"), "struck", 65)
    for pattern in ("image_link", "image_reference", "short_image_ref"):
        markdown.inlinePatterns.deregister(pattern)
    return markdown


class Typesetter:
    def __init__(self, links: Links) -> None:
        self.links = links
        self._prose = _markdown(["tables", "sane_lists", "fenced_code", "def_list", "smarty"])
        # An entry such as "1. Run" or "# of rats" is a line of text, never a list or a heading.
        self._inline = _markdown(["nl2br"])
        blocks = self._inline.parser.blockprocessors
        paragraph = blocks["paragraph"]
        self._inline.parser.blockprocessors = type(blocks)()
        self._inline.parser.blockprocessors.register(paragraph, "paragraph", 10)

    def inline(self, text: str, source: Section) -> Markup:
        if not MAY_BE_MARKUP.search(text):
            return escape(text)
        html = self._inline.reset().convert(text).replace("</p>\n<p>", "<br>")
        return self._clean(html.removeprefix("<p>").removesuffix("</p>"), source)

    def prose(self, text: str, source: Section) -> Markup:
        return self._clean(self._prose.reset().convert(text), source)

    def _clean(self, html: str, source: Section) -> Markup:
        def attribute(tag: str, name: str, value: str) -> str | None:
            return self.links.resolve(value, source) if name == "href" else value

        return Markup(
            nh3.clean(
                html,
                attributes={"a": {"href"}, "ol": {"start"}, "th": {"style"}, "td": {"style"}},
                filter_style_properties={"text-align"},
                attribute_filter=attribute,
                link_rel=None,
            )
        )
