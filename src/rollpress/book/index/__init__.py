"""The index: its terms, where the book has them, and their order."""
