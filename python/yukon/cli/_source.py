"""The DEAL argument: a deal number, a file, or `-` for standard input."""

from __future__ import annotations

import os
import re
from typing import TYPE_CHECKING

import yukon
from yukon import _core
from yukon.formats._load import read_file
from yukon.formats._source import Source
from yukon.formats._text import decode, naming, read_bytes

if TYPE_CHECKING:
    from yukon import View

__all__ = ["Source", "read_source", "read_view"]

# What is meant as a deal number, whether or not it is a good one.
_NUMBER = re.compile(r"\s*#?(ms|kpat:)?[-+#_.,\s]*\d[-+#_.,\s\d]*L?\s*|kpat:.*", re.IGNORECASE)


def read_source(argument: str, variant: str | None) -> Source:
    """The position that DEAL stands for, with every card known."""
    if not _is_number(argument):
        return read_file(argument, variant)
    position = yukon.deal(argument, variant=variant or "yukon")
    return Source(position, deal=_core.deal_name(argument))


def read_view(argument: str, variant: str | None) -> tuple[View, str | None]:
    """What the player of DEAL has seen, and a saved game's auto-home setting."""
    if _is_number(argument):
        return read_source(argument, variant).position.view(), None
    with naming(argument):
        return yukon.View.parse(decode(read_bytes(argument)), variant=variant), None


def _is_number(argument: str) -> bool:
    """A good deal number is never a file; a bad one is, where that file exists."""
    try:
        _core.deal_name(argument)
    except yukon.DealError:
        return bool(_NUMBER.fullmatch(argument)) and not os.path.exists(argument)
    return True
