"""The text of a saved game. docs/internals/stored-files.md describes it."""

from weakref import WeakKeyDictionary

from yukon._base.errors import FileError
from yukon._base.paths import FilePath, naming
from yukon._base.writing import Stored, write_atomically
from yukon._core import Card, Move, deal_name
from yukon._game import Game
from yukon.formats._stored import Line, TextFormat
from yukon.formats._text import decode, read_bytes

_FORMAT = TextFormat(
    "saved game", "Yukon saved game, version", 2, ("[board]", "[moves]", "[undone]")
)
_FIELDS = ("Deal", "Auto-home", "Seconds", "Seen")
_FORESEEN = "Foreseen"
_NONE = "-"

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
    header = [f"{name}: {value}" for name, value in zip(_FIELDS, values, strict=True)]
    if foreseen := " ".join(f"{card}:{since}" for card, since in sorted(game._foreseen.items())):
        header.append(f"{_FORESEEN}: {foreseen}")
    # Only that line needs version 2, and every release reads version 1.
    form = _FORMAT if foreseen else _FORMAT._replace(version=1)
    return form.write(header, [game.start], game.moves, game.undone)


def is_saved_game(text: str) -> bool:
    return _FORMAT.claims(text)


def read_game(text: str) -> Game:
    """The game in `text`, with every move checked. Raises `FileError` with the line at fault."""
    header, board, moves, undone = _FORMAT.read(text)
    game = _opening(header, board)
    for number, move in moves + undone:
        with _FORMAT.at_line(number):
            game.play(Move(move))
    for _ in undone:
        game.undo()
    return game


def load_game(path: FilePath) -> Game:
    """Unlike `Game.load`, it takes only our own format: a file that we may write again."""
    with naming(path):
        return read_game(decode(read_bytes(path)))


def _whole_number(text: str, name: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) <= 12):
        raise FileError(f"{name} must be a whole number")
    return int(text)


def _read_fields(header: list[Line]) -> list[Line]:
    """The line and value of each of `_FIELDS`, and then of `_FORESEEN`, which may be left out."""
    fields: dict[str, Line] = {}
    for number, line in header:
        name, _, value = line.partition(":")
        if name not in (*_FIELDS, _FORESEEN) or name in fields:
            raise _FORMAT.damaged(number, f"expected one line each for {', '.join(_FIELDS)}")
        fields[name] = (number, value.strip())
    for name in _FIELDS:
        if name not in fields:
            raise FileError(f"the saved game is damaged: it has no {name} line")
    return [*(fields[name] for name in _FIELDS), fields.get(_FORESEEN, (0, ""))]


def _opening(header: list[Line], board: list[Line]) -> Game:
    deal, auto_home, seconds, seen, foreseen = _read_fields(header)
    start = _FORMAT.read_board(board)
    with _FORMAT.at_line(auto_home[0]):
        game = Game(start, auto_home=auto_home[1])
    with _FORMAT.at_line(deal[0]):
        if deal[1] != _NONE:
            game = Game(deal[1], variant=start.variant, auto_home=game.auto_home)
        if game.start != start:
            raise FileError(f"the board is not that of deal {deal_name(deal[1])}")
    with _FORMAT.at_line(seconds[0]):
        _SECONDS_READ[game] = _whole_number(seconds[1], "Seconds")
    with _FORMAT.at_line(seen[0]):
        game._seen.update(Card(name) for name in seen[1].split() if name != _NONE)
    with _FORMAT.at_line(foreseen[0]):
        for word in foreseen[1].split():
            card, _, since = word.partition(":")
            game._foreseen[Card(card)] = _whole_number(since, "the move after a foreseen card")
    return game
