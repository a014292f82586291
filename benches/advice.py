"""How games end that follow every hint with no undo, and how true the hints' chances are."""

import argparse
import sys
from bisect import bisect
from collections.abc import Sequence
from concurrent.futures import Executor, ProcessPoolExecutor
from itertools import pairwise, repeat
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import yukon
from yukon._base.interval import wilson_interval

from benches import samples
from benches.compare.timing import Played, follow_hints
from benches.tables import duration, table, write_block

DOCS = Path(__file__).resolve().parents[1] / "docs"
PAGES = DOCS / "advice.md", DOCS / "internals" / "player.md"
AUTO_HOME = "classic"
# The games with a network of their own, and how many deals of each are played.
DEALS = {"yukon": 4000, "russian": 20_000, "scorpion": 5000}
FAMILY = [*yukon.variants()[3:], "yukon+any-card", "russian+any-card"]
FAMILY_DEALS = 100
BAND_EDGES = (0.1, 0.3, 0.5, 0.7, 0.9)
BANDS = ["0", *(f"{low:.0%} to {high:.0%}" for low, high in pairwise([0, *BAND_EDGES, 1])), "1"]


class Sample(NamedTuple):
    variant: str
    games: list[Played]
    won: dict[str, Sequence[bool]]
    """Which of the deals each player wins."""


def play(pool: Executor, variant: str, count: int) -> Sample:
    deals = samples.twenty_digit(count)
    games = list(pool.map(follow_hints, deals, repeat(variant), repeat(AUTO_HOME), chunksize=5))
    positions = [yukon.deal(deal, variant=variant) for deal in deals]
    solved = yukon.solve_many(positions, auto_home=AUTO_HOME)
    won: dict[str, Sequence[bool]] = {
        "Hints": [game.won for game in games],
        "The greedy player": yukon.evaluate("greedy", positions, auto_home=AUTO_HOME).won,
        "The solver": [result.verdict == "winnable" for result in solved],
    }
    return Sample(variant, games, won)


def _share(won: Sequence[bool]) -> str:
    low, high = wilson_interval(sum(won), len(won))
    return f"{fmean(won):.1%} ({100 * low:.1f} to {high:.1%})"


def _strength(sample: Sample) -> dict[str, str]:
    hints = sorted(seconds for game in sample.games for seconds in game.seconds)
    return {
        "Deals": f"{len(sample.games):,}",
        **{player: _share(won) for player, won in sample.won.items()},
        "Hints of a game, mean": duration(sum(hints) / len(sample.games)),
        "Longest hint": duration(hints[-1]),
    }


def _calibration(sample: Sample) -> dict[str, str]:
    """For each band: the mean chance, the share of those hints then won, and how many games."""
    bands: dict[str, list[tuple[int, float, bool]]] = {band: [] for band in BANDS}
    for number, game in enumerate(sample.games):
        for chance in game.chances:
            band = f"{chance:.0f}" if chance in (0, 1) else BANDS[1 + bisect(BAND_EDGES, chance)]
            bands[band].append((number, chance, game.won))
    cells = dict.fromkeys(BANDS, "")
    for band, hints in bands.items():
        if hints:
            numbers, chances, won = zip(*hints, strict=True)
            cells[band] = f"{fmean(chances):.1%}, {fmean(won):.1%} ({len(set(numbers)):,})"
    return cells


def _side_by_side(corner: str, columns: dict[str, dict[str, str]]) -> str:
    names = next(iter(columns.values()))
    rows = ([name, *(column[name] for column in columns.values())] for name in names)
    return table([corner, *map(str.capitalize, columns)], rows)


def figures(played: Sequence[Sample]) -> dict[str, str]:
    strength = {sample.variant: _strength(sample) for sample in played}
    calibration = {sample.variant: _calibration(sample) for sample in played}
    return {
        "hints": _side_by_side("", strength),
        "calibration": _side_by_side("Chance given", calibration),
    }


def family(played: Sequence[Sample]) -> str:
    rows = (
        [
            f"`{sample.variant}`",
            *(f"{fmean(won):.0%}" for won in sample.won.values()),
            f"{fmean(game.chances[0] if game.chances else game.won for game in sample.games):.0%}",
        ]
        for sample in played
    )
    return table(["Game", *played[0].won, "First hint's chance"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benches.advice", description=__doc__)
    parser.add_argument("variants", nargs="*", metavar="VARIANT", help="default: all")
    parser.add_argument("--deals", type=int, metavar="N", help="for each variant")
    parser.add_argument("--write", action="store_true", help="put the figures in the docs")
    arguments = parser.parse_args()
    if arguments.deals is not None and arguments.deals < 1:
        parser.error("--deals must be 1 or more")
    if arguments.write and arguments.variants:
        parser.error("--write is for all variants together")
    try:
        for variant in arguments.variants:
            yukon.rules(variant)
    except yukon.YukonError as error:
        parser.error(str(error))
    played = []
    with ProcessPoolExecutor() as pool:
        for variant in arguments.variants or [*DEALS, *FAMILY]:
            played.append(play(pool, variant, arguments.deals or DEALS.get(variant, FAMILY_DEALS)))
            print(variant, _share(played[-1].won["Hints"]), file=sys.stderr)
    if arguments.variants:
        blocks = figures(played)
    else:
        blocks = figures(played[: len(DEALS)]) | {"family hints": family(played[len(DEALS) :])}
    print(*blocks.values(), sep="\n\n")
    if arguments.write:
        for name, text in blocks.items():
            write_block(name, text, PAGES)


if __name__ == "__main__":
    main()
