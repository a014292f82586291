"""Solving: times beside the reference and KPat, and the steps and times of sets of deals."""

from functools import partial

import pytest
import yukon
import yukon.arrays

from benches import kpat, samples

NODE_LIMIT = 1_000_000
RELATIVES = ("alaska", "chinese-discipline", "queensland", "wasp", "yukon+take-back")
SETS = {
    "yukon": (samples.numbered(1000), "yukon", "off"),
    "yukon-classic": (samples.numbered(1000), "yukon", "classic"),
    "russian": (samples.numbered(3000), "russian", "off"),
    "scorpion": (samples.numbered(1000), "scorpion", "off"),
    **{variant: (samples.numbered(200), variant, "off") for variant in RELATIVES},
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


def test_pace_yardstick(benchmark):
    """Fixed work in plain Python, which shows how fast the machine is running."""

    def longest_collatz_chain():
        lengths = {1: 1}
        for start in range(2, 10_000):
            number, steps = start, 0
            while number not in lengths:
                number = 3 * number + 1 if number % 2 else number // 2
                steps += 1
            lengths[start] = lengths[number] + steps
        return max(lengths.values())

    assert benchmark(longest_collatz_chain) == 262
    benchmark.extra_info.update(pace="yardstick")


@pytest.mark.parametrize("name", SETS)
def test_pace_of_verdicts(benchmark, name):
    """Steps and moves are the same on every machine, so a small rise shows."""
    deals, variant, auto_home = SETS[name]
    positions = [yukon.deal(deal, variant=variant) for deal in deals]
    solve = partial(yukon.solve, auto_home=auto_home, node_limit=NODE_LIMIT)
    record(benchmark, name, benchmark.pedantic(lambda: list(map(solve, positions)), rounds=2))


def test_pace_of_lines(benchmark):
    """Solving, and reading each line, which polishes it."""
    positions = [yukon.deal(deal) for deal in samples.numbered(300)]
    lines = benchmark(lambda: [yukon.solve(position).moves for position in positions])
    assert sum(map(bool, lines)) > 250
    benchmark.extra_info.update(pace="yukon-lines")


def test_pace_of_shortest(benchmark):
    """Each line is proved optimal."""
    solve = partial(yukon.solve, shortest=True, node_limit=20 * NODE_LIMIT)
    results = benchmark.pedantic(lambda: list(map(solve, (1000009, 1000013, 1000015))), rounds=1)
    assert all(result.optimal for result in results)
    record(benchmark, "shortest", results)


def test_pace_of_dealing(benchmark):
    """Deals in bulk, with no steps to solve them."""
    deals = range(10**19, 10**19 + 20_000)
    options = {"variant": "russian", "node_limit": 0, "threads": 1, "progress": False}
    assert len(benchmark(yukon.arrays.verdicts, deals, **options)) == len(deals)
    benchmark.extra_info.update(pace="dealing")


def record(benchmark, name, results):
    for result in results:
        samples.check_line(result)
    benchmark.extra_info.update(
        pace=name,
        steps=sum(result.nodes for result in results),
        moves=sum(len(result.moves) for result in results),
        undecided=sum(result.verdict == "unknown" for result in results),
    )
