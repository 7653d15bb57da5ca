"""The PDFs that are not the zine: sheets, cards and errata."""
