"""The JSON form of a search's result. Its keys are public, and must stay."""

from collections.abc import Iterable

import yukon

Fields = dict[str, object]


def names(items: Iterable[yukon.Card | yukon.Move | None]) -> list[str | None]:
    """An unknown card stays None."""
    return [None if item is None else str(item) for item in items]


def result_record(result: yukon.SolveResult, deal: str | None) -> Fields:
    """The deal number is text, because many JSON readers would round one of twenty digits."""
    return {
        "deal": deal,
        "variant": result.position.variant,
        "auto_home": result.auto_home,
        "verdict": str(result.verdict),
        "stopped_by": result.stopped_by,
        "nodes": result.nodes,
        "seconds": result.seconds,
        "lower_bound": result.lower_bound,
        "optimal": result.optimal,
        "position": str(result.position),
        "moves": names(result.moves),
        "player_moves": names(result.player_moves),
        "steps": [_step_record(step) for step in result.steps],
    }


def _step_record(step: yukon.Step) -> Fields:
    return {
        "move": str(step.move),
        "card": step.card and str(step.card),
        "source": step.source,
        "target": step.target,
        "count": step.count,
        "flipped": step.flipped and str(step.flipped),
        "automatic": step.automatic,
    }


def grade_record(result: yukon.SolveResult) -> Fields:
    """A position that cannot be won has no difficulty."""
    if result.verdict is yukon.Verdict.UNWINNABLE:
        return {"difficulty": None, "win_rate": 0.0}
    grade = yukon.grade(result.position)
    return {"difficulty": str(grade.difficulty), "win_rate": grade.win_rate}
