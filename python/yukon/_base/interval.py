"""How far a measured share can be trusted."""

from math import sqrt

_Z_95 = 1.959963984540054  # a normal variable is within this many deviations 95% of the time


def wilson_interval(hits: int, trials: int) -> tuple[float, float]:
    """Wilson's 95% score interval for a share, which holds up near 0 and 1."""
    if trials == 0:
        return 0.0, 1.0
    square = _Z_95**2
    middle = (hits + square / 2) / (trials + square)
    reach = _Z_95 * sqrt(hits * (trials - hits) / trials + square / 4) / (trials + square)
    return (middle - reach if hits else 0.0), (middle + reach if hits < trials else 1.0)
