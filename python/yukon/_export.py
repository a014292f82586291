"""Writing any number of records as CSV or JSON Lines, in flat memory."""

import csv
import json
import os
import shutil
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from io import TextIOWrapper
from pathlib import Path
from typing import BinaryIO, TextIO

from yukon._errors import FileError, OptionError
from yukon._paths import cause_of

FORMATS = ("csv", "jsonl")
FilePath = str | os.PathLike[str]


def as_path(path: FilePath) -> Path:
    if not isinstance(path, str | os.PathLike) or "\0" in str(path) or path == "":
        raise FileError(f"expected the path of a file, not {path!r}")
    return Path(path)


def check_destination(path: FilePath, source: FilePath | None = None) -> None:
    """Refuse, before any long work, a file that plainly cannot or must not be written."""
    target = as_path(path)
    if os.path.isdir(target):
        raise FileError(f"cannot write {target}: it is a folder")
    if not os.path.isdir(target.parent):
        raise FileError(f"cannot write {target}: there is no folder {target.parent}")
    if os.path.exists(target) and not os.access(target, os.W_OK):
        raise FileError(f"cannot write {target}: the file is read-only")
    if source is not None and os.path.realpath(target) == os.path.realpath(as_path(source)):
        raise FileError(f"cannot write {target}: it is the file that the results come from")


def format_for(path: FilePath, format: str | None) -> str:
    """The format that was asked for, else the one that the file's name implies."""
    if format is None:
        format = "csv" if path == "-" else as_path(path).suffix.lower().removeprefix(".")
        if format not in FORMATS:
            raise OptionError(f"end the name {path} with .csv or .jsonl, or give a format")
    if format not in FORMATS:
        raise OptionError(f"format must be csv or jsonl, not {format!r}")
    return format


def write_records(
    records: Iterable[Mapping[str, object]], fields: Sequence[str], path: FilePath, format: str
) -> None:
    """Write to `path`, or to standard output for `-`. In CSV, spaces divide a list's items."""
    if path == "-":
        _write(records, fields, sys.stdout, format)
        return
    with replacing(path) as file, TextIOWrapper(file, encoding="utf-8", newline="") as text:
        _write(records, fields, text, format)


def _write(
    records: Iterable[Mapping[str, object]], fields: Sequence[str], file: TextIO, format: str
) -> None:
    if format == "jsonl":
        file.writelines(json.dumps(record) + "\n" for record in records)
        return
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(fields)
    for record in records:
        values = (record[field] for field in fields)
        writer.writerow(" ".join(each) if isinstance(each, list) else each for each in values)


@contextmanager
def replacing(path: FilePath) -> Iterator[BinaryIO]:
    """Give a file that takes the place of `path` once it is whole."""
    target = Path(os.path.realpath(as_path(path)))
    draft = target.parent / f".{os.urandom(8).hex()}.tmp"
    is_device = os.path.exists(path) and not os.path.isfile(path)
    try:
        with open(path if is_device else draft, "wb") as file:
            yield file
        if not is_device:
            with suppress(OSError):
                shutil.copymode(target, draft)
            draft.replace(target)
    except OSError as error:
        raise FileError(f"cannot write {path}: {cause_of(error)}") from error
    finally:
        with suppress(OSError):
            draft.unlink()
