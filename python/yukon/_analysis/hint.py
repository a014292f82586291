"""Advice from the visible cards."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from yukon import _core
from yukon._base.errors import BoardError
from yukon._core import Move, Position, View

if TYPE_CHECKING:
    from yukon._game import Game


@dataclass(frozen=True)
class Advice:
    """What to do next, judged only by the cards that the player has seen."""

    moves: tuple[Move, ...]
    """Player moves, up to and including the next one that cannot be taken back."""
    win_chance: float
    """The estimated chance, from 0 to 1, of winning by following every hint with no undo."""
    reason: str


def hint(
    view: View | Game | Position, *, auto_home: str | None = None, seed: int = 0
) -> Advice | None:
    """Advise a move without looking at hidden cards. None where the game is won or stuck.

    Args:
        view: What the player has seen. Of a game or a position only its `view()` is used.
        auto_home: "classic", "safe" or "off". By default a game's own setting, else "off".
        seed: The same view, setting and seed always give the same advice.
    """
    seen = view.view() if callable(getattr(view, "view", None)) else view  # type: ignore[union-attr]
    if not isinstance(seen, View):
        raise BoardError(
            f"expected a View, a Game or a Position, not {type(view).__name__}: "
            "yukon.View.parse reads a board, and yukon.deal takes a deal number"
        )
    setting = getattr(view, "auto_home", "off") if auto_home is None else auto_home
    found = _core.hint(seen, setting, seed)
    if found is None:
        return None
    moves, win_chance, reason = found
    return Advice(tuple(moves), round(win_chance, 4), reason)
