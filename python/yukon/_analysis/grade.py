"""How hard a deal is for a player who cannot see hidden cards."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING, Any

from yukon import _core
from yukon._analysis.solve import read_subject

if TYPE_CHECKING:
    from yukon._game import Game


class Difficulty(StrEnum):
    """By the grading player's win rate: from 60% easy, from 35% medium, from 10% hard."""

    __module__ = "yukon"

    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    EXPERT = "expert"


@dataclass(frozen=True)
class Grade:
    """How a quick player fares who cannot see hidden cards."""

    __module__ = "yukon"

    difficulty: Difficulty
    win_rate: float
    """The share of its games that the player won, from 0 to 1."""

    def to_dict(self) -> dict[str, Any]:
        """What `--grade` adds to the output of `yukon solve --json`."""
        return {"difficulty": str(self.difficulty), "win_rate": self.win_rate}


def grade(
    position: _core.Position | Game | int | str, *, variant: str | None = None, seed: int = 0
) -> Grade:
    """Grade a position by 200 games of a quick, randomised player, under classic auto-home.

    It does not solve: a position that cannot be won is "expert", with a win rate of 0. The same
    position and seed give the same grade on every machine. A deal number is dealt for `variant`,
    by default "yukon".
    """
    start, _, _ = read_subject(position, variant, None)
    difficulty, win_rate = _core.grade(start, seed)
    return Grade(Difficulty(difficulty), win_rate)
