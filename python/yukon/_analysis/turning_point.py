"""Where a game stopped being winnable."""

from collections.abc import Sequence
from threading import Event
from typing import NamedTuple

from yukon._analysis.solve import solve
from yukon._base.verdict import Verdict
from yukon._core import Move, Position

# Each undecided position costs a whole time limit, so the search gives up after this many.
_MOST_UNDECIDED = 6


class TurningPoint(NamedTuple):
    """Indices into the positions. Those between the two ends are undecided."""

    last_winnable: int | None
    first_lost: int | None
    line: tuple[Move, ...]
    """Player moves that win from `last_winnable`."""
    undecided: range


def find_turning_point(
    positions: Sequence[Position],
    auto_home: str,
    *,
    time_limit: float | None = None,
    node_limit: int | None = None,
    cancel: Event | None = None,
) -> TurningPoint:
    """Bisects positions of which each follows from the one before by a move.

    A win from one position is a win from all before it, and a loss holds for all after it.
    """
    winnable, lost = -1, len(positions)
    line: tuple[Move, ...] = ()
    tried: set[int] = set()
    while len(tried) < _MOST_UNDECIDED:
        untried = [index for index in range(winnable + 1, lost) if index not in tried]
        if not untried:
            break
        # The last position comes first, since a win from there settles all.
        index = untried[-1] if untried[-1] == len(positions) - 1 else untried[len(untried) // 2]
        result = solve(
            positions[index],
            auto_home=auto_home,
            time_limit=time_limit,
            node_limit=node_limit,
            cancel=cancel,
        )
        if result.verdict is Verdict.WINNABLE:
            winnable, line = index, result.player_moves
        elif result.verdict is Verdict.UNWINNABLE:
            lost = index
        elif result.stopped_by == "cancel":
            break
        else:
            tried.add(index)
    return TurningPoint(
        last_winnable=winnable if winnable >= 0 else None,
        first_lost=lost if lost < len(positions) else None,
        line=line,
        undecided=range(winnable + 1, lost),
    )
