"""A move that was made, beside the best choice that could be seen."""

from dataclasses import dataclass
from typing import Any

from yukon._analysis.hint import Advice
from yukon._base.words import counted, describe_chance
from yukon._core import Move

# Two estimates this close do not show which choice is the better.
_NOISE = 0.03
_HALF_A_POINT = 0.005


@dataclass(frozen=True, kw_only=True)
class Decision:
    """A move of a game, judged only by the cards that were face up."""

    __module__ = "yukon"

    number: int
    move: Move
    win_chance: float
    best_moves: tuple[Move, ...]
    """What a hint would have advised."""
    best_chance: float

    @property
    def cost(self) -> float:
        """The chance of winning that it gave away, from 0 to 1."""
        return round(max(self.best_chance - self.win_chance, 0), 4)

    @property
    def is_sound(self) -> bool:
        """Whether it was the best choice, or so near it that the estimates cannot tell."""
        return self.cost < _HALF_A_POINT or self.cost <= min(_NOISE, self.best_chance / 2)

    def _record(self) -> dict[str, Any]:
        return vars(self) | {
            "move": str(self.move),
            "best_moves": [str(move) for move in self.best_moves],
            "cost": self.cost,
            "is_sound": self.is_sound,
        }

    def __str__(self) -> str:
        best, chance = " ".join(map(str, self.best_moves)), describe_chance(self.win_chance)
        if self.cost < _HALF_A_POINT:
            return f"the best choice ({chance} to win)"
        points = counted(max(round(100 * self.cost), 1), "point")
        if self.is_sound:
            return f"as good as the best choice (within {points} of {best})"
        best_chance = describe_chance(self.best_chance).removeprefix("about ")
        return f"{points} worse than {best} ({chance} to win, against {best_chance})"


def judge(number: int, move: Move, advice: Advice | None) -> Decision | None:
    """`advice` is for the position before the move. A move that decides nothing gets None."""
    option = advice and advice._option_for(move)
    if not (advice and option):
        return None
    return Decision(
        number=number,
        move=move,
        win_chance=option.win_chance,
        best_moves=advice.moves,
        best_chance=advice.win_chance,
    )


def luck_or_blunder(losing: Decision) -> str:
    return f"On what could be seen it was {losing}{', and unlucky' * losing.is_sound}."
