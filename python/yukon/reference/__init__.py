"""The rules and a plain solver in pure Python, under the same names as in `yukon`.

This is the readable statement of the games, the check on the native engine, and the baseline of
the benchmarks. It calls nothing native.
"""

from typing import TYPE_CHECKING

from yukon._base.lazy import on_first_use

if TYPE_CHECKING:
    from yukon.reference._deal import deal
    from yukon.reference._position import Position
    from yukon.reference._solve import SolveResult, solve
else:
    _HOMES = {
        "Position": "yukon.reference._position",
        "SolveResult": "yukon.reference._solve",
        "deal": "yukon.reference._deal",
        "solve": "yukon.reference._solve",
    }
    __getattr__, __dir__ = on_first_use(__name__, _HOMES)

__all__ = ["Position", "SolveResult", "deal", "solve"]
