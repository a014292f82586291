"""Writing a file so that no failure leaves half of it."""

import os
import shutil
from contextlib import suppress
from pathlib import Path

from yukon._errors import FileError


def write_atomically(path: str | os.PathLike[str], text: str) -> None:
    """Replace the file at `path` with `text`, as UTF-8. On any failure the old file remains."""
    try:
        if os.path.exists(path) and not os.path.isfile(path):
            # A device or a pipe must be written to, not replaced.
            Path(path).write_bytes(text.encode())
        else:
            _replace(Path(os.path.realpath(path)), text.encode())
    except (OSError, ValueError) as error:
        raise FileError(f"cannot write {os.fspath(path)}: {cause_of(error)}") from error


def cause_of(error: Exception) -> str:
    """The reason for a failed file operation, without its number and path."""
    reason = getattr(error, "strerror", None) or str(error)
    return reason[:1].lower() + reason[1:]


def _replace(target: Path, content: bytes) -> None:
    if target.exists() and not os.access(target, os.W_OK):
        raise PermissionError("the file is read-only")
    draft = target.with_name(f".{os.urandom(8).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        with suppress(OSError):
            draft.unlink()
