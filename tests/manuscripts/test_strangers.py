"""A stranger's manuscript cannot run script, read outside its folder or reach the network."""

import socket
import subprocess

import pytest
from bs4 import BeautifulSoup

import rollpress as api

SVG = '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
SVG += 'width="90" height="30"{}>{}</svg>'
ATTEMPTS = """\
---
cover_image: {cover}
---
# Gifts

[a](javascript:run()) [b](JaVaScRiPt&colon;run()) <a href="java&#9;script:run()">c</a>
<javascript:run()>
[d](data:text/html,run) [e](file://{secret})
<a href="{web}/e" rel="attachment" onclick="run()">f</a>

![g]({web}/g.png) ![h](../secret.svg) ![i]({secret}) ![j](file://{secret}) ![[../secret.svg]]
![k](linked.svg) ![l](%2e%2e/secret.svg)
<img src="{web}/m.png" onerror="run()" srcset="{web}/n.png">

![o](sly.svg){{width="1px;background:url({web}/o)" onload=run() style="background:url({web}/p)"}}

![q](sly.svg){{.x"onmouseover="run()}}

[The whole drawing](sly.svg)

::: x"onclick="run() <script>run()</script>
Words
:::

{{{{note,background:url({web}/r),onclick=run()
Words
}}}}

<div class="note" style="background:url({web}/s)" onclick="run()">Words</div>

<table background="{web}/t"><tr><td onclick="run()" style="color:red">Words</td></tr></table>

<link rel="stylesheet" href="{web}/u"><style>@import "{web}/v";</style>
<iframe src="{web}/w"></iframe>

## Last {{#x"onclick="run()}}

Words[^1]

[^1]: <img src=x onerror=run()>
"""


@pytest.fixture
def listener():
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        yield server


def test_nothing_gets_through(tmp_path, listener):
    web, folder = f"http://127.0.0.1:{listener.getsockname()[1]}", tmp_path / "gift"
    (secret := tmp_path / "secret.svg").write_text(SVG.format("", '<text y="20">hush</text>'))
    folder.mkdir()
    (folder / "linked.svg").symlink_to(secret)
    inside = f'<script>run()</script><image href="{web}/x"/><image href="file://{secret}" '
    inside += (
        f'width="90" height="30"/><use href="../secret.svg"/><style>@import "{web}/y";</style>'
    )
    inside += '<a xlink:href="javascript:run()"><circle r="9"/></a>'
    (folder / "sly.svg").write_text(SVG.format(' onload="run()"', inside))
    (folder / "gift.md").write_text(ATTEMPTS.format(web=web, secret=secret, cover="sly.svg"))

    outcome = api.build(
        folder / "gift.md", out := tmp_path / "out", editions=["print", "accessible"]
    )
    assert outcome.ok, outcome.problems

    with pytest.raises(BlockingIOError):
        listener.accept()
    for path in filter(lambda path: path.is_file(), out.rglob("*")):
        data = path.read_bytes()
        if path.suffix == ".pdf":
            assert b"EmbeddedFile" not in data
            data = subprocess.run(["pdftotext", path, "-"], capture_output=True).stdout
        assert b"hush" not in data, path
        if path.suffix == ".svg":
            assert b"run()" not in data and web.encode() not in data, path
    for tag in BeautifulSoup((out / "pages/gift.html").read_text("utf-8"), "html.parser")(True):
        assert tag.name not in ("iframe", "object", "embed")
        assert tag.name not in ("script", "style") or "run()" not in tag.text + str(tag.string)
        for name, value in tag.attrs.items():
            assert not name.startswith("on"), tag
            if name in ("href", "src", "srcset", "style", "background"):
                is_link = (tag.name, name) == ("a", "href") and value.startswith(web)
                assert is_link or not any(s in value for s in (web, "run", "file:")), tag


@pytest.mark.parametrize(
    "setting",
    ["cover_image: ../secret.svg", "fonts: {text: {regular: ../secret.svg}}", "theme: .."],
)
def test_its_settings_stay_in_its_folder(tmp_path, setting):
    (tmp_path / "secret.svg").write_text(SVG.format("", '<text y="20">hush</text>'))
    (file := tmp_path / "gift/gift.md").parent.mkdir()
    file.write_text(f"---\n{setting}\n---\n# Gifts\n\nWords.")
    outcome = api.build(file, tmp_path / "out", only="html")
    assert [problem for problem in outcome.problems if problem.severity != "note"]
    assert not any(b"hush" in path.read_bytes() for path in tmp_path.glob("out/**/*.svg"))
