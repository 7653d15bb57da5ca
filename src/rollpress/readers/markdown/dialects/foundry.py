"""Text copied out of Foundry, whose links lead nowhere without it."""

from rollpress.readers.markdown.rules import MarkdownDialect, MarkdownRule

FOUNDRY_LINK = r"@[A-Z][A-Za-z]+\[[^\[\]\n]*\]\{([^{}\n]*)\}"
FOUNDRY = MarkdownDialect(phrases=[MarkdownRule("@", FOUNDRY_LINK, lambda found: found.words(1))])
