"""The DEAL argument: a deal number, a file, or `-` for standard input."""

from typing import NamedTuple

import yukon
from yukon import _core


class Source(NamedTuple):
    """What a DEAL argument brought."""

    position: yukon.Position
    deal: str | None = None
    """The deal number, where it is known."""
    auto_home: str | None = None
    """A saved game's own setting."""


def read_source(argument: str, variant: str | None) -> Source:
    position = yukon.deal(argument, variant=variant or "yukon")
    return Source(position, deal=_core.deal_name(argument))
