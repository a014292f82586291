"""Pages to step through, forward and back: the moves of a game, or a lesson."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from yukon import _core
from yukon._base.words import counted, describe_step
from yukon._core import Card, Move, Position, Step


class Page(NamedTuple):
    position: Position
    text: str
    title: str
    number: int
    last_number: int
    step: Step | None = None
    """What led here, to be pointed out."""
    look_at: tuple[Card, ...] = ()

    @property
    def counter(self) -> str:
        return f"Step {self.number} of {self.last_number}"


def played_out(
    position: Position, moves: Iterable[Move | str], auto_home: str
) -> Iterator[tuple[Position, Step]]:
    """Each step of some player moves, automatic ones included, with the position before it."""
    end, steps = _core.settle_steps(position, auto_home)
    for move in moves:
        end, more = _core.play_steps(end, move, auto_home)
        steps += more
    for step in steps:
        yield position, step
        position = position.play(step.move)


def replay_pages(
    title: str, start: Position, moves: Iterable[Move], auto_home: str, note: str = ""
) -> list[Page]:
    """The opening position with any `note`, then a page for each step."""
    steps = list(played_out(start, moves, auto_home))
    title = f"{title}, auto-home {auto_home}"
    opening = f"The start: {counted(len(steps), 'step')} to go. {note}".strip()
    pages = [Page(start, opening, title, 0, len(steps))]
    for number, (before, step) in enumerate(steps, start=1):
        after = before.play(step.move)
        text = describe_step(step, before)
        if number == len(steps):
            text += " The game is won." if after.is_won else " That is the last move."
        pages.append(Page(after, text, title, number, len(steps), step))
    return pages
