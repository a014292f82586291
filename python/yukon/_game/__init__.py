"""Games with their history: played here, or followed from elsewhere."""

from typing import TYPE_CHECKING

from yukon._base.lazy import on_first_use

if TYPE_CHECKING:
    from yukon._game.game import Game, _Turn
else:
    _HOMES = {"Game": "yukon._game.game", "_Turn": "yukon._game.game"}
    __getattr__, __dir__ = on_first_use(__name__, _HOMES)

__all__ = ["Game", "_Turn"]  # as pickles of the first release name them
