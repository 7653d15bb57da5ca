"""What rollpress adds: boxes, figures, attributes, and pardon for a few common slips."""

import re
from collections.abc import Iterator
from dataclasses import replace

from rollpress.model.document import Cells, Element, Flow, Inset, Turn, all_reworded, rebuilt
from rollpress.model.inlines import Anchor, Braces, Break, Inline, Link, Styled, rewritten, text_of
from rollpress.readers.boxes import classes_of
from rollpress.readers.markdown.attributes import ATTRIBUTE_LIST, attributes_in, ending_attributes
from rollpress.readers.markdown.nesting import Closing, Naming, Opening
from rollpress.readers.markdown.pictures import picture_of
from rollpress.readers.markdown.rules import MarkdownDialect, MarkdownRule, Pieces, RuleMatch
from rollpress.readers.markdown.source import Substitution
from rollpress.regex import regex
from rollpress.text.hidden import outside_code
from rollpress.text.inline import LITERAL_MARKS
from rollpress.text.markup import MARKED
from rollpress.text.plain import plain

_LABEL = r"\[(?P<label>(?>(?:[^\[\]\\]|\\.|\[[^\[\]]*\]){0,1000}))\]"
# Its address may have spaces in it.
_PICTURE = (
    rf"""!{_LABEL}\(\s*(?P<source><[^<>]*>|(?:[^()"\n]|\([^()]*\)){{0,2000}}?)"""
    r"""(?:\s+(?:"(?P<title>[^"]*)"|'(?P<single>[^']*)'))?\s*\)"""
    r"""(?:(?: ?|[ \t]*\n)\{(?![{%])(?=[^{}]*[.#=:]):?(?P<style>[^{}]*)\})?"""
)
_SPACED_LINK = (
    rf"{_LABEL}\((?=[^()\n]* )(?P<to>#[^()\"\n]+|[^()\"<\n]+\.\w{{2,8}}(?:#[^()\"\n]*)?)\)"
)
_STATEMENT = r"\{%(?:(?!\{%|%\})[\s\S]){0,2000}%\}"
_MORE_THAN = r"(?m:^ *(?:[-*+] +)?>(?== ?-?\d|\d++(?![.)] )))"
_AFTER_MARKER = r"(?m:^ *(?:\d{1,3}[.)]|[-*+]) +(?:[-+](?= *$| \d)|#(?= of ))|^#(?= of [a-z]))"
_SIGNED_LINES = r"(?m:^[-+] \w.*(?:\n[-+] \w.*)+)"
_RAW = regex(r"(?s)(\{%-?\s*raw\s*-?%\})(?:(?:(?!\{%-?\s*raw).)*?(\{%-?\s*endraw\s*-?%\}))")


def _box(found: RuleMatch) -> Pieces:
    title, last = ending_attributes(found.part("title"))
    first = attributes_in(found["braced"])
    if title.text.startswith("[") and title.text.endswith("]") and title.text.count("[") == 1:
        title = title.part(1, len(title.text) - 1)
    bare = found["braced"].strip("{}").split() if not first.classes else ()
    classes = classes_of([found["word"], *bare, *first.classes, *last.classes])
    anchor, words = first.anchor or last.anchor, found.reader.words(title)
    if classes or words or anchor:
        return [Opening(":::", found.span, classes, words, anchor)]
    return [Closing(":::", found.span)]


def _braces(found: RuleMatch) -> Pieces:
    return [Braces(found[0], span=found.span)]


def _turn(found: RuleMatch) -> Pieces:
    return [Turn("column" if found["to"] == "column" else "page", span=found.span)]


def _attributes_alone(found: RuleMatch) -> Pieces:
    anchor = attributes_in(found[0]).anchor
    return [Naming(anchor, before=True)] if anchor else ()


def _picture(found: RuleMatch) -> Pieces:
    caption = found.words("title") or found.words("single")
    source = re.sub(r"\\(\W|_)", r"\1", found["source"].strip("<>"))
    return [picture_of(found, source, plain(found["label"]), found["style"], caption)]


def _span(found: RuleMatch) -> Pieces:
    given, words = attributes_in(found["given"]), found.words("label")
    tag = "u" if "underline" in given.classes else "mark" if "mark" in given.classes else "span"
    if given.anchor:
        yield Anchor(given.anchor, span=found.span)
    yield Styled(tag, words, given.classes, tuple(given.values.items()), span=found.span)


def _loose_bold(found: RuleMatch) -> Pieces:
    yield Styled("strong", found.words("bold"), typed="**", span=found.span)
    yield from found.reader.phrases(found.part("space"))


def _raw(text: str) -> Iterator[Substitution]:
    """Between `{% raw %}` and `{% endraw %}`, braces are read as if each had a backslash."""
    regions = list(_RAW.finditer(text)) if "raw" in text else []
    for region in regions:
        yield from ((*region.span(tag), "") for tag in (1, 2))
    for brace in outside_code(r"\{(?=[{%])|(?<=\{)\{|\}(?=\})", text) if regions else ():
        if any(region.end(1) <= brace.start() < region.start(2) for region in regions):
            yield *brace.span(), f"\\{brace[0]}"


