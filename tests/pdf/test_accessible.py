"""The accessible edition, as veraPDF and a screen reader meet it."""

import json
import os
import shutil
import subprocess

import pikepdf
import pytest
from checkout import CHECKOUT
from pdf import pictured

import rollpress as api

pytestmark = pytest.mark.thorough

NAME = "zine-accessible.pdf"
VERAPDF = shutil.which("verapdf") or shutil.which("verapdf", path=CHECKOUT / ".ci/verapdf/bin")


def built(root):
    outcome = api.build(root, only="pdf", editions=["accessible"])
    assert outcome.ok
    return root / "site" / NAME, outcome.problems


def tags(element):
    yield element
    for kid in element.K:
        if isinstance(kid, pikepdf.Dictionary) and "/S" in kid:
            yield from tags(kid)


@pytest.mark.skipif(not (VERAPDF or os.environ.get("CI")), reason="veraPDF is not installed")
@pytest.mark.parametrize("theme", pictured.THEMES)
def test_the_sample_and_a_manuscript_pass_verapdf(project, tmp_path, theme):
    sample = tmp_path / "sample"
    for folder in ("pages", "rules", "tables"):
        shutil.copytree(CHECKOUT / folder, sample / folder)
    settings = (CHECKOUT / "zine.yaml").read_text("utf-8") + f"theme: {theme}\n"
    (sample / "zine.yaml").write_text(settings, "utf-8")
    files = [tmp_path / "sample.pdf", tmp_path / "manuscript.pdf"]
    for file, root in zip(files, (sample, project(pictured.files(f"theme: {theme}"))), strict=True):
        shutil.copy(built(root)[0], file)
    command = [VERAPDF, "--flavour", "ua1", "--format", "json", *files]
    # conda-forge's veraPDF has its Java beside it.
    paths = os.pathsep.join([os.path.dirname(VERAPDF), os.environ["PATH"]])  # noqa: PTH120
    # Java's best compiler costs more than it saves in so short a run.
    environment = os.environ | {"PATH": paths, "JAVA_OPTS": "-XX:TieredStopAtLevel=1"}
    said = subprocess.run(command, capture_output=True, check=False, env=environment)
    found = {
        job["itemDetails"]["name"]: (result["compliant"], result["details"]["ruleSummaries"])
        for job in json.loads(said.stdout)["report"]["jobs"]
        for result in job["validationResult"]
    }
    assert found == {str(file): (True, []) for file in files}


def test_pictures_links_and_cells_are_described(project):
    path, problems = built(project(pictured.files("language: en-GB")))
    assert problems == ()
    with pikepdf.open(path) as pdf:
        assert pdf.Root.Lang == "en-GB"
        assert pdf.open_metadata()["dc:title"] == "Tideway"
        found = list(tags(pdf.Root.StructTreeRoot.K[0]))
        assert [str(tag.Alt) for tag in found if tag.S == "/Figure"] == [
            *("A sunset", "The same in four inks", "A ring", "Shapes"),
            *("done", "not done", "d4", "d4"),
        ]
        assert [str(tag.S) for tag in found if str(tag.S)[1] == "H"] == ["/H1", "/H2", "/H3", "/H2"]
        links = [str(link.Contents) for page in pdf.pages for link in page.Annots]
        # A link that runs over two lines has two areas, and one tag.
        assert len(set(links)) == sum(tag.S == "/Link" for tag in found)
        kids = (kid for tag in found if tag.S == "/Link" for kid in tag.K)
        areas = [kid for kid in kids if isinstance(kid, pikepdf.Dictionary) and "/Obj" in kid]
        assert sorted(str(area.Obj.Contents) for area in areas) == sorted(links)
        assert {"Pictures", "End", "link to the end", "https://example.org"} <= set(links)
        assert {str(tag.A.Scope) for tag in found if tag.S == "/TH"} == {"/Column"}


def test_a_picture_with_no_description_is_reported(project, picture):
    root = project({"pages/a.md": "![](map.png)\n\n\U000f1234", "pages/map.png": picture(900, 90)})
    path, problems = built(root)
    assert "`pages/map.png` has no description for a screen reader" in [p.message for p in problems]
    with pikepdf.open(path) as pdf:  # A letter that no font has is against the standard.
        assert "pdfuaid:part" not in pdf.open_metadata()
