"""The text of a proof of loss. docs/internals/proofs.md describes it."""

from collections.abc import Iterator
from functools import lru_cache

from yukon._analysis.proof import Proof, read_entry
from yukon._base.errors import FileError, YukonError
from yukon._base.paths import FilePath, check_version, naming
from yukon._base.words import quoted
from yukon._base.writing import write_atomically
from yukon._core import Position
from yukon.formats._text import check_size, decode, read_bytes
from yukon.reference._proof.places import Trap

SIZE_LIMIT = 256 * 1024 * 1024

_TITLE = "Yukon proof of loss, version"
_VERSION = 1
_SETTING = "Auto-home:"
_BOARD, _TRAPS, _END = "[board]", "[traps]", "[end]"
_ANYWHERE = "-"

_Lines = Iterator[tuple[int, str]]


def save_proof(proof: Proof, path: FilePath) -> None:
    write_atomically(path, write_proof(proof))


def write_proof(proof: Proof) -> str:
    lines = [f"{_TITLE} {_VERSION}", f"{_SETTING} {proof.auto_home}", _BOARD, str(proof.position)]
    lines += [_TRAPS, *map(_write_trap, proof.traps), _END, ""]
    return "\n".join(lines)


def _write_trap(trap: Trap) -> str:
    return "; ".join(f"{card}: {', '.join(places)}" for card, places in trap.items()) or _ANYWHERE


def load_proof(path: FilePath) -> Proof:
    with naming(path):
        return read_proof(read_proof_or_text(path))


def read_proof_or_text(path: FilePath) -> str:
    """The text of a file. Only a proof may be larger than other files."""
    data = read_bytes(path, SIZE_LIMIT)
    if _TITLE.encode() not in data[:1024].replace(b"\0", b""):  # also in UTF-16 and UTF-32
        check_size(data)
    return decode(data)


def is_proof(text: str) -> bool:
    """Whether `text` claims to be a proof, of any version."""
    return text.lstrip().startswith(_TITLE)


def read_proof(text: str) -> Proof:
    """The proof in `text`, unchecked. Raises `FileError` with the line at fault."""
    if not is_proof(text):
        raise FileError(f"not a proof: it does not begin with '{_TITLE}'")
    numbered = enumerate(map(str.strip, text.splitlines()), start=1)
    lines = ((number, line) for number, line in numbered if line and line[0] != "#")
    check_version(next(lines)[1].removeprefix(_TITLE).strip(), _VERSION)
    header, board, traps = (_lines_until(heading, lines) for heading in (_BOARD, _TRAPS, _END))
    for number, _ in lines:
        raise _damaged(number, f"text follows {_END}")

    settings = [line.partition(_SETTING)[2].strip() for _, line in header]
    if settings not in (["off"], ["classic"]):
        raise FileError(f"the proof is damaged: it needs one line '{_SETTING} off' or classic")
    # Blank lines above the board keep the parser's line numbers those of the file.
    by_number = dict(board)
    padded = (by_number.get(n, "") for n in range(1, max(by_number, default=0) + 1))
    try:
        position = Position.parse("\n".join(padded))
    except YukonError as error:
        raise FileError(f"the proof's board is damaged: {error}") from error
    return Proof(position, (_read_trap(*line) for line in traps), auto_home=settings[0])


def _lines_until(heading: str, lines: _Lines) -> list[tuple[int, str]]:
    section: list[tuple[int, str]] = []
    for number, line in lines:
        if line == heading:
            return section
        section.append((number, line))
    raise FileError(f"the proof is damaged or cut short: it has no {heading} line")


def _read_trap(number: int, line: str) -> Trap:
    entries = [] if line == _ANYWHERE else line.split(";")
    try:
        trap = dict(map(_read_entry, entries))
    except YukonError as error:
        raise _damaged(number, error) from error
    if len(trap) < len(entries):
        raise _damaged(number, "a trap names a card twice")
    return trap


@lru_cache(maxsize=4096)
def _read_entry(text: str) -> tuple[str, tuple[str, ...]]:
    card, colon, places = text.partition(":")
    if not colon:
        raise FileError(f"{quoted(text.strip())} is not a card's places: write '8H: 9C, 9S, home'")
    names = places.split(",") if places.strip() else []
    return read_entry(card.strip(), tuple(map(str.strip, names)))


def _damaged(number: int, cause: object) -> FileError:
    return FileError(f"the proof is damaged at line {number}: {cause}")
