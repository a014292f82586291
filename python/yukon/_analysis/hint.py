"""Advice from the visible cards."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, NamedTuple

from yukon import _core
from yukon._analysis.solve import is_deal_number, read_subject
from yukon._base.choices import check_variant
from yukon._base.errors import BoardError, OptionError
from yukon._core import Card, Move, Position, View

if TYPE_CHECKING:
    from yukon._game import Game


class _More(NamedTuple):
    plan: tuple[Move, ...] = ()
    made_by: Sequence[Move] = ()
    """The legal moves that make this choice at once."""
    options: tuple[Advice, ...] = ()
    view: View | None = None


@dataclass(frozen=True)
class Advice:
    """What to do next, judged only by the cards that the player has seen."""

    __module__ = "yukon"

    moves: tuple[Move, ...]
    """Player moves, up to and including the next one that cannot be taken back."""
    win_chance: float
    """The estimated chance, from 0 to 1, of winning by following every hint with no undo."""
    reason: str

    # What was asked about, and what else was found. They are no part of the advice's value.
    _asked = dict.fromkeys(("variant", "auto_home", "view"))
    _more = _More()

    @property
    def plan(self) -> tuple[Move, ...]:
        """The moves that are meant to follow `moves`, up to the next card to turn up."""
        return self._more.plan

    @property
    def options(self) -> tuple[Advice, ...]:
        """Every distinct choice, best first. The first equals this advice."""
        return self._more.options

    def option_for(self, move: Move | Card | str) -> Advice | None:
        """The option that a legal move amounts to. None for a move that can be taken back."""
        view = self._more.view
        if view is None:
            raise OptionError("only the advice that yukon.hint returns has options")
        after = view.play(move)
        for option in self.options:
            if any(view.play(made_by) == after for made_by in option._more.made_by):
                return option
        return None

    def to_dict(self) -> dict[str, Any]:
        """What `yukon hint --json` prints."""
        options = [option._own_fields() for option in self.options]
        return self._own_fields() | {"options": options} | self._asked

    def _own_fields(self) -> dict[str, Any]:
        moves, plan = list(map(str, self.moves)), list(map(str, self.plan))
        return {"moves": moves, "win_chance": self.win_chance, "reason": self.reason, "plan": plan}

    def _with(self, more: _More, asked: dict[str, Any]) -> Advice:
        advice = replace(self)
        vars(advice).update(_more=more, _asked=asked)
        return advice


def hint(
    view: View | Game | Position | int | str,
    *,
    variant: str | None = None,
    auto_home: str | None = None,
    seed: int = 0,
) -> Advice | None:
    """Advise a move without looking at hidden cards. None where no useful move is found.

    That is so in a won or stuck game, and very rarely at the limit of the search for one.

    Args:
        view: What the player has seen. Of a game, a position or a deal number only the
            `view()` is used.
        variant: The game that a deal number is dealt for. By default "yukon".
        auto_home: "classic", "safe" or "off". By default a game's own setting, else "off".
        seed: The same view, setting and seed always give the same advice.
    """
    if is_deal_number(view):
        view, _, _ = read_subject(view, variant, None)
    seen = view.view() if callable(getattr(view, "view", None)) else view  # type: ignore[union-attr]
    if not isinstance(seen, View):
        raise BoardError(
            f"expected a View, a Game, a Position or a deal number, not {type(view).__name__}: "
            "yukon.View.parse reads a board"
        )
    check_variant(seen.variant, variant)
    setting = getattr(view, "auto_home", "off") if auto_home is None else auto_home
    found = _core.hint(seen, setting, seed)
    if not found:
        return None
    asked = {"variant": seen.variant, "auto_home": setting.lower(), "view": str(seen)}
    options = tuple(
        Advice(tuple(moves), round(chance, 4), reason)._with(_More(tuple(plan), made_by), asked)
        for moves, chance, reason, plan, made_by in found
    )
    return options[0]._with(_More(options[0].plan, options=options, view=seen), asked)
