"""Games with their history: one that is played here, and one that is followed from elsewhere."""

from yukon._game.game import Game, _Turn

__all__ = ["Game", "_Turn"]  # as pickles of the first release name them
