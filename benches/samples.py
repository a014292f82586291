"""The deals that are measured."""

import random
from pathlib import Path

import yukon

HARD_FILES = sorted((Path(__file__).parent / "deals").glob("hard-*.txt"))


def numbered(count: int) -> tuple[int, ...]:
    return tuple(range(1, count + 1))


def twenty_digit(count: int) -> tuple[int, ...]:
    """Seeded random numbers, such as PySolFC draws for a new game. Never tune on these."""
    chooser = random.Random("held out")
    return tuple(chooser.randrange(10**19, 10**20) for _ in range(count))


def kpat(count: int) -> tuple[str, ...]:
    return tuple(f"kpat:{number}" for number in numbered(count))


def hard(file: Path) -> tuple[tuple[str, ...], str, str]:
    """The deals of a hard set, with the variant and the auto-home setting that its name gives."""
    words = set(file.stem.split("-"))
    [variant] = words & {"russian", "scorpion"} or {"yukon"}
    [auto_home] = words & {"classic", "safe"} or {"off"}
    lines = (line.partition("#")[0].strip() for line in file.read_text("utf-8").splitlines())
    return tuple(filter(None, lines)), variant, auto_home


def check_line(result: yukon.SolveResult) -> None:
    """A win counts only if its line replays."""
    position = result.position
    for move in result.moves:
        position = position.play(move)
    assert position.is_won == (result.verdict == "winnable")
