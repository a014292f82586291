"""The lines of a file or pipe of any length, as they arrive."""

import codecs
import io
from collections.abc import Iterator
from queue import Empty, Queue
from threading import Thread

from yukon._base.errors import FileError
from yukon._base.paths import SIZE_LIMIT, cause_of, name_of
from yukon.formats._text import encoding_of, tidied

_BLOCK_BYTES = 1 << 16
_BLOCKS_AHEAD = 4
_PAUSE_SECONDS = 0.05


def read_lines(path: str) -> Iterator[tuple[int, str] | None]:
    """Each line with its number, and `None` for each short while that a pipe stays silent."""
    blocks: Queue[bytes | Exception] = Queue(_BLOCKS_AHEAD)
    Thread(target=_read_blocks, args=(path, blocks), daemon=True).start()
    decoder = None
    number, unfinished = 0, ""
    while True:
        try:
            block = blocks.get(timeout=_PAUSE_SECONDS)
        except Empty:
            yield None
            continue
        if isinstance(block, Exception):
            raise FileError(f"{name_of(path)}: {cause_of(block)}")
        decoder = decoder or _decoder_for(block)
        text = unfinished + decoder.decode(block, final=not block)
        if "\0" in text:
            raise FileError(f"{name_of(path)}: the file is not text")
        *lines, unfinished = text.split("\n")
        for line in lines if block else [*lines, unfinished]:
            number += 1
            yield number, tidied(line)
        if not block:
            return
        if len(unfinished) > SIZE_LIMIT:
            raise FileError(f"{name_of(path)}: line {number + 1} is over 4 MB")


def _decoder_for(start: bytes) -> io.IncrementalNewlineDecoder:
    """Bytes that cannot be decoded spoil only their own line."""
    whole = start.rstrip(bytes(range(128, 256)))  # a block may end inside a character
    decoder = codecs.getincrementaldecoder(encoding_of(whole))
    return io.IncrementalNewlineDecoder(decoder("replace"), translate=True)


def _read_blocks(path: str, blocks: Queue[bytes | Exception]) -> None:
    """Ends with an empty block, or with the error."""
    try:
        # Unbuffered, so that a read gives what has arrived and holds no lock when Python exits.
        with open(0 if path == "-" else path, "rb", buffering=0, closefd=path != "-") as file:
            while block := file.read(_BLOCK_BYTES):
                blocks.put(block)
        blocks.put(b"")
    except (OSError, ValueError) as error:
        blocks.put(error)
