"""Telling the kinds of file apart, by content and never by name."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from yukon._base.choices import variant_name
from yukon._base.errors import FileError, OptionError
from yukon._base.paths import FilePath, naming
from yukon._core import Position, View
from yukon._game import Game
from yukon._game.source import LIKE_A_NUMBER, Source, dealt
from yukon.formats._json import is_json, read_json, read_json_board, read_record, setting_of
from yukon.formats._text import decode, read_bytes

if TYPE_CHECKING:
    from yukon._game.followed import FollowedGame

# Protocol 2 and later start with their number, and protocol 1 with the first string.
_PICKLE = re.compile(rb"\x80[\x02-\x05]|[UX].\0{0,3}PySol", re.DOTALL)
_XML = re.compile(r"\s*<(\?xml|!|kpat-game|dealer|html|svg)", re.IGNORECASE)


def load(path: FilePath, *, variant: str | None = None) -> Position:
    """The position in a file: a board, or a saved game of ours, PySolFC's or KPat's.

    The string "-" is standard input. `variant` is for a board without a `Variant:` line; a file
    that names another variant is refused.
    """
    return read_file(path, variant).position


def read_file(path: FilePath, variant: str | None) -> Source:
    with naming(path):
        return to_source(read_bytes(path), variant)


def read_file_view(path: FilePath, variant: str | None) -> tuple[View, str | None]:
    with naming(path):
        return to_view(read_bytes(path), variant)


def read_file_game(path: FilePath) -> Game:
    with naming(path):
        found = recognise(read_bytes(path), None)
        if isinstance(found, str):
            raise FileError("not a saved game: yukon.load reads a board")
        source = _whole(found)
        if source.game is None:
            raise FileError(f"there is no history of moves: {source.no_history}")
        return source.game


def read_file_board(path: FilePath, variant: str | None) -> Source | View:
    """All that the file tells of the cards: a view, where some are unknown."""
    with naming(path):
        data = read_bytes(path)
        found = recognise(data, variant)
        if isinstance(found, Source):
            return found
        view = View.parse(found, variant=variant) if isinstance(found, str) else found.view
        return view if view.unseen else to_source(data, variant)


def to_source(data: bytes, variant: str | None) -> Source:
    found = recognise(data, variant)
    if isinstance(found, str):
        position = Position.parse(found, variant=variant)
        return Source(position, no_history="a board holds only the cards as they lie")
    return _whole(found)


def _whole(found: Source | FollowedGame) -> Source:
    if isinstance(found, Source):
        return found
    if not found.is_fully_known:
        raise FileError(
            f"{len(found.view.unseen)} cards are still unknown (XX), but every card must be "
            "known; 'yukon hint' and 'yukon assist' give advice from the visible cards alone"
        )
    game = found.to_game()
    return Source(game.position, auto_home=game.auto_home, game=game)


def to_view(data: bytes, variant: str | None) -> tuple[View, str | None]:
    """What the player has seen, and the file's own auto-home setting."""
    found = recognise(data, variant)
    if isinstance(found, str):
        view = View.parse(found, variant=variant)
        # A board that names every face-down card comes from a program, not from a memory.
        return view if view.unseen else view.sample().view(), _setting_in(decode(data))
    if isinstance(found, Source):
        return found.game.view() if found.game else found.position.view(), found.auto_home
    return found.view, found.auto_home


def _setting_in(text: str) -> str | None:
    """That of a record with unknown cards, as `hint` and `assist` print."""
    from yukon.formats._sheet import only_record

    record = read_json(text) if is_json(text) else only_record(text)
    return setting_of(record) if isinstance(record, dict) else None


def recognise(data: bytes, variant: str | None) -> Source | FollowedGame | str:
    """A whole game, a game that `assist` follows, or else the text of a board."""
    found = _read(data, variant)
    if not isinstance(found, str) and variant is not None:
        own = found.position.variant if isinstance(found, Source) else found.view.variant
        if own != variant_name(variant):
            raise OptionError(f"the saved game's variant is {own}, but {variant} was asked for")
    return found


def _read(data: bytes, variant: str | None) -> Source | FollowedGame | str:
    # The readers are imported here, so that a file waits only for those that it needs.
    if _PICKLE.match(data):
        from yukon.formats._pysol import read_pysol

        return read_pysol(data)
    text = decode(data)
    if _XML.match(text):
        from yukon.formats._kpat import read_kpat

        return read_kpat(text)
    if is_json(text):
        found = read_json_board(text, variant)
        return found if isinstance(found, Source) else str(found)
    from yukon.formats._assist_file import is_assist_file, read_assist_file
    from yukon.formats._proof import is_proof
    from yukon.formats._saved_game import is_saved_game, read_game
    from yukon.formats._sheet import only_record

    if is_saved_game(text):
        game = read_game(text)
        return Source(game.position, game.deal, game.auto_home, game)
    if is_proof(text):
        raise FileError("this is a proof of loss: check it with 'yukon verify DEAL FILE'")
    if is_assist_file(text):
        return read_assist_file(text)[1]
    if record := only_record(text):
        found = read_record(record, variant)
        return found if isinstance(found, Source) else str(found)
    # A number alone, as from `echo 13 | yukon solve -`.
    return dealt(text, variant) if LIKE_A_NUMBER.fullmatch(text.strip()) else text
