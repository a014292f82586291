"""Writing a file so that no failure leaves half of it."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from yukon._base.errors import FileError
from yukon._base.paths import FilePath, cause_of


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


def write_atomically(path: FilePath, text: str) -> None:
    """Replace the file at `path` with `text`, as UTF-8."""
    with replacing(path) as file:
        file.write(text.encode())


@contextmanager
def replacing(path: FilePath) -> Iterator[BinaryIO]:
    """Give a file that takes the place of `path` once it is whole. On any failure the old stays."""
    target = as_path(path)
    try:
        if os.path.exists(target) and not os.path.isfile(target):
            # A device or a pipe must be written to, not replaced.
            with target.open("wb") as file:
                yield file
        else:
            with _draft_of(Path(os.path.realpath(target))) as file:
                yield file
    except OSError as error:
        raise FileError(f"cannot write {target}: {cause_of(error)}") from error


@contextmanager
def _draft_of(target: Path) -> Iterator[BinaryIO]:
    if target.exists() and not os.access(target, os.W_OK):
        raise PermissionError("the file is read-only")
    draft = target.with_name(f".{os.urandom(8).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        with suppress(OSError):
            draft.unlink()
