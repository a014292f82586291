"""The answer to "can this be won?"."""

from enum import StrEnum


class Verdict(StrEnum):
    """`winnable` comes with a line, `unwinnable` is a proof, `unknown` is a spent limit."""

    __module__ = "yukon"

    WINNABLE = "winnable"
    UNWINNABLE = "unwinnable"
    UNKNOWN = "unknown"
