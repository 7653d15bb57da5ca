"""The names in a game's rules, as the author labels them for the player."""

from rollpress.engine.steps import TURN
from rollpress.kinds.game.model import Game
from rollpress.text.plain import capital, spoken
from rollpress.text.words import say


def label_of(game: Game, name: str) -> str:
    """A variable or a param is called what the sheet calls it, and otherwise by its name."""
    if name == TURN:
        return say("Turns")
    # A clock is left out: it often counts what is lost of its variable, and is labelled so.
    labels = [track.label for track in game.sized.tracks if track.of == name]
    labels += [piece.label for piece in game.pieces if piece.start.strip() == name]
    return labels[0] if len(labels) == 1 else capital(spoken(name))
