"""The lines of a file or pipe of any length, as they arrive."""

import os
from collections.abc import Iterator
from queue import Empty, Queue
from threading import Thread

from yukon._base.errors import FileError
from yukon._base.paths import SIZE_LIMIT, cause_of, name_of, naming
from yukon.formats._text import stream_decoder, tidied

_BLOCK_BYTES = 1 << 16
_BLOCKS_AHEAD = 4
# On Windows, Ctrl-C waits for this.
_NAP_SECONDS = 0.1


def read_lines(path: str) -> Iterator[tuple[int, str] | None]:
    """Each line with its number, and `None` whenever a pipe has no more for now."""
    blocks: Queue[bytes | Exception] = Queue(_BLOCKS_AHEAD)
    Thread(target=_read_blocks, args=(path, blocks), daemon=True).start()
    may_pause = not os.path.isfile(0 if path == "-" else path)
    decoder = None
    number, unfinished = 0, ""
    while True:
        if may_pause and blocks.empty():
            yield None
        try:
            block = blocks.get(timeout=_NAP_SECONDS)
        except Empty:
            continue
        if isinstance(block, Exception):
            raise FileError(f"{name_of(path)}: {cause_of(block)}")
        if decoder is None:
            with naming(path):
                decoder = stream_decoder(block)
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
