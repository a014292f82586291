"""The text of a proof of loss. docs/internals/proofs.md describes it."""

from functools import lru_cache
from itertools import starmap

from yukon._analysis.proof import Proof, read_entry
from yukon._base.errors import FileError
from yukon._base.paths import FilePath, naming
from yukon._base.words import quoted
from yukon._base.writing import Stored, write_atomically
from yukon.formats._stored import TextFormat
from yukon.formats._text import check_size, decode, read_bytes
from yukon.reference._proof.places import Trap

SIZE_LIMIT = 256 * 1024 * 1024

_FORMAT = TextFormat("proof", "Yukon proof of loss, version", 1, ("[board]", "[traps]"))
_SETTING = "Auto-home:"
_ANYWHERE = "-"


def save_proof(proof: Proof, path: FilePath) -> None:
    write_atomically(path, write_proof(proof), Stored.PROOF)


def write_proof(proof: Proof) -> str:
    header = [f"{_SETTING} {proof.auto_home}"]
    return _FORMAT.write(header, [proof.position], map(_write_trap, proof.traps))


def _write_trap(trap: Trap) -> str:
    return "; ".join(f"{card}: {', '.join(places)}" for card, places in trap.items()) or _ANYWHERE


def load_proof(path: FilePath) -> Proof:
    with naming(path):
        return read_proof(read_proof_or_text(path))


def read_proof_or_text(path: FilePath) -> str:
    """The text of a file. Only a proof may be larger than other files."""
    data = read_bytes(path, SIZE_LIMIT)
    if _FORMAT.title.encode() not in data[:1024].replace(b"\0", b""):  # also in UTF-16 and UTF-32
        check_size(data)
    return decode(data)


def is_proof(text: str) -> bool:
    return _FORMAT.claims(text)


def read_proof(text: str) -> Proof:
    """The proof in `text`, unchecked. Raises `FileError` with the line at fault."""
    header, board, traps = _FORMAT.read(text)
    settings = [line.partition(_SETTING)[2].strip() for _, line in header]
    if settings not in (["off"], ["classic"]):
        raise FileError(f"the proof is damaged: it needs one line '{_SETTING} off' or classic")
    return Proof(_FORMAT.read_board(board), starmap(_read_trap, traps), auto_home=settings[0])


def _read_trap(number: int, line: str) -> Trap:
    entries = [] if line == _ANYWHERE else line.split(";")
    with _FORMAT.at_line(number):
        trap = dict(map(_read_entry, entries))
        if len(trap) < len(entries):
            raise FileError("a trap names a card twice")
    return trap


@lru_cache(maxsize=4096)
def _read_entry(text: str) -> tuple[str, tuple[str, ...]]:
    card, colon, places = text.partition(":")
    if not colon:
        raise FileError(f"{quoted(text.strip())} is not a card's places: write '8H: 9C, 9S, home'")
    names = places.split(",") if places.strip() else []
    return read_entry(card.strip(), tuple(map(str.strip, names)))
