"""What a file or a deal number brings."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from yukon._core import Position
    from yukon._game import Game


class Source(NamedTuple):
    position: Position
    """The cards as they lie now."""
    deal: str | None = None
    """The deal number, where it is known."""
    auto_home: str | None = None
    """A saved game's own setting."""
    game: Game | None = None
    """The game up to `position`, where the file has a history."""
    no_history: str = "a deal number holds only the opening cards"
    """Why `game` is None."""
