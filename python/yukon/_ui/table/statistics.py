"""Games played, wins and streaks.

The file has one line for each game, so that no undo, resume or second window counts one twice.
"""

import os
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path
from typing import Literal, NamedTuple
from urllib.parse import quote

from filelock import Timeout

from yukon._base.choices import VARIANTS
from yukon._base.errors import FileError
from yukon._base.paths import cause_of, check_version, name_of, naming
from yukon._base.words import title_of
from yukon._base.writing import Stored, write_atomically
from yukon._ui.table.store import data_folder, lock_for, writing_to
from yukon.formats._text import decode

Standing = Literal["playing", "won", "lost"]

_TITLE = "Yukon statistics, version"
_VERSION = 1
_LOCK_SECONDS = 2


class _Entry(NamedTuple):
    variant: str
    standing: str


class Tally(NamedTuple):
    played: int
    won: int
    streak: int
    """Wins in a row up to now. A game in progress does not end a streak."""
    best_streak: int


def tally(variant: str) -> Tally:
    standings = [entry.standing for entry in _read().values() if entry.variant == variant]
    decided = [standing for standing in standings if standing != "playing"]
    streaks = [len(list(run)) if standing == "won" else 0 for standing, run in groupby(decided)]
    streaks = streaks or [0]
    return Tally(len(standings), standings.count("won"), streaks[-1], max(streaks))


def report(variants: Sequence[str] = VARIANTS) -> str:
    """A line for each variant, or why the figures cannot be read."""
    try:
        tallies = {variant: tally(variant) for variant in variants}
    except FileError as error:
        return f"The statistics cannot be read: {error}"
    return "\n".join(
        f"{title_of(variant)}: played {played}, won {won}"
        + (f" ({won / played:.0%})" if played else "")
        + f", streak {streak}, best streak {best}"
        for variant, (played, won, streak, best) in tallies.items()
    )


def record(game_name: str, variant: str, standing: Standing) -> None:
    """Notes how a game stands. A win stays a win, and an unreadable file stays as it is."""
    name = quote(os.fsencode(game_name))
    with writing_to(data_folder()):
        try:
            with lock_for("statistics").acquire(timeout=_LOCK_SECONDS):
                entries = _read()
                known = entries.pop(name, None)
                if known and (known.standing in ("won", standing) or standing == "playing"):
                    return
                entries[name] = _Entry(variant, standing)
                _write(entries)
        except Timeout as error:
            raise FileError(f"another window is holding {name_of(_path())}") from error


def _path() -> Path:
    return data_folder() / "statistics.txt"


def _write(entries: dict[str, _Entry]) -> None:
    lines = [f"{name} {variant} {standing}\n" for name, (variant, standing) in entries.items()]
    write_atomically(_path(), "".join([f"{_TITLE} {_VERSION}\n", *lines]), Stored.STATISTICS)


def _read() -> dict[str, _Entry]:
    """Each game by name, in the order in which they came to stand as they do."""
    with naming(_path()):
        try:
            title, *lines = decode(_path().read_bytes()).splitlines() or [""]
        except (FileNotFoundError, NotADirectoryError):
            return {}
        except OSError as error:
            raise FileError(cause_of(error)) from error
        if not title.startswith(_TITLE):
            raise FileError("line 1 is damaged; mend it, or move the file away")
        check_version(title.removeprefix(_TITLE).strip(), _VERSION)
        entries = {}
        for number, line in enumerate(lines, start=2):
            match line.split():
                case [name, variant, "playing" | "won" | "lost" as standing] if variant in VARIANTS:
                    entries[name] = _Entry(variant, standing)
                case [_, *_]:
                    raise FileError(f"line {number} is damaged; mend it, or move the file away")
        return entries
