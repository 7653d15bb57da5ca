"""What can be proved of a game without playing it, and so claimed of its results."""
