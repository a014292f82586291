"""The library's file: gzipped JSON, with a shelf of deals for each variant."""

import gzip
import json
import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from yukon import _core
from yukon._analysis.grade import Difficulty
from yukon._base.errors import FileError
from yukon._base.paths import FilePath, cause_of, check_version, name_of, naming
from yukon._base.ranges import read_range, write_range
from yukon._base.writing import Stored, as_path, replacing

SHIPPED = Path(__file__).with_name("deals.json.gz")
_FORMAT = "yukon-library"
_FORMAT_VERSION = 1
_MOST_BYTES = 256_000_000  # once unpacked: about ten million deals


@dataclass(frozen=True, kw_only=True, slots=True)
class Entry:
    """A winnable deal."""

    __module__ = "yukon.library"

    deal: str
    variant: str
    difficulty: Difficulty
    """Its grade from `yukon.grade`."""
    win_rate: float
    """The share of games won by a quick player who cannot see face-down cards."""

    @property
    def position(self) -> _core.Position:
        """The cards as dealt."""
        return _core.deal(self.deal, variant=self.variant)


class Shelf(NamedTuple):
    """One variant's deals, in order, and the range that they come from."""

    variant: str
    searched: range
    entries: list[Entry]


def write(shelves: Iterable[Shelf], path: FilePath) -> None:
    variants = {
        shelf.variant: {
            "range": write_range(shelf.searched),
            "deals": [[entry.deal, entry.difficulty, entry.win_rate] for entry in shelf.entries],
        }
        for shelf in shelves
    }
    content = {"format": _FORMAT, "version": _FORMAT_VERSION, "variants": variants}
    text = json.dumps(content, separators=(",", ":"))
    with replacing(path, Stored.LIBRARY) as file:
        file.write(gzip.compress(text.encode(), mtime=0))


def read(path: FilePath | None) -> dict[str, Shelf]:
    """The shelves of a library file by variant. `None` stands for the shipped library."""
    return _read_shipped() if path is None else _read(as_path(path))


@cache
def _read_shipped() -> dict[str, Shelf]:
    return _read(SHIPPED)


def _read(path: Path) -> dict[str, Shelf]:
    try:
        with gzip.open(path) as file:
            content = json.loads(file.read(_MOST_BYTES))
    except (gzip.BadGzipFile, EOFError, zlib.error, ValueError, RecursionError) as error:
        raise FileError(f"{name_of(path)} is not a library file, or it is damaged") from error
    except OSError as error:
        raise FileError(f"cannot read {name_of(path)}: {cause_of(error)}") from error
    if not isinstance(content, dict) or content.get("format") != _FORMAT:
        raise FileError(f"{name_of(path)} is not a library file")
    with naming(path):
        check_version(content.get("version"), _FORMAT_VERSION)
    try:
        return {variant: _shelf(variant, shelf) for variant, shelf in content["variants"].items()}
    except (LookupError, TypeError, AttributeError, ValueError) as error:
        raise FileError(f"{name_of(path)} is damaged: {error}") from error


def _shelf(variant: str, stored: dict[str, Any]) -> Shelf:
    entries = []
    for deal, grade, win_rate in stored["deals"]:
        if not (deal.isascii() and deal.isdecimal() and 0 <= win_rate <= 1):
            raise ValueError(f"{[deal, grade, win_rate]} is not a graded deal")
        difficulty = Difficulty(grade)
        entries.append(Entry(deal=deal, variant=variant, difficulty=difficulty, win_rate=win_rate))
    return Shelf(variant, read_range(stored["range"]), entries)
