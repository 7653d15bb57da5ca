"""Words that were seen stay so when they are kept as a short text."""

import pytest

from rollpress.model.inlines import Styled, Text, text_of
from rollpress.text.markup import inlines_of, markdown_of


@pytest.mark.parametrize(
    "text",
    [
        "Off by 5%% or by 10%% today",
        "%% a %% b %% c %%",
        "A {# rival #} and {>> a note <<} and {/* more */}",
        "{% comment %} this {% endcomment %} <!-- that --> <span hidden>other</span>",
        "[//]: # (aside)",
        "Roll d%% and `%% a %%`",
    ],
)
def test_signs_among_words_make_no_comment(text):
    for words in ((Text(text),), (Text(text), Styled("strong", (Text(text),)))):
        assert text_of(inlines_of(markdown_of(words))) == text_of(words)
