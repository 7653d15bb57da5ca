"""Which dialects a text is read with. One whose marks could mean something else must be evident."""

from rollpress.readers.markdown.dialects import homebrewery, obsidian
from rollpress.readers.markdown.dialects.critic import CRITIC
from rollpress.readers.markdown.dialects.dice_roller import DICE_ROLLER
from rollpress.readers.markdown.dialects.foundry import FOUNDRY
from rollpress.readers.markdown.dialects.github import GITHUB
from rollpress.readers.markdown.dialects.google_docs import GOOGLE_DOCS
from rollpress.readers.markdown.dialects.html import HTML, HTML_STYLES
from rollpress.readers.markdown.dialects.jekyll import JEKYLL
from rollpress.readers.markdown.dialects.maths import MATHS
from rollpress.readers.markdown.dialects.mkdocs import MKDOCS
from rollpress.readers.markdown.dialects.obsidian_plugins import OBSIDIAN_PLUGINS
from rollpress.readers.markdown.dialects.own import BOXES, BRACES, PHRASES, SIGNS
from rollpress.readers.markdown.rules import MarkdownDialect

IN_SHORT_TEXTS = (PHRASES, HTML_STYLES)


def dialects_of(text: str, in_vault: bool) -> list[MarkdownDialect]:
    return [
        GOOGLE_DOCS,
        *(JEKYLL, CRITIC, MKDOCS, FOUNDRY),
        *([homebrewery.brew_dialect(text)] if homebrewery.is_brew(text) else []),
        BRACES,
        homebrewery.ANYWHERE,
        obsidian.ANYWHERE,
        *([obsidian.IN_VAULT] if in_vault or obsidian.is_from_vault(text) else []),
        *(OBSIDIAN_PLUGINS, DICE_ROLLER, BOXES, GITHUB, MATHS, PHRASES, SIGNS, HTML),
    ]
