"""Games with their history: played here, followed from elsewhere, or brought by a file."""

from yukon._game.game import Game, _Turn

__all__ = ["Game", "_Turn"]  # as pickles of the first release name them
