"""Lists of moves."""

import re

from yukon import _core
from yukon._base.errors import FileError, MoveError
from yukon.formats._json import is_json, read_json
from yukon.formats._text import tidied

_JSON_STRING = re.compile(r'"(?:[^"\\]|\\.)*"')


def read_moves(text: str) -> list[tuple[int, str]]:
    """Each move of a move file with its line number, in the form that `Position.play` takes.

    The text may be typed, or what `yukon solve` prints with or without `--json`. Whether the moves
    are legal is not checked.
    """
    if isinstance(text, str):
        text = tidied(text)
        if not text.strip():
            raise MoveError("there are no moves: the text is empty")
        if is_json(text):
            return _read_json_moves(text)
        from yukon.formats._sheet import only_record

        if "moves" in text and (record := only_record(text)):
            text = "\n" + record.get("moves", "")  # the row is the second line
    return _core.read_move_list(text)


def _read_json_moves(text: str) -> list[tuple[int, str]]:
    try:
        record = read_json(text)
    except FileError as error:
        raise MoveError(error) from None
    items = record.get("moves") if isinstance(record, dict) else record
    if not isinstance(items, list) or not all(isinstance(item, str) for item in items):
        raise MoveError('JSON must be a list of moves like ["7H>3"], or have one under "moves"')
    # The JSON parser keeps no line numbers, so the strings are found again in the text.
    key = re.search(r'"moves"\s*:', text)
    line, offset = 1, 0
    moves = []
    for item, found in zip(
        items, _JSON_STRING.finditer(text, key.end() if key else 0), strict=False
    ):
        line, offset = line + text.count("\n", offset, found.start()), found.start()
        try:
            moves.append((line, _read_one_move(item)))
        except MoveError as error:
            raise MoveError(f"line {line}: {error}") from None
    return moves


def _read_one_move(text: str) -> str:
    moves = _core.read_typed_moves(text)
    if len(moves) != 1:
        raise MoveError(f"expected one move in each item of the list, not {len(moves)}")
    return moves[0]
