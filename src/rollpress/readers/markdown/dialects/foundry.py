"""Text copied out of Foundry, whose links lead nowhere without it."""

from rollpress.readers.markdown.rules import MarkdownDialect, MarkdownRule

FOUNDRY_LINK = r"@[A-Z][A-Za-z]+\[[^\[\]\n]*\]\{([^{}\n]*)\}"
# `[[/r 1d20 #flavour]]{label}`
_ROLL = r"\[\[/(?:r|roll|gmr|br|sr|pr) ([^\[\]#\n]+?) *(?:#[^\[\]\n]*)?\]\](?:\{([^{}\n]*)\})?"
FOUNDRY = MarkdownDialect(
    phrases=[
        MarkdownRule("@", FOUNDRY_LINK, lambda found: found.words(1)),
        MarkdownRule("[", _ROLL, lambda found: found.words(2) or found.words(1)),
    ]
)
