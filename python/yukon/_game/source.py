"""What a file or a deal number brings."""

import re
from typing import NamedTuple

from yukon._base.errors import DealError
from yukon._core import Position, deal, deal_name
from yukon._game.game import Game

# What is meant as a deal number, whether or not it is a good one.
LIKE_A_NUMBER = re.compile(r"[#\s]*+(kpat:.*|(ms)?[-+#_.,\s]*+\d[-+#_.,e\s\d]*+L?)", re.IGNORECASE)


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


def dealt(number: str, variant: str | None) -> Source:
    name = deal_name(number)
    return Source(deal(name, variant="yukon" if variant is None else variant), name)


def numbered_deal(number: int | str, variant: str) -> tuple[str, Position] | tuple[None, None]:
    """The name and cards of the deal that a save claims to be, if there is such a deal."""
    try:
        return deal_name(number), deal(number, variant=variant)
    except DealError:
        return None, None
