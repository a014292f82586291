"""What a question about a game gets back, for either view to show."""

from typing import NamedTuple

from yukon._core import Card, Move


class Answer(NamedTuple):
    text: str
    move: Move | None = None
    """A move to point out."""
    undo: int | None = None
    """How many moves the player is advised to take back."""
    rewind_to: int | None = None
    """How many of the game's moves to keep, where it is to be taken back at once."""
    line: tuple[Move, ...] = ()
    """Moves that the solver is to play for the player."""
    is_lost: bool = False
    can_go_back: bool = True
    """False for a deal that could never be won."""
    blamed: tuple[Card, ...] = ()
    """Cards to mark."""
    in_full: str = ""
    """The text with the whole reason for a loss."""
    chart: str | None = None
    """Where it is not None, the text is a page of its own, with this beneath it."""


WON = Answer("The game is won.")
