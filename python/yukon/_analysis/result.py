"""The result of a search."""

from __future__ import annotations

from yukon._base.verdict import Verdict

TYPE_CHECKING = False  # importing `typing` would double the time of `import yukon`
if TYPE_CHECKING:
    from types import SimpleNamespace

    from yukon._core import Move, Outcome, Position, Step

_FIELDS = "position auto_home verdict steps moves length nodes seconds stopped_by lower_bound"
# Several times quicker than calling `Verdict`.
_VERDICTS = {verdict.value: verdict for verdict in Verdict}


class SolveResult:
    """What `solve` found for one position under one auto-home setting."""

    __slots__ = ("_outcome",)

    def __init__(self, outcome: Outcome | SimpleNamespace) -> None:
        self._outcome: Outcome = outcome  # type: ignore[assignment]  # the same attributes

    @property
    def verdict(self) -> Verdict:
        return _VERDICTS[self._outcome.verdict]

    @property
    def position(self) -> Position:
        """The position that was solved, before any automatic move."""
        return self._outcome.position

    @property
    def auto_home(self) -> str:
        """The setting for which the verdict and the line hold."""
        return self._outcome.auto_home

    @property
    def moves(self) -> tuple[Move, ...]:
        """The whole winning line, automatic moves included: for `Position.play`."""
        return self._outcome.moves

    @property
    def player_moves(self) -> tuple[Move, ...]:
        """The line without its automatic moves: for `Game.play`."""
        return tuple(step.move for step in self.steps if not step.automatic)

    @property
    def steps(self) -> tuple[Step, ...]:
        """What each of `moves` does."""
        return self._outcome.steps

    @property
    def nodes(self) -> int:
        """Search steps taken, the unit of `node_limit`."""
        return self._outcome.nodes

    @property
    def seconds(self) -> float:
        return self._outcome.seconds

    @property
    def stopped_by(self) -> str | None:
        """The option that ended the search: time_limit, node_limit, memory_limit or cancel."""
        return self._outcome.stopped_by

    @property
    def lower_bound(self) -> int | None:
        """With `shortest`, a proven least number of moves for any win."""
        return self._outcome.lower_bound

    @property
    def optimal(self) -> bool:
        """Whether `shortest` proved that no win has fewer moves."""
        return self.lower_bound == self._outcome.length

    def __repr__(self) -> str:
        facts = [str(self.verdict)]
        if self.verdict is Verdict.WINNABLE:
            facts.append(f"{self._outcome.length} moves")
        if self.stopped_by:
            facts.append(f"stopped by {self.stopped_by}")
        return f"<SolveResult {', '.join(facts)}, auto_home={self.auto_home}>"

    def __reduce__(self) -> tuple[type[SolveResult], tuple[SimpleNamespace]]:
        from types import SimpleNamespace

        fields = {name: getattr(self._outcome, name) for name in _FIELDS.split()}
        return SolveResult, (SimpleNamespace(**fields),)