def _signs(text: str) -> Iterator[Substitution]:
    """Keeps the signs that Markdown would take for the start of a quotation, a heading or a list.

    They are those of `>= 12`, `# of doors` and `3. - 1 STR`, and of lines with both `+` and `-`.
    """
    quotes_closely = re.search(r"(?m)^>[^\s\d=>]", text)
    for pattern in (_AFTER_MARKER,) if quotes_closely else (_AFTER_MARKER, _MORE_THAN):
        for found in outside_code(pattern, text):
            yield found.end() - 1, found.end() - 1, "\\"
    for found in outside_code(_SIGNED_LINES, text) if "+ " in text else ():
        signs = list(re.finditer(r"(?m)^[-+]", found[0]))
        for sign in signs if len({sign[0] for sign in signs}) > 1 else ():
            yield found.start() + sign.start(), found.start() + sign.start(), "- \\"


def _finish(flow: Flow) -> Flow:
    return rebuilt(_with_tables_joined(flow), _stat_lines)


def _stat_lines(element: Element) -> Flow:
    """In a stat block, each line that the author typed is a line."""

    def hard(inline: Inline) -> list[Inline]:
        return [replace(inline, hard=True) if isinstance(inline, Break) else inline]

    if isinstance(element, Inset) and "statblock" in element.classes:
        return all_reworded((element,), lambda words: rewritten(words, hard))
    return (element,)


def _with_tables_joined(flow: Flow) -> Flow:
    """A die's table that was cut at a page or column break, with its header repeated, is one."""
    done: list[Element] = []
    for element in flow:
        element = element.holding(tuple(map(_with_tables_joined, element.inside())))
        if isinstance(element, Cells) and done and isinstance(done[-1], Turn):
            at = next((n for n in reversed(range(len(done))) if not isinstance(done[n], Turn)), 0)
            if isinstance(above := done[at], Cells) and _goes_on(above, element):
                element = replace(above, rows=above.rows + element.rows[element.head :])
                del done[at:]
        done.append(element)
    return tuple(done)


def _goes_on(above: Cells, below: Cells) -> bool:
    if above.rows[: above.head] != below.rows[: below.head] or not below.rows[below.head :]:
        return False
    last = re.fullmatch(r"(?:\d{1,6} ?[-–] ?)?(\d{1,6})", text_of(above.rows[-1][0].words))
    first = re.match(r"\d{1,6}", text_of(below.rows[below.head][0].words))
    return bool(last and first and int(first[0]) == int(last[1]) + 1)


BOXES = MarkdownDialect(
    lines=[
        MarkdownRule(
            ":",
            r":{3,}+[ \t]*(?P<word>[\w-]+)?[ \t]*(?P<braced>\{(?!\{)[^{}\n]*\})?[ \t]*"
            r"(?P<title>(?:.*[^\s:])?)[ \t:]*",
            _box,
        ),
        MarkdownRule(
            "\\",
            r"\\(?P<to>page|newpage|column)(?:break)?[ \t]*(?:\{[^{}\n]*\})?",
            _turn,
            "indented",
        ),
        MarkdownRule("{", rf"(?=\{{[.#])(?<!\)\n){ATTRIBUTE_LIST}", _attributes_alone),
    ],
    finish=_finish,
)
BRACES = MarkdownDialect(
    # A figure that has its braces on lines of their own is no box of Homebrewery's.
    lines=[MarkdownRule("{", rf"{_STATEMENT}|\{{\{{\s*\n\s*\w+\(['\"][^{{}}]*\}}\}}", _braces)],
    phrases=[
        MarkdownRule(
            "{",
            # The last is a figure that was never closed.
            rf"\{{\{{(?:(?!\{{\{{|\}}\}})[\s\S]){{0,2000}}\}}\}}"
            rf"|{_STATEMENT}|\{{\{{ *(?:\w+\(|\d).*",
            _braces,
        )
    ],
    substitutions=_raw,
)
PHRASES = MarkdownDialect(
    phrases=[
        MarkdownRule("!", _PICTURE, _picture),
        MarkdownRule("[", rf"{_LABEL}(?P<given>{ATTRIBUTE_LIST})", _span),
        MarkdownRule(
            "[", _SPACED_LINK, lambda f: [Link(f["to"].strip(), f.words("label"), span=f.span)]
        ),
        MarkdownRule("=", MARKED, lambda f: [Styled("mark", f.words(2), typed="==", span=f.span)]),
        MarkdownRule("*_", LITERAL_MARKS, lambda found: [found.as_typed]),
        # Exports end bold and begin it again in one phrase: `**Bell ****Eel**`.
        MarkdownRule("*", r"(?<=[^*\n])\*{4}(?=[^*\n]{0,200}[^\s*]\*\*)"),
        # `**Hits:**4` and `**Hits **4`.
        MarkdownRule(
            "*",
            r"(?<![^\s(])\*\*(?P<bold>[^\s*][^*\n]{0,200}?)"
            r"(?:(?<=[^\w\s])(?=\*\*[^\W_])|(?P<space> +)(?!\*\*[^*\n]*\S\*\*(?!\w)))\*\*(?!\*)",
            _loose_bold,
        ),
    ],
    # Many keyboards type # with the key that makes a space unbreakable, and nobody can see that.
    substitutions=lambda text: ((*m.span(1), " ") for m in re.finditer(r"(?m)^#{1,6}(\xa0)", text)),
)
SIGNS = MarkdownDialect(substitutions=_signs)
