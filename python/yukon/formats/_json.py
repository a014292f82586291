"""What the commands print with `--json`, read back."""

import json
import re

from yukon._base.errors import FileError

# A title in brackets, such as [My game], is no JSON.
_START = re.compile(r'\s*(\{\s*["}]|\[\s*["\[\]{])')


def is_json(text: str) -> bool:
    return bool(_START.match(text))


def read_json(text: str) -> object:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        several = error.msg == "Extra data"
        cause = "expected one JSON record only" if several else f"bad JSON: {error.msg.lower()}"
        raise FileError(f"line {error.lineno}: {cause}") from None
    except (RecursionError, ValueError):
        raise FileError("bad JSON: it is nested too deeply, or a number is too long") from None
