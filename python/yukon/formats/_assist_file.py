"""What `assist` keeps below a board. docs/internals/stored-files.md describes it."""

import re
import zlib

from yukon._base.errors import FileError, YukonError
from yukon._core import Move, View
from yukon._game.followed import FollowedGame
from yukon.formats._stored import check_board_game, check_version

_VERSION = 1
_HEADING = re.compile(r"^[ \t]*\[yukon assist, version (\d{1,9})\]", re.MULTILINE)
_BODY = re.compile(
    r"\s*Auto-home: *(?P<auto_home>\w+)\s+Board-check: *(?P<check>\w+)\s+"
    r"\[start\](?P<start>[^\[]*)\[moves\](?P<moves>[^\[]*)\[end\]\s*"
)


def is_assist_file(text: str) -> bool:
    return bool(_HEADING.search(text))


def write_assist_file(board: str, game: FollowedGame) -> str:
    """The user's own text, `board`, with the game after it."""
    lines = [
        f"[yukon assist, version {_VERSION}]",
        f"Auto-home: {game.auto_home}",
        f"Board-check: {_check(board, game.start.variant)}",
        "[start]",
        game.start,
        "[moves]",
        *game.moves,
        "[end]",
    ]
    gap = "" if board.endswith("\n") else "\n"
    return board + gap + "".join(f"{line}\n" for line in lines)


def read_assist_file(text: str) -> tuple[str, FollowedGame]:
    """The user's own text, and the game."""
    heading = _HEADING.search(text)
    assert heading, "is_assist_file comes first"
    board = text[: heading.start()]
    line = board.count("\n") + 1
    check_version(heading[1], _VERSION, line)
    check_board_game(text[heading.end() :])
    try:
        return board, _read_game(board, _BODY.fullmatch(text, heading.end()))
    except YukonError as error:
        raise FileError(
            f"the game saved from line {line} on cannot be resumed: {error}. "
            f"To start afresh, delete line {line} and all below it"
        ) from None


def _read_game(board: str, body: re.Match[str] | None) -> FollowedGame:
    if body is None:
        raise FileError("it is damaged or cut short")
    start = View.parse("\n" * body.string.count("\n", 0, body.start("start")) + body["start"])
    if _check(board, start.variant) != body["check"]:
        raise FileError("the board above it has changed ('fix' corrects a card without that)")
    moves = [Move(word) for word in body["moves"].split()]
    return FollowedGame.replay(start, body["auto_home"].lower(), moves)


def _check(board: str, variant: str) -> str:
    """Changes with the cards of the board, but not with its comments or spelling."""
    return f"{zlib.crc32(str(View.parse(board, variant=variant)).encode()):08x}"
