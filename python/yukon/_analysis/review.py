"""Looking back over a game for the move that lost it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from yukon import _core
from yukon._analysis.solve import solve
from yukon._analysis.turning_point import TurningPoint, find_turning_point
from yukon._base.verdict import Verdict
from yukon._base.words import counted, describe_step
from yukon._core import Move, Position

if TYPE_CHECKING:
    from threading import Event

    from yukon._game import Game


@dataclass(frozen=True)
class Review:
    """What became of a game. Moves count from 1, and position N is the one after move N."""

    auto_home: str
    moves: tuple[Move, ...]
    positions: tuple[Position, ...]
    turn: TurningPoint
    lost_to_auto_home: bool
    """Whether the deal could never be won under this setting, but could by the bare rules."""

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

    def _sentences(self) -> Iterator[str]:
        winnable, lost, line, undecided = self.turn
        if self.positions[-1].is_won:
            yield f"This game was won, in {counted(len(self.moves), 'move')}."
        elif lost == 0 and self.lost_to_auto_home:
            yield f"This deal could never be won with auto-home {self.auto_home}."
            yield "It can be won with auto-home off: a card that went home was still needed."
        elif lost == 0:
            yield "This deal could never be won, whatever you played."
        elif self.verdict is Verdict.WINNABLE:
            yield f"This game can still be won, starting with {self._in_words(line[0], -1)}"
        elif number := self.losing_move:
            move = self._in_words(self.moves[number - 1], number - 1)
            yield f"No win was left after move {number} of {len(self.moves)}, {move}"
            yield f"A win would have been kept by {self._in_words(line[0], number - 1)}"
        else:
            if winnable is not None:
                move = self._in_words(line[0], winnable)
                yield f"A win was still there after {self._name(winnable)}, starting with {move}"
            if lost is not None:
                yield f"No win was left after {self._name(lost)}."
            first, last = self._name(undecided[0]), self._name(undecided[-1])
            span = (
                f"position after {first}" if first == last else f"positions from {first} to {last}"
            )
            yield f"The {span} stayed undecided: a longer search may tell."

    def _name(self, number: int) -> str:
        return f"move {number} ({self.moves[number - 1]})" if number else "the deal"

    def _in_words(self, move: Move, index: int) -> str:
        before = self.positions[index]
        step = _core.play_steps(before, move, "off")[1][0]
        return f"{move}: {describe_step(step, before)}"


def review(
    game: Game,
    *,
    time_limit: float | None = None,
    node_limit: int | None = None,
    cancel: Event | None = None,
) -> Review:
    """Finds the move that lost `game`, looking at every card. Limits are for each position."""
    moves, positions, auto_home = game.moves, game.positions, game.auto_home
    turn = find_turning_point(
        positions, auto_home, time_limit=time_limit, node_limit=node_limit, cancel=cancel
    )
    lost_to_auto_home = False
    if turn.first_lost == 0 and auto_home == "classic":
        bare = solve(game.start, time_limit=time_limit, node_limit=node_limit, cancel=cancel)
        lost_to_auto_home = bare.verdict is Verdict.WINNABLE
    return Review(auto_home, moves, positions, turn, lost_to_auto_home)
