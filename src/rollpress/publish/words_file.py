"""Writing a catalogue for a translator: a project's words.po, or one of the bundled ones."""

import io
import os
import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from babel.messages import Catalog
from babel.messages.pofile import write_po

from rollpress.immutable import immutable
from rollpress.model.problem import Mistake, Report, Stopped, quoted
from rollpress.publish.loading.folders import is_inside
from rollpress.publish.unchanged import WORDS_FILE
from rollpress.publish.writing.output import replace_file, unwritable
from rollpress.regex import regex
from rollpress.sources.files import read_text
from rollpress.text.languages import base_of, bundled_file, locale_of, parse_po
from rollpress.theme.sentences import Sentence, sentences

ADVICE = """\
# The words that rollpress writes into a book. Put each translation in the msgstr under its English.
# Keep a slot such as {die} as it is; it may move. An empty msgstr leaves the sentence as it was."""
# Babel's other headers are placeholders, or dates that would change at every run.
_NEEDLESS_HEADERS = regex(
    r'^"(?:Project-Id|Report-Msgid|POT-Creation|PO-Revision|Last-Trans|Language-Team|Generated-By)'
    r".*\n",
    re.MULTILINE,
)


@immutable
class Merged:
    text: str
    total: int
    untranslated: tuple[Sentence, ...]


def merged(
    language: str,
    found: Mapping[Sentence, Sequence[str]],
    earlier: Sequence[Catalog],
    keep_unsaid: bool = True,
) -> Merged:
    """Each sentence has the first translation that one of `earlier` gives it."""
    locale = locale_of(language)
    po = Catalog(locale or language.replace("-", "_"), header_comment=ADVICE, fuzzy=False)
    if earlier:
        po.mime_headers = [("Plural-Forms", earlier[0].plural_forms)]
    # A catalogue knows a sentence by its singular, so one that is also counted goes in just once.
    counted = {sentence.one for sentence in found if sentence.several}
    untranslated = []
    for sentence, files in found.items():
        if sentence.one in po or (sentence.one in counted and not sentence.several):
            continue
        count = po.num_plurals if sentence.several else 1
        given = [old for each in earlier if (old := each.get(sentence.one))]
        old = next((each for each in given if any(_forms(each.string))), None)
        forms = (*_forms(old.string if old else ""), *[""] * count)[:count]
        message = po.add(
            sentence.forms if sentence.several else sentence.one,
            forms if sentence.several else forms[0],
            [(file, None) for file in files[:3]],  # type: ignore[misc]
            user_comments=old.user_comments if old else (),
        )
        message.flags = {"fuzzy"} if old and old.fuzzy else set()
        untranslated += [sentence] * (not all(forms) or message.fuzzy)
    # What is no longer said is kept at the end, as a comment.
    for old in (*earlier[0], *earlier[0].obsolete.values()) if earlier and keep_unsaid else ():
        if old.id and old.id not in po and any(_forms(old.string)):
            po.obsolete[_forms(old.id)[0]] = old
    out = io.BytesIO()
    write_po(out, po, width=0)
    text = _NEEDLESS_HEADERS.sub("", out.getvalue().decode())
    return Merged(text.rstrip("\n") + "\n", len(po), tuple(untranslated))


def _forms(string: str | Sequence[str] | None) -> tuple[str, ...]:
    return (string,) if isinstance(string, str) else tuple(string or ())


def write_words_file(root: Path, language: str) -> Merged:
    """`language` is well formed. Raises Stopped."""
    report, earlier = Report(WORDS_FILE), []
    if not is_inside(path := root / WORDS_FILE, root, report):
        raise Stopped(report.problems[0])
    try:
        if os.path.lexists(path):
            earlier.append(parse_po(read_text(path)))
            if base_of(written := earlier[0].locale_identifier or language) != base_of(language):
                hint = f"move it away to start one for `{language}`"
                raise Mistake(
                    f"this file holds the words for {quoted(written)}", hint, code="other-language"
                )
    except Mistake as mistake:
        raise Stopped(mistake.at(WORDS_FILE)) from mistake
    if bundled := bundled_file(language):
        earlier.append(parse_po(bundled.read_text("utf-8")))
    made = merged(language, sentences(root), earlier)
    try:
        replace_file(path, made.text.encode())
    except OSError as error:
        raise Stopped(unwritable(error, path)) from error
    return made
