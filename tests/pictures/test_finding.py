"""Where a picture is looked for, and what is said of one that is missing or damaged."""

import io
import unicodedata
from base64 import b64encode

import pytest
from PIL import Image

from rollpress.model.problem import Mistake
from rollpress.pictures.finding import find_picture
from rollpress.sources.folder import ProjectFiles


def noise(kind):
    Image.effect_noise((90, 60), 50).save(data := io.BytesIO(), kind)
    return data.getvalue()


@pytest.fixture
def find(project):
    return lambda files, name: find_picture(ProjectFiles(project(files)), name, "pages/a.md")


@pytest.mark.parametrize(
    ("kept", "written"),
    [
        ("art/Map.PNG", "../Art/map.png"),
        ("Images/map.png", "MAP.png"),
        ("art/map.png", "..\\art\\map.png"),
        ("art/map.png", "/art/map.png"),
        (unicodedata.normalize("NFD", "pages/Épée.png"), "épée.png"),
        ("vault/_files/2024/map.png", "map.png"),
    ],
)
def test_a_name_is_found_as_it_is_on_any_system(find, kept, written):
    assert find({kept: noise("PNG")}, written).size == (90, 60)


def test_a_picture_may_be_written_out_in_the_page(find):
    address = f"data:image/png;base64,{b64encode(noise('PNG')).decode()}"
    assert find({"pages/a.md": ""}, address).size == (90, 60)


@pytest.mark.parametrize(
    ("written", "words"),
    [
        ("../art/m.png", "there is no file `art/m.png`"),
        ("../../m.png", "`../m.png` is outside the project"),
        ("twin.png", "could be `one/twin.png` or `two/twin.png`"),
    ],
)
def test_a_missing_picture_is_named(find, written, words):
    with pytest.raises(Mistake, match=words):
        find({"one/twin.png": b"", "two/twin.png": b""}, written)


@pytest.mark.parametrize(
    ("name", "data", "words"),
    [
        ("a.png", b"", "is empty"),
        ("a.png", b"version https://git-lfs.github.com/spec/v1\n", "Git LFS"),
        ("a.svg", b"version https://git-lfs.github.com/spec/v1\n", "Git LFS"),
        ("a.jpg", b"<!DOCTYPE html><title>Not found</title>", "a web page"),
        ("a.jpg", b"\0\0\0\x18ftypheic", "HEIC"),
        ("a.png", b"<svg/>", "an SVG drawing under another name"),
        ("a.png", b"some words", "is not a PNG"),
        ("a.png", noise("PNG")[:99] + bytes(9) + noise("PNG")[108:], "is damaged"),
        ("a.svg", b"<svg><g>", "cut short"),
        ("a.jpg", noise("JPEG")[:900] + bytes(900), "cut short"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_damage_is_named(find, name, data, words):
    with pytest.raises(Mistake, match=f"`pages/{name}` .*{words}") as caught:
        find({f"pages/{name}": data}, name)
    assert caught.value.code == "damaged-picture"


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "GIF", "WEBP"])
def test_a_picture_cut_anywhere_is_refused(find, kind):
    whole = noise(kind)
    assert find({"pages/a.png": whole}, "a.png").size == (90, 60)
    for end in range(20, len(whole) - 12, 331):
        with pytest.raises(Mistake, match="cut short"):
            find({"pages/a.png": whole[:end]}, "a.png")
