"""An adventure's story: passages, and slots for encounters."""

from collections.abc import Mapping, Sequence
from dataclasses import field, fields

from rollpress.immutable import immutable
from rollpress.kinds.adventure.model import Slot, StoryPassage
from rollpress.kinds.adventure.placeholders import PIECE, PRONOUNS, WORDS
from rollpress.kinds.tags import Tags, passing, read_where
from rollpress.model.problem import Report, did_you_mean, quoted
from rollpress.regex import regex
from rollpress.sources.limits import MAX_PARAGRAPH_LENGTH
from rollpress.sources.nodes import QUOTE_IT, Node
from rollpress.sources.records import KeyPath, check_record

Lines = Mapping[KeyPath, int]
# The verbs, contractions and -s endings that are right for only some heroes.
_FIXED_VERB = regex(
    r"\s+(?:is|are|was|were|has|have|does|do)(?:n['’]t)?\b(?!\{)|['’](?:s|re|ve)\b|\s+\{verbs?\}"
)


@immutable
class WrittenSlot:
    slot: str
    where: Tags = field(default_factory=dict)
    times: int = 1


def is_sound(step: Node, report: Report) -> bool:
    """Checked apart from the file, so that a faulty slot is not also reported as a faulty text."""
    if isinstance(step.value, str):
        return True
    if {key.name for key in fields(WrittenSlot)} & set(map(str.lower, step.keys)):
        return check_record(WrittenSlot, step, report).value is not None
    hint = f"a slot starts with `slot:`; for a passage with a colon or brackets, {QUOTE_IT}"
    report.error(step.line, "this is neither a passage nor a slot", hint, code="bad-story")
    return False


def read_passage(text: str, line: int, report: Report) -> StoryPassage:
    if len(text) > MAX_PARAGRAPH_LENGTH:
        report.error(
            line,
            f"this text is over {MAX_PARAGRAPH_LENGTH:,} characters",
            "shorten it",
            code="over-limit",
        )
        return StoryPassage("", line)
    passage = StoryPassage(text.strip(), line)
    _check_placeholders(passage, report)
    return passage


def read_title(text: str, line: int, report: Report) -> str:
    if "{" in text:
        report.error(
            line,
            "a title cannot hold a placeholder",
            "move it into the text",
            code="bad-placeholder",
        )
    return " ".join(text.split())


def read_step(
    step: WrittenSlot | str, tagged: Sequence[Tags], lines: Lines, report: Report
) -> StoryPassage | Slot:
    line = lines[()]
    if isinstance(step, str):
        return read_passage(step, line, report)
    where = read_where(step.where, ("where",), lines)
    pool = passing(where, tagged, line, report)
    return Slot(read_title(step.slot, line, report), line, where, step.times, pool)


def _check_placeholders(passage: StoryPassage, report: Report) -> None:
    text, line = passage.text, passage.line
    for found in PIECE.finditer(text):
        if found["stray"]:
            hint = "a placeholder is like `{name}`; to print a brace, put `\\` before it"
            report.error(line, f"a `{found['stray']}` has no partner", hint, code="bad-placeholder")
        if found["inside"] is None:
            continue
        word, shown = found["inside"].strip().lower(), quoted(found[0])
        if word.count("|") > 1:
            hint = "give the form for she or he, then the form for they: `{is|are}`"
            report.error(line, f"{shown} has more than two forms", hint, code="bad-placeholder")
        elif "|" in word and text[: found.start()].rstrip().lower().endswith("{name}"):
            hint = "a name is always singular: write `{name} is` or `{name} {verbs}`"
            report.error(
                line, f"{shown} follows the pronoun, not the name", hint, code="bad-placeholder"
            )
        elif "|" not in word and word not in WORDS:
            hint = did_you_mean(_placeholder_for(word), WORDS)
            report.error(line, f"unknown placeholder {shown}", hint, code="unknown-placeholder")
        elif word == "they" and (verb := _FIXED_VERB.match(text, found.end())):
            message = f"{quoted(found[0] + verb[0])} will not read right for every hero"
            report.warning(
                line,
                message,
                "give both forms: `{they} {is|are}`, `{verbs|verb}`",
                code="fixed-pronoun",
            )


def _placeholder_for(word: str) -> str:
    """`{him}` was surely meant for `{them}`."""
    for forms in PRONOUNS.values():
        if word in forms:
            return PRONOUNS["they"][forms.index(word)]
    return word
