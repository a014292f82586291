"""The result of a search."""

from __future__ import annotations

from yukon._base.verdict import Verdict, is_win
from yukon._core import works_under

TYPE_CHECKING = False  # importing `typing` would double the time of `import yukon`
if TYPE_CHECKING:
    from types import SimpleNamespace
    from typing import Any

    from yukon._analysis.proof import Proof
    from yukon._core import Move, Outcome, Position, Step

_FIELDS = (
    "position auto_home verdict steps moves length nodes seconds stopped_by lower_bound "
    "proof why_no_proof"
)
# Several times quicker than calling `Verdict`.
_VERDICTS = {verdict.value: verdict for verdict in Verdict}
# About 10 ms of work, which saves a fifth of a player's moves.
_NODES_FOR_A_SHOWN_LINE = 20_000


class SolveResult:
    """What `solve` found for one position under one auto-home setting."""

    __module__ = "yukon"
    __slots__ = ("_deal", "_outcome", "_proof")

    def __init__(self, outcome: Outcome | SimpleNamespace, _deal: str | None = None) -> None:
        self._outcome: Outcome = outcome  # type: ignore[assignment]  # the same attributes
        self._deal = _deal
        self._proof: Proof | None = None

    @property
    def verdict(self) -> Verdict:
        return _VERDICTS[self._outcome.verdict]

    @property
    def is_winnable(self) -> bool:
        """True for a win and false for a loss. An `unknown` verdict raises `YukonError`."""
        return is_win(self.verdict, self.stopped_by)

    @property
    def position(self) -> Position:
        """The position that was solved, before any automatic move."""
        return self._outcome.position

    @property
    def auto_home(self) -> str:
        """The setting for which the verdict holds."""
        return self._outcome.auto_home

    @property
    def moves(self) -> tuple[Move, ...]:
        """The whole solution, automatic moves included: for `Position.play`."""
        return self._outcome.moves

    @property
    def player_moves(self) -> tuple[Move, ...]:
        """The solution without the moves that `auto_home` makes: for `Game.play`."""
        return tuple(step.move for step in self.steps if not step.automatic)

    @property
    def steps(self) -> tuple[Step, ...]:
        """What each of `moves` does."""
        return self._outcome.steps

    @property
    def works_under(self) -> tuple[str, ...]:
        """The auto-home settings under which `moves` win in a `Game`."""
        return tuple(works_under(self.position, self.moves))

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
        return self.lower_bound is not None and self.lower_bound == self._outcome.length

    @property
    def proof(self) -> Proof | None:
        """With `proof=True`, the proof of a loss. Where it is None, see `why_no_proof`."""
        if self._proof is None and self.why_no_proof is None:
            from yukon._analysis.proof import Proof

            traps, setting = self._outcome.proof or ([], "off")
            if isinstance(setting, bool):  # in an older pickle, whether it relies on classic
                setting = "classic" if setting else "off"
            self._proof = Proof(self.position, traps, auto_home=setting)
        return self._proof

    @property
    def why_no_proof(self) -> str | None:
        """Why `proof` is None, as a phrase. The verdict stands without one."""
        # A result that the first release pickled has no such field.
        return getattr(self._outcome, "why_no_proof", "none was asked for")

    def to_dict(self) -> dict[str, Any]:
        """What `yukon solve --json` prints. The deal is None for a bare position."""
        steps = [_step_fields(step) for step in self.steps]
        return self._findings() | {
            "moves": [step["move"] for step in steps],
            "player_moves": [step["move"] for step in steps if not step["automatic"]],
            "steps": steps,
            "works_under": list(self.works_under),
        }

    def _for_showing(self) -> SolveResult:
        """The same, with a solution that has been shortened for a person to follow."""
        return SolveResult(self._outcome.shortened(_NODES_FOR_A_SHOWN_LINE), self._deal)

    def _findings(self) -> dict[str, Any]:
        """`to_dict` without the solution, which takes longer to write out than to find."""
        return {
            "deal": self._deal,  # as text: many JSON readers would round twenty digits
            "variant": self.position.variant,
            "auto_home": self.auto_home,
            "verdict": str(self.verdict),
            "stopped_by": self.stopped_by,
            "nodes": self.nodes,
            "seconds": self.seconds,
            "lower_bound": self.lower_bound,
            "optimal": self.optimal,
            "position": str(self.position),
        }

    def __bool__(self) -> bool:
        return self.is_winnable

    def _repr_pretty_(self, printer: Any, _cycle: bool) -> None:
        """For IPython: the `repr`, and then the solution."""
        from textwrap import wrap

        printer.text(repr(self))
        for line in wrap(" ".join(map(str, self.moves)), printer.max_width):
            printer.break_()
            printer.text(line)

    def _repr_html_(self) -> str | None:
        from yukon._analysis.notebook import of_result

        return of_result(self)

    def __repr__(self) -> str:
        facts = [str(self.verdict)]
        if self.verdict is Verdict.WINNABLE:
            facts.append(f"{self._outcome.length} moves")
            if "classic" not in self.works_under:
                facts.append("not for classic auto-home")
        if self.stopped_by:
            facts.append(f"stopped by {self.stopped_by}")
        return f"<SolveResult {', '.join(facts)}, auto_home={self.auto_home}>"

    def __reduce__(self) -> tuple[type[SolveResult], tuple[SimpleNamespace, str | None]]:
        from types import SimpleNamespace

        names = [name for name in _FIELDS.split() if hasattr(self._outcome, name)]
        fields = {name: getattr(self._outcome, name) for name in names}
        return SolveResult, (SimpleNamespace(**fields), self._deal)


def _step_fields(step: Step) -> dict[str, object]:
    return {
        "move": str(step.move),
        "card": step.card and str(step.card),
        "source": step.source,
        "target": step.target,
        "count": step.count,
        "flipped": step.flipped and str(step.flipped),
        "automatic": step.automatic,
    }
