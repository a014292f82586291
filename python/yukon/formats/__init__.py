"""Reading files: boards, lists of moves, and saved games of ours, PySolFC's and KPat's."""

from typing import TYPE_CHECKING

from yukon._base.lazy import on_first_use

if TYPE_CHECKING:
    from yukon.formats._load import load
    from yukon.formats._moves import read_moves
    from yukon.formats._text import read_text
else:
    _HOMES = {
        "load": "yukon.formats._load",
        "read_moves": "yukon.formats._moves",
        "read_text": "yukon.formats._text",
    }
    __getattr__, __dir__ = on_first_use(__name__, _HOMES)

__all__ = ["load", "read_moves", "read_text"]
