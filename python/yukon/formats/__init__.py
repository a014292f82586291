"""Reading files: boards, lists of moves, and saved games of ours, PySolFC's and KPat's."""

from yukon.formats._load import load
from yukon.formats._moves import read_moves
from yukon.formats._text import read_text

__all__ = ["load", "read_moves", "read_text"]
