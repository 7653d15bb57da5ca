"""Tables of a game's results against its params."""
