"""From a file to its text, however it was saved."""

import codecs
import io
import json
import math
import os
import sys

from yukon._base.errors import FileError
from yukon._base.paths import SIZE_LIMIT, FilePath, cause_of, naming

_NOT_PLAIN_TEXT = {
    b"PK\x03\x04": "a zip archive or an office document",
    b"\xd0\xcf\x11\xe0": "an office document",
    b"{\\rtf": "rich text (RTF)",
    b"%PDF-": "a PDF",
    b"\x1f\x8b": "compressed with gzip",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"SQLite format 3": "a database",
}


def read_text(path: FilePath) -> str:
    """The text of a file of up to 4 MB, or of standard input where `path` is the string "-".

    It may be in UTF-8, UTF-16, UTF-32 or Windows-1252. Every line break comes back as "\\n".
    """
    with naming(path):
        return decode(read_bytes(path))


def read_bytes(path: FilePath, limit: int = SIZE_LIMIT) -> bytes:
    try:
        if path != "-":
            if os.path.isdir(path):
                raise IsADirectoryError(0, "this is a folder, not a file")
            with open(path, "rb") as file:
                data = file.read(limit + 1)
        elif sys.stdin is None:
            raise OSError(0, "it is closed")
        else:
            data = sys.stdin.buffer.read(limit + 1)
    except OSError as error:
        raise FileError(cause_of(error)) from None
    except ValueError:
        raise FileError("this cannot be the name of a file") from None
    check_size(data, limit)
    return data


def check_size(data: bytes, limit: int = SIZE_LIMIT) -> None:
    if len(data) > limit:
        kinds = "board or saved game" if limit == SIZE_LIMIT else "proof"
        raise FileError(f"the file is over {limit >> 20} MB, far more than any {kinds}")


def decode(data: bytes) -> str:
    _check_is_text(data)
    text = data.decode(_encoding_of(data))
    if "\0" in text:
        raise FileError("the file is not text")
    return tidied(text).replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def stream_decoder(start: bytes) -> io.IncrementalNewlineDecoder:
    """For a batch, which is answered before its end is seen, and so cannot be judged as a whole."""
    _check_is_text(start)
    encoding = json.detect_encoding(start)
    errors = "yukon.windows-1252" if encoding.startswith("utf-8") else "replace"
    decoder = codecs.getincrementaldecoder(encoding)(errors)
    return io.IncrementalNewlineDecoder(decoder, translate=True)


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("yukon.windows-1252", _as_windows_1252)


def _check_is_text(data: bytes) -> None:
    for start, kind in _NOT_PLAIN_TEXT.items():
        if data.startswith(start):
            raise FileError(f"the file is {kind}: save it as plain text")


def tidied(text: str) -> str:
    """Without a byte-order mark, or the Ctrl-Z with which DOS programs end a file."""
    return text.lstrip("\ufeff").removesuffix("\x1a")


def _encoding_of(data: bytes) -> str:
    """The UTF that the first bytes show if the rest is valid in it, else Windows-1252."""
    from charset_normalizer import from_bytes

    # Cards look like noise to a judge of prose, which may take suit symbols for Chinese in
    # UTF-16. So the library only says which candidates fit, and does not choose among them.
    candidates = [json.detect_encoding(data).removesuffix("-sig"), "cp1252"]
    matches = from_bytes(
        data, cp_isolation=candidates, threshold=math.inf, preemptive_behaviour=False
    )
    if not matches:
        raise FileError("this is not readable text: save it as UTF-8")
    return min((match.encoding for match in matches), key=lambda name: name == "cp1252")
