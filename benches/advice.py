"""Measure the figures of docs/advice.md: how games end that follow every hint, with no undo."""

import argparse
from bisect import bisect
from collections.abc import Sequence
from itertools import pairwise
from statistics import fmean
from time import process_time
from typing import NamedTuple

import yukon
from yukon._base.interval import wilson_interval

from benches import samples
from benches.tables import duration, table

BAND_EDGES = (0.1, 0.3, 0.5, 0.7, 0.9)


class Played(NamedTuple):
    won: bool
    chances: list[float]
    seconds: list[float]
    """The CPU time of each hint."""


def follow_hints(position: yukon.Position, auto_home: str) -> Played:
    game = yukon.Game(position, auto_home=auto_home)
    chances: list[float] = []
    seconds: list[float] = []
    while True:
        view = game.position.view()
        started = process_time()
        advice = yukon.hint(view, auto_home=auto_home)
        if advice is None:
            return Played(game.position.is_won, chances, seconds)
        seconds.append(process_time() - started)
        chances.append(advice.win_chance)
        for move in advice.moves:
            game.play(move)


def share(outcomes: Sequence[bool]) -> list[str]:
    """The share that is true, and Wilson's 95% interval."""
    low, high = wilson_interval(sum(outcomes), len(outcomes))
    return [f"{fmean(outcomes):.1%}", f"{low:.1%} to {high:.1%}"]


def players(
    positions: list[yukon.Position], games: list[Played], auto_home: str
) -> dict[str, Sequence[bool]]:
    """Which of the deals each player wins."""
    verdicts = [yukon.solve(position, auto_home=auto_home).verdict for position in positions]
    return {
        "Greedy": yukon.evaluate("greedy", positions, auto_home=auto_home).won,
        "Hints": [game.won for game in games],
        "The solver, seeing every card": [verdict == "winnable" for verdict in verdicts],
    }


def strength(positions: list[yukon.Position], games: list[Played], auto_home: str) -> str:
    outcomes = players(positions, games, auto_home)
    rows = ([name, *share(won)] for name, won in outcomes.items())
    return table(["Player", "Won", "95% interval"], rows)


def speed(games: list[Played]) -> str:
    hints = sorted(seconds for game in games for seconds in game.seconds)
    figures = {
        "Mean game": sum(hints) / len(games),
        "Longest game": max(sum(game.seconds) for game in games),
        "Median hint": hints[len(hints) // 2],
        "99% of hints": hints[len(hints) * 99 // 100],
        "Longest hint": hints[-1],
    }
    return table(list(figures), [list(map(duration, figures.values()))])


def calibration(games: list[Played]) -> str:
    edges = [0, *BAND_EDGES, 1]
    names = [f"{low:.0%} to {high:.0%}" for low, high in pairwise(edges)]
    bands: dict[str, list[tuple[int, float]]] = {name: [] for name in ["0", *names, "1"]}
    for number, game in enumerate(games):
        for chance in game.chances:
            name = f"{chance:.0f}" if chance in (0, 1) else names[bisect(BAND_EDGES, chance)]
            bands[name].append((number, chance))
    bands["First hint"] = [(n, game.chances[0]) for n, game in enumerate(games) if game.chances]
    rows = (
        [
            name,
            f"{len(hints):,}",
            f"{len({number for number, _ in hints}):,}",
            f"{fmean(chance for _, chance in hints):.1%}",
            f"{fmean(games[number].won for number, _ in hints):.1%}",
        ]
        for name, hints in bands.items()
        if hints
    )
    return table(["Chance given", "Hints", "In games", "Mean chance", "Then won"], rows)


def family(numbers: Sequence[int], auto_home: str) -> str:
    """The games that the general network plays, a row each."""
    rows = []
    for variant in [*yukon.variants()[3:], "yukon+any-card", "russian+any-card"]:
        positions = [yukon.deal(number, variant=variant) for number in numbers]
        games = [follow_hints(position, auto_home) for position in positions]
        outcomes = players(positions, games, auto_home).values()
        rows.append([f"`{variant}`", *(f"{fmean(won):.0%}" for won in outcomes)])
    return table(["Game", "Greedy", "Hints", "Solver"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benches.advice", description=__doc__)
    parser.add_argument("--variant", default="yukon", help='a variant, or "family" for the rest')
    parser.add_argument("--auto-home", choices=("classic", "safe", "off"), default="classic")
    parser.add_argument("--deals", type=int, default=1000, metavar="N")
    arguments = parser.parse_args()
    if arguments.deals < 1:
        parser.error("--deals must be 1 or more")
    numbers = samples.twenty_digit(arguments.deals)
    if arguments.variant == "family":
        print(family(numbers, arguments.auto_home))
        return
    try:
        positions = [yukon.deal(number, variant=arguments.variant) for number in numbers]
    except yukon.YukonError as error:
        parser.error(str(error))
    games = [follow_hints(position, arguments.auto_home) for position in positions]
    tables = strength(positions, games, arguments.auto_home), speed(games), calibration(games)
    print(*tables, sep="\n\n")


if __name__ == "__main__":
    main()
