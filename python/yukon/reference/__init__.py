"""The rules and a plain solver in pure Python, under the same names as in `yukon`.

This is the readable statement of the games, the check on the native engine, and the baseline of
the benchmarks. It calls nothing native.
"""

from yukon.reference._deal import deal
from yukon.reference._position import Position
from yukon.reference._solve import SolveResult, solve

__all__ = ["Position", "SolveResult", "deal", "solve"]
