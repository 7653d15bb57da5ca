"""A layout fitted to the page, as marks to draw."""
