"""What the game and the stepper share: colours, the lines round the board, and key help."""

import asyncio
import os
import signal
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import ClassVar, NamedTuple

from rich.style import Style
from rich.text import Text
from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.geometry import Size
from textual.reactive import reactive
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import Static

from yukon._core import Position
from yukon._ui.console import shows_unicode
from yukon._ui.screen.board import Board
from yukon._ui.screen.look import Look

_KEY_CAP = Style(color="#ffd75f", bold=True)


class Key(NamedTuple):
    """An entry of the key help. A click on it runs `action`."""

    name: str
    label: str
    action: str = ""


class KeyHelp(Widget):
    """Rows of keys or, where they do not fit, one row with the most needed."""

    texts: reactive[tuple[Text, Text]] = reactive((Text(), Text()), layout=True, always_update=True)

    def _fitting(self, width: int) -> Text:
        full, short = self.texts
        return full if all(row.cell_len <= width for row in full.split()) else short

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._fitting(width).split())

    def render(self) -> Text:
        return self._fitting(self.size.width)


class _Felt(Screen[None], inherit_bindings=False):
    """Leaves Tab to the app. A priority binding would overtake keys that were typed ahead."""


class TableApp(App[None]):
    """A title line, the board, a message and the key help, from top to bottom."""

    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    CSS_PATH = Path(__file__).with_name("table.tcss")
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "interrupt", priority=True)]

    def __init__(self, position: Position, *, ascii_only: bool) -> None:
        colour = "NO_COLOR" not in os.environ
        super().__init__(ansi_color=not colour)
        self.look = Look(ascii_only=ascii_only or not shows_unicode(), colour=colour)
        self.set_class(self.look.ascii_only, "-ascii", update=False)
        self.board = Board(position, self.look)
        self.heading = Static(id="heading", markup=False)
        self.progress = Static(id="progress", markup=False)
        self.message = Static(id="message", markup=False)
        self.key_help = KeyHelp(id="keys")

    def get_default_screen(self) -> Screen[None]:
        return _Felt(id="_default")

    def compose(self) -> ComposeResult:
        yield Horizontal(self.heading, self.progress, id="top")
        yield self.board
        yield self.message
        yield self.key_help

    async def on_click(self, event: events.Click) -> None:
        if action := event.style.meta.get("action"):
            await self.run_action(action)

    def action_interrupt(self) -> None:
        self._end_by(signal.SIGINT)

    def _end_by(self, signal_number: int) -> None:
        self.exit(return_code=128 + signal_number)  # as a shell reports it

    def run_to_end(self) -> None:
        asyncio.run(self._run_until_terminated())
        if self.return_code:
            sys.exit(self.return_code)

    async def _run_until_terminated(self) -> None:
        """A plain `kill` must not leave the terminal on the full screen, reporting the mouse."""
        with suppress(NotImplementedError):  # Windows
            for number in (signal.SIGINT, signal.SIGTERM):
                asyncio.get_running_loop().add_signal_handler(number, self._end_by, number)
        await self.run_async()

    def show_keys(self, rows: Iterable[Iterable[Key]], fewest: Iterable[Key]) -> None:
        self.key_help.texts = Text("\n").join(map(self.keys_text, rows)), self.keys_text(fewest)

    def keys_text(self, keys: Iterable[Key]) -> Text:
        entries = []
        for name, label, action in keys:
            entry = Text.assemble((name, _KEY_CAP), f" {label}".rstrip())
            if action:
                entry.apply_meta({"action": action})
            entries.append(entry)
        return Text("  ").join(entries)
