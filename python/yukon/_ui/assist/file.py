"""The file in which a followed game is kept."""

import os

from yukon._base.errors import FileError, OptionError
from yukon._base.paths import name_of, naming
from yukon._base.writing import Stored, write_atomically
from yukon._core import Position, View
from yukon._game.followed import FollowedGame
from yukon.formats._assist_file import is_assist_file, read_assist_file, write_assist_file
from yukon.formats._json import is_json
from yukon.formats._load import recognise, to_view
from yukon.formats._sheet import only_record
from yukon.formats._text import decode, read_bytes


class AssistFile:
    """A board as its owner wrote it, and below that the game that `assist` has followed."""

    def __init__(self, path: str, data: bytes | None, board: str, game: FollowedGame) -> None:
        self.path = path
        self.game = game
        """The game as last read or saved."""
        self.board = board
        self._data = data

    def save(self, game: FollowedGame) -> None:
        """Refuses to write over anything but what was last read or saved."""
        if os.path.exists(self.path) and read_bytes(self.path) != self._data:
            raise FileError(f"{name_of(self.path)} has been changed by another program")
        text = write_assist_file(self.board, game)
        write_atomically(self.path, text, Stored.ASSIST)
        self._data, self.game = text.encode(), game


def open_file(path: str, variant: str | None, auto_home: str | None) -> AssistFile:
    """A board is followed in its own file, and anything else in a new file beside it."""
    with naming(path):
        if path == "-" or (os.path.exists(path) and not os.path.isfile(path)):
            raise FileError("assist needs an ordinary file, in which it saves the game")
        data = read_bytes(path)
        found = recognise(data, variant)
        if isinstance(found, FollowedGame):
            return _resume(path, data, auto_home)
        if isinstance(found, str):
            start = View.parse(found, variant=variant)
            if not (is_json(text := decode(data)) or only_record(text)):
                return AssistFile(path, data, text, FollowedGame.replay(start, auto_home or "off"))
            board: Position | View = start
            own_setting = to_view(data, variant)[1]
        else:
            board, own_setting = found.position, found.auto_home
    return open_beside(path, board, auto_home, own_setting)


def open_beside(
    name: str, cards: Position | View, auto_home: str | None, own_setting: str | None = None
) -> AssistFile:
    """The file NAME.assist, for a source that must not be written to."""
    path, board = f"{name}.assist", f"{cards}\n"
    if not os.path.lexists(path):
        setting = auto_home or own_setting or "off"
        return AssistFile(path, None, board, FollowedGame.replay(View.parse(board), setting))
    with naming(path):
        data = read_bytes(path)
        if not is_assist_file(text := decode(data)) or read_assist_file(text)[0] != board:
            raise FileError("this file holds another game: move it away, or assist with it instead")
        return _resume(path, data, auto_home)


def _resume(path: str, data: bytes, auto_home: str | None) -> AssistFile:
    board, game = read_assist_file(decode(data))
    if auto_home not in (None, game.auto_home):
        if game.moves:
            raise OptionError(f"its moves were made with auto-home {game.auto_home}, which stays")
        game = FollowedGame.replay(game.start, auto_home or game.auto_home)
    return AssistFile(path, data, board, game)
