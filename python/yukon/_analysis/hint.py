"""Advice from the visible cards."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from yukon import _core
from yukon._analysis.solve import is_deal_number, read_subject
from yukon._base.choices import check_variant
from yukon._base.errors import BoardError
from yukon._core import Move, Position, View

if TYPE_CHECKING:
    from yukon._game import Game


@dataclass(frozen=True)
class Advice:
    """What to do next, judged only by the cards that the player has seen."""

    __module__ = "yukon"

    moves: tuple[Move, ...]
    """Player moves, up to and including the next one that cannot be taken back."""
    win_chance: float
    """The estimated chance, from 0 to 1, of winning by following every hint with no undo."""
    reason: str

    # What was asked about. It is no part of the advice's value.
    _asked = dict.fromkeys(("variant", "auto_home", "view"))

    def to_dict(self) -> dict[str, Any]:
        """What `yukon hint --json` prints."""
        moves = [str(move) for move in self.moves]
        return {"moves": moves, "win_chance": self.win_chance, "reason": self.reason} | self._asked


def hint(
    view: View | Game | Position | int | str,
    *,
    variant: str | None = None,
    auto_home: str | None = None,
    seed: int = 0,
) -> Advice | None:
    """Advise a move without looking at hidden cards. None where the game is won or stuck.

    Args:
        view: What the player has seen. Of a game, a position or a deal number only the
            `view()` is used.
        variant: The game that a deal number is dealt for. By default "yukon".
        auto_home: "classic", "safe" or "off". By default a game's own setting, else "off".
        seed: The same view, setting and seed always give the same advice.
    """
    if is_deal_number(view):
        view, _, _ = read_subject(view, variant, None)
    seen = view.view() if callable(getattr(view, "view", None)) else view  # type: ignore[union-attr]
    if not isinstance(seen, View):
        raise BoardError(
            f"expected a View, a Game, a Position or a deal number, not {type(view).__name__}: "
            "yukon.View.parse reads a board"
        )
    check_variant(seen.variant, variant)
    setting = getattr(view, "auto_home", "off") if auto_home is None else auto_home
    found = _core.hint(seen, setting, seed)
    if found is None:
        return None
    moves, win_chance, reason = found
    advice = Advice(tuple(moves), round(win_chance, 4), reason)
    asked = {"variant": seen.variant, "auto_home": setting.lower(), "view": str(seen)}
    object.__setattr__(advice, "_asked", asked)
    return advice
