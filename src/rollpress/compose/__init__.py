"""The project and its figures become a book: plain data that templates print as it stands."""
