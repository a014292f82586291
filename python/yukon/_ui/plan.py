"""Following advice of several moves."""

from typing import NamedTuple

from yukon._core import Move


class Plan(NamedTuple):
    """Moves that were advised, and are played out to their end.

    Asked afresh half-way, the adviser or the solver could prefer the way back, and a player who
    followed it would go in circles.
    """

    played: tuple[Move, ...] = ()
    """The game's moves when the advice was given."""
    moves: tuple[Move, ...] = ()

    def left_after(self, played: tuple[Move, ...]) -> tuple[Move, ...]:
        """What is still to do in a game of these moves: nothing, if they have left the plan."""
        whole = self.played + self.moves
        follows = len(played) >= len(self.played) and whole[: len(played)] == played
        return whole[len(played) :] if follows else ()
