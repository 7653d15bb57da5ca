import io

import pdfplumber
import pytest
from PIL import Image


@pytest.fixture
def texts():
    """The text of each page of a PDF."""

    def read(path):
        with pdfplumber.open(path) as pdf:
            return [page.extract_text(x_tolerance=1).replace("\xa0", " ") for page in pdf.pages]

    return read


@pytest.fixture
def picture():
    def draw(width, height, colour="teal"):
        data = io.BytesIO()
        Image.new("RGB", (width, height), colour).save(data, "PNG")
        return data.getvalue()

    return draw
