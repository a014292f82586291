"""Checking proofs of loss, in processor time."""

from statistics import median

from benches.measure.proofs import HARDEST_DEAL, check_losses

MOST_MEDIAN_SECONDS = 0.010
MOST_SECONDS = 60


def test_the_median_check(benchmark):
    found = benchmark.pedantic(lambda: list(check_losses(range(32_000, 33_000))), rounds=1)
    assert median(checked.seconds for checked in found) < MOST_MEDIAN_SECONDS


def test_the_check_of_the_longest_proof(benchmark):
    (checked,) = benchmark.pedantic(lambda: list(check_losses([HARDEST_DEAL])), rounds=1)
    assert checked.seconds < MOST_SECONDS
