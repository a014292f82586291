"""The plain data in a series of pickles, read without importing or calling anything.

Lists and tuples come back as lists, an object as the dict of its attributes, and the rest as None.
"""

import io
import pickletools
import warnings
from collections.abc import Iterator

from yukon._base.errors import FileError

_CONSTANTS = {"NONE": None, "NEWTRUE": True, "NEWFALSE": False}
_LITERALS = ("INT", "LONG", "STRING", "UNICODE", "FLOAT")
# A move takes about 30, and reading these takes under a second.
_MOST_OPCODES = 500_000


def read_pickles(data: bytes) -> Iterator[object]:
    """Each pickle's value in turn. They share one memo, as those of one `Pickler` do."""
    stream = io.BytesIO(data)
    memo: dict[object, object] = {}
    allowance = iter(range(_MOST_OPCODES))
    while True:
        try:
            # An old text opcode with a bad escape warns, where anything else raises.
            with warnings.catch_warnings(action="ignore"):
                value = _read_pickle(stream, memo, allowance)
        except FileError:
            raise
        except (ValueError, LookupError, OverflowError):
            raise FileError(
                f"the saved game is damaged or cut short at byte {stream.tell()}"
            ) from None
        yield value


def _read_pickle(
    stream: io.BytesIO, memo: dict[object, object], allowance: Iterator[int]
) -> object:
    stack: list[object] = []
    marks: list[int] = []
    for opcode, argument, _ in pickletools.genops(stream):
        if next(allowance, None) is None:
            raise FileError("the file holds far more than any saved game")
        name = opcode.name
        if name == "STOP":
            break
        if name == "MARK":
            marks.append(len(stack))
        elif name == "MEMOIZE":
            memo[len(memo)] = stack[-1]
        elif name.endswith("PUT"):
            memo[argument] = stack[-1]
        elif name.endswith("GET"):
            stack.append(memo[argument])
        else:
            operands = _take(stack, marks, opcode.stack_before)
            stack += [_result(name, argument, operands)] * len(opcode.stack_after)
    return stack.pop()


def _take(
    stack: list[object], marks: list[int], wanted: list[pickletools.StackObject]
) -> list[object]:
    if pickletools.markobject in wanted:
        start = marks.pop() - wanted.index(pickletools.markobject)
    else:
        start = len(stack) - len(wanted)
    if start < 0:
        raise IndexError(start)
    operands = stack[start:]
    del stack[start:]
    return operands


def _result(name: str, argument: object, operands: list[object]) -> object:
    if name in _CONSTANTS:
        return _CONSTANTS[name]
    if any(kind in name for kind in _LITERALS):
        return argument
    if "LIST" in name or "TUPLE" in name:
        return operands
    match name, operands:
        case (("EMPTY_DICT" | "DICT"), _):
            return _entries(operands)
        case (("APPEND" | "APPENDS"), [list() as target, *items]):
            target.extend(items)
            return target
        case (("SETITEM" | "SETITEMS"), [dict() as target, *items]):
            target.update(_entries(items))
            return target
        case "BUILD", [_, state]:
            return state
    return None


def _entries(items: list[object]) -> dict[str, object]:
    pairs = zip(items[0::2], items[1::2], strict=True)
    return {key: value for key, value in pairs if isinstance(key, str)}
