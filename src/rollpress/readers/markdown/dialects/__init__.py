"""What each program adds to CommonMark, as rules. `chosen.py` says which a text is read with."""
