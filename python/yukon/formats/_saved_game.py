"""The text of a saved game. docs/internals/stored-files.md describes it."""

from collections.abc import Iterator
from contextlib import contextmanager
from weakref import WeakKeyDictionary

from yukon._base.errors import FileError, YukonError
from yukon._base.paths import FilePath, check_board_game, check_version, naming
from yukon._base.writing import Stored, write_atomically
from yukon._core import Card, Move, Position, deal_name
from yukon._game import Game
from yukon.formats._text import decode, read_bytes

_TITLE = "Yukon saved game, version"
_VERSION = 1
_FIELDS = ("Deal", "Auto-home", "Seconds", "Seen")
_SECTIONS = ("[board]", "[moves]", "[undone]", "[end]")
_NONE = "-"

_Line = tuple[int, str]

# A game has no clock. The time that its file gave is kept here, to be written back with it.
_SECONDS_READ: WeakKeyDictionary[Game, int] = WeakKeyDictionary()


def seconds_read(game: Game) -> int:
    """The time at the table that the file of `game` recorded, if it came from one."""
    return _SECONDS_READ.get(game, 0)


def save_game(game: Game, path: FilePath, seconds: float | None = None) -> None:
    write_atomically(path, write_game(game, seconds), Stored.GAME)


def write_game(game: Game, seconds: float | None = None) -> str:
    seconds = seconds_read(game) if seconds is None else int(seconds)
    seen = " ".join(map(str, sorted(game._seen)))
    values = (game.deal or _NONE, game.auto_home, seconds, seen or _NONE)
    lines: list[object] = [f"{_TITLE} {_VERSION}"]
    lines += [f"{name}: {value}" for name, value in zip(_FIELDS, values, strict=True)]
    for heading, body in zip(_SECTIONS, ([game.start], game.moves, game.undone, []), strict=True):
        lines += [heading, *body]
    return "".join(f"{line}\n" for line in lines)


def is_saved_game(text: str) -> bool:
    """Whether `text` claims to be a saved game of ours, of any version."""
    return text.lstrip().startswith(_TITLE)


def read_game(text: str) -> Game:
    """The game in `text`, with every move checked. Raises `FileError` with the line at fault."""
    if not is_saved_game(text):
        raise FileError(f"not a saved game: it does not begin with '{_TITLE}'")
    numbered = enumerate(map(str.strip, text.splitlines()), start=1)
    title, *lines = [(number, line) for number, line in numbered if line and line[0] != "#"]
    check_version(title[1].removeprefix(_TITLE).strip(), _VERSION, line=title[0])
    check_board_game(text)
    header, board, moves, undone = _split_sections(lines)
    game = _opening(header, board)
    for number, move in moves + undone:
        try:
            game.play(Move(move))
        except YukonError as error:
            raise _damaged(number, error) from error
    for _ in undone:
        game.undo()
    return game


def load_game(path: FilePath) -> Game:
    """Unlike `Game.load`, it takes only our own format: a file that we may write again."""
    with naming(path):
        return read_game(decode(read_bytes(path)))


@contextmanager
def _at_line(number: int) -> Iterator[None]:
    try:
        yield
    except YukonError as error:
        raise _damaged(number, error) from error


def _damaged(number: int, cause: object) -> FileError:
    return FileError(f"the saved game is damaged at line {number}: {cause}")


def _whole_number(text: str, name: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) <= 12):
        raise FileError(f"{name} must be a whole number")
    return int(text)


def _split_sections(lines: list[_Line]) -> list[list[_Line]]:
    """The lines of the header, the board, the moves and the undone moves."""
    sections: list[list[_Line]] = [[]]
    awaited = list(_SECTIONS)
    for number, line in lines:
        if not awaited:
            raise _damaged(number, "text follows [end]")
        if line == awaited[0]:
            awaited.pop(0)
            sections.append([])
        else:
            sections[-1].append((number, line))
    if awaited:
        raise FileError(f"the saved game is damaged or cut short: it has no {awaited[0]} line")
    return sections[:-1]


def _read_fields(header: list[_Line]) -> list[_Line]:
    """The line and value of each of `_FIELDS`."""
    fields: dict[str, _Line] = {}
    for number, line in header:
        name, _, value = line.partition(":")
        with _at_line(number):
            if name not in _FIELDS or name in fields:
                raise FileError(f"expected one line each for {', '.join(_FIELDS)}")
        fields[name] = (number, value.strip())
    for name in _FIELDS:
        if name not in fields:
            raise FileError(f"the saved game is damaged: it has no {name} line")
    return [fields[name] for name in _FIELDS]


def _opening(header: list[_Line], board: list[_Line]) -> Game:
    deal, auto_home, seconds, seen = _read_fields(header)
    # Blank lines above the board keep the parser's line numbers those of the file.
    by_number = dict(board)
    padded = (by_number.get(n, "") for n in range(1, max(by_number, default=0) + 1))
    try:
        start = Position.parse("\n".join(padded))
    except YukonError as error:
        raise FileError(f"the saved game's board is damaged: {error}") from error
    with _at_line(auto_home[0]):
        game = Game(start, auto_home=auto_home[1])
    with _at_line(deal[0]):
        if deal[1] != _NONE:
            game = Game(deal[1], variant=start.variant, auto_home=game.auto_home)
        if game.start != start:
            raise FileError(f"the board is not that of deal {deal_name(deal[1])}")
    with _at_line(seconds[0]):
        _SECONDS_READ[game] = _whole_number(seconds[1], "Seconds")
    with _at_line(seen[0]):
        game._seen.update(Card(name) for name in seen[1].split() if name != _NONE)
    return game
