"""Looking back over a game for the move that lost it."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from yukon import _core
from yukon._turning_point import TurningPoint, find_turning_point
from yukon._verdict import Verdict

if TYPE_CHECKING:
    from threading import Event

    from yukon._game import Game


@dataclass(frozen=True)
class Review:
    """What became of a game. Moves count from 1, and position N is the one after move N."""

    auto_home: str
    moves: tuple[_core.Move, ...]
    positions: tuple[_core.Position, ...]
    turn: TurningPoint

    @property
    def verdict(self) -> Verdict:
        """Whether the game can be won from where it stands."""
        if self.turn.first_lost is not None:
            return Verdict.UNWINNABLE
        return Verdict.UNKNOWN if self.turn.undecided else Verdict.WINNABLE

    @property
    def losing_move(self) -> int | None:
        """The number of the move after which no win was left, where that is certain."""
        return None if self.turn.undecided else self.turn.first_lost or None

    def __str__(self) -> str:
        return "\n".join(self._sentences())

    def _sentences(self) -> list[str]:
        winnable, lost, line, undecided = self.turn
        if self.positions[-1].is_won:
            return ["This game is won."]
        if lost == 0:
            return [f"This deal could never be won (auto-home {self.auto_home})."]
        if self.verdict is Verdict.WINNABLE:
            return [f"This game can still be won, starting with {line[0]}."]
        if self.losing_move:
            return [
                f"No win was left after {self._name(self.losing_move)}.",
                f"{line[0]} would have kept one.",
            ]
        sentences = []
        if winnable is not None:
            sentences.append(f"A win was left after {self._name(winnable)}: {line[0]} keeps it.")
        if lost is not None:
            sentences.append(f"No win was left after {self._name(lost)}.")
        return [*sentences, f"{len(undecided)} positions stayed undecided."]

    def _name(self, number: int) -> str:
        return f"move {number} ({self.moves[number - 1]})" if number else "the deal"


def review(
    game: Game,
    *,
    time_limit: float | None = None,
    node_limit: int | None = None,
    cancel: Event | None = None,
) -> Review:
    """Finds the move that lost `game`, looking at every card. Limits are for each position."""
    moves, auto_home = tuple(game.moves), game.auto_home
    positions = [_core.settle_steps(game.start, auto_home)[0]]
    for move in moves:
        positions.append(positions[-1].play(move, auto_home=auto_home))
    turn = find_turning_point(
        positions, auto_home, time_limit=time_limit, node_limit=node_limit, cancel=cancel
    )
    return Review(auto_home, moves, tuple(positions), turn)
