"""What reading and writing files share. Every command loads this, so it imports nothing slow."""

import os

FilePath = str | os.PathLike[str]


def cause_of(error: Exception) -> str:
    """The reason for a failed file operation, without its number and path."""
    reason = getattr(error, "strerror", None) or str(error)
    return reason[:1].lower() + reason[1:]
