"""Shuffles that a user brings, each with a name."""

import os
import warnings
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, groupby

from yukon._analysis.solve import read_subject
from yukon._base.errors import BoardError, DealError, YukonError
from yukon._base.paths import SIZE_LIMIT, FilePath, name_of, naming
from yukon._core import Position, View
from yukon.formats._batch import Item, read_batch
from yukon.formats._json import read_record
from yukon.formats._text import read_text

Shuffles = FilePath | Iterable[Position | int | str]
# A line of the file or a place in the list, the cards, and their deal number.
_Found = Iterator[tuple[int, Position, str | None]]


def read_shuffles(source: Shuffles, variant: str | None) -> dict[Position, str]:
    """Each distinct position, with its deal number or else a name that tells where it stood."""
    if isinstance(source, str | os.PathLike):
        found, origin = list(_from_file(source, variant)), name_of(source)
    else:
        found, origin = list(_from_items(source, variant)), "the list"
    if not found:
        raise DealError(f"{origin} has no deals")
    names: dict[Position, str] = {}
    for place, position, number in found:
        names.setdefault(position, number or f"shuffle-{place}")
    if repeats := len(found) - len(names):
        warnings.warn(f"left out as repeats of earlier deals: {repeats:,}", stacklevel=3)
    return names


def _from_items(items: Iterable[object], variant: str | None) -> _Found:
    if not isinstance(items, Iterable):
        raise DealError(f"deals must be a range, a file or a list, not {type(items).__name__}")
    for place, item in enumerate(items, 1):
        try:
            position, _, number = read_subject(item, variant, None)
        except YukonError as error:
            raise type(error)(f"deals[{place - 1}]: {error}") from None
        yield place, position, number if isinstance(item, int | str) else None


def _from_file(path: FilePath, variant: str | None) -> _Found:
    doubts: dict[str, list[int]] = defaultdict(list)

    def warn(line: int, doubt: str) -> None:
        doubts[doubt].append(line)

    items = filter(None, read_batch(os.fspath(path), variant, warn))
    first = next(items, None)
    if first and isinstance(first.found, YukonError) and _has_paragraphs(path, variant):
        records: Iterable[Item] = _paragraphs(path, variant, warn)
    else:
        records = chain([first], items) if first else ()
    for item in records:
        with naming(path):
            if isinstance(item.found, YukonError):
                raise type(item.found)(f"line {item.line}: {item.found}")
            if isinstance(item.found, View):
                raise BoardError(f"line {item.line}: every card must be known")
        yield item.line, item.found.position, item.found.deal
    for doubt, (line, *others) in doubts.items():
        more = f" and {len(others):,} more" if others else ""
        warnings.warn(f"{name_of(path)}, line {line}{more}: {doubt}", stacklevel=4)


def _has_paragraphs(path: FilePath, variant: str | None) -> bool:
    """Whether the file starts with a board of several lines."""
    if not os.path.isfile(path) or os.path.getsize(path) > SIZE_LIMIT:
        return False
    first = next(_paragraphs(path, variant, lambda _line, _doubt: None), None)
    return bool(first and not isinstance(first.found, YukonError))


def _paragraphs(
    path: FilePath, variant: str | None, warn: Callable[[int, str], None]
) -> Iterator[Item]:
    """Boards with blank lines between them."""
    lines = enumerate(read_text(path).split("\n"), 1)
    for is_filled, group in groupby(lines, lambda line: bool(line[1].strip())):
        numbers, texts = zip(*group, strict=True)
        if not is_filled or all(text.startswith(("# ", "//")) for text in texts):
            continue
        text = "\n".join(texts)
        with warnings.catch_warnings(record=True, action="always") as doubts:
            try:
                item = Item(numbers[0], text, read_record({"position": text}, variant))
            except YukonError as error:
                item = Item(numbers[0], text, BoardError(f"in the board that starts here, {error}"))
        for doubt in doubts:
            warn(item.line, str(doubt.message))
        yield item
