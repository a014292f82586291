"""A survey's SQLite file: its format, and reading it."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from urllib.parse import quote

from yukon._base.errors import FileError
from yukon._base.paths import FilePath, name_of, naming
from yukon._base.ranges import check_range
from yukon._base.writing import as_path
from yukon.formats._stored import check_game, check_version

APPLICATION_ID = int.from_bytes(b"YUKs")
FORMAT_VERSION = 1

# A deal number is text, as it can pass 64 bits. With its length first, the key sorts by value.
SCHEMA = f"""
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT_VERSION};
CREATE TABLE settings (variant TEXT NOT NULL, auto_home TEXT NOT NULL);
CREATE TABLE budgets (
    id INTEGER PRIMARY KEY,
    time_limit REAL,
    node_limit INTEGER,
    memory_limit INTEGER,
    yukon_version TEXT NOT NULL
);
CREATE TABLE results (
    digits INTEGER NOT NULL,
    deal TEXT NOT NULL,
    verdict TEXT NOT NULL,
    nodes INTEGER NOT NULL,
    seconds REAL NOT NULL,
    length INTEGER,
    stopped_by TEXT,
    budget INTEGER NOT NULL REFERENCES budgets,
    PRIMARY KEY (digits, deal)
) WITHOUT ROWID;
CREATE INDEX undecided ON results (digits, deal, budget) WHERE verdict = 'unknown'
"""

# Only a file that has been run with `check` has this table. A reader that lacks it can ignore it.
CHECKS = """
CREATE TABLE IF NOT EXISTS checks (
    digits INTEGER NOT NULL,
    deal TEXT NOT NULL,
    traps INTEGER NOT NULL,
    PRIMARY KEY (digits, deal)
) WITHOUT ROWID
"""
IS_CHECKED = (
    "EXISTS (SELECT 1 FROM checks c WHERE c.digits = results.digits AND c.deal = results.deal)"
)

IN_RANGE = "(digits, deal) BETWEEN (?, ?) AND (?, ?)"
EVERY_DEAL = range(1, 10**38)


def bounds(deals: range | None) -> tuple[int, str, int, str]:
    """The parameters of `IN_RANGE`. `None` stands for every deal."""
    if deals is None:
        deals = EVERY_DEAL
    check_range(deals)
    first, last = str(deals[0]), str(deals[-1])
    return len(first), first, len(last), last


class SurveyFile:
    """An open survey file."""

    def __init__(self, path: Path, database: sqlite3.Connection) -> None:
        self.path = path
        self.database = database

    def is_blank(self) -> bool:
        """Whether nothing has been stored yet. Refuses a file that is not ours to read."""
        application = self.value("PRAGMA application_id")
        if application == 0 and not self.value("SELECT count(*) FROM sqlite_master"):
            return True
        if application != APPLICATION_ID:
            raise FileError(f"{name_of(self.path)} is not a survey file: it is some other database")
        with naming(self.path):
            check_version(self.value("PRAGMA user_version"), FORMAT_VERSION)
        variant, _ = self.rules()
        with naming(self.path):
            check_game(variant)
        return False

    def value(self, query: str, *parameters: object) -> int:
        value: int = self.database.execute(query, parameters).fetchone()[0]
        return value

    def has_checks(self) -> bool:
        return bool(self.value("SELECT count(*) FROM sqlite_master WHERE name = 'checks'"))

    def rules(self) -> tuple[str, str]:
        """The variant and the auto-home setting."""
        found = self.database.execute("SELECT variant, auto_home FROM settings").fetchone()
        if found is None:
            raise FileError(f"{name_of(self.path)} is damaged: its settings are missing")
        return found[0], found[1]


def uri_of(path: str) -> str:
    """With no slashes. `Path.as_uri` names a network path's server in a way that SQLite refuses."""
    return "file:" + quote(os.fsencode(path), safe="")


@contextmanager
def connected(path: Path, *, create: bool) -> Iterator[SurveyFile]:
    """Open `path`, and put any failure of SQLite into plain words."""
    if os.path.exists(path) and not os.path.isfile(path):
        raise FileError(f"{name_of(path)} is not a survey file: it is a folder or a device")
    if not create and not os.path.exists(path):
        raise FileError(f"there is no survey file {name_of(path)}")
    # Even a reader opens for writing, which lets SQLite recover the file after a kill.
    address = f"{uri_of(os.path.realpath(path))}?mode={'rwc' if create else 'rw'}"
    try:
        with closing(sqlite3.connect(address, uri=True, isolation_level=None)) as database:
            yield SurveyFile(path, database)
    except sqlite3.Error as error:
        raise explained(error, path) from error


@contextmanager
def reading(path: FilePath) -> Iterator[SurveyFile]:
    """Open a survey as it stands now. It may still be running."""
    with connected(as_path(path), create=False) as file:
        file.database.execute("BEGIN")
        if file.is_blank():
            raise FileError(f"{name_of(path)} is empty: it holds no survey")
        yield file


def explained(error: sqlite3.Error, path: Path) -> FileError:
    code = getattr(error, "sqlite_errorname", "")
    if code == "SQLITE_NOTADB":
        return FileError(f"{name_of(path)} is not a survey file")
    if code.startswith("SQLITE_BUSY"):
        return FileError(
            f"{name_of(path)} is in use: another program, such as a database browser, is in the "
            "middle of reading or writing it. Close it there, and try again"
        )
    if code.startswith("SQLITE_CORRUPT"):
        return FileError(f"{name_of(path)} is damaged: {error}")
    if code.startswith(("SQLITE_FULL", "SQLITE_IOERR")):
        advice = "If the disk is full, make room; the same command then carries on."
        return FileError(f"cannot write {name_of(path)}: {error}. {advice}")
    return FileError(f"cannot use {name_of(path)}: {error}")
