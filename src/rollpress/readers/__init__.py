"""Readers: each turns one format into the tree. `choice.py` picks one by the name of the file."""
