"""An SVG is published with what it shows, and nothing that it hides."""

import pytest

from rollpress.pictures.publishing import drawing

SVG = """<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"
xmlns:ink="http://www.inkscape.org/namespaces/inkscape" {}><text>Shown</text>{}</svg>"""


def published(inside, attributes=""):
    return drawing(SVG.format(attributes, inside).encode(), lambda _: "", 100).decode()


@pytest.mark.parametrize(
    "inside",
    [
        "<!-- hush --><?editor hush?><metadata>hush</metadata><title>hush</title>",
        '<g style="fill: red; DISPLAY : none"><text>hush</text></g>',
        '<g display="none"><text display="inline">hush</text></g>',
        '<g visibility="hidden"><text>hush</text></g>',
        '<text style="opacity:0.0">hush</text>',
        '<style>/* hush */ .st0, .st1 {display:none;}</style><text class="st1">hush</text>',
        '<style>style+text {display:none!important}</style><text style="display:block">hush</text>',
        '<defs><symbol id="s"><text>hush</text></symbol></defs><use href="#s" display="none"/>',
        '<g id="hush" ink:label="hush" data-name="hush" aria-label="hush"/><ink:view id="hush"/>',
        '<image xlink:href="C:/Users/hush/map.png"/><a href="file:///hush"><text>A</text></a>',
        '<g display="none"><text>hush</text><path id="p"/></g><use href="#p"/>',
    ],
)
def test_what_is_hidden_is_left_out(inside):
    made = published(inside, 'ink:export-filename="hush" content="hush"')
    assert "Shown" in made and "hush" not in made


@pytest.mark.parametrize(
    ("inside", "kept"),
    [
        ('<g visibility="hidden"><text visibility="visible">Isle</text></g>', "Isle"),
        ('<style>g {display:none}</style><g style="display:inline"><text>Isle</text></g>', "Isle"),
        ('<text>Old <tspan display="none">hush</tspan>Isle</text>', "Old Isle"),
        ('<defs><g id="a"><use href="#b"/></g><path id="b"/></defs><use xlink:href="#a"/>', '"b"'),
        ('<g display="none"><pattern id="p"/></g><rect fill="url(\'#p\')"/>', 'pattern id="p"'),
        ("<defs><style>rect {fill:url(#g)}</style><filter id='g'/></defs>", 'filter id="g"'),
        ("<style>#sea {fill:blue}</style><rect id='sea'/>", 'rect id="sea"'),
        ('<text opacity="0.05" xml:space="preserve">Mist</text>', 'xml:space="preserve">Mist'),
    ],
)
def test_what_is_shown_stays(inside, kept):
    assert kept in published(inside)
