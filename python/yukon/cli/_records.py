"""The JSON form of a search's result. Its keys are public, and must stay."""

from collections.abc import Iterable

import yukon

Fields = dict[str, object]


def names(items: Iterable[yukon.Card | yukon.Move | None]) -> list[str | None]:
    """An unknown card stays None."""
    return [None if item is None else str(item) for item in items]


def result_record(result: yukon.SolveResult, deal: str | None) -> Fields:
    """The deal's name comes from the command's input, since only a position was solved."""
    return result.to_dict() | {"deal": deal}


def grade_record(result: yukon.SolveResult) -> Fields:
    """A position that cannot be won has no difficulty."""
    if result.verdict is yukon.Verdict.UNWINNABLE:
        return {"difficulty": None, "win_rate": 0.0}
    return yukon.grade(result.position).to_dict()
