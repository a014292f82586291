"""Pages to step through, forward and back: the moves of a game, or a lesson."""

import sys
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from yukon import _core
from yukon._console import QUIT_WORDS, board_lines, is_terminal, is_typed, read_line, say
from yukon._core import Card, Move, Position, Step
from yukon._words import counted, describe_step

_KEYS = "Enter or n: next, b: back, a number: that step, q: quit."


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


def step_in_lines(pages: list[Page], start: int = 0, *, with_boards: bool) -> None:
    """The stepper in line mode.

    Where nobody is there to ask, or a script's input ends, the rest is printed straight through,
    `with_boards` or in words alone.
    """
    is_piped_out = is_typed() and not sys.stdout.isatty()
    index = start
    _print(pages[index], with_title=True)
    if is_typed() and not is_piped_out:
        say(_KEYS)
    while not is_piped_out and (line := read_line()) is not None:
        match line.lower():
            case word if word in QUIT_WORDS:
                return
            case "" | "n" | "next":
                wanted = index + 1
            case "b" | "back" | "p" | "previous":
                wanted = index - 1
            case "first" | "start":
                wanted = 0
            case "last" | "end":
                wanted = len(pages) - 1
            case number if number.isascii() and number.isdigit() and len(number) < 10:
                wanted = _numbered(pages, index, int(number))
            case _:
                say(_KEYS)
                continue
        if 0 <= wanted < len(pages):
            _print(pages[wanted], with_title=pages[wanted].title != pages[index].title)
            index = wanted
        else:
            refusal = "That was the last step." if wanted > 0 else "There is no such step."
            say(f"{refusal} {_KEYS}")
    if is_piped_out or not is_typed():
        for before, page in pairwise(pages[index:]):
            has_changed = with_boards and page.position != before.position
            _print(page, with_title=page.title != before.title, with_board=has_changed)


def _numbered(pages: list[Page], index: int, number: int) -> int:
    """The page of that step under the present title, or -1."""
    wanted = (pages[index].title, number)
    found = (n for n, page in enumerate(pages) if (page.title, page.number) == wanted)
    return next(found, -1)


def _print(page: Page, *, with_title: bool, with_board: bool = True) -> None:
    if with_title:
        say(page.title)
    say(f"{page.counter}: {page.text}")
    if with_board:
        say(board_lines(page.position.view()))


def step_through(
    pages: list[Page], start: int = 0, *, plain: bool, ascii_only: bool, is_lesson: bool = False
) -> None:
    if plain or not is_terminal():
        step_in_lines(pages, start, with_boards=is_lesson)
    else:
        from yukon._table.screen.stepper import StepperApp

        StepperApp(pages, start, ascii_only=ascii_only, is_lesson=is_lesson).run_to_end()
