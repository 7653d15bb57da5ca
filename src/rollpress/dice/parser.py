"""Text -> the tree of an expression."""

from rollpress.dice.limits import MAX_LENGTH
from rollpress.dice.syntax import Expression, substitute
from rollpress.model.problem import Mistake

# What word processors and rulebooks set in place of the plain signs.
TYPOGRAPHY = str.maketrans({"−": "-", "–": "-", "×": "*", "≤": "<=", "≥": ">=", "≠": "!="})


def parse(text: str) -> Expression:
    from rollpress.dice import grammar  # lark is slow to load, and plain lists never need it.

    if len(text) > MAX_LENGTH:
        raise Mistake("the expression is too long", f"the limit is {MAX_LENGTH:,} characters")
    # Writing out no names still checks the depth, on which every later recursion relies.
    return substitute(grammar.read(text.translate(TYPOGRAPHY).strip()), {})
