"""Solving: times beside the reference and KPat, and counts of search steps."""

from functools import partial

import pytest
import yukon

from benches import kpat, samples

NODE_LIMIT = 1_000_000
STEP_SETS = {
    "yukon": (samples.numbered(1000), "yukon", "off"),
    "yukon-classic": (samples.numbered(1000), "yukon", "classic"),
    "russian": (samples.numbered(1000), "russian", "off"),
    "scorpion": (samples.numbered(300), "scorpion", "off"),
    **{file.stem: samples.hard(file) for file in samples.HARD_FILES},
}


def verdicts(engine, positions):
    return [engine.solve(position, time_limit=600).verdict for position in positions]


def test_solve_yukon(benchmark, engine):
    """The first ten deals that the reference decides within 20,000 steps."""
    positions = [engine.deal(number) for number in (4, 5, 12, 13, 14, 15, 17, 19, 23, 26)]
    assert benchmark(verdicts, engine, positions) == ["winnable"] * 10


def test_solve_russian(benchmark, engine):
    """Deals 31-40."""
    positions = [engine.deal(number, variant="russian") for number in range(31, 41)]
    expected = ["winnable" if n in (33, 35) else "unwinnable" for n in range(31, 41)]
    assert benchmark(verdicts, engine, positions) == expected


@pytest.mark.skipif(not kpat.PROGRAM, reason="kpat is not installed")
@pytest.mark.benchmark(group="solve_kpat_deals")
def test_solve_beside_kpat(benchmark):
    """KPat's deals 1-10."""
    deals = samples.kpat(10)
    ours = benchmark(verdicts, yukon, [yukon.deal(deal) for deal in deals])
    theirs = [kpat.solve(deal) for deal in deals]
    assert "unknown" not in ours
    assert all(verdict in (our, "unknown") for our, (verdict, _) in zip(ours, theirs, strict=True))
    benchmark.extra_info.update(engine="native", kpat=sum(seconds for _, seconds in theirs))


@pytest.mark.benchmark(group="steps")
@pytest.mark.parametrize("name", STEP_SETS)
def test_steps(benchmark, name):
    """Step counts are the same on every machine, so a small rise shows."""
    deals, variant, auto_home = STEP_SETS[name]
    positions = [yukon.deal(deal, variant=variant) for deal in deals]
    solve = partial(yukon.solve, auto_home=auto_home, node_limit=NODE_LIMIT)
    results = benchmark.pedantic(lambda: list(map(solve, positions)), rounds=1)
    for result in results:
        samples.check_line(result)
    benchmark.extra_info.update(deals=name, steps=sum(result.nodes for result in results))
