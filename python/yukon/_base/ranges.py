"""Ranges of deal numbers, as surveys and libraries take them."""

from yukon import _core
from yukon._base.errors import DealError


def read_range(text: str) -> range:
    """The deals of `FIRST..LAST`, both included."""
    ends = text.split("..")
    if len(ends) != 2 or not all(end.strip() for end in ends) or "..." in text:
        raise DealError(f"{text!r} is not a range of deals: write it like 32000..99999")
    names = [_core.deal_name(end) for end in ends]
    if not all(name.isdigit() for name in names):
        raise DealError(f"a range takes plain deal numbers, with no ms or kpat: not {text!r}")
    first, last = map(int, names)
    if last < first:
        raise DealError(f"the range {first}..{last} ends before it starts")
    return range(first, last + 1)


def write_range(deals: range) -> str:
    return f"{deals.start}..{deals.stop - 1}"


def check_range(deals: object) -> None:
    if not isinstance(deals, range):
        raise DealError(f"deals must be a range, like range(1, 1001), not {type(deals).__name__}")
    if not deals or deals.step != 1:
        raise DealError(f"deals must be a range of one or more consecutive numbers, not {deals}")
    _core.deal_name(deals[0])
    _core.deal_name(deals[-1])


def size(deals: range) -> int:
    """Like `len`, which overflows on a long range."""
    return deals.stop - deals.start
