"""Every word of a book is its author's or the catalogue's. Here both hold a "zz"."""

import json
import re

import pikepdf
import pypdfium2
import pytest
from bs4 import BeautifulSoup
from text.pseudo_project import FILES, LANGUAGE, english_in, pseudo_po

import rollpress as api
from rollpress.kinds.registry import NAMED_KINDS

pytestmark = pytest.mark.thorough

SPOKEN = [
    "alt",
    "title",
    "placeholder",
    "label",
    "aria-label",
    "aria-description",
    "aria-valuetext",
    "data-title",
]
SMALL = {
    "zine.yaml": f"language: {LANGUAGE}\ntitle: Zz\nauthor: Zz\n",
    "tables/zzsix.yaml": FILES["tables/zzsix.yaml"],
}


@pytest.fixture(scope="module")
def words():
    return {"words.po": pseudo_po()}


def built(project, files, settings, **options):
    root = project({**files, "zine.yaml": files["zine.yaml"] + settings})
    outcome = api.build(root, **options)
    assert outcome.ok, outcome.problems
    return root / "site"


def in_html(path):
    page = BeautifulSoup(path.read_text("utf-8"), "html.parser")
    yield from page.stripped_strings
    for tag in page.find_all(True):
        yield from (tag[name] for name in SPOKEN if tag.has_attr(name))
        if "description" in tag.get("name", "") + tag.get("property", ""):
            yield tag["content"]


def printed_on(page):
    """Without the spaces that PDFium guesses at between letters that are set wide."""
    text = page.get_textpage()
    return "".join(
        letter
        for place in range(text.count_chars())
        if (letter := chr(pypdfium2.raw.FPDFText_GetUnicode(text, place))) != " "
        or not pypdfium2.raw.FPDFText_IsGenerated(text, place)
    )


def in_pdf(path):
    """What is printed, the bookmarks, and what a screen reader says of pictures and fields."""
    with pypdfium2.PdfDocument(path) as pdf:
        yield from map(printed_on, pdf)
    with pikepdf.open(path) as pdf:
        for item in pdf.objects:
            if isinstance(item, pikepdf.Dictionary):
                yield from (str(item[key]) for key in ("/Title", "/Alt", "/TU") if key in item)


def english_under(folder):
    readers = {".html": in_html, ".pdf": in_pdf}
    paths = [path for path in sorted(folder.rglob("*")) if path.suffix in readers]
    assert paths
    return {
        word: f"{path.relative_to(folder)}: {text}"
        for path in paths
        for word, text in english_in(readers[path.suffix](path)).items()
    }


def test_the_project_has_every_kind_of_rules_file():
    kinds = {kind for text in FILES.values() for kind in re.findall(r"(?m)^kind: (\w+)", text)}
    assert kinds == set(NAMED_KINDS)


def test_the_site_and_the_book_with_its_full_appendix(project, words):
    site = built(project, {**FILES, **words}, "appendix: full")
    assert english_under(site) == {}


def test_english_is_found_where_the_catalogue_lacks_a_sentence(project, words):
    lacking = words["words.po"].replace('"zzSkip zzto zzthe zzcontent"', '""')
    site = built(project, {**SMALL, "words.po": lacking}, "", only="html")
    assert set(english_under(site)) == {"Skip", "to", "the", "content"}


def test_the_editions_and_the_short_appendix(project, words):
    names = ["manuscript", "zz.svg", "coins", "colours", "links", "six.", "zzgame.", "map", "slip"]
    files = {path: text for path, text in FILES.items() if any(name in path for name in names)}
    settings = "appendix: true\nprint: {crop_marks: true}"
    site = built(project, {**files, **SMALL, **words}, settings, editions=["print", "accessible"])
    assert (site / "zine-accessible.pdf").is_file()
    assert english_under(site.with_name("site-print")) == {}
    assert english_under(site) == {}


@pytest.mark.parametrize(
    ("format", "theme"), [("one-page", "starship"), ("trifold", "parchment"), ("pocketmod", "doom")]
)
def test_a_small_format_and_how_to_fold_it(project, words, format, theme):
    site = built(project, {**SMALL, **words}, f"format: {format}\ntheme: {theme}")
    assert ("zzfold" in (site / "index.html").read_text("utf-8")) == (format != "one-page")
    assert english_under(site) == {}


def test_exports_and_rolls(project, rollpress, words, tmp_path):
    tables = {path: text for path, text in FILES.items() if path.startswith("tables/")}
    sixteen = {"tables/zzlong.yaml": "title: Zz45678901234567\nentries: [zza, zzb]"}
    root = project({**tables, **sixteen, **SMALL, **words})

    def exported(tool):
        assert rollpress("export", tool, "--project", root, "--out", tmp_path / tool).exit_code == 0
        return [path.read_text("utf-8") for path in (tmp_path / tool).iterdir()]

    texts = [re.sub(r"(?m)^!\S+|--show|\d+t<", "", text) for text in exported("roll20")]
    texts += [re.sub(r"dice: [^|`]*", "", text) for text in exported("obsidian")]
    for table in map(json.loads, exported("foundry")):
        texts += [table["name"], table["description"]]
        texts += [result["text"].replace("@RollTable", "") for result in table["results"]]
    for table in ("zzlinks", "zzcoins", "zzcolours"):
        rolled = rollpress("roll", table, "--project", root, "--seed", 1)
        assert rolled.exit_code == 0
        texts.append(rolled.stdout)
    assert english_in(re.sub(r"</?\w+>", " ", text) for text in texts) == {}
