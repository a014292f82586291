"""Solving one position."""

from __future__ import annotations

from yukon import _core
from yukon._analysis.result import SolveResult
from yukon._base.errors import BoardError, OptionError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from threading import Event

    from yukon._game import Game


def position_and_setting(subject: object, auto_home: str | None) -> tuple[_core.Position, str]:
    """The position of a `Position` or a `Game`, and the auto-home setting that applies."""
    position, own_setting = subject, "off"
    if not isinstance(subject, _core.Position):
        position = getattr(subject, "position", None)
        own_setting = getattr(subject, "auto_home", own_setting)
    if not isinstance(position, _core.Position):
        if type(subject).__module__.startswith("yukon.reference"):
            raise BoardError("this is the reference's: pass yukon.Position.parse(str(position))")
        raise BoardError(
            f"expected a Position or a Game, not {type(subject).__name__}: "
            "yukon.deal takes a deal number, and yukon.hint takes a View"
        )
    return position, own_setting if auto_home is None else auto_home


def check_cancel(cancel: object) -> None:
    if cancel is not None and not callable(getattr(cancel, "is_set", None)):
        raise OptionError(f"cancel must be a threading.Event, not {type(cancel).__name__}")


def solve(
    position: _core.Position | Game,
    *,
    auto_home: str | None = None,
    time_limit: float | None = None,
    node_limit: int | None = None,
    memory_limit: int | None = None,
    shortest: bool = False,
    cancel: Event | None = None,
) -> SolveResult:
    """Decide whether a position or a game can be won, looking at every card.

    Args:
        auto_home: "classic", "safe" or "off". By default a game's own setting, else "off".
        time_limit: Seconds. By default 10, or no limit where `node_limit` is given.
        node_limit: Search steps. It gives the same result on every run and machine.
        memory_limit: Bytes. By default 256 MB.
        shortest: Keep shortening the line until it is optimal or a limit is reached.
        cancel: Setting this event stops the search.
    """
    start, setting = position_and_setting(position, auto_home)
    check_cancel(cancel)
    options = _core.Options(setting, time_limit, node_limit, memory_limit, shortest)
    return SolveResult(_core.solve(start, options, cancel))
