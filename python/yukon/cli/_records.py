"""The records that commands print as JSON. Their keys are public, and must stay."""

from collections.abc import Iterable

import yukon
from yukon._base.words import listed, quoted

Fields = dict[str, object]


def names(items: Iterable[yukon.Card | yukon.Move | None]) -> list[str | None]:
    """An unknown card stays None."""
    return [None if item is None else str(item) for item in items]


def check_fields(fields: list[str] | None, known: Iterable[str], *, is_batch: bool) -> None:
    """Refuses, before any work, a `--fields` that names what the records will not have."""
    keys = [*(("line", "input") if is_batch else ()), *known]
    for field in fields or ():
        if field not in keys:
            raise yukon.OptionError(f"{quoted(field)} is not a field: choose from {listed(keys)}")


def only(fields: list[str] | None, record: Fields) -> Fields:
    return {field: record.get(field) for field in fields} if fields else record
