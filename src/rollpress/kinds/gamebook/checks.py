"""What is wrong with the way that a gamebook's passages are joined."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from urllib.parse import unquote

from rollpress.engine.passages.links import backwards, exits, reached, targets
from rollpress.kinds.gamebook.model import DEAD_END, Gamebook
from rollpress.kinds.gamebook.reading import no_such_passage
from rollpress.model.document import Flow, inlines_of_flow, walk
from rollpress.model.inlines import Inline, Link, Styled, Text, WikiLink, Words
from rollpress.model.problem import Report, Span, quoted
from rollpress.regex import regex

# In each language that the book can be printed in. A word after the number makes it an amount.
TYPED_NUMBER = regex(
    r"(?i)\b(?:(?:turn|go|return|proceed)(?:\s+(?:back|straight|now|on))?\s+to|continue\s+at"
    r"|weiter\s+(?:bei|mit|zu)|rendez-vous\s+au|allez\s+au|(?:pasa|ve)\s+al?|vai\s+al|vá\s+para)"
    r"\s+(?:(?:section|paragraph|passage|entry|number|abschnitt|paragraphe)\s+|[§#]\s*)?(\d+)\b"
    r"(?![%’'°:]\w|%|[.,]\d|\s+(?:o.clock|degrees|points?|hp|hit\b))"
)


def check_gamebook(
    gamebook: Gamebook, around: Flow, is_known: Callable[[Inline], bool], report: Report
) -> Gamebook:
    """Returns it with its `dead_links`.

    `around` is the rest of its page. `is_known` says whether a link leads to anything else.
    """
    flows = (*(passage.flow for passage in gamebook.passages), around)
    dead = [list(_dead_links(gamebook, flow, is_known, report)) for flow in flows]
    for flow in flows:
        _check_numbers(gamebook, flow, report)
    _check_reach(gamebook, report)
    if gamebook.is_sound:
        # A dead link may have been meant to lead anywhere, an ending included.
        _check_ends(gamebook, {place for place, own in enumerate(dead[:-1]) if own}, report)
        _check_agreement(gamebook, report)
    return replace(gamebook, dead_links=frozenset().union(*dead))


def _dead_links(
    gamebook: Gamebook, flow: Flow, is_known: Callable[[Inline], bool], report: Report
) -> Iterator[str]:
    """Reports each, and yields its id."""
    for inline in inlines_of_flow(flow):
        name = inline.target.removeprefix("#") if isinstance(inline, WikiLink) else None
        if isinstance(inline, Link) and inline.address.startswith("#"):
            name = unquote(inline.address[1:])
        if name and gamebook.names.linked(inline) is None and not is_known(inline):
            hint = no_such_passage(name, gamebook.passages)
            report.error(
                inline.span, f"no passage is called {quoted(name)}", hint, code="dead-link"
            )
            yield inline.id


def _check_numbers(gamebook: Gamebook, flow: Flow, report: Report) -> None:
    for words in (words for each in walk(flow) for words in each.phrases()):
        pieces = _typed(words, gamebook)
        for found in TYPED_NUMBER.finditer("".join(text for text, _ in pieces)):
            name = re.sub(r"\W", " ", found.string[found.end() :]).split()[:1]
            if not {*map(str.lower, name)} & {*map(str.lower, (*gamebook.state, *gamebook.params))}:
                message = f"{quoted(found[0])} has a typed number, but the passages are shuffled"
                hint = "name the passage in double brackets, as in `turn to [[Far bank]]`"
                report.warning(_span_at(found.start(), pieces), message, hint, code="typed-number")


def _typed(words: Words, gamebook: Gamebook) -> list[tuple[str, Span]]:
    """Returns the text piece by piece, with a sign that is no digit in place of each link."""
    pieces: list[tuple[str, Span]] = []
    for inline in words:
        if isinstance(inline, Styled):
            pieces += _typed(inline.words, gamebook)
        else:
            other = "@" if isinstance(inline, Link | WikiLink) else " "
            pieces.append((inline.text if isinstance(inline, Text) else other, inline.span))
    return pieces


def _span_at(place: int, pieces: list[tuple[str, Span]]) -> Span:
    for text, span in pieces:
        if place < len(text):
            return replace(span, column=span.column and span.column + place)
        place -= len(text)
    return pieces[-1][1]


def _check_reach(gamebook: Gamebook, report: Report) -> None:
    pairs = zip(gamebook.steps, gamebook.printed_links, strict=True)
    links = [[*targets(steps), *printed] for steps, printed in pairs]
    found = reached(links, [0])
    for place, passage in enumerate(gamebook.passages):
        if place not in found:
            message = f"the passage {quoted(passage.name)} cannot be reached"
            hint = f"link to it from one that can, with `[[{passage.name}]]`, or delete it"
            report.warning(passage.heading.span, message, hint, code="unreachable-passage")


def _check_ends(gamebook: Gamebook, excused: set[int], report: Report) -> None:
    """A passage that only leads to one that stops short is not reported as well."""
    links = list(map(targets, gamebook.steps))
    endings = [{end.ending for end, to in exits(own) if to is None} for own in gamebook.steps]
    can_end = reached(backwards(links), {n for n, own in enumerate(endings) if own} | excused)
    for place, passage in enumerate(gamebook.passages):
        name, last = quoted(passage.name), gamebook.steps[place][-1]
        stops_short = getattr(last, "ending", "") == DEAD_END and last.line == passage.line
        if stops_short and place not in excused:
            how = (
                "in some games it has no way on" if links[place] else "it has no link and no `end`"
            )
            hint = "link to the next passage, or finish its steps with a `go` or an `end`"
        elif place not in can_end:
            how, hint = "no way from it leads to an ending", "give the loop that it is in a way out"
        else:
            continue
        message = f"the passage {name} cannot end: {how}"
        report.warning(passage.heading.span, message, hint, code="endless-passage")


def _check_agreement(gamebook: Gamebook, report: Report) -> None:
    """The figures follow the steps, and a reader on paper follows the text."""
    for place, passage in enumerate(gamebook.passages):
        steps, printed = gamebook.steps[place], gamebook.printed_links[place]
        for step, to in exits(steps):
            if to is not None and to != place and to not in printed:
                name = gamebook.passages[to].name
                message = f"this step goes to {quoted(name)}, but the text does not link there"
                hint = f"tell the reader, as in `turn to [[{name}]]`"
                report.warning(step.line, message, hint, code="step-without-link")
        played = {place, *targets(steps)}
        for inline in inlines_of_flow(passage.flow):
            if (to := gamebook.names.linked(inline)) is not None and to not in played:
                message = f"the steps never go to {quoted(gamebook.passages[to].name)}"
                hint = "the odds leave this link out, and on the site it cannot be taken"
                report.note(inline.span, message, hint, code="link-without-step")
