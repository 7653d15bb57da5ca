"""The book becomes HTML and PDF, as bytes: nothing here writes a file."""
