"""Storylets in print: a table to roll on, their entries, and their balance."""
