"""Solving one position."""

from __future__ import annotations

from yukon import _core
from yukon._analysis.result import SolveResult
from yukon._base.choices import check_variant
from yukon._base.errors import BoardError, OptionError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from threading import Event

    from yukon._game import Game


def is_deal_number(subject: object) -> bool:
    """Whether it is meant as one. `deal` says whether it is a good one."""
    return isinstance(subject, str) or hasattr(subject, "__index__")


def read_subject(
    subject: object, variant: str | _core.Rules | None, auto_home: str | None
) -> tuple[_core.Position, str, str | None]:
    """The position of a `Position`, a `Game` or a deal number, its setting and its deal's name."""
    position, own_setting, deal = subject, "off", None
    if isinstance(subject, _core.Position):
        pass
    elif is_deal_number(subject):
        deal = _core.deal_name(subject)  # type: ignore[arg-type]
        position = _core.deal(deal, variant="yukon" if variant is None else variant)
    else:
        position = getattr(subject, "position", None)
        own_setting = getattr(subject, "auto_home", own_setting)
        deal = getattr(subject, "deal", None)
    if not isinstance(position, _core.Position):
        if type(subject).__module__.startswith("yukon.reference"):
            raise BoardError("this is the reference's: pass yukon.Position.parse(str(position))")
        raise BoardError(
            f"expected a Position, a Game or a deal number, not {type(subject).__name__}: "
            "only yukon.hint takes a View"
        )
    if variant is not None:
        check_variant(position.variant, variant)
    return position, own_setting if auto_home is None else auto_home, deal


def is_from_kpat(subject: object, deal: str | None) -> bool:
    """Whether its solution will be followed in KPat, whose automatic drop is on by default."""
    return (deal or "").startswith("kpat:") or getattr(subject, "is_kpat_save", False)


def check_cancel(cancel: object) -> None:
    if cancel is not None and not callable(getattr(cancel, "is_set", None)):
        raise OptionError(f"cancel must be a threading.Event, not {type(cancel).__name__}")


def solve(
    position: _core.Position | Game | int | str,
    *,
    variant: str | _core.Rules | None = None,
    auto_home: str | None = None,
    time_limit: float | None = None,
    node_limit: int | None = None,
    memory_limit: int | None = None,
    shortest: bool = False,
    proof: bool = False,
    cancel: Event | None = None,
) -> SolveResult:
    """Decide whether a position, a game or a deal number can be won, looking at every card.

    Args:
        variant: The game that a deal number is dealt for. By default "yukon".
        auto_home: "classic", "kpat", "safe" or "off". By default a game's own setting, else "off".
        time_limit: Seconds. By default 10, or no limit where `node_limit` is given.
        node_limit: Search steps. It gives the same result on every run and machine.
        memory_limit: Bytes. By default 256 MB.
        shortest: Keep shortening the solution until it is optimal or a limit is reached.
        proof: Give a loss its `Proof`, which can be checked and says why.
        cancel: Setting this event stops the search.
    """
    if type(position) is _core.Position and variant is None and cancel is None:
        # The usual call is made quick.
        start, deal, for_kpat = position, None, False
        setting = "off" if auto_home is None else auto_home
    else:
        start, setting, deal = read_subject(position, variant, auto_home)
        for_kpat = is_from_kpat(position, deal)
        check_cancel(cancel)
    options = _core.Options(
        setting, time_limit, node_limit, memory_limit, shortest, bool(proof), for_kpat
    )
    return SolveResult(_core.solve(start, options, cancel), deal)
