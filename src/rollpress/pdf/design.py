"""What is wrong with the pictures and other print settings in zine.yaml."""

from rollpress.book.book import Book
from rollpress.book.credits import SETTINGS
from rollpress.model.printing import printing_problems
from rollpress.model.problem import Problem
from rollpress.pdf.shops.names import profile_problems
from rollpress.sources.folder import ProjectFiles
from rollpress.theme.links import Links, pdf_address


def design_problems(book: Book, files: ProjectFiles) -> list[Problem]:
    links, settings = Links(book, pdf_address, files), book.settings
    for picture in (settings.cover_image, settings.back_image):
        links.picture(picture, SETTINGS)
    return printing_problems(settings) + profile_problems(settings, files) + links.problems()
